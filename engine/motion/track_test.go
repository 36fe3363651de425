package motion

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

type vec = mgl64.Vec3

func trackOf(keys ...Key) *Track {
	tr := &Track{}
	for _, key := range keys {
		tr.Add(key)
	}
	return tr
}

func at(time float64, verb Verb) Key { return Key{Time: time, Verb: verb} }

func pose(t *testing.T, tr *Track, time float64) Transform {
	t.Helper()
	world, err := tr.World(time)
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func near(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= tolerance) {
			t.Errorf("%s: got %.6g, want %.6g", what, got, want)
			return
		}
	}
}

func TestPositionVerbs(t *testing.T) {
	square := PosFunc(func(t float64) (vec, error) { return vec{t * t}, nil })
	jump := PosFunc(func(t float64) (vec, error) { return vec{math.Floor(t)}, nil })
	line := Path{&Spline{Keys: [][]float64{{0, 0, 0}, {4, 0, 0}}, Duration: 2}}
	for name, c := range map[string]struct {
		keys    []Key
		time, x float64
	}{
		"move":                            {[]Key{at(1, Pos{2}), at(1, Move{3})}, 3, 8},
		"rest before the first key":       {[]Key{at(1, Pos{2})}, 0.5, 0},
		"accel keeps the velocity":        {[]Key{at(0, Move{1}), at(2, Accel{4})}, 3, 5},
		"move ends acceleration":          {[]Key{at(0, Accel{2}), at(1, Move{1})}, 3, 3},
		"pos zeroes the velocity":         {[]Key{at(0, Move{5}), at(1, Pos{1}), at(2, Accel{2})}, 3, 2},
		"lowest derivative first":         {[]Key{at(0, Accel{2}), at(0, Move{1}), at(0, Pos{1})}, 2, 7},
		"keys in any order":               {[]Key{at(2, Move{0}), at(0, Move{1})}, 9, 2},
		"smove from rest is a smoothstep": {[]Key{at(0, SMove{Duration: 4, To: vec{32}})}, 1, 5},
		"smove starts at the velocity":    {[]Key{at(0, Move{8}), at(0, SMove{Duration: 1})}, 0.5, 1},
		"smove carries on":                {[]Key{at(0, SMove{Duration: 2, To: vec{4}, Velocity: vec{1}})}, 5, 7},
		"smove is cut short":              {[]Key{at(0, SMove{Duration: 2, To: vec{4}}), at(1, Accel{})}, 2, 5},
		"smove of no duration":            {[]Key{at(1, SMove{To: vec{4}, Velocity: vec{1}})}, 2, 5},
		"a key takes over a function":     {[]Key{at(0, square), at(2, Accel{})}, 3, 8},
		"a jump gives no velocity":        {[]Key{at(0, jump), at(2, Accel{})}, 3, 2},
		"a key takes over a spline":       {[]Key{at(1, line), at(3, Accel{})}, 4, 6},
		"an open spline holds":            {[]Key{at(1, line)}, 9, 4},
		"time 0 holds before it":          {[]Key{at(0, Pos{1}), at(0, Move{2})}, -1, -1},
	} {
		got := pose(t, trackOf(c.keys...), c.time).Position
		near(t, name, got[:], []float64{c.x, 0, 0}, 1e-5)
	}
}

func TestAPoseDoesNotDependOnWhatWasAskedBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	v := func() vec { return vec{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	wave := func(t float64) (vec, error) { return vec{math.Sin(t), t, 1}, nil }
	for range 100 {
		var keys []Key
		for range 20 {
			verbs := []Verb{Pos(v()), Move(v()), Accel(v()), SMove{random.Float64(), v(), v()}, PosFunc(wave), Angle(v()), Rot(v()), AAccel(v()), AngleFunc(wave), YPR(v())}
			keys = append(keys, at(float64(random.IntN(20))/2, verbs[random.IntN(len(verbs))]))
		}
		used := trackOf(keys...)
		for range 20 {
			time := 11 * random.Float64()
			if got, want := pose(t, used, time), pose(t, trackOf(keys...), time); got != want {
				t.Fatalf("at %g: got %v, want %v", time, got, want)
			}
		}
	}
}

func TestAnglesTurnAboutXThenYThenZ(t *testing.T) {
	rad := mgl64.DegToRad
	got, want := Angle{10, 20, 30}.Matrix(), mgl64.Rotate3DZ(rad(30)).Mul3(mgl64.Rotate3DY(rad(20))).Mul3(mgl64.Rotate3DX(rad(10)))
	near(t, "angle", got[:], want[:], 1e-12)
}

func TestHPRAndYPRGiveTheGamesNumbers(t *testing.T) {
	hpr, ypr := HPR{30, 20, 10}.Matrix(), YPR{30, 20, 10}.Matrix()
	near(t, "hpr", hpr[:], []float64{.8529, -.4184, -.3123, .4924, .8435, .2146, .1736, -.3368, .9254}, 1e-4)
	near(t, "ypr", ypr[:], []float64{.8826, -.4410, -.1632, .4698, .8138, .3420, -.0180, -.3785, .9254}, 1e-4)
}

func TestAngleOfUndoesMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 1000 {
		a := Angle{1000 * random.NormFloat64(), 1000 * random.NormFloat64(), 1000 * random.NormFloat64()}
		if i%4 == 0 {
			a[1] = 90 + 180*float64(i%8/4) // gimbal lock
		}
		got := AngleOf(a.Matrix().Mul3(mgl64.Diag3(vec{2, 3, 4})), a)
		near(t, "angles", got[:], a[:], 1e-6)
	}
}

func TestRotStartsFromAnyOrientation(t *testing.T) {
	got, want := pose(t, trackOf(at(0, YPR{30, 0, 0}), at(1, Rot{0, 0, 10})), 3).Matrix, Angle{0, 0, -10}.Matrix()
	near(t, "matrix", got[:], want[:], 1e-9)
}

func TestAChildIsScaledTurnedAndMovedByItsParent(t *testing.T) {
	child := trackOf(at(0, Pos{1, 0, 0}))
	child.Parent = trackOf(at(0, Pos{0, 0, 5}), at(0, Angle{0, 0, 90}), at(0, Scale{2, 1, 1}))
	got := pose(t, child, 0).Position
	near(t, "position", got[:], []float64{0, 2, 5}, 1e-12)
}

func TestLookAtPointsForwardAtTheTargetUnderAnyParent(t *testing.T) {
	a, b := trackOf(at(0, Pos{1, 2, 3})), trackOf(at(0, Move{-4, 1, 0}))
	a.Parent = trackOf(at(0, Angle{20, 30, 40}), at(0, Pos{5, 0, 0}))
	a.Add(at(0, LookAt{Target: b}))
	b.Add(at(0, LookAt{Target: a}))
	from, to := pose(t, a, 2), pose(t, b, 2)
	got, want := from.Matrix.Col(1), unit(to.Position.Sub(from.Position))
	near(t, "forward", got[:], want[:], 1e-9)
	near(t, "the right wing's height", []float64{to.Matrix.Col(0)[2]}, []float64{0}, 1e-9)
}

func TestLookAheadBanksIntoATurnAndKeepsItsHeadingAtRest(t *testing.T) {
	const radius, speed = 100, 10
	leftTurn := trackOf(at(0, LookAhead{Bank: gravity}), at(0, PosFunc(func(t float64) (vec, error) {
		sin, cos := math.Sincos(t * speed / radius)
		return vec{radius * cos, radius * sin, 0}, nil
	})))
	got, want := pose(t, leftTurn, 20*math.Pi).Matrix, YPR{0, 0, -45}.Matrix()
	near(t, "banked", got[:], want[:], 1e-3)

	stopping := trackOf(at(0, LookAhead{}), at(1, SMove{Duration: 1, To: vec{5, 0, 0}}))
	for _, time := range []float64{0, 1, 1.5, 2, 9} {
		forward := pose(t, stopping, time).Matrix.Col(1)
		near(t, "forward", forward[:], []float64{1, 0, 0}, 1e-9)
	}
}

func TestLookAheadKeepsItsHeadingWhereAFunctionRests(t *testing.T) {
	// Along +X for a second, a rest, along -Y from 3 to 4 s, and a rest.
	walker := trackOf(at(0, LookAhead{}), at(0, PosFunc(func(t float64) (vec, error) {
		return vec{min(t, 1), -min(max(t-3, 0), 1), 0}, nil
	})))
	for time, want := range map[float64]vec{1.002: {1, 0, 0}, 2.9: {1, 0, 0}, 4.002: {0, -1, 0}, 7.5: {0, -1, 0}, 500: {0, -1, 0}} {
		forward := pose(t, walker, time).Matrix.Col(1)
		near(t, "forward", forward[:], want[:], 1e-9)
	}
}

func TestTheBankOnALoopJoinsUpWithItself(t *testing.T) {
	lap := &Spline{Keys: [][]float64{{0, 0, 0}, {9, 1, 0}, {8, 7, 1}, {-5, 2, 0}}, Duration: 4, Loop: true}
	ship := trackOf(at(0, LookAhead{Bank: 1}), at(0, Path{Spline: lap}))
	for _, time := range []float64{0, 0.1, 0.2} {
		first, second := pose(t, ship, time).Matrix, pose(t, ship, time+lap.Duration).Matrix
		near(t, "a lap later", second[:], first[:], 1e-3)
	}
}

func TestACycleIsAnError(t *testing.T) {
	a, b := &Track{}, &Track{}
	a.Add(at(0, PosFunc(b.WorldPosition)))
	b.Add(at(0, PosFunc(a.WorldPosition)))
	if _, err := a.World(1); err == nil || !strings.Contains(err.Error(), "depends on itself") {
		t.Errorf("got %v", err)
	}
}

func TestAFunctionsErrorReachesTheKeysThatStartFromIt(t *testing.T) {
	broken := errors.New("broken")
	tr := trackOf(at(0, PosFunc(func(float64) (vec, error) { return vec{}, broken })), at(1, Move{1}), at(2, Pos{}))
	if _, err := tr.World(1.5); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	pose(t, tr, 2)
}

func TestFollowStepsHoldsLoopsAndBlends(t *testing.T) {
	frames := []Transform{{Position: vec{0}}, {Position: vec{10}}, {Position: vec{20}}}
	for _, c := range []struct {
		loop, smooth bool
		time, x      float64
	}{{false, false, 1.75, 10}, {false, false, 1.4999, 10}, {false, false, 9, 20}, {true, false, 3, 10}, {false, true, 1.75, 15}} {
		got := pose(t, trackOf(at(1, Follow{Frames: frames, Rate: 2, Loop: c.loop, Smooth: c.smooth})), c.time).Position
		near(t, "position", got[:1], []float64{c.x}, 1e-9)
	}
}

func TestSplineFollowsKochanekAndBartels(t *testing.T) {
	s := Spline{Keys: [][]float64{{0}, {1}, {3}, {7}}, Duration: 4, Loop: true, Tension: 0.5, Continuity: 0.25, Bias: -0.5}
	// Between keys 1 and 2 the steps are 1, 2 and 4.
	m0, m1 := 0.25*(1.25*0.5*1+0.75*1.5*2), 0.25*(0.75*0.5*2+1.25*1.5*4)
	got := make([]float64, 1)
	for _, time := range []float64{1.5, 5.5, -2.5} {
		s.At(time, got)
		near(t, "value", got, []float64{0.5*1 + 0.125*m0 + 0.5*3 - 0.125*m1}, 1e-12)
	}
}

func TestStepsHoldAndIntegrate(t *testing.T) {
	var speed Steps[float64]
	for _, step := range []Step[float64]{{Time: 4, Value: 0}, {Time: 2, Value: 9}, {Time: 2, Value: 3}} {
		speed.Add(step)
	}
	near(t, "values", []float64{speed.At(1, 1), speed.At(2, 1), speed.At(5, 1), Integral(&speed, 9, 1)}, []float64{1, 3, 0, 8}, 0)
}
