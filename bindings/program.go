package bindings

import (
	"context"
	"errors"
	"image"
	"math/bits"
	"sync/atomic"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/lua"
	"github.com/vexlive/vexlive/lua/pixel"
)

const _ = uint(pixel.Span - effect.Span) // a run of the engine's fits one of the compiler's

// A program is a script's pixel function as the engine runs it: inside a function of finish.lua.
type program struct {
	pixel    *function
	before   *function // nil for none
	compiled *pixel.Function
	screen   *glua.LTable // nil for a buffer's
	size     image.Point
	grids    *inputGrids

	isRehearsing bool
	stuck        atomic.Pointer[tooSlow] // once a frame's run has passed the time limit
}

// inputGrids are where compiled code finds the engine's inputs.
type inputGrids struct {
	picture, last, nearness, lens, slots, noise, places pixel.Grid
}

func newInputGrids() *inputGrids {
	return &inputGrids{
		picture: pixel.Grid{HasWords: true},
		last:    pixel.Grid{HasWords: true},
		lens:    pixel.Grid{Width: 3, Height: 5, Numbers: make([]float32, 15)},
		noise:   pixel.Grid{Width: 8, Height: 8, Wraps: true, HasWords: true},
	}
}

// An input that is empty is one cell of 0.
var (
	noWords   = []uint32{0}
	noNumbers = []float32{0}
)

func setWords(g *pixel.Grid, words []uint32, size image.Point) {
	if len(words) != size.X*size.Y {
		words, size = noWords, image.Pt(1, 1)
	}
	g.Width, g.Height, g.Words = size.X, size.Y, words
}

func setNumbers(g *pixel.Grid, numbers []float32, size image.Point) {
	if len(numbers) != size.X*size.Y {
		numbers, size = noNumbers, image.Pt(1, 1)
	}
	g.Width, g.Height, g.Numbers = size.X, size.Y, numbers
}

func (g *inputGrids) fill(in *effect.Inputs, size image.Point) {
	setWords(&g.picture, in.Picture, size)
	setWords(&g.last, in.Last, size)
	setNumbers(&g.nearness, in.Nearness, size)
	setNumbers(&g.slots, in.Slots, image.Pt(64, 64*64))
	setNumbers(&g.places, in.Places[:], image.Pt(len(in.Places), 1))
	g.noise.Words = in.Noise[:]
	for row, v := range [...][3]float32{in.Lens.Eye, in.Lens.Forward, in.Lens.Corner, in.Lens.Right, in.Lens.Down} {
		copy(g.lens.Numbers[3*row:], v[:])
	}
}

// thresholds is Bayer's pattern of 8 by 8.
var thresholds = func() *pixel.Grid {
	g := &pixel.Grid{Width: 8, Height: 8, Wraps: true, Numbers: make([]float32, 64)}
	for i := range g.Numbers {
		x, y := uint8(i%8), uint8(i/8)
		var interleaved uint8
		for bit := range 3 {
			interleaved |= (x^y)>>bit&1<<(2*bit) | y>>bit&1<<(2*bit+1)
		}
		g.Numbers[i] = (float32(bits.Reverse8(interleaved)>>2) + 0.5) / 64
	}
	return g
}()

// newProgram wraps a function in a finish, which gets it, t, x, y, what it reads and the options.
func (s *Script) newProgram(finish *glua.LFunction, f *function, grids *inputGrids, source *glua.LTable, options fields) *program {
	table := s.tableOf(options)
	table.RawSetString("thresholds", gridValue(thresholds))
	table.RawSetString("slots", gridValue(&grids.slots))
	table.RawSetString("noise", gridValue(&grids.noise))
	table.RawSetString("places", gridValue(&grids.places))
	grids.fill(&effect.Inputs{}, image.Pt(1, 1))
	compiled := s.compiler.Function(finish, pixel.Value(f.lua), pixel.Time, pixel.X, pixel.Y, pixel.Value(source), pixel.Value(table))
	return &program{pixel: f, compiled: compiled, grids: grids}
}

// startingWith hands out the program that the load has compiled, and after it new ones.
func startingWith(first *program, newProgram func() *program) func() effect.Program {
	return func() effect.Program {
		p := first
		first = nil
		if p == nil {
			p = newProgram()
		}
		return p
	}
}

// newScreen returns what compiled code has for a screen. Its size is set by [program.Bind].
func (s *Script) newScreen(grids *inputGrids, hasFeedback bool) *glua.LTable {
	method := func(name string) glua.LValue { return s.loaded("pictures", name) }
	last := s.pictureTwin("get_rgb", 0, 0, fields{"words": gridValue(&grids.last), "slot": method("get_slot")})
	if !hasFeedback {
		last = s.pictureTwin("get_without_feedback", 0, 0, fields{"slot": method("get_without_feedback")})
	}
	return s.pictureTwin("get_rgb", 0, 0, fields{
		"words": gridValue(&grids.picture), "nearness": gridValue(&grids.nearness), "lens": gridValue(&grids.lens), "last": last,
		"slot": method("get_slot"), "depth": method("screen_depth"), "ray": method("screen_ray"), "forward": method("screen_forward"),
	})
}

func (p *program) resize(size image.Point) {
	if p.size != size && p.screen != nil {
		for _, t := range []*glua.LTable{p.screen, p.screen.RawGetString("last").(*glua.LTable)} {
			t.RawSetString("width", glua.LNumber(size.X))
			t.RawSetString("height", glua.LNumber(size.Y))
		}
	}
	p.size = size
}

// Bind runs before, and reads what the function uses of the script.
func (p *program) Bind(t float64, size image.Point) (effect.Needs, error) {
	if stuck := p.stuck.Load(); stuck != nil {
		return effect.Needs{}, stuck
	}
	if err := p.runBefore(t); err != nil {
		return effect.Needs{}, err
	}
	return p.bindPixel(t, size)
}

func (p *program) runBefore(t float64) error {
	f := p.before
	if f == nil {
		return nil
	}
	return f.at(t, func() error { return f.state.Call(f.lua, nil, glua.LNumber(t)) })
}

func (p *program) bindPixel(t float64, size image.Point) (effect.Needs, error) {
	p.resize(size)
	p.isRehearsing = p.pixel.output.muted
	if err := p.pixel.at(t, func() error { return p.pixel.placed(p.compiled.Bind(t)) }); err != nil {
		return effect.Needs{}, err
	}
	reads := p.compiled.Reads
	needs := effect.Needs{Picture: reads(&p.grids.picture), Last: reads(&p.grids.last), Nearness: reads(&p.grids.nearness), Slots: reads(&p.grids.slots)}
	for _, f := range p.pixel.feedsInOrder {
		if f.isReadBy(p.compiled) {
			needs.Buffers = needs.Buffers || f.buffer != nil
			needs.Views = needs.Views || f.view != nil
		}
	}
	return needs, nil
}

// Start hands the inputs to the compiled code.
func (p *program) Start(ctx context.Context, in *effect.Inputs, step, threads int) {
	p.grids.fill(in, p.size)
	area := pixel.Area{Width: (p.size.X + step - 1) / step, Height: (p.size.Y + step - 1) / step, Step: step}
	p.compiled.Start(ctx, area, threads, p.pixel.settings.FrameLimit)
}

// Run gives a fault its place. A function that passes the time limit in a frame is not run again.
func (p *program) Run(thread, column, row, count int) ([][]float32, error) {
	results, err := p.compiled.Run(thread, column, row, count)
	if err == nil {
		return results, nil
	}
	failure, isLua := errors.AsType[*lua.Error](err)
	err = p.pixel.problemOf(p.pixel.placed(err))
	if !isLua || !failure.Limit {
		return nil, err
	}
	slow := &tooSlow{err}
	if !p.isRehearsing {
		p.stuck.Store(slow)
	}
	return nil, slow
}

// Store is [pixel.Bytes].
func (*program) Store(dst []uint8, slots []float32) { pixel.Bytes(dst, slots) }

// placed gives the function's own line to an error that lies in none of the script's.
func (f *function) placed(err error) error {
	if failure, isLua := errors.AsType[*lua.Error](err); isLua && failure.Line == 0 {
		moved := *failure
		moved.File, moved.Line = f.pos.File, f.pos.Line
		return &moved
	}
	return err
}

type tooSlow struct{ error }

func (e *tooSlow) Unwrap() []error { return []error{e.error, effect.ErrTooSlow} }
