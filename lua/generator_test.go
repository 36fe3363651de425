package lua

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// The generator expands a grammar. In a rule, <x> is another rule; $n, $s, $a,
// $t and $f are a variable in scope that holds a number, a string, anything, a
// list or a function; +n and so on make a new one, which !! brings into scope;
// and scopes open at {{ and close at }}, or for a function at {f and }}.
//
// It keeps clear of what Lua leaves open: the order of pairs, the length of a
// table with holes, addresses, the signs of zero and NaN, and the last digit of libm.
var grammar = map[string][]string{
	"num": {
		"<digit>", "<digit>", "$n", "$n", "$n", "0.1", "2.5", "-3", "1e3", "0x1F", "010", "#$t", "#<text>",
		"<num> + <num>", "<num> - <num>", "<num> * <num>", "(<num>) / 4", "(<num>) % 7", "(<num>) % -0.3", "- <num>", "(<num>)",
		"(<num>) % 5 ^ 2", "('010' + <num>)", "(<num> * ' 1e1 ')", "-'2'", "(<cond> and <num> or <num>)", "($t[<digit>] or <num>)",
		"math.floor(<num>)", "math.ceil(<num>)", "math.abs(<num>)", "math.max(N(<num>), N(<num>), 2)", "math.min(N(<num>), 9)",
		"math.fmod(<num>, 3)", "math.sqrt(math.abs(<num>))", "(math.modf(<num>))", "select('#', <list>)", "R.x", "R.inner.y",
		"(tonumber(<text>) or 4)", "(<text>:byte(<index>) or 0)", "(<text>:find(<pattern>) or 0)", "(<object> + <num>)", "(<num> % <object>)",
		"(function(...) $n = N(<num>) return <num> end)()",
	},
	"digit": {"0", "1", "2", "3", "4", "7"},
	"index": {"1", "2", "5", "0", "-1", "-3", "-40", "40"},
	"text":  {"(<str>)", "(<str>):sub(1, 24)"},
	"str": {
		"$s", "$s", "''", "'abc'", `"Hello, (big) world 42"`, `'a\tb\0c\200'`, "'12'", "'0x1p'", "' 3.5e2 '", "[[k=v, x=y]]",
		"<str> .. <str>", "<str> .. N(<num>) .. <str>", "N(<num>) .. ''", "(<cond> and <str> or <str> .. 'z')", "(<object> .. <str>)",
		"<text>:sub(<index>, <index>)", "<text>:upper()", "<text>:lower()", "<text>:reverse()", "<text>:rep(2)", "type(<any>)",
		"(<text>:gsub(<pattern>, <replacement>))", "tostring(N(<num>))", "('<float>|<float>'):format(N(<num>), N(<num>))",
		"('<integer>'):format(math.floor(N((<num>) % 1000)))", "('%q'):format(<str>)", "('%-6.3s|%5s'):format('abcde', 'é')",
	},
	"float":       {"%g", "%.3f", "%10.2e", "%-9g", "%+.0f", "%#g", "%08.2f", "% .14g", "%G", "%#.0f", "%.20g"},
	"integer":     {"%d", "%5i", "%-5d", "%05d", "%+d", "%x", "%#X", "%#06x", "%o", "%#o", "%.3d", "%u"},
	"pattern":     {"'<item>'", "'<item><item>'", "'^<item><item>'", "'<item>(<item>)<item>'", "'(<item>)<item>$'", "'()<item>'", "'(<class>)%1'"},
	"item":        {"<class>", "<class>*", "<class>+", "<class>-", "<class>?", "%b()", "%f[%w]"},
	"class":       {".", "%a", "%d", "%s", "%w", "%W", "%l", "%u", "%p", "%c", "%x", "%z", "l", "[a-f]", "[^%s,]", "[%d%-]", "[]a]", "%("},
	"replacement": {"'_'", "'%0%0'", "'[%1]'", "'%%'", "{a = 1, l = false}", "string.upper", "function(c) $n = 1 end", "'.', 2"},
	"cond": {
		"$a", "not $a", "true", "false", "nil", "<num> < <num>", "<num> >= <num>", "<num> ~= <num>", "<any> == <any>", "<text> <= <text>",
		"(<cond> and <cond>)", "(<cond> or <cond>)", "not (<cond>)", "(<cond> and <cond> or <cond>)", "<object> < <object>", "<object> >= <object>",
	},
	"any": {
		"$a", "$a", "nil", "false", "N(<num>)", "<text>", "(<cond>)", "$t", "$f", "(<any> and <any>)", "(<any> or <any>)",
		"(<call>)", "(...)", "R.any", "<object>[<any>]", "({<any>, k = <any>}).k", "({k = <any>, <list>})[2]",
	},
	"object": {"O(<digit>)"},
	"call":   {"$f(<list>)", "$f()", "pass(<list>)", "R:method(<list>)", "<object>(<list>)", "select(-1, 0, <list>)"},
	"list": {
		"<any>", "<any>, <list>", "<any>, <list>", "...", "<call>", "unpack({<list>}, 1, 3)", "<text>:match(<pattern>)",
		"<text>:find(<pattern>, <index>)", "<text>:byte(<index>, 3)", "pass()",
	},
	"target": {"$a", "$a", "$a", "R.any", "R[1]", "<object>[<digit>]"},
	"fault": {
		"error(<any>)", "error(<str>, 2)", "error(<str>, 0)", "assert(<any>, '100%')", "$a.x.y = 1", "$a:nothing()", "R.none(<list>)",
		"$a = N($a + R.any)", "$a = N(-$a)", "$a = <str> .. $a .. R.any", "$a = $a < R.any", "$a = #$a", "$a = N(R.inner % $a)", "$a = missing.field",
		"for i = $a, -1e9 do break end", "$a = ('x'):rep(R.inner)", "$a = math.floor($a) and 1", "ipairs($a)", "R[$a and nil] = 1",
	},
	"block": {"{{<statement>}}", "{{<statement><statement>}}", "{{<statement><statement><statement>}}"},
	"body":  {"{f <statement><statement>return <list>\n}}", "{f <statement>if <cond> then return <call> end <statement>}}"},
	"exit":  {"", "", "if <cond> then break end\n", "do local +a = <any> !! keep(function() return $a end) if <cond> then break end end\n"},
	"statement": {
		"show($n, $s, $a, $a)\n", "show(<list>)\n", "show(<num>, <str>)\n", "$a, $a = $a, $a\n", "$n, $n = $n, $n\n",
		"$n = <num>\n", "$n, $n, $s = <num>, <num>, (<str>):sub(1, 30)\n", "$s = (<str>):sub(-30)\n", "$a = <any>\n", "$a = <cond>\n",
		"<target>, <target>, <target> = <list>\n", "<target> = <list>\n", "R.x, $n, R.inner.y = $n, <num>, $n\n",
		"do local i, u = 1, {} u[i], i, u[i + 1], u = <any>, 2, <any>, {i} show(i, u[1], u[2]) end\n",
		"local +n, +s = <num>, (<str>):sub(1, 30) !!\n", "local +a, +a, +a = <list> !!\n", "local +a !!\n", "local +t = {N(<num>), N(<num>); 3} !!\n",
		"local +f = function(+a, +a, ...) <body> end !!\n", "keep(function() $n = $n + 1 return $n, $a end)\n",
		"if <cond> then <block> end\n", "if <cond> then <block> elseif <cond> then <block> else <block> end\n", "do <block> end\n",
		"{{for +n = 1, '2' do !! <block> {{<exit>}} end}}\n", "{{for +n = 1, -1, -0.75 do !! keep(function() return $n end) {{<exit>}} end}}\n",
		"do local c = 0 while c < 2 and (<cond>) do c = c + 1 <block> {{<exit>}} end end\n",
		"do local c = 0 repeat {{local +n = c !! c = c + 1 keep(function() return $n end) {{<exit>}} until c > 1 or $n > 3}} end\n",
		"{{for +n, +a in ipairs{1, <any>} do !! <block> {{<exit>}} end}}\n", "for k in next, {5} do show(k) end\n",
		"for a, b in <text>:gmatch(<pattern>) do show(a, b) end\n",
		"table.insert($t, N(<num>))\n", "table.insert($t, 1, N(<num>))\n", "show(table.remove($t))\n", "show(table.remove($t, <index>))\n",
		"table.sort($t)\n", "table.sort($t, function(a, b) return a > b end)\n", "show(table.concat($t, ','), table.maxn($t))\n",
		"show(pcall(function(...) {f <statement><fault>\n}} end, <list>))\n", "show(pcall(function(...) {f <fault>\n}} end))\n",
		"show(xpcall(function(...) {f <statement><fault>\n}} end, function(e) $n = 5 return e end))\n",
		"do local co = coroutine.create(function(...) {f <statement>$a, $a = coroutine.yield(<list>)\n<statement><fault>\n}} end)\n" +
			"show(coroutine.resume(co, <list>)) <block> show(coroutine.resume(co, <list>)) show(coroutine.status(co)) end\n",
	},
}

const generatedHead = `local n1, n2, s1, a1, a2, t1, f1 = 3, 0.5, 'seed', nil, 8, {4, 1}, pass
gn, gs, ga, kept = 1, 'g', false, {}
local R = {x = 2, inner = {y = 6}, method = function(self, ...) return self.x and 1, ... end}
local function keep(f) kept[#kept + 1] = f end
`

const generatedTail = `for i = 1, math.min(#kept, 30) do show(kept[i]()) end
return n1, n2, s1, a1, a2, gn, gs, ga, R.x, R.any, R[1], unpack(t1)`

type generator struct {
	random           *rand.Rand
	text             strings.Builder
	visible, pending []string // a name's kind is its first letter after any "g"
	scopes           []generatorScope
	names            int
}

type generatorScope struct {
	visible int
	pending []string
}

var grammarSymbol = regexp.MustCompile(`<[a-z]+>|\$[nsatf]|\+[nsatf]\b|!!|\{\{|\{f|\}\}`)

func generateProgram(seed uint64) string {
	g := &generator{random: rand.New(rand.NewPCG(seed, 51)), names: 2}
	g.visible = strings.Fields("n1 n2 s1 a1 a2 t1 f1 gn gs ga")
	g.expand(strings.Repeat("<statement>", 20), 0)
	return generatedHead + g.text.String() + generatedTail
}

func (g *generator) expand(rule string, depth int) {
	done := 0
	for _, span := range grammarSymbol.FindAllStringIndex(rule, -1) {
		g.text.WriteString(rule[done:span[0]])
		g.symbol(rule[span[0]:span[1]], depth)
		done = span[1]
	}
	g.text.WriteString(rule[done:])
}

func (g *generator) symbol(symbol string, depth int) {
	switch symbol[0] {
	case '<':
		g.expand(g.choose(grammar[symbol[1:len(symbol)-1]], depth), depth+1)
	case '$':
		for {
			if name := g.visible[g.random.IntN(len(g.visible))]; strings.TrimPrefix(name, "g")[0] == symbol[1] {
				g.text.WriteString(name)
				return
			}
		}
	case '+':
		g.names++
		g.pending = append(g.pending, fmt.Sprint(symbol[1:], g.names))
		g.text.WriteString(g.pending[len(g.pending)-1])
	case '!':
		g.visible, g.pending = append(g.visible, g.pending...), nil
	case '{':
		scope := generatorScope{len(g.visible), g.pending}
		if symbol == "{f" && len(g.pending) > 0 { // All but the function's own name are its parameters.
			scope.pending, g.visible = g.pending[:1], append(g.visible, g.pending[1:]...)
		}
		g.scopes, g.pending = append(g.scopes, scope), nil
	case '}':
		scope := g.scopes[len(g.scopes)-1]
		g.scopes, g.visible, g.pending = g.scopes[:len(g.scopes)-1], g.visible[:scope.visible], scope.pending
	}
}

// choose takes the simplest of several rules: the deeper, the more it draws.
func (g *generator) choose(rules []string, depth int) string {
	best := rules[g.random.IntN(len(rules))]
	for range depth - 3 {
		if rule := rules[g.random.IntN(len(rules))]; strings.Count(rule, "<") < strings.Count(best, "<") {
			best = rule
		}
	}
	return best
}
