package scn

import (
	"cmp"
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
)

// A status holds from its time on. Only objects and stars have one in a .scn, so
// it takes in that of the groups above.
type status struct {
	time    float64
	visible bool
	cut     int
}

// stepTimes adds the times of the steps that fall inside the export.
func stepTimes[T any](s *survey, times []float64, steps *motion.Steps[T]) []float64 {
	for _, step := range steps.All() {
		if step.Time > s.from && step.Time <= s.to {
			times = append(times, step.Time)
		}
	}
	return times
}

func inOrder(times []float64) []float64 {
	slices.Sort(times)
	return slices.Compact(times)
}

// statusOf returns a node's status at the start, and each change of it.
func (s *survey) statusOf(node *engine.Node) (changes []status) {
	times := []float64{s.from}
	if node.Kind == engine.ObjectNode {
		times = stepTimes(s, times, &node.Cut)
	}
	for n := node; n != nil; n = n.Parent {
		times = stepTimes(s, times, &n.Enabled)
	}
	for _, t := range inOrder(times) {
		now := status{t, node.Visible(t), max(node.Cut.At(t, engine.NoCut), engine.NoCut)}
		if last := len(changes) - 1; last < 0 || now.visible != changes[last].visible || now.cut != changes[last].cut {
			changes = append(changes, now)
		}
	}
	return changes
}

// lastSeen returns the time, no later than until, from which nothing at or below
// the node shows until then.
func (it *item) lastSeen(from, until float64) float64 {
	if it.wanted && it.Kind == engine.LightNode {
		return until
	}
	seen := from
	for i, now := range it.status {
		if end := until; now.visible && now.time < until {
			if i+1 < len(it.status) {
				end = min(end, it.status[i+1].time)
			}
			seen = max(seen, end)
		}
	}
	for _, child := range it.children {
		seen = max(seen, child.lastSeen(from, until))
	}
	return seen
}

// A size is what a mesh takes of the engine's room.
type size struct{ points, faces, files int }

func (a *size) add(b size, times int) {
	a.points, a.faces, a.files = a.points+times*b.points, a.faces+times*b.faces, a.files+times*b.files
}

func (a size) fitsGroup() bool { return a.points <= vexGroupPoints && a.faces <= vexGroupFaces }

type meshKey struct {
	mesh     *mesh.Mesh
	twoSided bool // the object's own material
}

// A meshUse is what one pass over a mesh's faces finds.
type meshUse struct {
	size              size // an estimate, until the mesh has been written
	materials         []*material.Material
	bare              bool // some face takes the object's material
	patterned, prelit bool
}

func useOf(node *engine.Node) (use meshUse) {
	seen := map[*material.Material]bool{nil: true}
	for i := range node.Mesh.Faces {
		face := &node.Mesh.Faces[i]
		if face.Hidden {
			continue
		}
		if use.bare = use.bare || face.Material == nil; face.Material != nil && !seen[face.Material] {
			seen[face.Material], use.materials = true, append(use.materials, face.Material)
		}
		use.patterned = use.patterned || face.Pattern != nil
		use.prelit = use.prelit || face.Corners[0].Light != 0 || face.Corners[len(face.Corners)-1].Light != 0
		pieces := (len(face.Corners) + vexCorners - 5) / (vexCorners - 2)
		if use.size.faces += pieces; node.MaterialOf(face).TwoSided {
			use.size.faces += pieces
		}
	}
	use.size.points = len(node.Mesh.Points)
	use.size.files = 1 + max((use.size.points-1)/vexPoints, (use.size.faces-1)/vexFaces)
	return use
}

// planCuts gives each mesh that takes several files a cut group, for the times at
// which it has none, and names what is too much for the engine to paint.
func (s *survey) planCuts() {
	taken := map[int]bool{}
	for _, it := range s.objects {
		for _, now := range it.status {
			taken[now.cut/cutsInGroup] = taken[now.cut/cutsInGroup] || now.cut != engine.NoCut
		}
	}
	group := 0
	for _, it := range s.objects {
		if it.size.files <= 1 {
			continue
		}
		for taken[group] {
			group++
		}
		taken[group] = true
		it.joinCut(group * cutsInGroup)
	}
	s.checkCrowds()
}

func (it *item) joinCut(cut int) {
	for i := range it.status {
		if it.status[i].cut == engine.NoCut {
			it.status[i].cut = cut
		}
	}
}

// checkCrowds plays the status lists, keeping count of what is on show.
func (s *survey) checkCrowds() {
	type change struct {
		status
		object *item
		sign   int // the status begins or ends
	}
	var changes []change
	for _, it := range s.objects {
		for i, now := range it.status {
			if !now.visible {
				continue
			}
			changes = append(changes, change{now, it, 1})
			if i+1 < len(it.status) {
				changes = append(changes, change{status{it.status[i+1].time, false, now.cut}, it, -1})
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), a.sign-b.sign) })
	loose, groups := 0, map[int]size{}
	crowded, overfull := false, map[int]bool{}
	for _, c := range changes {
		group := c.cut / cutsInGroup
		total := groups[group]
		total.add(c.object.size, c.sign)
		switch {
		case c.cut == engine.NoCut:
			loose += c.sign
		case total.files == 0:
			delete(groups, group)
		default:
			groups[group] = total
			if total.files > 1 && !total.fitsGroup() && !overfull[group] {
				overfull[group] = true
				s.overfull(c.object, total, c.time)
			}
		}
		if loose+len(groups) > vexPainted && !crowded {
			crowded = true
			s.losef(c.object.Source, "the VEX engine paints at most %d objects or cut groups at once, and at %.4g s %s is one more; disable some, or join small ones with setcut",
				vexPainted, c.time, title(c.object.Node))
		}
	}
}

func (s *survey) overfull(it *item, total size, t float64) {
	if total == it.size {
		s.losef(it.Source, "%s comes to %d points and %d faces, split within a cut group, but the VEX engine has room there for only about %d and %d; use a coarser mesh",
			title(it.Node), total.points, total.faces, vexGroupPoints, vexGroupFaces)
		return
	}
	s.losef(it.Source, "at %.4g s %s takes its cut group to %d points and %d faces, but the VEX engine has room for only about %d and %d",
		t, title(it.Node), total.points, total.faces, vexGroupPoints, vexGroupFaces)
}
