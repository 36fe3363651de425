package art

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
)

func row(pix ...uint8) *image.NRGBA {
	return &image.NRGBA{Pix: pix, Stride: len(pix), Rect: image.Rect(0, 0, len(pix)/4, 1)}
}

func TestALibraryFindsPicturesThatWereMoved(t *testing.T) {
	var saved bytes.Buffer
	if err := png.Encode(&saved, row(1, 2, 3, 255)); err != nil {
		t.Fatal(err)
	}
	data := saved.Bytes()
	library := Library{Extensions: []string{".tga"}, FS: fstest.MapFS{
		"m/near.png": {Data: data}, "m/skins/deep.png": {Data: data}, "m/Textures/kept.png": {Data: data},
		"m/bare/x": {}, "m/BARE.TGA": {Data: data}, "m/odd.dds": {Data: []byte("DDS and more that we do not read")}, "m/cut.png": {Data: data[:40]},
	}}
	pos := source.Pos{File: "m/a.mtl", Line: 3}
	for name, want := range map[string]string{
		`C:\Users\me\near.png`: "m/near.png", "/home/me/skins/deep.png": "m/skins/deep.png", "kept.png": "m/Textures/kept.png", "bare": "m/BARE.TGA",
	} {
		if got, err := library.Load(pos, name); err != nil || got.Source.File != want {
			t.Errorf("%s: got %v, %v, want %s", name, got, err, want)
		}
	}
	for _, name := range []string{"gone.png", "gone.png", "odd.dds"} {
		if got, err := library.Load(pos, name); err != nil || !got.Missing {
			t.Errorf("%s: got %v, %v, want a placeholder", name, got, err)
		}
	}
	if got := fmt.Sprint(library.Warnings); len(library.Warnings) != 2 || !strings.Contains(got, "m/a.mtl:3: the picture 'gone.png' is missing") {
		t.Errorf("warnings: %s", got)
	}
	if _, err := library.Load(pos, "cut.png"); err == nil {
		t.Error("a damaged picture gave no error")
	}
}

func TestHolesComeFromAnOpacityMapOrFromAlphaThatSpansItsRange(t *testing.T) {
	var library Library
	of := func(pix ...uint8) *texture.Texture { return texture.FromImage("t", row(pix...)) }
	masked, holes := library.Masked(of(1, 2, 3, 255), of(0, 0, 0, 255, 240, 240, 240, 255))
	if !holes || !slices.Equal(masked.Picture.Pix, []uint8{1, 2, 3, 0, 1, 2, 3, 240}) {
		t.Errorf("masked: %v, %v", masked.Picture.Pix, holes)
	}
	_, leaf := library.Masked(of(1, 2, 3, 0, 1, 2, 3, 255), nil)
	_, gloss := library.Masked(of(1, 2, 3, 20, 1, 2, 3, 90), nil)
	if !leaf || gloss {
		t.Errorf("holes in a leaf: %v; in gloss: %v", leaf, gloss)
	}
}
