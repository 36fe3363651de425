package machine

import (
	"context"
	"math"
	"time"
	"unsafe"

	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
	"github.com/vexlive/vexlive/lua/pixel/internal/jit"
	"github.com/vexlive/vexlive/lua/pixel/internal/kernel"
)

// An Area is the lanes of a frame. X is a lane's column times the Step, and Y is its row times the Step.
type Area struct{ Width, Height, Step int }

// A Machine runs one graph.
type Machine struct {
	code          *jit.Code
	movers        kernel.Movers
	grids         map[*ir.Grid]bool
	pixels        *program
	rows, columns edge
	threads       []*thread
	sources       map[*ir.Data]*source

	area  Area
	ctx   context.Context
	limit time.Duration
}

// An edge has the values that change along just one side of the area.
type edge struct {
	*thread
	lists [][]float32
}

// A source is what a Fetch kernel reads.
type source struct {
	cells  kernel.Cells
	floats []float32 // of a list
}

// New lowers a graph. It uses the kernels' Go where machine code is not wanted, or cannot be run.
func New(graph *ir.Graph, wantsMachineCode bool) *Machine {
	live := livenessOf(graph)
	m := &Machine{movers: kernel.Portable, grids: live.grids, sources: map[*ir.Data]*source{}}
	m.pixels = lower(live, graph, ir.ByPixel, graph.Results)
	rows := lower(live, graph, ir.ByRow, nodesOf(m.pixels.byRow))
	columns := lower(live, graph, ir.ByColumn, nodesOf(m.pixels.byColumn))
	if wantsMachineCode && kernel.HasAVX2 && !m.fuse(m.pixels, rows, columns) {
		return New(graph, false)
	}
	m.rows = edge{m.newThread(rows), make([][]float32, len(rows.exports))}
	m.columns = edge{m.newThread(columns), make([][]float32, len(columns.exports))}
	return m
}

func nodesOf(givens []given) (nodes []*ir.Node) {
	for _, g := range givens {
		nodes = append(nodes, g.node)
	}
	return nodes
}

// fuse reports whether the system lets the code be run.
func (m *Machine) fuse(programs ...*program) bool {
	var assembler jit.Assembler
	for _, p := range programs {
		(&fuser{&assembler, m, p, map[*value]*jit.Value{}}).block(&p.block)
	}
	code, err := assembler.Finish()
	m.code = code
	m.movers = kernel.AVX2
	return err == nil
}

// Reads reports whether the graph needs a grid.
func (m *Machine) Reads(g *ir.Grid) bool { return m.grids[g] }

func (m *Machine) cellsOf(data *ir.Data) (cells *kernel.Cells, wraps bool) {
	if m.sources[data] == nil {
		m.sources[data] = &source{}
	}
	return &m.sources[data].cells, data.Grid != nil && data.Grid.WrapsByBits()
}

// Start takes the graph's present values, and its lists and grids.
func (m *Machine) Start(ctx context.Context, area Area, threads int, limit time.Duration) {
	m.ctx = ctx
	m.area = area
	m.limit = limit
	for len(m.threads) < threads {
		m.threads = append(m.threads, m.newThread(m.pixels))
	}
	for data, s := range m.sources {
		s.point(data)
	}
	m.rows.fill(area.Height, area.Step)
	m.columns.fill(area.Width, area.Step)
	for _, t := range m.threads {
		t.start()
	}
}

var blank = []uint32{0}

func (s *source) point(data *ir.Data) {
	g := data.Grid
	if g == nil {
		s.floats = s.floats[:0]
		for _, number := range data.List {
			s.floats = append(s.floats, float32(number))
		}
		g = &ir.Grid{Width: len(s.floats), Height: 1, Numbers: s.floats}
	}
	first, count := unsafe.Pointer(unsafe.SliceData(g.Numbers)), len(g.Numbers)
	if g.HasWords {
		first, count = unsafe.Pointer(unsafe.SliceData(g.Words)), len(g.Words)
	}
	if g.Width < 1 || g.Height < 1 || count < g.Width*g.Height {
		s.cells = kernel.CellsOf(unsafe.Pointer(&blank[0]), 1, 1)
		return
	}
	s.cells = kernel.CellsOf(first, g.Width, g.Height)
}

func (t *thread) start() {
	t.err = nil
	t.watch = watch{last: time.Now()}
	for _, g := range t.byFrame {
		if g.node.Type == ir.Number {
			t.give(g.value, math.Float32bits(float32(g.node.Value)))
		} else {
			t.give(g.value, uint32(int32(g.node.Value)))
		}
	}
}

// span runs the program for lanes whose places go up by a step.
func (t *thread) span(first, step, count int) {
	if t.place != nil {
		places := t.operand(t.place).Floats(count)
		for i := range places {
			places[i] = float32(first + i*step)
		}
	}
	t.root.begin(count)
	t.root.run()
	for i, v := range t.exports {
		t.results[i] = t.operand(v).Floats(count)
	}
}

func (e *edge) fill(length, step int) {
	if len(e.lists) == 0 {
		return
	}
	e.start()
	for i, list := range e.lists {
		if len(list) < length+kernel.Chunk { // a kernel reads on to the end of its chunk
			e.lists[i] = aligned(length + kernel.Chunk)
		}
	}
	for first := 0; first < length; first += kernel.Span {
		e.span(first*step, step, min(kernel.Span, length-first))
		for i, result := range e.results {
			copy(e.lists[i][first:], result)
		}
	}
}

// Run works out some pixels of a row. After an error, that thread does no more until the next Start.
func (m *Machine) Run(thread, column, row, count int) ([][]float32, error) {
	t := m.threads[thread]
	if t.err != nil {
		return nil, t.err
	}
	for i, g := range t.byRow {
		t.give(g.value, math.Float32bits(m.rows.lists[i][row]))
	}
	for i, g := range t.byColumn {
		*t.operand(g.value) = kernel.Each(&m.columns.lists[i][column:][:count+kernel.Chunk-1][0])
	}
	t.span(row*m.area.Width+column+1, 1, count)
	if t.err != nil {
		return nil, t.err
	}
	return t.results, nil
}
