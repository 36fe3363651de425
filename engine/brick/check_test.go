package brick

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func spelledOut(size, origin mgl64.Vec3) []Call { return box(size, origin).Faces() }

func flipped(calls ...Call) []Call {
	calls = slices.Clone(calls)
	for i := range calls {
		slices.Reverse(calls[i].Points[:])
	}
	return calls
}

// wedge has triangles for its ends, and its floor is in two parts that meet a third of the way along.
func wedge() []Call {
	a, b, c, d, e, f := mgl64.Vec3{0, 0, 0}, mgl64.Vec3{3, 0, 0}, mgl64.Vec3{3, 1, 0}, mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 0, 1}, mgl64.Vec3{0, 1, 1}
	g, h := mgl64.Vec3{1, 0, 0}, mgl64.Vec3{1, 1, 0}
	i, j := mgl64.Vec3{2, 0, 0.333}, mgl64.Vec3{2, 1, 0.333}
	return []Call{
		{Generator: Bottom, Points: quad{a, d, h, g}}, {Generator: Bottom, Points: quad{g, h, c, b}},
		{Generator: Slope, Points: quad{e, i, j, f}}, {Generator: Slope, Points: quad{i, b, c, j}},
		{Generator: Side, Points: quad{a, e, f, d}},
		{Generator: Side, Points: quad{a, b, e, e}}, {Generator: Quad, Points: quad{d, f, c, d}},
	}
}

func TestSoundBricksPassTheCheck(t *testing.T) {
	unit := mgl64.Vec3{2, 2, 1}
	for name, calls := range map[string][]Call{
		"a box":                     {box(unit, mgl64.Vec3{})},
		"six faces":                 spelledOut(unit, mgl64.Vec3{7, 8, 9}),
		"T-junctions and triangles": wedge(),
		"boxes that overlap":        {box(unit, mgl64.Vec3{}), box(unit, mgl64.Vec3{1, 1, 0})},
		"faces that touch":          slices.Concat(spelledOut(unit, mgl64.Vec3{}), spelledOut(unit, mgl64.Vec3{0, 0, 1}), spelledOut(unit, mgl64.Vec3{2, 1, 0})),
		"a wedge on a box":          append(wedge(), box(mgl64.Vec3{3, 1, 1}, mgl64.Vec3{0, 0, -1})),
	} {
		if problems := numbered(calls...).Check(); len(problems) > 0 {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

func TestCheckNamesEachFaultAndItsLine(t *testing.T) {
	size := mgl64.Vec3{2, 2, 1}
	sound := spelledOut(size, mgl64.Vec3{})
	bent := slices.Clone(sound)
	for i := range bent {
		if k := slices.Index(bent[i].Points[:], size); k >= 0 {
			bent[i].Points[k][2] += 0.5
		}
	}
	crossed := sound[0]
	crossed.Points[0], crossed.Points[1] = crossed.Points[1], crossed.Points[0]
	for name, c := range map[string]struct {
		calls []Call
		want  []string
	}{
		"no calls":      {nil, []string{"is empty"}},
		"no top":        {sound[1:], []string{"4: brick 'b' is open"}},
		"all reversed":  {flipped(sound...), []string{"1: brick 'b' is inside out"}},
		"one reversed":  {append(sound[:5:5], flipped(sound[5])...), []string{"6: brick 'b' has a face that is inside out"}},
		"two reversed":  {append(flipped(sound[:2]...), sound[2:]...), []string{"partly inside out"}},
		"part reversed": {append(spelledOut(mgl64.Vec3{9, 9, 9}, mgl64.Vec3{5}), flipped(sound...)...), []string{"7: brick 'b' is inside out"}},
		"bent":          {bent, []string{"1: brick 'b' has a face that is not flat"}},
		"crossed":       {append([]Call{crossed}, sound[1:]...), []string{"1: brick 'b' has a face that crosses", "is open"}},
		"twice":         {append(sound[:6:6], sound[2]), []string{"7: brick 'b' has two faces that coincide: this genSide covers the genSide at b.brk:3", "is open"}},
		"a box twice":   {[]Call{box(size, size), box(size, size)}, []string{"2: brick 'b' has two faces that coincide"}},
		"in part":       {[]Call{box(size, mgl64.Vec3{1, 1, 0}), sound[0]}, []string{"2: brick 'b' has two faces that coincide", "is open"}},
		"a sheet":       {append(flipped(sound[0]), sound[0]), []string{"no thickness"}},
	} {
		problems := numbered(c.calls...).Check()
		got := make([]string, len(problems))
		for i, p := range problems {
			got[i] = p.Error()
		}
		if !slices.EqualFunc(got, c.want, strings.Contains) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestCheckSumsUpALongListOfFaults(t *testing.T) {
	problems := numbered(slices.Repeat([]Call{box(mgl64.Vec3{1, 1, 1}, mgl64.Vec3{})}, 5001)...).Check()
	if want := fmt.Sprint(5000-maxProblems, " more"); len(problems) != maxProblems+1 || !strings.Contains(problems[maxProblems].Error(), want) {
		t.Errorf("there are %d problems, and the last is %v", len(problems), problems[len(problems)-1])
	}
}

func BenchmarkCheckOf60000Faces(b *testing.B) {
	var calls []Call
	for i := range 10_000 {
		calls = append(calls, spelledOut(mgl64.Vec3{1, 1, float64(1 + i%3)}, mgl64.Vec3{float64(i % 100), float64(i / 100)})...)
	}
	for big := numbered(calls...); b.Loop(); {
		big.Check()
	}
}
