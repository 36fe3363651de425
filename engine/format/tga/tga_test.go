package tga

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func file(h header, body ...byte) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, h)
	return append(data, body...)
}

func withAttributes(data []byte, attributes byte) []byte {
	footer := binary.LittleEndian.AppendUint64(nil, uint64(len(data)))
	return slices.Concat(data, make([]byte, 494), []byte{attributes}, footer, []byte("TRUEVISION-XFILE.\x00"))
}

func pixels(m image.Image) (all []color.NRGBA) {
	for y := m.Bounds().Min.Y; y < m.Bounds().Max.Y; y++ {
		for x := m.Bounds().Min.X; x < m.Bounds().Max.X; x++ {
			all = append(all, color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA))
		}
	}
	return all
}

func grays(levels ...uint8) (all []color.NRGBA) {
	for _, level := range levels {
		all = append(all, color.NRGBA{level, level, level, 255})
	}
	return all
}

func square(kind, descriptor uint8) header {
	return header{Type: kind, Width: 2, Height: 2, Bits: 8, Descriptor: descriptor}
}

func dot(kind, bits, descriptor uint8) header {
	return header{Type: kind, Width: 1, Height: 1, Bits: bits, Descriptor: descriptor}
}

func mappedDot(bits, mapBits uint8, first uint16) header {
	return header{Type: mapped, HasMap: 1, MapFirst: first, MapLength: 1, MapBits: mapBits, Width: 1, Height: 1, Bits: bits}
}

var ordinary = map[string]struct {
	data []byte
	want []color.NRGBA
}{
	"bottom left":            {file(square(gray, 0), 1, 2, 3, 4), grays(3, 4, 1, 2)},
	"top left":               {file(square(gray, topToBottom), 1, 2, 3, 4), grays(1, 2, 3, 4)},
	"bottom right":           {file(square(gray, rightToLeft), 1, 2, 3, 4), grays(4, 3, 2, 1)},
	"top right":              {file(square(gray, topToBottom|rightToLeft), 1, 2, 3, 4), grays(2, 1, 4, 3)},
	"a run across rows":      {file(square(gray+runLength, topToBottom), 0x82, 7, 0, 9), grays(7, 7, 7, 9)},
	"a last run too long":    {file(square(gray+runLength, 0), 0xff, 7), grays(7, 7, 7, 7)},
	"one bit":                {file(header{Type: gray, Width: 2, Height: 2, Bits: 1}, 0x80, 0x40), grays(0, 255, 255, 0)},
	"grey with alpha":        {file(dot(gray, 16, 8), 9, 5), []color.NRGBA{{9, 9, 9, 5}}},
	"15 bits":                {file(dot(trueColor, 15, 0), 0x10, 0x7c), []color.NRGBA{{255, 0, 132, 255}}},
	"16 bits, top bit unset": {file(dot(trueColor, 16, 1), 0xe0, 0x03), []color.NRGBA{{0, 255, 0, 255}}},
	"16 bits with alpha":     {file(header{Type: trueColor, Width: 2, Height: 1, Bits: 16, Descriptor: 1}, 31, 0x80, 31, 0), []color.NRGBA{{0, 0, 255, 255}, {0, 0, 255, 0}}},
	"24 bits":                {file(dot(trueColor, 24, 0), 1, 2, 3), []color.NRGBA{{3, 2, 1, 255}}},
	"32 bits, clear":         {file(dot(trueColor, 32, 8), 1, 2, 3, 0), []color.NRGBA{{3, 2, 1, 0}}},
	"undeclared alpha":       {file(dot(trueColor, 32, 0), 1, 2, 3, 4), []color.NRGBA{{3, 2, 1, 4}}},
	"a padding byte":         {file(dot(trueColor, 32, 0), 1, 2, 3, 0), []color.NRGBA{{3, 2, 1, 255}}},
	"attributes, not alpha":  {withAttributes(file(dot(trueColor, 32, 8), 1, 2, 3, 4), 2), []color.NRGBA{{3, 2, 1, 255}}},
	"premultiplied":          {withAttributes(file(dot(trueColor, 32, 8), 0, 17, 51, 51), 4), []color.NRGBA{{255, 85, 0, 51}}},
	"a 32-bit map":           {file(mappedDot(8, 32, 0), 1, 2, 3, 4, 0), []color.NRGBA{{3, 2, 1, 4}}},
	"a map from 5":           {file(mappedDot(8, 24, 5), 1, 2, 3, 5), []color.NRGBA{{3, 2, 1, 255}}},
	"16-bit indices":         {file(mappedDot(16, 24, 258), 1, 2, 3, 2, 1), []color.NRGBA{{3, 2, 1, 255}}},
	"an id and an idle map":  {file(header{IDLength: 2, HasMap: 1, MapLength: 1, MapBits: 24, Type: gray, Width: 1, Height: 1, Bits: 8}, 'i', 'd', 1, 2, 3, 9), grays(9)},
}

func TestEveryOrdinaryKindDecodes(t *testing.T) {
	for name, test := range ordinary {
		m, err := Decode(bytes.NewReader(test.data))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if diff := cmp.Diff(test.want, pixels(m)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if config, err := DecodeConfig(bytes.NewReader(test.data)); err != nil || image.Pt(config.Width, config.Height) != m.Bounds().Max {
			t.Errorf("%s: config %v, %v", name, config, err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, test := range []struct {
		data []byte
		want string
	}{
		{[]byte("some text that is no picture"), "not a TGA"},
		{file(square(gray, 0), 1, 2, 3), "cut short"},
		{file(square(gray+runLength, 0), 0x81, 7), "cut short"},
		{file(header{Type: trueColor + runLength, Width: 8192, Height: 8192, Bits: 32}, 0xff, 1, 2, 3, 4), "cut short"},
		{file(header{Type: gray, Width: 8193, Height: 1, Bits: 8}), "limit is 8192"},
		{file(header{Type: gray, Width: 1, Bits: 8}), "no pixels"},
		{file(mappedDot(8, 24, 0), 1, 2, 3, 1), "uses colour 1"},
	} {
		if _, err := Decode(bytes.NewReader(test.data)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func encoded(t *testing.T, m image.Image) []byte {
	t.Helper()
	var data bytes.Buffer
	if err := Encode(&data, m); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestIndexedPicturesAreLaidOutForVEX(t *testing.T) {
	m := image.NewPaletted(image.Rect(0, 0, 3, 2), color.Palette{color.Black, color.NRGBA{1, 2, 3, 255}})
	copy(m.Pix, []byte{9, 1, 200, 9, 0, 7})
	data := encoded(t, m.SubImage(image.Rect(1, 0, 3, 2)))
	want := slices.Concat([]byte{0, 1, 1, 0, 0, 0, 1, 24, 0, 0, 0, 0, 2, 0, 2, 0, 8, 0x20, 0, 0, 0, 3, 2, 1}, make([]byte, 762), []byte{1, 200, 0, 7})
	if diff := cmp.Diff(want, data); diff != "" {
		t.Fatal(diff)
	}
	back, err := Decode(bytes.NewReader(data))
	if err != nil || !bytes.Equal(back.(*image.Paletted).Pix, data[786:]) {
		t.Errorf("read back %v, %v", back, err)
	}
}

func TestTrueColorIsWrittenBottomUpWithAlphaOnlyWhereNeeded(t *testing.T) {
	m := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	copy(m.Pix, []byte{1, 2, 3, 255, 4, 5, 6, 255})
	if diff := cmp.Diff(file(header{Type: 2, Width: 1, Height: 2, Bits: 24}, 6, 5, 4, 3, 2, 1), encoded(t, m)); diff != "" {
		t.Error(diff)
	}
	m.Pix[3] = 0
	if diff := cmp.Diff(file(header{Type: 2, Width: 1, Height: 2, Bits: 32, Descriptor: 8}, 6, 5, 4, 255, 3, 2, 1, 0), encoded(t, m)); diff != "" {
		t.Error(diff)
	}
}

func FuzzDecode(f *testing.F) {
	for _, test := range ordinary {
		f.Add(test.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Decode(bytes.NewReader(data))
		if err != nil {
			return
		}
		want := pixels(m)
		back, err := Decode(bytes.NewReader(encoded(t, m)))
		if _, indexed := m.(*image.Paletted); err != nil || !indexed && !slices.Equal(want, pixels(back)) {
			t.Errorf("the picture does not survive being written: %v", err)
		}
	})
}
