package engine

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/raster"
)

// Each flat face of a mirror draws the scene again, so the work can grow with the square
// of the scene. It is counted in triangles, and other steps as the triangles that take as long.
const (
	maxReflected = 50_000_000
	batchCost    = 16 // the least that a piece of an object counts
	glanceCost   = 16 // for each object, light and polygon of the sky, whether it shows or not
)

// A reflection is the view in one flat face of a mirror. Its places are in view space.
type reflection struct {
	glass       outline
	normal      mgl64.Vec3 // towards the eye
	offset      float64    // of the plane, along the normal
	reflect     motion.Transform
	worldToView motion.Transform
}

// reflectionIn reports false for a face that is turned away.
func (p *Player) reflectionIn(owner *object, face *piece) (r reflection, shows bool) {
	f := &p.frame
	toView := f.toView.Mul(f.Poses[owner.index].World)
	r.glass = face.shape.outline.in(&toView)
	r.normal = mesh.Unit(toView.Inverse().Matrix.Transpose().Mul3x1(face.shape.normal))
	r.offset = r.normal.Dot(r.glass.center)
	if r.offset >= 0 {
		if !face.look.surface.TwoSided {
			return r, false
		}
		r.normal, r.offset = r.normal.Mul(-1), -r.offset
	}
	r.reflect = motion.Transform{Matrix: mgl64.Ident3().Sub(r.normal.OuterProd3(r.normal).Mul(2)), Position: r.normal.Mul(2 * r.offset)}
	r.worldToView = r.reflect.Mul(f.toView)
	return r, true
}

// imagesIn yields the objects that may show in a reflection, each with its way to view space.
func (p *Player) imagesIn(r *reflection) iter.Seq2[*object, motion.Transform] {
	return func(yield func(*object, motion.Transform) bool) {
		for _, o := range p.scratch.visible {
			toView := r.worldToView.Mul(p.frame.Poses[o.index].World)
			image := o.outline.in(&toView)
			isBehindGlass := r.normal.Dot(image.center)-r.offset < image.radius
			if isBehindGlass && image.seenThrough(r.glass) && !yield(o, toView) {
				return
			}
		}
	}
}

// checkReflections gives an error, at the object with the most mirrors, if the frame's pass the limit.
func (p *Player) checkReflections(lights int) error {
	var most *object
	mirrors, everything := 0, 0
	for _, o := range p.scratch.visible {
		mirrors += o.mirrors
		everything += o.reflectionCost
		if most == nil || o.mirrors > most.mirrors {
			most = o
		}
	}
	glances := len(p.scratch.visible) + lights
	for _, patch := range p.backdrop {
		glances += len(patch.Polygons)
	}
	atWorst := float64(mirrors) * float64(everything+glanceCost*glances)
	if atWorst <= maxReflected || p.countReflected(glances) <= maxReflected {
		return nil
	}
	return source.Problemf(most.node.Source, "the %d flat faces of the mirrors would reflect more than the limit of %d triangles in a frame, "+
		"so they are drawn plain; each draws the scene again, so use fewer, or an environment map on a curved shape", mirrors, maxReflected)
}

// countReflected stops once it is past the limit.
func (p *Player) countReflected(glances int) (count int) {
	for _, owner := range p.scratch.visible {
		for i := range owner.pieces {
			if owner.pieces[i].look.pass != mirrorPass {
				continue
			}
			r, shows := p.reflectionIn(owner, &owner.pieces[i])
			if !shows {
				continue
			}
			count += glanceCost * glances
			for o := range p.imagesIn(&r) {
				count += o.reflectionCost
			}
			if count > maxReflected {
				return count
			}
		}
	}
	return count
}

// listMirror adds the run that shows the scene in one mirror. Other mirrors show
// their plain colour in it: there is one bounce.
func (p *Player) listMirror(owner *object, face *piece, lights []raster.Light) {
	f, s := &p.frame, &p.scratch
	r, shows := p.reflectionIn(owner, face)
	if !shows {
		return
	}
	start := len(s.batches)
	for _, passes := range [2][2]pass{{mirrorPass, opaquePass}, {clearPass, clearPass}} {
		for o, placed := range p.imagesIn(&r) {
			toView := o.rowsOf(&placed)
			s.addBatches(o, &toView, passes[0], passes[1], face)
		}
	}
	firstLight := len(s.lights)
	for _, light := range lights {
		at := mgl64.Vec3{float64(light.Position[0]), float64(light.Position[1]), float64(light.Position[2])}
		light.Position = single(r.reflect.Apply(at))
		if light.Kind == raster.Directional {
			light.Position = single(r.reflect.Matrix.Mul3x1(at))
		}
		s.lights = append(s.lights, light)
	}
	s.mirrors = append(s.mirrors, raster.Mirror{
		Face:    raster.Batch{Geometry: face.shape.geometry, Surface: &face.look.surface, ToView: owner.toView},
		Plane:   [4]float32{float32(-r.normal[0]), float32(-r.normal[1]), float32(-r.normal[2]), float32(r.offset)},
		Lights:  lights,
		Layers:  p.listLayers(f.Time, &r.worldToView.Matrix, r.glass),
		Recolor: face.look.recolor,
	})
	f.List.Runs = append(f.List.Runs, raster.Run{
		Batches: s.batches[start:], Lights: s.lights[firstLight:], Mirror: &s.mirrors[len(s.mirrors)-1],
	})
}

// in returns a sphere that holds the outline after a transform.
func (o outline) in(t *motion.Transform) outline {
	// No direction is stretched by more than the root of the largest row sum of MᵀM.
	gram := t.Matrix.Transpose().Mul3(t.Matrix).Abs().Mul3x1(mgl64.Vec3{1, 1, 1})
	return outline{center: t.Apply(o.center), radius: o.radius * math.Sqrt(max(gram[0], gram[1], gram[2]))}
}

// seenThrough reports whether two spheres overlap as seen from the origin.
func (o outline) seenThrough(other outline) bool {
	a, b := o.center.Len(), other.center.Len()
	if a <= o.radius || b <= other.radius {
		return true
	}
	return o.center.Dot(other.center)/(a*b) >= math.Cos(math.Asin(o.radius/a)+math.Asin(other.radius/b))
}
