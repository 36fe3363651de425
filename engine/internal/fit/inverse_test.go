package fit

import (
	"math/rand/v2"
	"testing"

	"github.com/vexlive/vexlive/engine/palette"
)

func TestTheFastestSearchIsThePortableOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	ties := 0
	for range 200 {
		entries := make([]entry, 1+random.IntN(20))
		for i := range entries {
			entries[i] = entry{labOf(randomColor(random)), uint8(random.IntN(256))}
		}
		entries[0].color = entries[len(entries)/2].color
		cells := &colorCube().blocks[random.IntN(len(colorCube().blocks))]
		var got, want [cellsPerBlock]int32
		search(&got, cells, entries)
		searchPortably(&want, cells, entries)
		if got != want {
			t.Fatalf("got %v\nwant %v", got, want)
		}
		if want[0] == tied {
			ties++
		}
	}
	if ties == 0 {
		t.Error("no tie was tried")
	}
}

// A smooth ramp leaves many slots nearly as near as the nearest.
func TestNoCellOfARampsInverseHasANearerSlot(t *testing.T) {
	var table palette.Table
	var usable [palette.Size]bool
	for slot := range 96 {
		table[slot] = palette.RGB{uint8(2 * slot), uint8(slot), uint8(200 - slot)}
		usable[slot] = true
	}
	m := NewMatcher(&table, &usable)
	whole, partial := m.Inverse(), new([1 << 18]uint8)
	random := rand.New(rand.NewPCG(4, 4))
	for range 20000 {
		c := randomColor(random)
		for k := range c {
			c[k] = c[k]&^3 | c[k]>>6
		}
		got, want := whole[CellOf(c)], m.Nearest(c)
		if labOf(table[got]).distance(labOf(c)) != labOf(table[want]).distance(labOf(c)) {
			t.Fatalf("%v: got %d, want %d", c, got, want)
		}
		if c[0] == c[1] {
			m.FillInverse(partial, []palette.RGB{c}, 0)
			if partial[CellOf(c)] != got {
				t.Fatalf("%v: FillInverse gives %d, want %d", c, partial[CellOf(c)], got)
			}
		}
	}
}
