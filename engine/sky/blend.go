package sky

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// Over returns the colour that the pass leaves where it draws a texel on another
// colour. Depth is left aside.
func (p *Pass) Over(texel, under color.NRGBA) color.NRGBA {
	source, destination := fractions(texel), fractions(under)
	if p.Modulate && p.Color != nil {
		source = product(source, fractions(*p.Color))
	}
	if p.Alpha != nil && !holds(p.Alpha.Comparison, palette.Channel(source[3]*255), palette.Channel(p.Alpha.Reference*255)) {
		return under
	}
	if b := p.Blend; b != nil {
		source = product(source, weights(b.Source, source, destination)).Add(product(destination, weights(b.Destination, source, destination)))
	}
	source = source.Mul(255)
	return color.NRGBA{palette.Channel(source[0]), palette.Channel(source[1]), palette.Channel(source[2]), palette.Channel(source[3])}
}

func fractions(c color.NRGBA) mgl64.Vec4 {
	return mgl64.Vec4{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}.Mul(1.0 / 255)
}

func product(a, b mgl64.Vec4) mgl64.Vec4 {
	return mgl64.Vec4{a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}
}

func holds(c raster.Comparison, value, reference uint8) bool {
	return [...]bool{
		raster.Always: true, raster.Never: false,
		raster.Less: value < reference, raster.LessOrEqual: value <= reference,
		raster.Equal: value == reference, raster.NotEqual: value != reference,
		raster.GreaterOrEqual: value >= reference, raster.Greater: value > reference,
	}[c]
}

func weights(f raster.Factor, source, destination mgl64.Vec4) mgl64.Vec4 {
	one := mgl64.Vec4{1, 1, 1, 1}
	saturate := min(source[3], 1-destination[3])
	return [...]mgl64.Vec4{
		raster.Zero: {}, raster.One: one,
		raster.SourceColor: source, raster.OneMinusSourceColor: one.Sub(source),
		raster.DestinationColor: destination, raster.OneMinusDestinationColor: one.Sub(destination),
		raster.SourceAlpha: one.Mul(source[3]), raster.OneMinusSourceAlpha: one.Mul(1 - source[3]),
		raster.DestinationAlpha: one.Mul(destination[3]), raster.OneMinusDestinationAlpha: one.Mul(1 - destination[3]),
		raster.SourceAlphaSaturate: {saturate, saturate, saturate, 1},
	}[f]
}
