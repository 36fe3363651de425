package engine

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/sky"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// skyDither is about the gap between neighbouring colours of a fitted sky.
const skyDither = 10

// A skyPatch is polygons of a sky object with their passes, ready to be drawn.
type skyPatch struct {
	sky.Patch
	object   *sky.Object
	outlines []outline      // by polygon
	layers   []raster.Layer // by pass, without their polygons
}

// A skyPicture is an indexed texture in true colour.
type skyPicture struct {
	source  *texture.Texture
	picture *image.NRGBA
	colors  [256]color.NRGBA
	indices []uint8
}

func (p *Player) prepareSky() {
	pictures := map[*texture.Texture]*image.NRGBA{}
	for _, object := range p.scene.Sky {
		for _, shape := range object.Patches() {
			patch := skyPatch{Patch: shape, object: object}
			withinPicture := true
			for _, polygon := range shape.Polygons {
				var points []mgl64.Vec3
				for _, v := range polygon {
					points = append(points, v.XYZ)
					withinPicture = withinPicture && min(v.ST[0], v.ST[1]) >= 0 && max(v.ST[0], v.ST[1]) <= 1
				}
				patch.outlines = append(patch.outlines, outlineOf(points))
			}
			for _, pass := range shape.Shader.Passes {
				if pictures[pass.Texture] == nil {
					pictures[pass.Texture] = p.skyPicture(pass.Texture)
				}
				layer := layerOf(pass)
				layer.Picture = pictures[pass.Texture]
				// A box's far edge must not wrap round to the near one, or it shows as a seam.
				layer.Clamp = withinPicture && pass.Scroll == mgl64.Vec2{}
				patch.layers = append(patch.layers, layer)
			}
			p.backdrop = append(p.backdrop, patch)
		}
	}
}

func (p *Player) skyPicture(t *texture.Texture) *image.NRGBA {
	if t.Picture != nil {
		return t.Picture
	}
	s := skyPicture{t, image.NewNRGBA(image.Rect(0, 0, t.Width, t.Height)), p.colorsOf(t, &p.opening), make([]uint8, t.Width*t.Height)}
	expand(s.picture, t, s.colors, s.indices, 0)
	if t.Sine != nil {
		p.movingSky = append(p.movingSky, s)
	}
	return s.picture
}

func layerOf(pass sky.Pass) raster.Layer {
	layer := raster.Layer{Tint: white.NRGBA(), Source: raster.One, Destination: raster.Zero}
	if pass.Modulate && pass.Color != nil {
		layer.Tint = *pass.Color
	}
	if pass.Blend != nil {
		layer.Source, layer.Destination = pass.Blend.Source, pass.Blend.Destination
	}
	if pass.Depth != nil {
		layer.UseDepth, layer.DepthTest = true, *pass.Depth
	}
	if pass.Alpha != nil {
		layer.AlphaTest, layer.AlphaReference = pass.Alpha.Comparison, palette.Channel(pass.Alpha.Reference*255)
	}
	return layer
}

// wishSky learns the sky's colours by blending random texels of its passes, each
// object over colours of those before it.
func (f *fitter) wishSky() {
	if len(f.scene.Sky) == 0 || f.scene.Target == VEX {
		return
	}
	// A sky fills more of the screen than a texture does.
	const budget, weight = 6000, 3.0
	f.prepareSky()
	random := rand.New(rand.NewPCG(1, 1))
	count := max(budget/max(len(f.backdrop), 1), 16)
	seen, earlier := []color.NRGBA{f.opening[0].NRGBA()}, 1
	for i, patch := range f.backdrop {
		if i > 0 && patch.object != f.backdrop[i-1].object {
			earlier = len(seen)
		}
		for range count {
			c := seen[random.IntN(earlier)]
			u, v := random.Float64(), random.Float64()
			for k := range patch.layers {
				layer, x, y := &patch.layers[k], u, v
				// Scrolling brings any texel over any other, but only along its direction.
				if scroll := patch.Shader.Passes[k].Scroll; scroll != (mgl64.Vec2{}) {
					t := 1000 * random.Float64()
					x, y = fraction(u+scroll[0]*t), fraction(v+scroll[1]*t)
				}
				size := layer.Picture.Rect.Max
				c = patch.Shader.Passes[k].Over(layer.Picture.NRGBAAt(int(x*float64(size.X)), int(y*float64(size.Y))), c)
			}
			seen = append(seen, c)
			f.want(patch.object.Source, palette.RGBOf(c), weight/float64(count*len(f.backdrop)))
		}
	}
	f.then(func() {
		b := &f.frame.List.Backdrop
		b.Clear, b.Inverse, b.Dither = f.opening[0].NRGBA(), f.matcher.Inverse(), skyDither
	})
}

func fraction(v float64) float64 { return v - math.Floor(v) }

func (p *Player) listBackdrop(t float64) {
	s := &p.scratch
	s.layers, s.polygons, s.corners = s.layers[:0], s.polygons[:0], s.corners[:0]
	for _, moving := range p.movingSky {
		expand(moving.picture, moving.source, moving.colors, moving.indices, t)
	}
	everything := outline{} // a sphere that the eye is in
	p.frame.List.Backdrop.Layers = p.listLayers(t, &p.frame.toView.Matrix, everything)
}

// listLayers lists the part of the sky that shows through a window in view space.
func (p *Player) listLayers(t float64, toView *mgl64.Mat3, window outline) []raster.Layer {
	s := &p.scratch
	firstLayer := len(s.layers)
	for _, patch := range p.backdrop {
		if !patch.object.Enabled.At(t, true) {
			continue
		}
		firstPolygon := len(s.polygons)
		for i, polygon := range patch.Polygons {
			seen := patch.outlines[i]
			if seen.center = toView.Mul3x1(seen.center); !seen.seenThrough(window) {
				continue
			}
			for _, v := range polygon {
				s.corners = append(s.corners, raster.LayerVertex{Position: single(toView.Mul3x1(v.XYZ)), U: float32(v.ST[0]), V: float32(1 - v.ST[1])})
			}
			s.polygons = append(s.polygons, s.corners[len(s.corners)-len(polygon):])
		}
		for i, layer := range patch.layers {
			scroll := patch.Shader.Passes[i].Scroll
			layer.Polygons, layer.Offset = s.polygons[firstPolygon:], [2]float32{float32(fraction(scroll[0] * t)), float32(fraction(-scroll[1] * t))}
			s.layers = append(s.layers, layer)
		}
	}
	return s.layers[firstLayer:]
}
