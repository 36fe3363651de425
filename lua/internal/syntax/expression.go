package syntax

const unaryPrecedence = 7

// precedence is 0 for what is not an infix operator.
func precedence(op string) int {
	switch op {
	case "or":
		return 1
	case "and":
		return 2
	case "<", ">", "<=", ">=", "==", "~=":
		return 3
	case "..":
		return 4
	case "+", "-":
		return 5
	case "*", "/", "%":
		return 6
	case "^":
		return 8
	}
	return 0
}

func (p *parser) expressions() []Expr {
	list := []Expr{p.expression()}
	for p.accept(",") {
		list = append(list, p.expression())
	}
	return list
}

func (p *parser) expression() Expr { return p.tighterThan(0) }

// tighterThan reads an expression whose operators all have more than the given precedence.
func (p *parser) tighterThan(floor int) Expr {
	p.nest()
	left := p.operand()
	for precedence(p.token.kind) > floor {
		op := p.token.kind
		p.advance()
		level := precedence(op)
		if op == ".." || op == "^" {
			level-- // These group to the right.
		}
		right := p.tighterThan(level)
		left = &Binary{op, left, right, p.previous.line}
	}
	p.nesting--
	return left
}

func (p *parser) operand() Expr {
	t := p.token
	switch {
	case p.accept(numberToken):
		return Number(t.number)
	case p.accept(stringToken):
		return String(t.value)
	case p.accept("nil"):
		return Nil{}
	case p.accept("true"), p.accept("false"):
		return Bool(t.kind == "true")
	case p.accept("function"):
		return p.functionBody(t.line)
	case p.accept("-"), p.accept("not"), p.accept("#"):
		operand := p.tighterThan(unaryPrecedence)
		if n, ok := operand.(Number); ok && t.kind == "-" {
			return -n
		}
		return &Unary{t.kind, operand, p.previous.line}
	case t.kind == "{":
		return p.table()
	case t.kind == "...":
		if !p.function.Variadic {
			p.fail("cannot use '...' outside a vararg function")
		}
		p.advance()
		p.function.UsesDots = true
		return Dots{}
	}
	return p.suffixed()
}

// suffixed reads a name or a bracketed expression, and the indexes and calls after it.
func (p *parser) suffixed() (e Expr) {
	switch line := p.token.line; {
	case p.token.kind == nameToken:
		e = p.reference()
	case p.accept("("):
		e = Paren{p.expression()}
		p.expectClosing(")", "(", line)
	default:
		p.fail("unexpected symbol")
	}
	for {
		switch kind := p.token.kind; {
		case p.accept("."):
			key := String(p.name())
			e = &Index{e, key, p.previous.line}
		case kind == "[":
			key := p.bracketedKey()
			e = &Index{e, key, p.previous.line}
		case p.accept(":"):
			e = p.call(e, p.name())
		case kind == "(" || kind == "{" || kind == stringToken:
			e = p.call(e, "")
		default:
			return e
		}
	}
}

func (p *parser) bracketedKey() Expr {
	p.expect("[")
	key := p.expression()
	p.expect("]")
	return key
}

func (p *parser) call(callee Expr, method string) Expr {
	c := &Call{Callee: callee, Method: method, Line: p.token.line}
	switch p.token.kind {
	case "{", stringToken:
		c.Args = []Expr{p.operand()}
	case "(":
		if p.token.line != p.previous.line {
			p.fail("ambiguous syntax (function call x new statement)")
		}
		if p.advance(); p.token.kind != ")" {
			c.Args = p.expressions()
		}
		p.expectClosing(")", "(", c.Line)
	default:
		p.fail("function arguments expected")
	}
	return c
}

func (p *parser) table() Expr {
	t := &Table{Line: p.token.line}
	p.expect("{")
	for more := true; more && p.token.kind != "}"; more = p.accept(",") || p.accept(";") {
		var key Expr
		if ahead := p.lexer; p.token.kind == nameToken && ahead.next().kind == "=" {
			key = String(p.name())
		} else if p.token.kind == "[" {
			key = p.bracketedKey()
		}
		if key != nil {
			p.expect("=")
		}
		t.Fields = append(t.Fields, Field{key, p.expression()})
	}
	p.expectClosing("}", "{", t.Line)
	return t
}
