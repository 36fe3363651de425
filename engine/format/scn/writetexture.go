package scn

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/names"
	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/format/scn/internal/carve"
	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/format/tga"
	"github.com/vexlive/vexlive/engine/material"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// tiledSide is how large a picture is made by repeating it, to save cutting faces up.
const tiledSide = 256

// A textureList is an export's textures, in the order of their first use.
type textureList struct {
	*encoder
	list    []*texture.Texture // what faces refer to them by
	lines   []string
	sources []source.Pos
	known   map[string]*texture.Texture // by line, or a picture by size and texels
	files   []format.File
	names   *names.Set
}

func newTextureList(e *encoder) *textureList {
	return &textureList{encoder: e, known: map[string]*texture.Texture{}, names: names.NewSet(names.DOSFile, "TGA file")}
}

func (l *textureList) write(text *vextext.Text) {
	text.Line(0, vextext.Ints(len(l.lines)))
	for _, line := range l.lines {
		text.Line(1, line)
	}
}

// dress gives a look the texture of a part.
func (l *textureList) dress(look *carve.Look, part engine.Part, owner *appearance) {
	t := part.Material.Texture
	pos := t.Source
	if pos.Line == 0 { // a picture's is its own file
		pos = cmp.Or(part.Material.Source, owner.Source)
	}
	repeats := repeatsOf(owner.Mesh, part.Faces, look)
	var picture *image.Paletted
	line := l.generator(part, l.openingTime(owner.item), pos)
	key := line
	if line == "" {
		look.Tiles = tilesOf(t, repeats)
		picture = l.shrunk(tile(part.Texels, t.Width, look.Tiles), pos)
		key = picture.Rect.String() + string(picture.Pix)
	}
	if l.known[key] == nil && len(l.list) == vex.MaxTextures {
		l.losef(pos, "the VEX engine has %d textures; this is one too many, and its faces get a plain colour", vex.MaxTextures)
		slots := look.Material.Slots
		look.Material.Slots = &material.Slots{Base: slots.Base + commonest(part.Texels), Count: slots.Count}
		return
	}
	if l.known[key] == nil {
		if picture != nil {
			line = vextext.Ints(textureImage) + " " + l.addFile(t, picture, look.Material.Slots, owner.span, pos)
		}
		l.known[key] = &texture.Texture{}
		l.list, l.lines = append(l.list, l.known[key]), append(l.lines, line)
		l.sources = append(l.sources, pos)
	}
	look.Material.Texture = l.known[key]
	if l.scene.Target == engine.VEX && (repeats[0] > max(look.Tiles[0], 1) || repeats[1] > max(look.Tiles[1], 1)) {
		l.notef(owner.Source, ".scn cannot repeat a texture, so the faces of %s are cut at its edges, and it warps less than in the live picture", title(owner.Node))
	}
}

func commonest(texels []uint8) int {
	var counts [256]int
	for _, texel := range texels {
		counts[texel]++
	}
	return slices.Index(counts[:], slices.Max(counts[:]))
}

// tilesOf says how often a picture holds its original, across and up.
func tilesOf(t *texture.Texture, repeats [2]int) [2]int {
	tiles := [2]int{min(repeats[0], max(tiledSide/t.Width, 1)), min(repeats[1], max(tiledSide/t.Height, 1))}
	for tiles[0]*t.Width*tiles[1]*t.Height > vex.MaxTexels && tiles != [2]int{1, 1} {
		more := 0
		if tiles[1] >= tiles[0] {
			more = 1
		}
		tiles[more] = (tiles[more] + 1) / 2
	}
	return tiles
}

// shrunk gives a picture that is too large for the engine fewer texels.
func (l *textureList) shrunk(picture *image.Paletted, pos source.Pos) *image.Paletted {
	was := picture.Rect.Size()
	if was.X*was.Y <= vex.MaxTexels {
		return picture
	}
	width := max(int(float64(was.X)*math.Sqrt(vex.MaxTexels/float64(was.X*was.Y))), 1)
	small := image.NewPaletted(image.Rect(0, 0, width, min(was.Y, vex.MaxTexels/width)), nil)
	size := small.Rect.Size()
	for i := range small.Pix {
		small.Pix[i] = picture.ColorIndexAt((2*(i%size.X)+1)*was.X/(2*size.X), (2*(i/size.X)+1)*was.Y/(2*size.Y))
	}
	l.losef(pos, "this texture has %dx%d texels, and the VEX engine loads at most %d; it is shrunk to a picture of %dx%d, so make it smaller, such as 256x128",
		was.X, was.Y, vex.MaxTexels, size.X, size.Y)
	return small
}

func tile(texels []uint8, width int, tiles [2]int) *image.Paletted {
	picture := &image.Paletted{Stride: width * tiles[0], Rect: image.Rect(0, 0, width*tiles[0], len(texels)/width*tiles[1])}
	for row := range slices.Chunk(texels, width) {
		picture.Pix = append(picture.Pix, bytes.Repeat(row, tiles[0])...)
	}
	picture.Pix = bytes.Repeat(picture.Pix, tiles[1])
	return picture
}

func (l *textureList) addFile(t *texture.Texture, picture *image.Paletted, slots *material.Slots, span *partSpan, pos source.Pos) string {
	// The engine ignores a TGA's colours; these are for paint programs.
	colors := l.player.Palette(span.start)
	shown := colors.Palette()
	brightest := (slots.Base + slots.Count - 1) & 0xFF
	picture.Palette = slices.Concat(shown[brightest:], shown[:brightest])

	var data bytes.Buffer
	l.fail(tga.Encode(&data, picture))
	name := l.names.Add(stem(t.Name, ".tga", ".png", ".jpg", ".jpeg", ".gif", ".bmp"), "texture", pos) + ".TGA"
	l.files = append(l.files, format.File{Name: name, Data: data.Bytes()})
	if t.Missing {
		l.notef(pos, "%s is a placeholder for the missing %q", name, t.Name)
	}
	return name
}

// openingTime returns what a node's own clock reads as the file's starts.
func (l *textureList) openingTime(it *item) float64 {
	return l.from + (l.colored.From - l.colored.Nodes[it.index].Motion.Start)
}

// generator returns the line of a texture that the engine can make itself, or "". The texture starts as it is at the opening time.
func (l *textureList) generator(part engine.Part, opening float64, pos source.Pos) string {
	t := part.Material.Texture
	switch p := t.Plasma; {
	case p != nil && t.Width*t.Height > vex.MaxTexels:
		return ""
	case p != nil && p.Roughness > vex.MaxRoughness:
		l.notef(pos, "this plasma is written as a TGA, since the VEX engine's own take a roughness of at most %d", vex.MaxRoughness)
		return ""
	case p != nil && !part.Remapped:
		return vextext.Ints(texturePlasma) + "  " + vextext.Ints(p.GridBits, p.CellsX, p.CellsY, p.LevelBits, p.Roughness, int(int32(p.Seed)))
	case p != nil:
		l.notef(pos, "this plasma is written as a TGA; it stays a generator on a ramp of as many slots as it has levels, %d", t.Levels())
		return ""
	case t.Sine == nil:
		return ""
	}
	levels := t.Sine.Levels
	if part.Remapped {
		factor, ok := stretchOf(t, part.Texels)
		if !ok {
			l.losef(pos, ".scn can move a sine plasma only over a ramp; this one stands still")
			return ""
		}
		// Each wave adds a whole number up to its share, and the sum must stay on the ramp.
		waves := max(len(t.Sine.Waves), 1)
		top := int(math.Round(factor * float64(levels-1)))
		share := min(int(math.Round(factor*float64(levels/waves-1))), top/waves)
		l.notef(pos, "this sine plasma is written with %d levels to suit its ramp, not its own %d, so its bands differ a little", waves*(share+1), levels)
		levels = min(waves*(share+1), palette.Size)
	}
	if levels > math.MaxUint8 {
		l.notef(pos, "this sine plasma is written with %d levels, the most that the VEX engine holds", math.MaxUint8)
		levels = math.MaxUint8
	}
	line := vextext.Ints(textureSine) + "  " + vextext.Ints(t.Width, t.Height, levels) + "  " + vextext.Ints(len(t.Sine.Waves))
	for _, w := range t.Sine.Waves {
		line += "  " + numbers(w.Phase+math.Mod(w.Speed*opening, 360), w.Frequency, w.Speed, w.Angle+math.Mod(w.Turn*opening, 360), w.Turn)
	}
	return line
}

// stretchOf returns the factor between a generator's indices and the texels drawn
// for it, and whether there is one.
func stretchOf(t *texture.Texture, texels []uint8) (float64, bool) {
	indices := make([]uint8, len(texels))
	t.Fill(indices, 0)
	highest := slices.Index(indices, slices.Max(indices))
	factor := float64(texels[highest]) / float64(max(indices[highest], 1))
	for i, index := range indices {
		if math.Abs(float64(index)*factor-float64(texels[i])) > 1.5 {
			return 0, false
		}
	}
	return factor, true
}
