package engine

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/raster"
)

// scratch is the storage behind a frame's list, kept so that a steady frame allocates nothing.
// A slice that grows leaves earlier runs pointing at its old array, which stays valid.
type scratch struct {
	visible []*object
	painted []painted
	group   []*object
	leaders map[int]painted
	batches []raster.Batch
	lights  []raster.Light
	mirrors []raster.Mirror

	reflects bool // or else the mirrors are past their limit, and drawn plain

	layers   []raster.Layer
	polygons [][]raster.LayerVertex
	corners  []raster.LayerVertex
}

// A painted is an object with its place in .scn's order.
type painted struct {
	object *object
	cut    int
	leader *object
}

// A pass is when a look is drawn among the others of its objects.
type pass uint8

const (
	mirrorPass pass = iota
	opaquePass
	clearPass // what shows the pixels behind it
)

func (p *Player) listRuns(t float64) {
	f, s := &p.frame, &p.scratch
	f.List.Runs = f.List.Runs[:0]
	s.visible, s.batches, s.mirrors = s.visible[:0], s.batches[:0], s.mirrors[:0]
	lights := p.listLights(t)
	for _, o := range p.objects {
		pose := &f.Poses[o.index]
		if !pose.Visible {
			continue
		}
		if o.moved != nil {
			f.passed(o.deform(t))
		}
		for _, piece := range o.pieces {
			piece.look.refresh(t, p.tick)
		}
		toView := f.toView.Mul(pose.World)
		o.toView, o.depth = o.rowsOf(&toView), toView.Position[1]
		s.visible = append(s.visible, o)
	}
	s.reflects = f.passed(p.checkReflections(len(lights)))
	if p.depth != ByObject {
		p.listGroup(s.visible, lights)
		return
	}
	p.sortByObject(t)
	for i, entry := range s.painted {
		s.group = append(s.group, entry.object)
		if i+1 == len(s.painted) || s.painted[i+1].leader != entry.leader {
			first := len(f.List.Runs)
			if p.listGroup(s.group, lights); len(f.List.Runs) > first {
				f.List.Runs[first].ClearDepth = true
			}
			s.group = s.group[:0]
		}
	}
}

// sortByObject orders the objects far to near. A cut group goes where its member
// with the lowest number does.
func (p *Player) sortByObject(t float64) {
	const cutsInGroup = 4
	s := &p.scratch
	if s.leaders == nil {
		s.leaders = map[int]painted{}
	}
	clear(s.leaders)
	s.painted = s.painted[:0]
	for _, o := range s.visible {
		entry := painted{o, o.node.Cut.At(t, NoCut), o}
		if leader, ok := s.leaders[entry.cut/cutsInGroup]; entry.cut >= 0 && (!ok || entry.cut < leader.cut) {
			s.leaders[entry.cut/cutsInGroup] = entry
		}
		s.painted = append(s.painted, entry)
	}
	for i, entry := range s.painted {
		if entry.cut >= 0 {
			s.painted[i].leader = s.leaders[entry.cut/cutsInGroup].object
		}
	}
	slices.SortStableFunc(s.painted, func(a, b painted) int {
		return cmp.Or(cmp.Compare(b.leader.depth, a.leader.depth), a.leader.index-b.leader.index)
	})
}

// listGroup adds the runs of objects that share a depth buffer.
func (p *Player) listGroup(objects []*object, lights []raster.Light) {
	s := &p.scratch
	for _, o := range objects {
		for i := range o.pieces {
			if s.reflects && o.pieces[i].look.pass == mirrorPass {
				p.listMirror(o, &o.pieces[i], lights)
			}
		}
	}
	solidPass := opaquePass
	if !s.reflects {
		solidPass = mirrorPass
	}
	start := len(s.batches)
	endRun := func(order raster.Order) {
		if len(s.batches) > start {
			p.frame.List.Runs = append(p.frame.List.Runs, raster.Run{Batches: s.batches[start:], Lights: lights, Order: order})
		}
		start = len(s.batches)
	}
	add := func(first, last pass) {
		for _, o := range objects {
			s.addBatches(o, &o.toView, first, last, nil)
		}
	}
	switch p.depth {
	case BackToFront:
		add(solidPass, clearPass)
		endRun(raster.BackToFront)
		return
	case Unsorted:
		add(solidPass, clearPass)
		endRun(raster.AsGiven)
		return
	case FrontToBack:
		add(solidPass, opaquePass)
		endRun(raster.FrontToBack)
	default:
		add(solidPass, opaquePass)
		endRun(raster.AsGiven)
	}
	add(clearPass, clearPass)
	endRun(raster.BackToFront)
}

func (s *scratch) addBatches(o *object, toView *[12]float32, first, last pass, except *piece) {
	for i := range o.pieces {
		if piece := &o.pieces[i]; piece.look.pass >= first && piece.look.pass <= last && piece != except {
			s.batches = append(s.batches, raster.Batch{Geometry: piece.shape.geometry, Surface: &piece.look.surface, ToView: *toView})
		}
	}
}

func (p *Player) listLights(t float64) []raster.Light {
	f, s := &p.frame, &p.scratch
	s.lights = s.lights[:0]
	for _, i := range p.lights {
		pose, light := &f.Poses[i], p.scene.Nodes[i].Light
		if !pose.Visible {
			continue
		}
		listed := raster.Light{Kind: raster.Lamp, Position: single(f.toView.Apply(pose.World.Position)), Intensity: 1}
		if p.scene.Target != VEX {
			intensity, err := light.Intensity.At(t)
			f.passed(err)
			listed.Kind, listed.Intensity, listed.HalfDistance = light.Kind, float32(intensity), float32(light.HalfDistance)
		}
		if listed.Kind == raster.Directional {
			listed.Position = single(mesh.Unit(f.toView.Matrix.Mul3x1(pose.World.Position)))
		}
		s.lights = append(s.lights, listed)
	}
	if len(p.lights) == 0 && !p.scene.Unlit {
		if p.scene.Target == VEX {
			s.lights = append(s.lights, raster.Light{Kind: raster.Lamp, Position: single(DefaultLamp()), Intensity: 1})
		} else {
			for _, light := range defaultLights {
				light.Intensity *= float32(mgl64.Clamp(1-p.scene.Ambient, 0, 1))
				s.lights = append(s.lights, light)
			}
		}
	}
	return s.lights
}

// rowsOf gives the rasterizer the way to view space from the object's geometry.
func (o *object) rowsOf(toView *motion.Transform) [12]float32 {
	m, p := &toView.Matrix, toView.Position
	if o.origin != (mgl64.Vec3{}) {
		p = toView.Apply(o.origin)
	}
	return [12]float32{
		float32(m[0]), float32(m[3]), float32(m[6]), float32(p[0]),
		float32(m[1]), float32(m[4]), float32(m[7]), float32(p[1]),
		float32(m[2]), float32(m[5]), float32(m[8]), float32(p[2]),
	}
}
