package palette

import (
	"cmp"
	"slices"
	"sort"
)

// A passage takes one slot to a colour. It holds until the slot's next one starts.
type passage struct {
	start, duration, end float64
	from, to             RGB
}

func (p *passage) at(t float64) RGB {
	if t >= p.end {
		return p.to
	}
	return p.from.Mix(p.to, (t-p.start)/p.duration)
}

// passagesOf lets each change start from its slots' colours of the moment.
func passagesOf(changes []change, initial *Table) *[Size][]passage {
	// What is set at a time is there for a fade of that time to start from.
	slices.SortStableFunc(changes, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.start, b.start), fadesAsOne(a)-fadesAsOne(b))
	})
	var passages [Size][]passage
	for _, c := range changes {
		for i, color := range c.colors {
			slot := c.base + i
			from := initial[slot]
			if count := len(passages[slot]); count > 0 {
				from = passages[slot][count-1].at(c.start)
			}
			passages[slot] = append(passages[slot], passage{c.start, c.duration, c.end(), from, color})
		}
	}
	return &passages
}

func fadesAsOne(c change) int {
	if c.duration > 0 {
		return 1
	}
	return 0
}

func (tl *Timeline) paintPassages(table *Table, t float64) {
	for slot, passages := range tl.passages {
		begun := sort.Search(len(passages), func(i int) bool { return passages[i].start > t })
		if begun > 0 {
			table[slot] = passages[begun-1].at(t)
		}
	}
}
