package watch

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk/disktest"
)

// do runs a line such as "write a/b; move a c" in the working folder.
func do(t *testing.T, script string) {
	t.Helper()
	for command := range strings.SplitSeq(script, "; ") {
		var err error
		switch words := strings.Fields(command); words[0] {
		case "write":
			if err = os.MkdirAll(filepath.Dir(words[1]), 0o777); err == nil {
				err = os.WriteFile(words[1], []byte(time.Now().String()), 0o666)
			}
		case "move":
			err = disktest.AsEditorsDo(func() error { return os.Rename(words[1], words[2]) })
		case "link":
			disktest.NeedLinks(t)
			err = os.Symlink(words[1], words[2])
		case "remove":
			err = disktest.AsEditorsDo(func() error { return os.RemoveAll(words[1]) })
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func watching(t *testing.T, setup, name string) *Watcher {
	dir := t.TempDir()
	t.Chdir(dir)
	do(t, setup)
	w, err := start(false, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	w.Add(filepath.Join(dir, name))
	return w
}

// The live host's tests would also pass, slowly, on the tick alone.
func TestEventsAloneTellOfEachChange(t *testing.T) {
	for name, c := range map[string]struct {
		setup, path string
		changes     []string
	}{
		"saves":            {"write a/f", "a/f", []string{"write a/f", "write a/t; move a/t a/f", "remove a/f", "write a/f"}},
		"a swapped folder": {"write a/f", "a/f", []string{"write b/f; move a old; move b a", "write a/f"}},
		"a remade folder":  {"write a/f", "a/f", []string{"remove a; write a/f", "write a/f", "remove a", "write a/f"}},
		"missing folders":  {"write x", "a/b/c/f", []string{"write a/b/c/f", "write a/b/c/f"}},
		"another case":     {"write a/x", "a/F", []string{"write a/f"}},
		"links": {"write b/g; write a/x; link ../b/g a/f", "a/f", []string{
			"write b/g", "write c/h; link ../c/h a/t; move a/t a/f", "write c/h", "remove c", "write c/h",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "a swapped folder" && runtime.GOOS == "windows" {
				t.Skip("Windows sends no event when a watched folder is moved, so the tick finds that")
			}
			w := watching(t, c.setup, c.path)
			for _, change := range c.changes {
				do(t, change)
				select {
				case <-w.Changed():
				case <-time.After(20 * time.Second):
					t.Fatalf("no word of: %s", change)
				}
				for quiet := false; !quiet; {
					select {
					case <-w.Changed():
					case <-time.After(20 * time.Millisecond):
						quiet = true
					}
				}
			}
		})
	}
}

func TestAPathThatIsNotKeptIsForgotten(t *testing.T) {
	w := watching(t, "write a/f", "a/f")
	w.Keep(nil)
	do(t, "write a/f")
	w.Check()
	if paths, watches := w.Count(); paths != 0 || watches != 0 || len(w.Changed()) != 0 {
		t.Errorf("%d paths, %d watches and %d changes", paths, watches, len(w.Changed()))
	}
}

func TestALoopOfLinksIsAMissingFile(t *testing.T) {
	w := watching(t, "link b a; link a b", "a")
	do(t, "write t; move t b")
	if w.Check(); len(w.Changed()) == 0 {
		t.Error("the file's coming was missed")
	}
}
