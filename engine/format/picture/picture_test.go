package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/image/bmp"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/tga"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

func saved(encode func(io.Writer, image.Image) error, m image.Image) []byte {
	var data bytes.Buffer
	if err := encode(&data, m); err != nil {
		panic(err)
	}
	return data.Bytes()
}

func row(pix ...uint8) *image.NRGBA {
	return &image.NRGBA{Pix: pix, Stride: len(pix), Rect: image.Rect(0, 0, len(pix)/4, 1)}
}

func load(data []byte) (*texture.Texture, error) {
	return Load(fstest.MapFS{"art/a.pic": {Data: data}}, ".", `ART\A.pic`)
}

func bitmap(width, height int32, depth uint16, compression uint32, table []byte, pixels ...byte) []byte {
	data, _ := binary.Append([]byte("BM"), binary.LittleEndian, struct {
		Size, Reserved, Start, Header uint32
		Width, Height                 int32
		Planes, Depth                 uint16
		Compression                   uint32
		Rest                          [5]uint32
	}{Start: uint32(54 + len(table)), Header: 40, Width: width, Height: height, Planes: 1, Depth: depth, Compression: compression})
	return slices.Concat(data, table, pixels)
}

type sample struct {
	data []byte
	want []uint8
}

func samples() map[string]sample {
	hole, solid := []uint8{10, 20, 30, 0, 40, 50, 60, 255}, []uint8{10, 20, 30, 255, 40, 50, 60, 255}
	a, b, table := solid[:4], solid[4:], []byte{30, 20, 10, 0, 60, 50, 40, 0}
	indexed := func(alpha uint8) *image.Paletted {
		return &image.Paletted{
			Pix: []uint8{0, 1}, Stride: 2, Rect: image.Rect(0, 0, 2, 1),
			Palette: color.Palette{color.NRGBA{10, 20, 30, alpha}, color.NRGBA{40, 50, 60, 255}},
		}
	}
	deep := &image.NRGBA64{Pix: []uint8{10, 1, 20, 2, 30, 3, 0, 0, 40, 4, 50, 5, 60, 6, 255, 255}, Stride: 16, Rect: image.Rect(0, 0, 2, 1)}
	opaqueGIF := saved(func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }, indexed(255))
	const afterTable = 13 + 6
	clearGIF := slices.Concat(opaqueGIF[:afterTable], []byte("\x21\xfe\x02hi\x00\x21\xf9\x04\x01\x00\x00\x00\x00"), opaqueGIF[afterTable:])
	wideGIF := slices.Clone(opaqueGIF)
	wideGIF[6], wideGIF[afterTable+1] = 3, 1
	return map[string]sample{
		"PNG":                 {saved(png.Encode, row(hole...)), hole},
		"opaque PNG":          {saved(png.Encode, row(solid...)), solid},
		"indexed PNG":         {saved(png.Encode, indexed(0)), hole},
		"16-bit PNG":          {saved(png.Encode, deep), hole},
		"TGA":                 {saved(tga.Encode, row(hole...)), hole},
		"indexed TGA":         {saved(tga.Encode, indexed(255)), solid},
		"GIF":                 {opaqueGIF, solid},
		"transparent GIF":     {clearGIF, hole},
		"GIF, a small frame":  {wideGIF, slices.Concat([]uint8{0, 0, 0, 0}, solid)},
		"BMP":                 {saved(bmp.Encode, row(solid...)), solid},
		"indexed BMP":         {saved(bmp.Encode, indexed(255)), solid},
		"1-bit BMP":           {bitmap(1, 2, 1, 0, table, 0x80, 0, 0, 0, 0), solid},
		"top-down BMP":        {bitmap(1, -2, 4, 0, table, 0, 0, 0, 0, 0x10), solid},
		"16-bit BMP":          {bitmap(1, 1, 16, 0, nil, 0x10, 0x7c), []uint8{255, 0, 132, 255}},
		"565 BMP":             {bitmap(1, 1, 16, 3, []byte{0, 0xf8, 0, 0, 0xe0, 7, 0, 0, 31, 0, 0, 0}, 0xe0, 7), []uint8{0, 255, 0, 255}},
		"32-bit BMP":          {bitmap(1, 1, 32, 0, nil, 30, 20, 10, 0), a},
		"BMP with alpha":      {bitmap(1, 1, 32, 6, []byte{0, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0}, 0, 30, 20, 10), hole[:4]},
		"BMP of 8-bit runs":   {bitmap(3, 2, 8, 1, table, 0, 3, 1, 0, 1, 0, 0, 0, 0, 2, 1, 0, 2, 1, 0, 1), slices.Concat(a, b, b, b, a, b)},
		"BMP of 4-bit runs":   {bitmap(3, 1, 4, 2, table, 3, 0x10, 0, 1), slices.Concat(b, a, b)},
		"OS/2's original BMP": {[]byte("BM\x00\x00\x00\x00\x00\x00\x00\x00\x20\x00\x00\x00\x0c\x00\x00\x00\x02\x00\x01\x00\x01\x00\x01\x00\x1e\x14\x0a\x3c\x32\x28\x40"), solid},
	}
}

func TestPicturesKeepTheirOwnColors(t *testing.T) {
	for name, test := range samples() {
		got, err := load(test.data)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(test.want, got.Picture.Pix); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// photo is 16x8 as stored, and bright only in the top left corner.
func photo(orientation byte, littleEndian bool) []byte {
	stored := image.NewGray(image.Rect(0, 0, 16, 8))
	for i := range 16 {
		stored.SetGray(i%4, i/4, color.Gray{255})
	}
	data := saved(func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }, stored)
	tiff := []byte{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0}
	if littleEndian {
		tiff = []byte{'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0}
	}
	return slices.Concat(data[:2], []byte("\xff\xe1\x00\x1eExif\x00\x00"), tiff, data[2:])
}

func TestPhotographsAreTurnedUpright(t *testing.T) {
	// Where EXIF puts the first stored pixel.
	for orientation, corner := range []image.Point{1: {0, 0}, {15, 0}, {15, 7}, {0, 7}, {0, 0}, {7, 0}, {7, 15}, {0, 15}} {
		got, err := load(photo(byte(orientation), orientation%2 == 0))
		if err != nil {
			t.Fatal(err)
		}
		if (got.Width == 8) != (orientation >= 5) || got.Picture.NRGBAAt(corner.X, corner.Y).R < 200 {
			t.Errorf("orientation %d: %dx%d, and %v is dark", orientation, got.Width, got.Height, corner)
		}
	}
}

func TestABadPictureIsNamedWithItsFault(t *testing.T) {
	whole := samples()["PNG"].data
	for want, data := range map[string][]byte{
		"is empty":                 nil,
		"not a PNG, JPEG":          []byte("DDS and more that we do not read"),
		"PNG picture is cut short": whole[:len(whole)-9],
		"BMP picture is cut short": bitmap(8000, 8000, 24, 0, nil, 1, 2, 3),
		"8193x1, and the limit":    saved(png.Encode, image.NewGray(image.Rect(0, 0, 8193, 1))),
		"65535x65535, and the":     []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"),
		"1x2000000000, and the":    bitmap(1, 2e9, 8, 1, nil),
	} {
		_, err := load(data)
		if problem, ok := errors.AsType[*source.Problem](err); !ok || problem.Pos.File != "art/a.pic" || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Load(fstest.MapFS{}, ".", "a.png"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestAPictureIsDecodedAgainOnlyWhenItChanges(t *testing.T) {
	files := fstest.MapFS{"a": {Data: samples()["PNG"].data}}
	cached := new(format.Cache).Through(files)
	first, _ := Load(cached, ".", "a")
	second, _ := Load(cached, ".", "A")
	files["a"].Data = samples()["opaque PNG"].data
	third, _ := Load(cached, ".", "a")
	if first.Picture != second.Picture || second.Name != "A" || third.Picture.Pix[3] != 255 {
		t.Errorf("got %v, %v, %v", first, second, third)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(photo(6, true))
	for _, test := range samples() {
		f.Add(test.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, err := load(data); err == nil && (got.Width < 1 || len(got.Picture.Pix) != 4*got.Width*got.Height) {
			t.Errorf("%dx%d has %d bytes", got.Width, got.Height, len(got.Picture.Pix))
		}
	})
}
