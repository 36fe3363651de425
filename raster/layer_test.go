package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

// channelTable gives as the slot the six bits of one channel, plus 1: 0 is red.
func channelTable(channel int) *[1 << 18]uint8 {
	var table [1 << 18]uint8
	for i := range table {
		table[i] = uint8(1 + i>>(12-6*channel)&63)
	}
	return &table
}

var channelTables = [3]*[1 << 18]uint8{channelTable(0), channelTable(1), channelTable(2)}

// red is the slot that backdrop gives a colour with so much red.
func red(value int) int { return 1 + value>>2 }

func backdrop(layers ...Layer) Backdrop { return Backdrop{Layers: layers, Inverse: channelTables[0]} }

func drawLayers(t *testing.T, layers ...Layer) *image.Paletted {
	t.Helper()
	list := newList()
	list.Backdrop, list.View.Near, list.View.Far = backdrop(layers...), 5, 6
	return draw(t, list)
}

func layerPolygon(vertices []Vertex) [][]LayerVertex {
	var polygon []LayerVertex
	for _, v := range vertices {
		polygon = append(polygon, LayerVertex{v.Position, v.U, v.V})
	}
	return [][]LayerVertex{polygon}
}

func picture(width, height int, texel func(x, y int) color.NRGBA) *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		p.SetNRGBA(i%width, i/width, texel(i%width, i/width))
	}
	return p
}

// flatLayer fills the screen with one colour.
func flatLayer(c color.NRGBA, depth float32) Layer {
	return Layer{
		Polygons: layerPolygon(corners(0, 0, screenWidth, screenHeight, depth)),
		Picture:  picture(1, 1, func(int, int) color.NRGBA { return c }), Tint: white, Source: One,
	}
}

func TestEveryPairOfBlendFactorsFollowsOpenGL(t *testing.T) {
	s, d := [4]float64{200, 90, 30, 160}, [4]float64{40, 130, 250, 120}
	factor := func(f Factor, i int) float64 {
		return [...]float64{0, 255, s[i], 255 - s[i], d[i], 255 - d[i], s[3], 255 - s[3], d[3], 255 - d[3], min(s[3], 255-d[3])}[f] / 255
	}
	list := newList()
	for source := Zero; source <= SourceAlphaSaturate; source++ {
		for destination := Zero; destination <= SourceAlphaSaturate; destination++ {
			for channel, table := range channelTables {
				layer := flatLayer(color.NRGBA{200, 90, 30, 160}, 1)
				layer.Source, layer.Destination = source, destination
				list.Backdrop = Backdrop{Layers: []Layer{layer}, Clear: color.NRGBA{40, 130, 250, 120}, Inverse: table}
				want := math.Round(s[channel]*factor(source, channel)) + math.Round(d[channel]*factor(destination, channel))
				for _, r := range []*Rasterizer{fast, portable} {
					expect(t, drawWith(r, 9, 2, list), everywhere(red(int(min(want, 255)))))
				}
			}
		}
	}
}

// outcomes says whether each comparison passes a value that is less, equal and greater.
var outcomes = map[Comparison][3]bool{
	Always: {true, true, true}, Never: {}, Less: {true, false, false}, LessOrEqual: {true, true, false},
	Equal: {false, true, false}, NotEqual: {true, false, true}, GreaterOrEqual: {false, true, true}, Greater: {false, false, true},
}

func TestEachComparisonOfDepthAndOfTintedAlpha(t *testing.T) {
	for comparison, passes := range outcomes {
		for i, pass := range passes {
			under := flatLayer(color.NRGBA{R: 40}, 2)
			under.UseDepth = true
			byDepth, byAlpha := flatLayer(color.NRGBA{R: 100}, float32(int(1)<<i)), flatLayer(color.NRGBA{200, 0, 0, 255}, 1)
			byDepth.UseDepth, byDepth.DepthTest = true, comparison
			byAlpha.Tint, byAlpha.AlphaTest, byAlpha.AlphaReference = color.NRGBA{128, 0, 0, uint8(99 + i)}, comparison, 100
			want := red(40)
			if pass {
				want = red(100)
			}
			expect(t, drawLayers(t, under, byDepth), everywhere(want))
			expect(t, drawLayers(t, under, byAlpha), everywhere(want))
		}
	}
}

func TestALayerRepeatsOrClampsAndLeavesTheBackground(t *testing.T) {
	layer := flatLayer(white, 1)
	layer.Picture = picture(5, 3, func(x, y int) color.NRGBA { return color.NRGBA{R: uint8(4 * (x + 5*y))} })
	layer.Polygons, layer.Offset = layerPolygon(corners(0, 0, 150, 150, 1e4)), [2]float32{0.4, -1.0 / 3}
	expect(t, drawLayers(t, layer), within(150, func(x, y int) int { return 1 + (x/30+2)%5 + 5*((y/50+2)%3) }))
	layer.Clamp = true
	expect(t, drawLayers(t, layer), within(150, func(x, y int) int { return 1 + min(x/30+2, 4) + 5*max(y/50-1, 0) }))
}

func TestASkyCubeHasNoSeamsAndItsPassesMeetExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 20 {
		m := pose(360*random.Float64(), 360*random.Float64(), 0, 0, 0)
		for k := range m {
			m[k] *= float32(math.Pow(10, float64(i%4*2-2)))
		}
		var passes []Layer
		for _, test := range []Comparison{Less, Equal, LessOrEqual} {
			pass := flatLayer(color.NRGBA{R: 40}, 1)
			pass.Polygons, pass.Destination, pass.UseDepth, pass.DepthTest = skyCube(m), One, true, test
			pass.Offset, pass.Clamp = [2]float32{random.Float32(), 7}, test == Equal
			passes = append(passes, pass)
		}
		expect(t, drawLayers(t, passes...), everywhere(red(120)))
	}
}

func TestDitherIsCentredAndSpansItsWidth(t *testing.T) {
	list := newList()
	list.Backdrop = backdrop(flatLayer(color.NRGBA{R: 128}, 1))
	list.Backdrop.Dither = 64
	picture, seen := draw(t, list), map[int]bool{}
	for i := range 16 {
		seen[int(picture.ColorIndexAt(i%4, i/4))] = true
	}
	for value := 128 - 30; value <= 128+30; value += 4 {
		if !seen[red(value)] {
			t.Errorf("no pixel of the pattern has red %d", value)
		}
	}
}

func TestRunsDoNotMeetTheBackdropsDepth(t *testing.T) {
	list := newList(run(wall(plain(200), 1000)))
	list.Backdrop = backdrop(flatLayer(white, 1))
	list.Backdrop.Layers[0].UseDepth = true
	expect(t, draw(t, list), everywhere(200))
}
