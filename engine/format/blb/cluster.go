package blb

import "slices"

// A piece is a box round some of a brick, and the voxel that it is in.
type piece struct {
	bounds box
	voxel  cell
}

// A tally sums up some pieces.
type tally struct {
	bounds box
	filled float64 // their volumes together
}

func (t tally) plus(other tally) tally {
	return tally{t.bounds.union(other.bounds), t.filled + other.filled}
}

func (t tally) empty() float64 { return t.bounds.volume() - t.filled }

// purity is highest, summed over two tallies, where one is full and the other has the gaps.
func (t tally) purity() float64 { return t.filled * t.filled / max(t.bounds.volume(), 1e-18) }

// A cluster is the pieces that share a collision box.
type cluster struct {
	tally
	pieces []piece
	slabs  [3][]tally // by axis, and then by the slab that the pieces are in
}

func newCluster(pieces []piece) cluster {
	c := cluster{tally: tally{bounds: noBox}, pieces: pieces}
	for _, p := range pieces {
		own := tally{p.bounds, p.bounds.volume()}
		c.tally = c.plus(own)
		for axis, slab := range p.voxel {
			c.slabs[axis] = addToSlab(c.slabs[axis], slab, own)
		}
	}
	return c
}

func (c cluster) join(other cluster) cluster {
	joined := cluster{tally: c.plus(other.tally), pieces: slices.Concat(c.pieces, other.pieces)}
	for axis := range joined.slabs {
		joined.slabs[axis] = slabsOf(axis, c, other)
	}
	return joined
}

func slabsOf(axis int, clusters ...cluster) []tally {
	slabs := slices.Clone(clusters[0].slabs[axis])
	for _, c := range clusters[1:] {
		for slab, t := range c.slabs[axis] {
			if t.bounds != noBox {
				slabs = addToSlab(slabs, slab, t)
			}
		}
	}
	return slabs
}

func addToSlab(slabs []tally, slab int, t tally) []tally {
	for len(slabs) <= slab {
		slabs = append(slabs, tally{bounds: noBox})
	}
	slabs[slab] = slabs[slab].plus(t)
	return slabs
}

// A cut parts the pieces that come before a slab from the rest.
type cut struct {
	axis, slab     int
	volume, purity float64 // of the two sides together
}

// bestCut returns the cut through the clusters' pieces that leaves the smallest two boxes.
// No single cut makes a frame smaller, so among equals it takes the purest: one of its bars.
func bestCut(clusters ...cluster) (best cut, found bool) {
	for axis := range 3 {
		slabs := slabsOf(axis, clusters...)
		from := make([]tally, len(slabs)+1)
		from[len(slabs)].bounds = noBox
		for slab := len(slabs) - 1; slab >= 0; slab-- {
			from[slab] = from[slab+1].plus(slabs[slab])
		}
		before := tally{bounds: noBox}
		for slab, t := range slabs {
			if before.bounds != noBox && t.bounds != noBox {
				volume := pairVolume(before.bounds, from[slab].bounds)
				if c := (cut{axis, slab, volume, before.purity() + from[slab].purity()}); !found || c.beats(best) {
					best, found = c, true
				}
			}
			before = before.plus(t)
		}
	}
	return best, found
}

func (c cut) beats(other cut) bool {
	if c.volume > other.volume*(1+volumeMargin) {
		return false
	}
	return c.volume < other.volume*(1-volumeMargin) || c.purity > other.purity*(1+volumeMargin)
}

func (c cut) apply(clusters ...cluster) (below, above cluster) {
	var lower, upper []piece
	for _, from := range clusters {
		for _, p := range from.pieces {
			if p.voxel[c.axis] < c.slab {
				lower = append(lower, p)
			} else {
				upper = append(upper, p)
			}
		}
	}
	return newCluster(lower), newCluster(upper)
}
