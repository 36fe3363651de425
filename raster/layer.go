package raster

import (
	"image/color"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// layerFlags are the planes that a layer needs.
const layerFlags = kernel.Textured | kernel.Perspective

// addLayer makes shapes of the job's polygons.
func (b *binner) addLayer() {
	j, view := b.job, b.list.View
	layer := j.layer
	view.Near, view.Far = nearest, 0
	if layer.Picture == nil || layer.Picture.Rect.Empty() || !b.aim(view, nil) {
		return
	}
	j.pass = layer.pass()
	b.culling.Clockwise, b.culling.CounterClockwise = -1, -1
	for _, polygon := range j.polygons {
		for i := 2; i < len(polygon); i++ {
			corners := [3]corner{layer.corner(&polygon[0]), layer.corner(&polygon[i-1]), layer.corner(&polygon[i])}
			b.addClipped(&corners, layerFlags, 0)
		}
	}
	if layer.Clamp {
		for i := range j.larges {
			for _, axis := range [...]int{kernel.PlaneU, kernel.PlaneV} {
				const last = 1 - kernel.RangeMargin
				p := &j.larges[i].planes[axis]
				p.low, p.high = clamp(p.low, 0, last), clamp(p.high, 0, last)
			}
		}
	}
}

func (l *Layer) corner(v *LayerVertex) (c corner) {
	c.view = [3]float64{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])}
	c.values[kernel.PlaneU] = float64(v.U) + float64(l.Offset[0])
	c.values[kernel.PlaneV] = float64(v.V) + float64(l.Offset[1])
	return c
}

func (l *Layer) pass() kernel.Pass {
	width, height := l.Picture.Rect.Dx(), l.Picture.Rect.Dy()
	texels := l.Picture.Pix[:(height-1)*l.Picture.Stride+4*width]
	p := kernel.Pass{
		Picture:        kernel.NewSampler(texels, width, height, l.Picture.Stride),
		Tint:           pack(l.Tint),
		Depth:          comparisons[l.DepthTest],
		Alpha:          comparisons[l.AlphaTest],
		AlphaReference: int32(l.AlphaReference),
		Factors:        [2]kernel.Factor{factors[l.Source], factors[l.Destination]},
	}
	p.Depth.Less, p.Depth.Greater = p.Depth.Greater, p.Depth.Less // The buffer holds 1/distance.
	if l.UseDepth {
		p.Flags |= kernel.UseDepth
	}
	if p.Tint != allOnes {
		p.Flags |= kernel.Tinted
	}
	if l.AlphaTest != Always {
		p.Flags |= kernel.AlphaTested
	}
	if l.Source != One || l.Destination != Zero {
		p.Flags |= kernel.Mixed
	}
	return p
}

const allOnes = 1<<32 - 1

var comparisons = [...]kernel.Test{
	Always:         {Less: -1, Equal: -1, Greater: -1},
	Never:          {},
	Less:           {Less: -1},
	LessOrEqual:    {Less: -1, Equal: -1},
	Equal:          {Equal: -1},
	NotEqual:       {Less: -1, Greater: -1},
	GreaterOrEqual: {Equal: -1, Greater: -1},
	Greater:        {Greater: -1},
}

var factors = [...]kernel.Factor{
	Zero:                     {Operand: kernel.Nothing},
	One:                      {Operand: kernel.Nothing, Invert: allOnes},
	SourceColor:              {Operand: kernel.Source},
	OneMinusSourceColor:      {Operand: kernel.Source, Invert: allOnes},
	DestinationColor:         {Operand: kernel.Destination},
	OneMinusDestinationColor: {Operand: kernel.Destination, Invert: allOnes},
	SourceAlpha:              {Operand: kernel.SourceAlpha},
	OneMinusSourceAlpha:      {Operand: kernel.SourceAlpha, Invert: allOnes},
	DestinationAlpha:         {Operand: kernel.DestinationAlpha},
	OneMinusDestinationAlpha: {Operand: kernel.DestinationAlpha, Invert: allOnes},
	SourceAlphaSaturate:      {Operand: kernel.Saturation},
}

func pack(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// drawLayers draws the layers at the head of a chain that are a mirror run's or,
// with nil, the backdrop's. It marks what they draw, and returns the rest.
func (p *painter) drawLayers(b *bin, run *Run, target *kernel.Tile) *bin {
	if b == nil || b.job.kind != layerJob || b.job.run != run {
		return b
	}
	clear(target.Depth[:])
	clear(target.Marks[:])
	fill(p.canvas[:], pack(p.list.Backdrop.Clear))
	for end := endOfRun(b); b != end; b = b.next {
		for _, e := range b.entries() {
			if b.job.larges[e.index()].cutPiece(p.packet, p.bounds, layerFlags, 0, !b.job.layer.Clamp) {
				p.kernels.Composite(target, p.canvas, p.packet, &b.job.pass)
				p.packet.Count = 0
			}
		}
	}
	p.kernels.Quantize(target, p.canvas, &p.quantizer)
	if run != nil && run.Mirror.Recolor != nil {
		for i, mark := range &target.Marks {
			if mark != 0 {
				target.Slots[i] = run.Mirror.Recolor[target.Slots[i]]
			}
		}
	}
	return b
}
