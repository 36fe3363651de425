package scn

import (
	"cmp"
	"slices"
	"sort"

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

// wantsDepth reports whether a part was made with a depth buffer, which the engine lacks.
func (e *encoder) wantsDepth(span *partSpan) bool {
	return e.scene.Target != engine.VEX && len(span.objects) > 1 && e.view.liveCamera(span.start).Camera.Depth != engine.ByObject
}

// groupAll puts all of a span's objects in one cut group, if it can. That does what a depth buffer does.
func (p *partSpan) groupAll() {
	points := 0
	for _, object := range p.objects {
		points += object.form.size.points
		if len(object.Cut.All()) > 0 || object.form.hasMirror || points > groupPoints {
			return
		}
	}
	// The lowest number comes first: its faces cut the others, and its sphere stands for the group.
	p.leader = slices.MaxFunc(p.objects, func(a, b *appearance) int { return cmp.Compare(a.radius(), b.radius()) })
}

// cutNumber returns the number that is written, given the scene's own.
func (a *appearance) cutNumber(own int) int {
	switch {
	case own != engine.NoCut:
		return own
	case a.span.leader == nil:
		return a.ownCut
	case a.span.leader == a:
		return 0
	}
	return 1
}

// dropFailedGroups undoes groupAll for each span whose group the model finds too large, and reports whether there is one.
func (e *encoder) dropFailedGroups(report *vex.Report) (hasDropped bool) {
	frames := report.Frames
	for i, span := range e.spans {
		count := len(frames)
		if i+1 < len(e.spans) {
			count = sort.Search(count, func(k int) bool { return frames[k].Time >= e.clock(span.end) })
		}
		if span.leader != nil && !holdsItsGroup(frames[:count]) {
			span.leader = nil
			hasDropped = true
		}
		frames = frames[count:]
	}
	return hasDropped
}

// holdsItsGroup leaves some planes spare, for the frames that fall between the model's.
func holdsItsGroup(frames []vex.Frame) bool {
	const mostPoints, mostPlanes = 280, 180
	peak := vex.Peak(frames)
	return max(peak.Points, peak.Normals) <= mostPoints && peak.Planes <= mostPlanes &&
		!slices.ContainsFunc(frames, func(f vex.Frame) bool { return f.SpoilsGroup })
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
