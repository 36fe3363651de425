package scn

import (
	"cmp"
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format/scn/internal/carve"
	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
)

// A size is what a mesh takes. It is a low estimate until the mesh has been written.
type size struct{ points, faces, files int }

func sizeOf(node *engine.Node) (s size) {
	for i := range node.Mesh.Faces {
		face := &node.Mesh.Faces[i]
		pieces := (len(face.Corners) + mostCorners - 5) / (mostCorners - 2)
		switch {
		case face.Hidden:
		case node.MaterialOf(face).TwoSided:
			s.faces += 2 * pieces
		default:
			s.faces += pieces
		}
	}
	s.points = len(node.Mesh.Points)
	s.files = 1 + (s.faces-1)/vex.MaxTable
	return s
}

func (a *size) add(b size, times int) {
	a.points += times * b.points
	a.faces += times * b.faces
	a.files += times * b.files
}

func (a size) isHopeless() bool { return a.faces > carve.MostFaces }

// wantsDepth reports whether the scene was made with a depth buffer, which the engine lacks.
func (e *encoder) wantsDepth() bool {
	return e.scene.Target != engine.VEX && len(e.objects) > 1 && e.scene.LiveCamera(e.from).Camera.Depth != engine.ByObject
}

// groupAll puts every object in one cut group, which does what a depth buffer does.
func (e *encoder) groupAll() (undo func(), isPossible bool) {
	var total size
	for _, it := range e.objects {
		total.add(it.size, 1)
		if len(it.Cut.All()) > 0 {
			return nil, false
		}
	}
	if e.meshes.mirrors || total.points > groupPoints {
		return nil, false
	}
	// The lowest number comes first: its faces cut the others, and its sphere stands for the group.
	largest := slices.MaxFunc(e.objects, func(a, b *item) int { return cmp.Compare(a.radius(), b.radius()) })
	for _, it := range e.objects {
		it.ownCut = 1
	}
	largest.ownCut = 0
	return func() {
		for _, it := range e.objects {
			it.ownCut = engine.NoCut
		}
	}, true
}

// holdsItsGroup leaves some planes spare, for the frames that fall between the model's.
func holdsItsGroup(report *vex.Report) bool {
	const mostPoints, mostPlanes = 280, 180
	return max(report.Peak.Points, report.Peak.Normals) <= mostPoints && report.Peak.Planes <= mostPlanes &&
		!slices.ContainsFunc(report.Faults, func(f vex.Fault) bool { return f.Kind == vex.GroupSphere || f.Kind == vex.CutCorners })
}

func (it *item) radius() float64 {
	stretch := max(it.stretch.Col(0).Len(), it.stretch.Col(1).Len(), it.stretch.Col(2).Len())
	return stretch * radiusOf(it.Mesh.Points)
}

// groupHopeless names each mesh that the engine could never hold. Its files get a cut
// group, so that at least vexlive plays it.
func (s *survey) groupHopeless() {
	taken := map[int]bool{}
	for _, it := range s.objects {
		for _, now := range it.status {
			taken[now.cut/cutsInGroup] = taken[now.cut/cutsInGroup] || now.cut != engine.NoCut
		}
	}
	group := 0
	for _, it := range s.objects {
		if !it.size.isHopeless() {
			continue
		}
		s.losef(it.Source, "%s has %d faces, and the VEX engine's memory holds about %d; use a coarser mesh", title(it.Node), it.size.faces, carve.MostFaces)
		for taken[group] {
			group++
		}
		taken[group] = true
		it.ownCut = group * cutsInGroup
	}
}

// foreseeCrowds plays the status lists, keeping count of what is on show. It is the quick
// stand-in for the model, and takes every enabled object to be in view.
func (s *survey) foreseeCrowds() {
	type change struct {
		status
		object *item
		sign   int // the status begins or ends
	}
	var changes []change
	for _, it := range s.objects {
		for i, now := range it.status {
			if !now.visible || it.size.isHopeless() {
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
			loose += c.sign * c.object.size.files
		case total.files == 0:
			delete(groups, group)
		default:
			groups[group] = total
			if total.points > groupPoints && !overfull[group] {
				overfull[group] = true
				s.losef(c.object.Source, "at %.4g s %s takes its cut group to %d points, but the VEX engine has room for %d; put less in the group, or use coarser meshes",
					c.time, title(c.object.Node), total.points, groupPoints)
			}
		}
		if loose+len(groups) > vex.MaxPainted && !crowded {
			crowded = true
			s.losef(c.object.Source, "the VEX engine paints at most %d objects or cut groups at once, and at %.4g s %s is one more; disable some, give large meshes fewer segments, or join small ones with setcut",
				vex.MaxPainted, c.time, title(c.object.Node))
		}
	}
}
