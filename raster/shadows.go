package raster

// Shadows come from maps of the casters' heights as the light sees them, drawn before the frame's tiles.
//
// Each octave of depth from the eye has a map of its own, whose texels are about two pixels wide
// there. A map covers only the casters whose shadows may fall in its octave, so a large ground costs
// nothing. Its texels have a fixed size and are fixed in the world, so shadows do not swim.

import (
	"image"
	"math"
	"slices"
	"sync/atomic"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

const (
	octaves = kernel.Lanes
	// Mirrors past this many in a list show no shadows.
	shadowedMirrors = 16
	// A map that would have more texels than this for each pixel of the frame gets larger ones.
	texelsPerPixel = 5
	largestMap     = 1 << 23 // texels, however large the frame
)

// shadows is what a frame needs for its light that casts them.
type shadows struct {
	// Light space, as rows of a map from view space, and where the eye is in the world along each.
	axes         [3]vector
	eye          vector
	up           vector // the world's Z, as such a row
	isLeftHanded bool

	bodies      []body
	floors      map[*Geometry]bool // of the casters that are left out, for nothing lies below them
	sights      []sight
	falls       []fall
	firstOctave int
	maps        [octaves]shadowMap
	heightScale float64 // the height in the maps of a texel's width
	heights     []int16
	sums        []int32

	bands      []band
	bandsTaken atomic.Int32
	bandsLeft  [octaves]atomic.Int32 // whoever draws a map's last sums its cells
}

// A sight is the view, or its reflection in a mirror.
type sight struct {
	mirror *Mirror // nil for the view itself
	// What shows at a point of view space lies at the origin plus so much of each axis.
	origin  vector
	axes    [3]vector
	sides   [4]vector // the normals of the planes through the origin that bound it, inwards
	descent float64   // the most that a line of sight falls in the world, for each unit of depth
	shadow  kernel.Shadow
}

func sunOf(lights []Light) int {
	return slices.IndexFunc(lights, func(l Light) bool { return l.CastsShadows && l.Kind == Directional })
}

// ownLights returns those that a run has in the view itself.
func (r *Run) ownLights() []Light {
	if r.Mirror != nil {
		return r.Mirror.Lights
	}
	return r.Lights
}

// shadowIn returns the maps for the view or, if it is given, a mirror's reflection; nil for none.
func (s *shadows) shadowIn(mirror *Mirror) *kernel.Shadow {
	for i := range s.sights {
		if s.sights[i].mirror == mirror {
			return &s.sights[i].shadow
		}
	}
	return nil
}

// planShadows readies the maps' bands, if the list needs any.
func (r *Rasterizer) planShadows(list *List, size image.Point) {
	s := &r.shadows
	s.bands = s.bands[:0]
	if !s.plan(list, size) {
		s.sights = s.sights[:0]
		return
	}
	for len(r.mappers) < r.Threads() {
		r.mappers = append(r.mappers, &mapper{frame: &r.frame})
	}
	s.cutBands(r.Threads())
	for i := range s.sights {
		s.describe(&s.sights[i], &list.View)
	}
}

// plan lays the maps out, and reports whether any shadow can show.
func (s *shadows) plan(list *List, size image.Point) bool {
	clear(s.bodies)
	clear(s.floors)
	s.bodies = s.bodies[:0]
	var sun *Light
	for i := range list.Runs {
		run := &list.Runs[i]
		if index := sunOf(run.ownLights()); index >= 0 {
			sun = &run.ownLights()[index]
			s.bodies = appendBodies(s.bodies, run)
		}
	}
	if len(s.bodies) == 0 {
		return false
	}
	s.aim(list, sun)
	s.measureReach()
	s.findSights(list, size)
	depths := nowhere
	s.findFalls(&list.View)
	for _, f := range s.falls {
		depths = depths.union(f.depths)
	}
	if depths.isEmpty() || !finite(float32(depths.high)) {
		return false
	}
	// Of more than eight octaves, the first map takes those that are nearer than 4 and the last takes the rest.
	s.firstOctave = max(math.Ilogb(depths.low), min(math.Ilogb(depths.high)-octaves+1, 1))
	s.fillMaps(&list.View, size)
	s.layOutMaps(&list.View, size)
	return true
}

// aim sets light space up.
func (s *shadows) aim(list *List, sun *Light) {
	m := list.ToWorld
	if m == [12]float64{} {
		m[0], m[5], m[10] = 1, 1, 1
	}
	rows := [3]vector{vector(m[0:]), vector(m[4:]), vector(m[8:])}
	given := widened(sun.Position)
	towards := vector{inner(rows[0], given), inner(rows[1], given), inner(rows[2], given)}
	towards = scaled(towards, 1/length(towards))
	// No sun is likely to lie along this. Near it, rounding would turn the maps as the camera does.
	across := outer(towards, vector{0.6, -0.1, -0.8})
	across = scaled(across, 1/length(across))
	for axis, inWorld := range [3]vector{kernel.AxisU: across, kernel.AxisV: outer(across, towards), kernel.AxisH: towards} {
		s.axes[axis] = moved(moved(scaled(rows[0], inWorld[0]), rows[1], inWorld[1]), rows[2], inWorld[2])
		s.eye[axis] = inner(inWorld, vector{m[3], m[7], m[11]})
	}
	s.up = rows[2]
	s.isLeftHanded = inner(s.axes[0], outer(s.axes[1], s.axes[2])) < 0
}

// towards returns the step in view space that rises by 1 in light space.
func (s *shadows) towards() vector {
	h := s.axes[kernel.AxisH]
	return scaled(h, 1/inner(h, h))
}

// rise is how much that step climbs in the world.
func (s *shadows) rise() float64 { return inner(s.towards(), s.up) }

func (s *shadows) findSights(list *List, size image.Point) {
	s.sights = append(s.sights[:0], sight{axes: [3]vector{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})
	for i := range list.Runs {
		run := &list.Runs[i]
		if run.Mirror == nil || len(s.sights) > shadowedMirrors || sunOf(run.Lights) < 0 {
			continue
		}
		normal := widened([3]float32(run.Mirror.Plane[:]))
		twice := -2 / inner(normal, normal)
		reflected := sight{mirror: run.Mirror, origin: scaled(normal, twice*float64(run.Mirror.Plane[3]))}
		for axis, straight := range s.sights[0].axes {
			reflected.axes[axis] = moved(straight, normal, twice*normal[axis])
		}
		s.sights = append(s.sights, reflected)
	}
	across, down := list.View.slopes(size)
	for i := range s.sights {
		t := &s.sights[i]
		t.sides = [4]vector{
			t.turn(vector{1, -across.low, 0}), t.turn(vector{-1, across.high, 0}),
			t.turn(vector{0, -down.low, 1}), t.turn(vector{0, down.high, -1}),
		}
		for _, x := range [...]float64{across.low, across.high} {
			for _, z := range [...]float64{down.low, down.high} {
				t.descent = max(t.descent, -inner(t.turn(vector{x, 1, z}), s.up))
			}
		}
	}
}

func (t *sight) turn(v vector) vector {
	return moved(moved(scaled(t.axes[0], v[0]), t.axes[1], v[1]), t.axes[2], v[2])
}

// slopes gives the ranges of x/y and z/y in a frame.
func (v *View) slopes(size image.Point) (across, down interval) {
	between := func(a, b float32) interval { return interval{float64(min(a, b)), float64(max(a, b))} }
	return between(-v.CenterX/v.FocalX, (float32(size.X)-v.CenterX)/v.FocalX), between(v.CenterY/v.FocalY, (v.CenterY-float32(size.Y))/v.FocalY)
}

// A fall is a caster's shadow in one sight, and the depths at which it may show there.
type fall struct {
	body   int
	depths interval
}

func (s *shadows) findFalls(view *View) {
	s.falls = s.falls[:0]
	inView := interval{float64(max(view.Near, nearest)), math.MaxFloat32}
	if view.Far > 0 {
		inView.high = float64(view.Far)
	}
	towards, isFromAbove := s.towards(), s.rise() > 0
	for k := range s.sights {
		t := &s.sights[k]
		forward, eyeHeight := t.sweepAlong(t.axes[1], towards), inner(t.origin, s.up)
		var sides [len(t.sides)]sweep
		for i, side := range t.sides {
			sides[i] = t.sweepAlong(side, towards)
		}
		for i := range s.bodies {
			b := &s.bodies[i]
			if !(b.reach > 0) {
				continue
			}
			depths := forward.of(b).overlap(inView)
			if drop := eyeHeight - b.heights.high; isFromAbove && drop > 0 {
				depths.low = max(depths.low, drop/t.descent)
			}
			shows := !depths.isEmpty()
			for side := range sides {
				shows = shows && sides[side].reaches(b)
			}
			if shows {
				s.falls = append(s.falls, fall{i, depths})
			}
		}
	}
}

// A sweep measures casters together with their shadows, along a direction from a sight's origin.
type sweep struct {
	direction    vector
	origin, fall float64 // the latter for each unit of a shadow's length
}

func (t *sight) sweepAlong(direction, towardsLight vector) sweep {
	return sweep{direction, inner(t.origin, direction), -inner(towardsLight, direction)}
}

func (w *sweep) of(b *body) interval {
	own := b.span(&w.direction).shifted(-w.origin)
	return own.union(own.shifted(float64(w.fall * b.reach)))
}

// reaches reports whether any of it may lie ahead of the origin.
func (w *sweep) reaches(b *body) bool {
	return inner(b.center, w.direction) >= w.origin || !(w.of(b).high < 0)
}

// describe tells the kernels how a sight's pixels lie in the maps.
func (s *shadows) describe(t *sight, view *View) {
	focalX, focalY := float64(view.FocalX), float64(view.FocalY)
	steps := [3]vector{
		t.turn(vector{1 / focalX, 0, 0}),
		t.turn(vector{0, 0, -1 / focalY}),
		t.turn(vector{(0.5 - float64(view.CenterX)) / focalX, 1, (float64(view.CenterY) - 0.5) / focalY}),
	}
	var rays [3]vector
	for axis := range rays {
		rays[axis] = vector{inner(s.axes[axis], steps[0]), inner(s.axes[axis], steps[1]), inner(s.axes[axis], steps[2])}
	}
	k := &t.shadow
	*k = kernel.Shadow{HeightScale: float32(s.heightScale), Heights: s.heights, Sums: s.sums}
	fill(k.Nearest[:], float32(math.Ldexp(1, s.firstOctave)))
	fill(k.Farthest[:], float32(math.Ldexp(1, s.firstOctave+octaves-1)))
	units := vector{kernel.AxisU: kernel.Texel, kernel.AxisV: kernel.Texel, kernel.AxisH: s.heightScale}
	determinant := inner(rays[0], outer(rays[1], rays[2]))
	for axis := range rays {
		k.Rays[axis] = narrowed(scaled(rays[axis], units[axis]))
		fill(k.RaysDown[axis][:], k.Rays[axis][1])
		k.Normals[axis] = narrowed(scaled(outer(rays[(axis+1)%3], rays[(axis+2)%3]), 1/determinant))
	}
	for octave := range s.maps {
		m := &s.maps[octave]
		if m.size.X == 0 {
			continue
		}
		const exponentBias = 127
		lane := (s.firstOctave + octave + exponentBias) % kernel.Lanes
		k.Scale[lane] = float32(1 / m.texel)
		k.Start[lane], k.Steps[lane] = int32(m.start), [2]int16{1, int16(m.stride())}
		k.Last[kernel.AxisU][lane], k.Last[kernel.AxisV][lane] = int32(m.size.X*kernel.Texel), int32(m.size.Y*kernel.Texel)
		k.SumStart[lane], k.SumStride[lane] = int32(m.sumStart), int32(m.corners().X)
		k.Cells[kernel.AxisU][lane], k.Cells[kernel.AxisV][lane] = float32(m.corners().X-1), float32(m.corners().Y-1)
		origin := func(axis int) float64 { return m.offset[axis] + inner(t.origin, s.axes[axis])/m.texel }
		k.Offset[kernel.AxisU][lane] = float32(origin(kernel.AxisU) * kernel.Texel)
		k.Offset[kernel.AxisV][lane] = float32(origin(kernel.AxisV) * kernel.Texel)
		k.Offset[kernel.AxisH][lane] = float32(s.heightOf(origin(kernel.AxisH)))
	}
}
