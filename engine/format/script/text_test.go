package script

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vexlive/vexlive/engine/palette"
)

func TestNumbersAreShort(t *testing.T) {
	tenth := 0.1
	for v, want := range map[float64]string{tenth + 0.2: "0.3", -1e-16: "0", 1e12: "1000000000000", 170.9375: "170.9375", 2e-7: "0.0000002", 1.0 / 3: "0.3333333333"} {
		if got := number(v); got != want {
			t.Errorf("%v is spelt %s, not %s", v, got, want)
		}
	}
	if got := stored(float64(float32(0.1))); got != "0.1" {
		t.Errorf("a 32-bit 0.1 is spelt %s", got)
	}
}

func TestLocalsAreValidAndHideNothing(t *testing.T) {
	e := encoder{block: newBlocks(nil)[0], variableNames: newVariableNames(false)}
	for _, c := range [][2]string{{"Ship 1", "ship_1"}, {"ship-1", "ship_1_2"}, {"end", "end2"}, {"palette", "palette2"}, {"3d", "node_3d"}, {"船", "node"}, {"Été", "ete"}} {
		if got := e.declare(c[0], "node"); string(got) != c[1] {
			t.Errorf("%q is called %s, not %s", c[0], got, c[1])
		}
	}
}

func TestACommandPastTheLastSlotKeepsItsColours(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	color := func() palette.RGB {
		return palette.RGB{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32())}
	}
	for range 200 {
		whole := palette.Command{Base: random.IntN(256), Count: random.IntN(400), From: color(), To: color()}
		var got []palette.RGB
		for _, part := range withinPalette(whole) {
			if part.Base != whole.Base+len(got) || part.Count < 1 || part.Base+part.Count > palette.Size {
				t.Fatalf("%+v has the part %+v", whole, part)
			}
			got = append(got, part.Colors()...)
		}
		if !slices.Equal(got, whole.Colors()) {
			t.Fatalf("%+v gives %v", whole, got)
		}
	}
}
