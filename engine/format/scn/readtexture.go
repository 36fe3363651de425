package scn

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"io/fs"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/tga"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

// The numbers that begin a texture.
const (
	textureImage = iota
	texturePlasma
	textureSine
)

const (
	maxTextureCount = 1 << 12
	// maxGenerated bounds the work that a few words can ask for. A sine plasma's
	// texels count once for each wave.
	maxGenerated = 1 << 25
)

func (d *decoder) textures() []*texture.Texture {
	var textures []*texture.Texture
	images := map[string]*texture.Texture{}
	for count := d.Between("the number of textures", 0, maxTextureCount); count > 0 && d.OK(); count-- {
		kind := d.Between("the kind of a texture (0 image, 1 plasma, 2 sine plasma)", textureImage, textureSine)
		pos := d.Pos()
		var t *texture.Texture
		var err error
		switch kind {
		case textureImage:
			name := strings.Clone(d.Word("a texture's file name"))
			if images[name] == nil && d.OK() {
				images[name], err = d.image(name)
			}
			t = images[name]
		case texturePlasma:
			t, err = d.plasma()
		case textureSine:
			t, err = d.sinePlasma()
		}
		if err != nil {
			d.Failf("%w", err)
		}
		if d.OK() && t.Source == (source.Pos{}) {
			t.Source = pos
		}
		textures = append(textures, t)
	}
	return textures
}

// afford counts generated texels against the limit.
func (d *decoder) afford(texels int) error {
	if d.generated += texels; d.generated > maxGenerated {
		d.Failf("the scene's plasmas have more than the limit of %d million pixels", maxGenerated/1_000_000)
	}
	return d.Err()
}

func (d *decoder) plasma() (*texture.Texture, error) {
	const maxBits = 13
	p := texture.Plasma{
		GridBits:  d.Between("a plasma's xybit", 0, maxBits),
		CellsX:    d.Between("a plasma's xaux", 0, maxBits),
		CellsY:    d.Between("a plasma's yaux", 0, maxBits),
		LevelBits: d.Between("a plasma's cbit", 0, 8),
		Roughness: d.Between("a plasma's roughness", -1<<31, 1<<31-1),
		Seed:      uint32(d.Int("a plasma's seed")),
	}
	if err := d.afford(1 << (2*p.GridBits + p.CellsX + p.CellsY)); err != nil {
		return nil, err
	}
	return texture.NewPlasma(p)
}

func (d *decoder) sinePlasma() (*texture.Texture, error) {
	width := d.Between("a sine plasma's width", 1, texture.MaxSide)
	height := d.Between("a sine plasma's height", 1, texture.MaxSide)
	sine := texture.SinePlasma{Levels: d.Int("a sine plasma's number of colours")}
	sine.Waves = make([]texture.Wave, d.Between("a sine plasma's number of waves", 0, 1<<10))
	for i := range sine.Waves {
		sine.Waves[i] = texture.Wave{
			Phase: d.Number("a wave's p"), Frequency: d.Number("a wave's dp"), Speed: d.Number("a wave's f"),
			Angle: d.Number("a wave's a"), Turn: d.Number("a wave's w"),
		}
	}
	if err := d.afford(width * height * max(len(sine.Waves), 1)); err != nil {
		return nil, err
	}
	return texture.NewSinePlasma(width, height, sine)
}

// A storedImage is a TGA's texels in the order in which the file has them.
type storedImage struct {
	size    image.Point
	texels  []uint8
	indexed bool // otherwise the texels are brightness
	plain   bool // the 1994 engine would find the same texels
}

func (d *decoder) image(name string) (*texture.Texture, error) {
	found, err := format.Find(d.fsys, d.dir, name)
	if errors.Is(err, fs.ErrNotExist) {
		d.Warnf("the texture %.80q is missing%s; a placeholder stands in", name, format.EncodingHint(name))
		return texture.IndexedPlaceholder(name), nil
	}
	var stored storedImage
	if err == nil {
		stored, err = format.Memo(d.fsys, "scn texture "+found, func(fsys fs.FS) (storedImage, error) { return readImage(fsys, found) })
	}
	switch {
	case err != nil:
		d.Failf("cannot read the texture %.80q: %w", name, withoutPath(err))
	case !stored.indexed:
		d.Warnf("the texture %q has no colour map, so its brightness serves as the index; the VEX engine needs 256 colours, uncompressed", name)
	case !stored.plain:
		d.Warnf("the VEX engine would garble the texture %q: it needs 256 colours of 24 bits, no compression and no id field", name)
	}
	return &texture.Texture{Name: name, Width: stored.size.X, Height: stored.size.Y, Indices: stored.texels}, nil
}

func readImage(fsys fs.FS, name string) (storedImage, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return storedImage{}, err
	}
	defer file.Close()
	data, err := format.ReadAll(file)
	if err != nil {
		return storedImage{}, err
	}
	picture, err := tga.Decode(bytes.NewReader(data))
	if err != nil {
		return storedImage{}, err
	}
	stored := storedImage{size: picture.Bounds().Size()}
	if paletted, ok := picture.(*image.Paletted); ok {
		stored.texels, stored.indexed = paletted.Pix, true
	} else {
		gray := image.NewGray(picture.Bounds())
		draw.Draw(gray, gray.Rect, picture, gray.Rect.Min, draw.Src)
		stored.texels = gray.Pix
	}

	// The engine ignores the origin flags, so what the decoder made of them is undone.
	const descriptor, rightToLeft, topToBottom, texelOffset = 17, 0x10, 0x20, 786
	upsideDown := data[descriptor]&topToBottom == 0
	if upsideDown {
		slices.Reverse(stored.texels) // which mirrors each row as well
	}
	if mirrored := data[descriptor]&rightToLeft != 0; mirrored != upsideDown {
		for row := range slices.Chunk(stored.texels, stored.size.X) {
			slices.Reverse(row)
		}
	}
	stored.plain = len(data) > texelOffset && bytes.HasPrefix(data[texelOffset:], stored.texels)
	return stored, nil
}
