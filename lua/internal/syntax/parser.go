package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	maxNesting = 200 // as in Lua 5.1
	maxLocals  = 200 // a function, as in Lua 5.1
)

type parser struct {
	lexer           lexer
	token, previous token
	poll            func()
	nesting         int
	visible         map[string][]*Variable // by name, the innermost last
	scope           *Scope
	function        functionScope
}

type functionScope struct {
	*Function
	locals []*Variable // those in scope
	loops  int
}

// Parse returns the chunk in source. It calls poll at every token, so that the
// caller can abandon the work by panicking. A failure is an *Error.
func Parse(source string, poll func()) (chunk *Function, err error) {
	defer Catch(&err)
	chunk = &Function{Variadic: true}
	p := parser{lexer: newLexer(source), poll: poll, visible: map[string][]*Variable{}}
	p.function.Function = chunk
	p.advance()
	chunk.Body = p.block()
	p.expect(eofToken)
	chunk.EndLine = p.previous.line
	return chunk, nil
}

// Catch, when deferred, turns a panic with an *Error into a result.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}

func (p *parser) advance() {
	p.poll()
	p.previous, p.token = p.token, p.lexer.next()
	if p.token.kind == eofToken {
		// Blame the last line with something on it, which can be shown.
		p.token.line = max(p.previous.line, 1)
	}
}

func (p *parser) accept(kind string) bool {
	if p.token.kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind string) {
	if !p.accept(kind) {
		p.fail("'" + kind + "' expected")
	}
}

// expectClosing expects the partner of the opener on the given line.
func (p *parser) expectClosing(kind, opener string, line int) {
	if p.token.kind != kind && p.token.line != line {
		p.fail(fmt.Sprintf("'%s' expected (to close '%s' at line %d)", kind, opener, line))
	}
	p.expect(kind)
}

func (p *parser) name() string {
	p.expect(nameToken)
	return p.previous.text
}

func (p *parser) fail(message string) {
	near := excerpt(p.token.text)
	if near[0] < ' ' || len(near) == 1 && near[0] > '~' {
		near = fmt.Sprintf("char(%d)", near[0])
	}
	panic(&Error{Line: p.token.line, Message: fmt.Sprintf("%s near '%s'%s", message, near, p.advice())})
}

var attribute = regexp.MustCompile(`^\s*(const|close)\s*>`)

// advice explains the errors that come from other languages' habits, or from pasting.
func (p *parser) advice() string {
	kind, following := p.token.kind, p.lexer.peek(0)
	switch r, _ := utf8.DecodeRuneInString(kind); {
	case kind == "!" && following == '=':
		return "; Lua writes '~='"
	case following == '=' && strings.Contains("+-*/", kind):
		return fmt.Sprintf("; Lua has no '%s='", kind)
	case kind == "/" && (following == '/' || p.previous.kind == "/"):
		return "; Lua 5.1 has no '//': use math.floor, or '--' for a comment"
	case kind == nameToken && p.previous.text == "goto", kind == ":" && following == ':':
		return "; Lua 5.1 has no 'goto'"
	case kind == "&" && following == '&':
		return "; Lua writes 'and'"
	case kind == "|" && following == '|':
		return "; Lua writes 'or'"
	case kind == "&":
		return "; Lua 5.1 has no '&': write bit.band(a, b)"
	case kind == "|":
		return "; Lua 5.1 has no '|': write bit.bor(a, b)"
	case kind == "~":
		return "; Lua 5.1 has no '~' for bits: write bit.bxor(a, b) or bit.bnot(a)"
	case kind == "<" && p.previous.kind == "<":
		return "; Lua 5.1 has no '<<': write bit.lshift(a, n)"
	case kind == ">" && p.previous.kind == ">":
		return "; Lua 5.1 has no '>>': write bit.rshift(a, n)"
	case kind == "<" && p.previous.kind == nameToken && attribute.MatchString(p.lexer.source[p.lexer.at:]):
		return "; Lua 5.1 has no <const> or <close>: leave it out"
	case r > '~' && r != utf8.RuneError:
		return fmt.Sprintf("; %U is allowed only in strings and comments", r)
	}
	return ""
}

func (p *parser) nest() {
	if p.nesting++; p.nesting > maxNesting {
		panic(&Error{Line: p.token.line, Message: "chunk has too many syntax levels"})
	}
}

func (p *parser) newVariable(name string) *Variable {
	return &Variable{Name: name, Owner: p.function.Function}
}

// variables reads names separated by commas, without bringing them into scope.
func (p *parser) variables() []*Variable {
	list := []*Variable{p.newVariable(p.name())}
	for p.accept(",") {
		list = append(list, p.newVariable(p.name()))
	}
	return list
}

func (p *parser) declare(variables ...*Variable) {
	for _, v := range variables {
		p.visible[v.Name] = append(p.visible[v.Name], v)
		p.scope = &Scope{v.Name, p.scope}
	}
	if p.function.locals = append(p.function.locals, variables...); len(p.function.locals) > maxLocals {
		panic(&Error{Line: p.previous.line, Message: fmt.Sprintf("function has more than %d local variables", maxLocals)})
	}
}

// forget takes all but the function's first count locals out of scope.
func (p *parser) forget(count int) {
	for _, v := range p.function.locals[count:] {
		shadows := p.visible[v.Name]
		p.visible[v.Name] = shadows[:len(shadows)-1]
		p.scope = p.scope.Outer
	}
	p.function.locals = p.function.locals[:count]
}

// reference reads a name and resolves it.
func (p *parser) reference() Expr {
	name := p.name()
	shadows := p.visible[name]
	if len(shadows) == 0 {
		return &Global{name, p.scope, p.previous.line}
	}
	v := shadows[len(shadows)-1]
	v.Used = true
	v.Captured = v.Captured || v.Owner != p.function.Function
	return v
}
