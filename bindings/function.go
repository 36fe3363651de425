package bindings

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/noise"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/lua"
)

// clock is what a script keeps about running its functions of t.
type clock struct {
	functions uint64 // made so far in the present part, or outside any
	guards    int    // begun so far; a result is remembered within one
	guarded   bool
	tripped   bool // the present guard has hit a limit
	// stuck is keyed by code, so that a thousand closures of one endless loop cost one wait.
	stuck, stuckInRehearsal map[*glua.FunctionProto]error
}

func (s *Script) guard(ctx context.Context, limit time.Duration, work func() error) error {
	s.guards++
	s.guarded, s.tripped = true, false
	defer func() { s.guarded = false }()
	return s.state.Guard(ctx, limit, work)
}

// A function is one that the script gave to be called later.
type function struct {
	args // for checking its results
	lua  *glua.LFunction
	pos  source.Pos
	id   uint64
	home *engine.DemoPart // by whose clock it goes
}

func (v value) function() *function {
	fn, ok := v.lua.(*glua.LFunction)
	if !ok {
		v.want("a function")
	}
	v.functions++
	f := &function{args: args{Script: v.Script, name: v.name}, lua: fn, pos: v.where(), id: v.functions, home: v.here}
	f.returned = &f.pos
	return f
}

// at runs work, which calls the function, as time t of a frame: with math.random
// seeded from t, and under a limit.
func (f *function) at(t float64, work func() error) error {
	if err := f.stuck[f.lua.Proto]; err != nil {
		return err
	}
	if !f.guarded {
		return f.problemOf(f.guard(context.Background(), f.settings.FrameLimit, func() error { return f.at(t, work) }))
	}
	seed := noise.Hash(0).With(f.id).With(math.Float64bits(t))
	caller := f.here
	f.here = f.home
	err := f.state.Seeded(uint64(seed), func() error { return checked(work) })
	f.here = caller
	if err == nil {
		return nil
	}
	failure, ok := errors.AsType[*lua.Error](err)
	if err = f.problemOf(err); ok && failure.Limit && !f.tripped {
		if f.tripped = true; f.stuck == nil {
			f.stuck = map[*glua.FunctionProto]error{}
		}
		f.stuck[f.lua.Proto] = err
	}
	return err
}

// checked turns a failed check on a function's result into an error.
func checked(work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case badResult:
			err = cause.Problem
		default:
			panic(cause)
		}
	}()
	return work()
}

// ofTime turns a Lua function of t into a Go one that reads up to width results. It
// remembers its last answer within a frame, where many nodes may ask for one position.
func ofTime[T any](v value, width int, convert func(*function, []glua.LValue) T) func(float64) (T, error) {
	f, results := v.function(), make([]glua.LValue, width)
	var last struct {
		guard  int
		time   float64
		result T
	}
	return func(t float64) (result T, err error) {
		if f.guarded && !f.loading && last.guard == f.guards && last.time == t {
			return last.result, nil
		}
		err = f.at(t, func() error {
			if err := f.state.Call(f.lua, results, glua.LNumber(t)); err != nil {
				return err
			}
			result = convert(f, results)
			last.guard, last.time, last.result = f.guards, t, result
			return nil
		})
		return result, err
	}
}

func (f *function) result(v glua.LValue, what string) value { return value{&f.args, v, what} }

// vectorResult reads three numbers or one table.
func vectorResult(f *function, results []glua.LValue) mgl64.Vec3 {
	if results[0].Type() == glua.LTTable {
		return f.result(results[0], "the vector").vector()
	}
	return mgl64.Vec3{f.result(results[0], "x").number(), f.result(results[1], "y").number(), f.result(results[2], "z").number()}
}

// numberProperty reads a number or a function of t that gives one.
func numberProperty(property *motion.Property[float64], v value, convert func(value) float64) {
	if !v.isFunc() {
		read(&property.Value, v, convert)
		return
	}
	property.Func = ofTime(v, 1, func(f *function, results []glua.LValue) float64 {
		return f.result(results[0], v.what).number()
	})
}
