package syntax

func (p *parser) atBlockEnd() bool {
	switch p.token.kind {
	case "else", "elseif", "end", "until", eofToken:
		return true
	}
	return false
}

// statements reads a block and leaves its locals in scope.
func (p *parser) statements() (list []Stmt) {
	p.nest()
	for last := false; !last && !p.atBlockEnd(); p.accept(";") {
		last = p.token.kind == "return" || p.token.kind == "break"
		list = append(list, p.statement())
	}
	p.nesting--
	return list
}

// block reads a block in which the given variables are in scope.
func (p *parser) block(variables ...*Variable) []Stmt {
	outer := len(p.function.locals)
	p.declare(variables...)
	list := p.statements()
	p.forget(outer)
	return list
}

func (p *parser) loopBody(opener string, line int, variables ...*Variable) []Stmt {
	p.expect("do")
	p.function.loops++
	body := p.block(variables...)
	p.function.loops--
	p.expectClosing("end", opener, line)
	return body
}

func (p *parser) statement() Stmt {
	line := p.token.line
	switch {
	case p.accept("local"):
		return p.local(line)
	case p.accept("if"):
		return p.conditional(line)
	case p.accept("for"):
		return p.forLoop(line)
	case p.accept("while"):
		return &While{p.expression(), p.loopBody("while", line), line}
	case p.accept("repeat"):
		return p.repeatLoop(line)
	case p.accept("function"):
		return p.definition(line)
	case p.accept("do"):
		body := p.block()
		p.expectClosing("end", "do", line)
		return &Do{body}
	case p.accept("return"):
		if p.atBlockEnd() || p.token.kind == ";" {
			return &Return{Line: line}
		}
		return &Return{p.expressions(), line}
	case p.accept("break"):
		if p.function.loops == 0 {
			p.fail("no loop to break")
		}
		return Break{}
	}
	first := p.suffixed()
	if call, ok := first.(*Call); ok {
		return call
	}
	targets := []Expr{p.assignable(first)}
	for p.accept(",") {
		targets = append(targets, p.assignable(p.suffixed()))
	}
	p.expect("=")
	return &Assign{targets, p.expressions(), line}
}

func (p *parser) assignable(e Expr) Expr {
	switch e.(type) {
	case Paren, *Call:
		p.fail("syntax error")
	}
	return e
}

func (p *parser) local(line int) Stmt {
	if p.accept("function") {
		v := p.newVariable(p.name())
		p.declare(v)
		return &Local{[]*Variable{v}, []Expr{p.functionBody(line)}, true, line}
	}
	s := &Local{Variables: p.variables(), Line: line}
	if p.accept("=") {
		s.Values = p.expressions()
	}
	p.declare(s.Variables...)
	return s
}

func (p *parser) conditional(line int) Stmt {
	s := &If{}
	for more := true; more; more = p.accept("elseif") {
		clause := Clause{Line: p.previous.line}
		clause.Condition = p.expression()
		p.expect("then")
		clause.Body = p.block()
		s.Clauses = append(s.Clauses, clause)
	}
	if p.accept("else") {
		s.Else = p.block()
	}
	p.expectClosing("end", "if", line)
	return s
}

func (p *parser) forLoop(line int) Stmt {
	variables := p.variables()
	if len(variables) == 1 && p.accept("=") {
		s := &For{Variable: variables[0], Range: [3]Expr{p.expression(), nil, Number(1)}, Line: line}
		p.expect(",")
		s.Range[1] = p.expression()
		if p.accept(",") {
			s.Range[2] = p.expression()
		}
		s.Body = p.loopBody("for", line, variables...)
		return s
	}
	if len(variables) == 1 && p.token.kind != "in" {
		p.fail("'=' or 'in' expected")
	}
	p.expect("in")
	return &ForIn{variables, p.expressions(), p.loopBody("for", line, variables...), line}
}

func (p *parser) repeatLoop(line int) Stmt {
	outer := len(p.function.locals)
	p.function.loops++
	s := &Repeat{Body: p.statements()}
	p.function.loops--
	p.expectClosing("until", "repeat", line)
	s.Line = p.previous.line
	s.Condition = p.expression()
	p.forget(outer)
	return s
}

// definition reads the rest of "function a.b:c() ... end".
func (p *parser) definition(line int) Stmt {
	target := p.reference()
	for p.accept(".") {
		target = &Index{target, String(p.name()), line}
	}
	var self []*Variable
	if p.accept(":") {
		target = &Index{target, String(p.name()), line}
		self = append(self, &Variable{Name: "self"})
	}
	return &Assign{[]Expr{target}, []Expr{p.functionBody(line, self...)}, line}
}

func (p *parser) functionBody(line int, params ...*Variable) *Function {
	f := &Function{Line: line, Params: params}
	outer := p.function
	p.function = functionScope{Function: f}
	for _, v := range params {
		v.Owner = f
	}
	p.expect("(")
	for more := p.token.kind != ")"; more; more = !f.Variadic && p.accept(",") {
		switch {
		case p.accept("..."):
			f.Variadic, f.Arg = true, p.newVariable("arg")
		case p.token.kind == nameToken:
			f.Params = append(f.Params, p.newVariable(p.name()))
		default:
			p.fail("<name> or '...' expected")
		}
	}
	p.expect(")")
	p.declare(f.Params...)
	if f.Arg != nil {
		p.declare(f.Arg)
	}
	f.Body = p.statements()
	p.forget(0)
	p.function = outer
	p.expectClosing("end", "function", line)
	f.EndLine = p.previous.line
	return f
}
