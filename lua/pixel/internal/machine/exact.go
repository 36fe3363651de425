package machine

import (
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// An Exact runs an exact graph one pixel at a time, in 64 bits.
type Exact struct {
	pixels, rows, columns *scalar
	byColumn              [][]float64 // by x
	row                   int
	results               []float64
}

// A scalar is a program with one number in each register.
type scalar struct {
	*program
	numbers [storages][]float64
	code    []scalarStep
	rounds  int
}

type scalarStep struct {
	*instruction
	result, a, b, c *float64
	inner           []scalarStep
}

// NewExact takes the graph's present values.
func NewExact(graph *ir.Graph) *Exact {
	live := livenessOf(graph)
	pixels := lower(live, graph, ir.ByPixel, graph.Results)
	return &Exact{
		pixels:  newScalar(pixels),
		rows:    newScalar(lower(live, graph, ir.ByRow, nodesOf(pixels.byRow))),
		columns: newScalar(lower(live, graph, ir.ByColumn, nodesOf(pixels.byColumn))),
		row:     -1,
	}
}

func newScalar(p *program) *scalar {
	s := &scalar{program: p}
	for where, count := range p.registers {
		s.numbers[where] = make([]float64, count)
	}
	for _, g := range p.byFrame {
		*s.at(g.value) = g.node.Value
	}
	s.code = s.link(&p.block)
	return s
}

func (s *scalar) at(v *value) *float64 { return &s.numbers[v.storage][v.register] }

func (s *scalar) link(b *block) (steps []scalarStep) {
	for i := range b.code {
		in := &b.code[i]
		last := len(in.args) - 1
		step := scalarStep{instruction: in, a: s.at(in.args[0]), b: s.at(in.args[min(1, last)]), c: s.at(in.args[min(2, last)])}
		if len(in.results) > 0 {
			step.result = s.at(in.results[0])
		}
		if in.region != nil {
			step.inner = s.link(in.region)
		}
		steps = append(steps, step)
	}
	return steps
}

// An ending is how a block ends.
type ending uint8

const (
	finished ending = iota
	exited
	failed
)

func (s *scalar) run(steps []scalarStep) ending {
	for i := range steps {
		switch step := &steps[i]; {
		case step.action > runRenewal:
			if *step.a == 0 {
				continue
			}
			if end := s.control(step); end != finished {
				return end
			}
		case step.kernel == kernel.Add:
			*step.result = ir.Unsigned(*step.a + *step.b)
		case step.kernel == kernel.Sub:
			*step.result = ir.Unsigned(*step.a - *step.b)
		case step.kernel == kernel.Mul:
			*step.result = ir.Unsigned(*step.a * *step.b)
		case step.node == nil:
			*step.result = *step.a
		default:
			*step.result = step.node.Evaluate(*step.a, *step.b, *step.c)
		}
	}
	return finished
}

// control takes a check, an exit or a region whose condition is true.
func (s *scalar) control(step *scalarStep) ending {
	const mostRounds = 10_000 // for one pixel, since nothing here keeps to a time limit
	switch step.action {
	case runCheck:
		return failed
	case runExit:
		s.copy(step.outputs, step.args[1:])
		return exited
	}
	s.copy(step.region.imports, step.args[1:])
	end := s.run(step.inner)
	for step.region.scope.IsLoop && end == finished {
		s.rounds++
		if s.rounds > mostRounds {
			return failed
		}
		end = s.run(step.inner)
	}
	if end == failed {
		return failed
	}
	s.copy(step.results, step.region.exports)
	return finished
}

func (s *scalar) copy(to, from []*value) {
	for i, v := range from {
		*s.at(to[i]) = *s.at(v)
	}
}

// evaluate appends the exports for a place.
func (s *scalar) evaluate(results []float64, place int) (_ []float64, isDone bool) {
	if s.place != nil {
		*s.at(s.place) = float64(place)
	}
	s.rounds = 0
	end := s.run(s.code)
	for _, v := range s.exports {
		results = append(results, *s.at(v))
	}
	return results, end == finished
}

// At returns a pixel's results, until the next call. It gives up on a fault, and on a long loop.
func (e *Exact) At(x, y int) (results []float64, isDone bool) {
	for len(e.byColumn) <= x {
		column, _ := e.columns.evaluate(nil, len(e.byColumn)) // which has no checks or loops
		e.byColumn = append(e.byColumn, column)
	}
	copy(e.pixels.numbers[columnLanes], e.byColumn[x])
	if y != e.row {
		e.row = y
		e.results, _ = e.rows.evaluate(e.results[:0], y)
		for i, g := range e.pixels.byRow {
			*e.pixels.at(g.value) = e.results[i]
		}
	}
	e.results, isDone = e.pixels.evaluate(e.results[:0], 0)
	return e.results, isDone
}
