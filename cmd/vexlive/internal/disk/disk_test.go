package disk

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk/disktest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// contents lists the working folder as name=text.
func contents(t *testing.T) (list []string) {
	entries, err := os.ReadDir(".")
	must(t, err)
	for _, entry := range entries {
		text, _ := os.ReadFile(entry.Name())
		list = append(list, entry.Name()+"="+string(text))
	}
	return list
}

func TestABatchWritesAllOrNothing(t *testing.T) {
	before := []string{"a=old", "c=old"}
	for name, c := range map[string]struct {
		spoil func(b *Batch, cancel func())
		want  []string
	}{
		"all":                   {func(*Batch, func()) {}, []string{"a=new", "b=", "c=new"}},
		"interrupted":           {func(_ *Batch, cancel func()) { cancel() }, before},
		"the last rename fails": {func(b *Batch, _ func()) { must(t, os.Remove(b.pending[2].temporary)) }, before},
	} {
		t.Chdir(t.TempDir())
		must(t, os.WriteFile("a", []byte("old"), 0o666))
		must(t, os.WriteFile("c", []byte("old"), 0o666))
		var b Batch
		for _, path := range []string{"a", "b/deep/file", "c"} {
			must(t, b.Write(path, []byte("new")))
		}
		ctx, cancel := context.WithCancel(t.Context())
		c.spoil(&b, cancel)
		err := b.Commit(ctx)
		b.Discard()
		cancel()
		if got := contents(t); !slices.Equal(got, c.want) || (err == nil) != (name == "all") {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestABatchReplacesNoInputHoweverLateItWasRead(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o666))
	folder := NewFolder(".")
	b := Batch{Inputs: &folder.Inputs}
	must(t, b.Write("./a", []byte("new")))
	_, err := fs.ReadFile(folder, "a")
	must(t, err)
	err = b.Commit(t.Context())
	b.Discard()
	if got := contents(t); err == nil || !slices.Equal(got, []string{"a=old"}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAFolderRecordsMissesAndConfinesData(t *testing.T) {
	disktest.NeedLinks(t)
	t.Chdir(t.TempDir())
	must(t, WriteFile(t.Context(), "secret", nil))
	must(t, WriteFile(t.Context(), "scene/data", nil))
	must(t, os.Symlink("../secret", "scene/link"))
	folder := NewFolder("scene")
	for name, want := range map[string][2]bool{"data": {true, true}, "../secret": {true, false}, "link": {true, false}, "none": {}} {
		_, openErr := fs.ReadFile(folder, name)
		_, confinedErr := fs.ReadFile(folder.Confined(), name)
		if got := [2]bool{openErr == nil, confinedErr == nil}; got != want {
			t.Errorf("%s: got %v, %v", name, openErr, confinedErr)
		}
	}
	if got := folder.Inputs.Paths(); len(got) != 4 || !slices.Contains(got, filepath.Join("scene", "none")) {
		t.Errorf("recorded %v", got)
	}
}
