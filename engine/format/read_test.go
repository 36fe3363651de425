package format

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTextReadsAlikeHoweverItWasSaved(t *testing.T) {
	for _, saved := range []string{"a\nb ", "a\r\nb\x1a", "\xef\xbb\xbfa\rb ", "\xff\xfea\x00\r\x00\n\x00b\x00 \x00"} {
		if got, err := ReadText(strings.NewReader(saved)); got != "a\nb " || err != nil {
			t.Errorf("%q: got %q, %v", saved, got, err)
		}
	}
}

func TestFindTakesNamesFromDOS(t *testing.T) {
	files := fstest.MapFS{"Art/WOOD.TGA": {}, "Art/wood.tga": {}, "Art/Ship.Dat": {}}
	for name, want := range map[string]string{`..\ART\ship.dat`: "Art/Ship.Dat", "../Art/wood.tga": "Art/wood.tga"} {
		if got, err := Find(files, "models", name); got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	if _, err := Find(files, ".", "art/none"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestMemoDecodesAgainOnlyWhatChanged(t *testing.T) {
	files, cache, decoded := fstest.MapFS{"model": {Data: []byte("m")}}, &Cache{}, ""
	load := func(wantText, wantDecoded string) {
		t.Helper()
		decoded = ""
		text, err := Memo(cache.Through(files), "model", func(fsys fs.FS) (string, error) {
			model, _ := fs.ReadFile(fsys, "model")
			skin, err := Memo(fsys, "skin", func(fsys fs.FS) ([]byte, error) {
				decoded += "skin "
				skin, _ := fs.ReadFile(fsys, "skin")
				return skin, nil
			})
			decoded += "model"
			return string(model) + string(skin), err
		})
		cache.Sweep()
		if text != wantText || decoded != wantDecoded || err != nil {
			t.Errorf("got %q by decoding %q, %v", text, decoded, err)
		}
	}
	load("m", "skin model")
	load("m", "")
	files["skin"] = &fstest.MapFile{Data: []byte("s")}
	load("ms", "skin model")
	load("ms", "")
	load("ms", "")
	files["model"].Data[0] = 'M'
	load("Ms", "model")
	cache.Sweep()
	load("Ms", "skin model")
}
