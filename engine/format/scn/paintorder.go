package scn

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/mesh"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// The engine has no depth buffer, and paints whole objects far to near by their origins. To
// learn where that shows, the scene is drawn both ways with each object in a slot of its own.

const (
	orderWidth, orderHeight = 160, 100
	leastOverpainted        = 40 // pixels
)

// An overpainting is the worst moment at which an object is painted over a nearer one.
type overpainting struct {
	over, under *appearance
	time        float64
	pixels      int
}

// pushFloorsBack gives a floor or a wall an origin behind what stands before it, where that helps.
func (e *encoder) pushFloorsBack(span *partSpan) {
	if !slices.ContainsFunc(span.objects, isFlat) {
		return
	}
	const mostFloors = 6 // a room's
	found := slices.DeleteFunc(e.findOverpaintings(span), func(o overpainting) bool { return !isFlat(o.over) })
	for _, before := range found[:min(len(found), mostFloors)] {
		floor := before.over
		floor.origin = e.farOrigin(floor)
		isNoBetter := func(after overpainting) bool {
			return (after.over == floor || after.under == floor) && 2*after.pixels > before.pixels
		}
		if slices.ContainsFunc(e.findOverpaintings(span), isNoBetter) {
			floor.origin = mgl64.Vec3{}
		}
	}
}

func isFlat(it *appearance) bool {
	m := it.Mesh
	if len(m.Faces) == 0 {
		return false
	}
	normal := m.Faces[0].Normal(m.Points)
	level := normal.Dot(m.Faces[0].Center(m.Points))
	return !slices.ContainsFunc(m.Points, func(p mgl64.Vec3) bool { return math.Abs(normal.Dot(p)-level) > 1e-6 })
}

// farOrigin returns a point in an object's space that is, on the whole, deeper in the view than all of it.
func (e *encoder) farOrigin(it *appearance) mgl64.Vec3 {
	const leastAgreement = 0.15 // below this the camera looks every way
	var ahead mgl64.Vec3
	for _, t := range it.span.sampleTimes() {
		eye, _ := e.view.eye(t) // baking reports errors
		pose, _ := it.Motion.World(t)
		ahead = ahead.Add(mesh.Unit(pose.Inverse().Matrix.Mul3x1(eye.Matrix.Col(1))).Mul(1.0 / samplesInSpan))
	}
	if !(ahead.Len() >= leastAgreement) {
		return mgl64.Vec3{}
	}
	origin := ahead.Mul(1.5 * radiusOf(it.Mesh.Points) / ahead.LenSqr())
	for k, v := range origin {
		origin[k] = mgl64.Round(v, 2)
	}
	return origin
}

func radiusOf(points []mgl64.Vec3) (radius float64) {
	for _, p := range points {
		radius = max(radius, p.Len())
	}
	return radius
}

func (e *encoder) nameOverpaintings(span *partSpan) {
	for _, o := range e.findOverpaintings(span) {
		e.losef(o.over.Source, "the VEX engine paints whole objects, far to near by their origins, so at %.4g s %s covers the nearer one made at %s; "+
			"join them with setcut, or make this one of smaller objects", o.time, title(o.over.Node), o.under.Source)
	}
}

// findOverpaintings gives the worst first.
func (e *encoder) findOverpaintings(span *partSpan) (found []overpainting) {
	objects := span.objects[:min(len(span.objects), palette.Size-1)]
	rasterizer := raster.New(1)
	defer rasterizer.Close()
	painted := engine.NewPlayer(e.silhouettes(span, objects, engine.ByObject))
	tested := engine.NewPlayer(e.silhouettes(span, objects, engine.ZBuffer))
	worst := make([]overpainting, len(objects))
	for _, t := range span.sampleTimes() {
		if e.fail(e.progress.within(carving, 0)); e.err != nil {
			return nil
		}
		shot := engine.Shot{Time: t, Width: orderWidth, Height: orderHeight}
		counts := countMismatches(painted.Frame(shot).Image(rasterizer), tested.Frame(shot).Image(rasterizer))
		for _, pair := range counts {
			if pair.pixels > worst[pair.over].pixels {
				worst[pair.over] = overpainting{objects[pair.over], objects[pair.under], t, pair.pixels}
			}
		}
	}
	found = slices.DeleteFunc(worst, func(o overpainting) bool { return o.pixels < leastOverpainted })
	slices.SortStableFunc(found, func(a, b overpainting) int { return b.pixels - a.pixels })
	return found
}

// A mismatch counts the pixels where one object shows in place of another.
type mismatch struct{ over, under, pixels int }

func countMismatches(painted, tested *image.Paletted) (counts []mismatch) {
	places := map[[2]uint8]int{}
	for i, over := range painted.Pix {
		under := tested.Pix[i]
		if over == under || over == 0 || under == 0 {
			continue
		}
		place, isKnown := places[[2]uint8{over, under}]
		if !isKnown {
			place = len(counts)
			places[[2]uint8{over, under}] = place
			counts = append(counts, mismatch{over: int(over) - 1, under: int(under) - 1})
		}
		counts[place].pixels++
	}
	return counts
}

// silhouettes returns a span through the engine's lens, with object i in slot i+1.
func (e *encoder) silhouettes(span *partSpan, objects []*appearance, depth engine.Depth) *engine.Scene {
	scene := engine.NewScene()
	cameras := span.cameras()
	copies := map[*engine.Node]*engine.Node{}
	stand := func(original *engine.Node) *engine.Node {
		node := engine.NewNode(engine.GroupNode, copies[original.Parent])
		node.Motion, node.Enabled = original.Motion, original.Enabled
		if original == e.scene.Viewpoint || original.Kind == engine.CameraNode && slices.Contains(cameras, original) {
			node.Kind, node.Camera = engine.CameraNode, engine.NewNode(engine.CameraNode, nil).Camera
			node.Camera.FOV.Value, node.Camera.Depth = vexFOV, depth
		}
		copies[original] = node
		return node
	}
	scene.Viewpoint = stand(e.scene.Viewpoint)
	for _, it := range span.items {
		scene.Nodes = append(scene.Nodes, stand(it.Node))
	}
	bare := map[bareKey]*mesh.Mesh{}
	for i, it := range objects {
		key := bareKey{it.Mesh, it.origin}
		if bare[key] == nil {
			bare[key] = key.build()
		}
		object := scene.Add(engine.ObjectNode, copies[it.Node])
		object.Mesh, object.Cut, object.Motion.Rest = bare[key], it.Cut, it.origin
		object.Material.Slots = &material.Slots{Base: i + 1, Count: 1}
		object.Material.Shade, object.Material.TwoSided = material.Unlit, it.Material.TwoSided
	}
	return scene
}

type bareKey struct {
	mesh   *mesh.Mesh
	origin mgl64.Vec3
}

// build returns the mesh without its materials, measured from the origin.
func (k bareKey) build() *mesh.Mesh {
	bare := &mesh.Mesh{Points: measuredFrom(k.origin, k.mesh.Points), Normals: k.mesh.Normals, Faces: slices.Clone(k.mesh.Faces)}
	for i := range bare.Faces {
		bare.Faces[i].Material, bare.Faces[i].Pattern = nil, nil
	}
	return bare
}

func measuredFrom(origin mgl64.Vec3, points []mgl64.Vec3) []mgl64.Vec3 {
	measured := make([]mgl64.Vec3, len(points))
	for i, p := range points {
		measured[i] = p.Sub(origin)
	}
	return measured
}
