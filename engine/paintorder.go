package engine

import (
	"cmp"
	"slices"
)

const cutsInGroup = 4

// A paintOrder sorts objects as .scn does: far to near by their origins. A cut group is
// painted as one, where its member with the lowest number goes.
type paintOrder struct {
	entries []paintEntry
	leaders map[int]paintEntry // by cut group
	sorted  []*object
	result  [][]*object
}

type paintEntry struct {
	object *object
	cut    int
	leader *object
}

// groups returns what is painted as one, in order. The result holds until the next call.
func (p *paintOrder) groups(objects []*object, sceneTime float64) [][]*object {
	p.findLeaders(objects, sceneTime)
	slices.SortStableFunc(p.entries, func(a, b paintEntry) int {
		return cmp.Or(cmp.Compare(b.leader.depth, a.leader.depth), a.leader.place-b.leader.place)
	})
	p.sorted = slices.Grow(p.sorted[:0], len(objects))
	p.result = p.result[:0]
	start := 0
	for i, entry := range p.entries {
		p.sorted = append(p.sorted, entry.object)
		if i+1 == len(p.entries) || p.entries[i+1].leader != entry.leader {
			p.result = append(p.result, p.sorted[start:])
			start = i + 1
		}
	}
	return p.result
}

func (p *paintOrder) findLeaders(objects []*object, sceneTime float64) {
	if p.leaders == nil {
		p.leaders = map[int]paintEntry{}
	}
	clear(p.leaders)
	p.entries = p.entries[:0]
	for _, o := range objects {
		entry := paintEntry{object: o, cut: o.Cut.At(o.clock.At(sceneTime), NoCut), leader: o}
		p.entries = append(p.entries, entry)
		leader, hasLeader := p.leaders[entry.cut/cutsInGroup]
		if entry.cut >= 0 && (!hasLeader || entry.cut < leader.cut) {
			p.leaders[entry.cut/cutsInGroup] = entry
		}
	}
	for i, entry := range p.entries {
		if entry.cut >= 0 {
			p.entries[i].leader = p.leaders[entry.cut/cutsInGroup].object
		}
	}
}
