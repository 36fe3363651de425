package fit

import (
	"cmp"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine/palette"
)

// A Ramp is a wish for the shades of one colour.
type Ramp struct {
	Shade func(shade float64) palette.RGB // from 0 to 1
	Most  int                             // slots; 1 wants just the brightest shade
	Slots []uint8                         // the answer, dark to bright
	Own   bool                            // and whether those were coloured for it
}

// A Request is all of a scene's RGB content.
type Request struct {
	Ramps   []*Ramp
	Samples []Sample
	// Consecutive keeps each ramp in a run of slots, as .scn needs, even where
	// that means that similar colours share one.
	Consecutive bool
	Spare       bool // fill what is left over with colours of every hue
}

const (
	// With fewer slots each, ramps do better to share their dark ends.
	fewestOwnSlots = 8
	pooledLevels   = 20
	// Beside pictures, a ramp gives way down to this many slots before they do.
	modestSlots = 14
)

// Fit colours the free slots of a table and answers the request's ramps. The steady
// slots keep their colours, but may be used. Where there is no slot of either kind,
// any slot is used.
func Fit(table *palette.Table, free, steady [palette.Size]bool, request Request) *Matcher {
	f := fitting{table: table, free: free, usable: steady}
	samples := request.Samples
	budget := f.freeCount()
	if len(samples) > 0 {
		modest := 0
		for _, r := range request.Ramps {
			modest += min(r.Most, modestSlots)
		}
		budget -= min(len(pool(samples, 0)), max(budget*2/5, (budget-modest)*4/5))
	}

	owners, sharers := request.Ramps, map[*Ramp]*Ramp(nil)
	if slotsEach(owners, budget) < fewestOwnSlots {
		owners = nil
		if request.Consecutive {
			owners, sharers = representatives(request.Ramps, budget/fewestOwnSlots)
		}
	}
	each := slotsEach(owners, budget)
	for _, r := range owners {
		f.place(r, min(r.Most, each))
	}
	for _, r := range request.Ramps {
		if owner := sharers[r]; owner != nil {
			r.Slots = owner.Slots
			if r.Most == 1 && len(r.Slots) > 0 {
				r.Slots = r.Slots[len(r.Slots)-1:]
			}
		}
		if r.Slots == nil {
			for level, c := range r.colors(f.pooledLevels(r, request)) {
				samples = append(samples, Sample{c, float64(4+level) / pooledLevels / float64(min(r.Most, pooledLevels))})
			}
		}
	}

	f.fill(quantizeOnce(samples, f.freeCount(), f.usableColors()))
	if request.Spare {
		f.fill(spareColors(f.freeCount()))
	}
	if !slices.Contains(f.usable[:], true) {
		for slot := range f.usable {
			f.usable[slot] = true
		}
	}
	matcher := NewMatcher(table, &f.usable)
	for _, r := range request.Ramps {
		if r.Slots == nil {
			for _, c := range r.colors(f.pooledLevels(r, request)) {
				r.Slots = append(r.Slots, matcher.Nearest(c))
			}
		}
	}
	return matcher
}

type fitting struct {
	table        *palette.Table
	free, usable [palette.Size]bool
}

// pooledLevels is the length of a ramp that has no slots of its own.
func (*fitting) pooledLevels(r *Ramp, request Request) int {
	if request.Consecutive {
		return 1
	}
	return min(r.Most, pooledLevels)
}

func (r *Ramp) colors(count int) []palette.RGB {
	colors := make([]palette.RGB, count)
	for i := range colors {
		colors[i] = r.Shade(1 - float64(count-1-i)/float64(max(count-1, 1)))
	}
	return colors
}

// slotsEach is the greatest cap on a ramp's length under which all fit the budget.
func slotsEach(ramps []*Ramp, budget int) int {
	for each := palette.Size; each > 0; each-- {
		total := 0
		for _, r := range ramps {
			if total += min(r.Most, each); total > budget {
				break
			}
		}
		if total <= budget {
			return each
		}
	}
	return 0
}

// representatives picks up to count ramps that differ most, and gives every other the nearest.
func representatives(ramps []*Ramp, count int) (owners []*Ramp, sharers map[*Ramp]*Ramp) {
	type candidate struct {
		ramp     *Ramp
		color    lab
		distance float32
	}
	candidates := make([]candidate, len(ramps))
	for i, r := range ramps {
		candidates[i] = candidate{r, labOf(r.Shade(1)), math.MaxFloat32}
	}
	sharers = map[*Ramp]*Ramp{}
	for range min(count, len(ramps)) {
		next := slices.MaxFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
		owners = append(owners, next.ramp)
		for i := range candidates {
			c := &candidates[i]
			if d := c.color.distance(next.color); c.ramp == next.ramp {
				c.distance, sharers[c.ramp] = -1, c.ramp
			} else if d < c.distance && next.ramp.Most >= min(c.ramp.Most, 2) {
				c.distance, sharers[c.ramp] = d, next.ramp
			}
		}
	}
	return owners, sharers
}

func (f *fitting) freeCount() (count int) {
	for _, free := range f.free {
		if free {
			count++
		}
	}
	return count
}

func (f *fitting) usableColors() (colors []palette.RGB) {
	for slot, usable := range f.usable {
		if usable {
			colors = append(colors, f.table[slot])
		}
	}
	return colors
}

func (f *fitting) take(slot int, c palette.RGB) {
	f.table[slot], f.free[slot], f.usable[slot] = c, false, true
}

// place gives a ramp the first free run of count slots, or else the longest that is worth having.
func (f *fitting) place(r *Ramp, count int) {
	start, longest := 0, 0
	for slot, run := 0, 0; slot < palette.Size && longest < count; slot++ {
		if run++; !f.free[slot] {
			run = 0
		}
		if run > longest {
			start, longest = slot+1-run, run
		}
	}
	if longest < min(count, fewestOwnSlots) {
		return
	}
	r.Own = true
	for i, c := range r.colors(longest) {
		f.take(start+i, c)
		r.Slots = append(r.Slots, uint8(start+i))
	}
}

func (f *fitting) fill(colors []palette.RGB) {
	for slot, free := range f.free {
		if free && len(colors) > 0 {
			f.take(slot, colors[0])
			colors = colors[1:]
		}
	}
}

// spareColors is the largest colour cube that fits, for what nobody announced.
func spareColors(count int) (colors []palette.RGB) {
	side := int(math.Cbrt(float64(count) + 0.5))
	if side < 2 {
		return nil
	}
	level := func(i int) uint8 { return uint8(255 * (i % side) / (side - 1)) }
	for i := range side * side * side {
		colors = append(colors, palette.RGB{level(i / side / side), level(i / side), level(i)})
	}
	return colors
}
