package fit

import (
	"math/rand/v2"
	"testing"

	"github.com/vexlive/vexlive/engine/palette"
)

func randomColor(random *rand.Rand) palette.RGB {
	return palette.RGB{uint8(random.IntN(256)), uint8(random.IntN(256)), uint8(random.IntN(256))}
}

func TestNearestAndInverseAgreeWithAFullSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var table palette.Table
	var usable [palette.Size]bool
	for slot := range table {
		table[slot], usable[slot] = randomColor(random), slot%3 > 0
	}
	m := NewMatcher(&table, &usable)
	for range 2000 {
		c := randomColor(random)
		cell := int(c[0]>>2)<<12 | int(c[1]>>2)<<6 | int(c[2]>>2)
		for k := range c {
			c[k] = c[k]&^3 | c[k]>>6
		}
		best := 1
		for slot := range table {
			if usable[slot] && labOf(table[slot]).distance(labOf(c)) < labOf(table[best]).distance(labOf(c)) {
				best = slot
			}
		}
		if int(m.Nearest(c)) != best || int(m.Inverse()[cell]) != best {
			t.Fatalf("%v: got %d and %d, want %d", c, m.Nearest(c), m.Inverse()[cell], best)
		}
	}
}

func TestFittingTakesOnlyFreeSlotsAndKeepsRampsInRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 60 {
		var table palette.Table
		var free [palette.Size]bool
		for slot := range free {
			free[slot] = slot > 0 && (slot < 100 || slot > 100+round)
		}
		request := Request{Consecutive: round%2 == 0}
		for range random.IntN(80) {
			c := randomColor(random)
			request.Ramps = append(request.Ramps, &Ramp{Most: 1 + 63*random.IntN(2), Shade: func(s float64) palette.RGB { return palette.RGB{}.Mix(c, s) }})
		}
		for range random.IntN(2) * 500 {
			request.Samples = append(request.Samples, Sample{randomColor(random), 1})
		}
		Fit(&table, free, [palette.Size]bool{}, request)
		for slot, c := range table {
			if !free[slot] && c != (palette.RGB{}) {
				t.Fatalf("slot %d is claimed, and was coloured", slot)
			}
		}
		for _, ramp := range request.Ramps {
			if len(ramp.Slots) == 0 || len(ramp.Slots) > ramp.Most {
				t.Fatalf("%d slots for a ramp of at most %d", len(ramp.Slots), ramp.Most)
			}
			for i, slot := range ramp.Slots {
				if !free[slot] || request.Consecutive && int(slot) != int(ramp.Slots[0])+i {
					t.Fatalf("round %d: a ramp got %v", round, ramp.Slots)
				}
			}
		}
	}
}
