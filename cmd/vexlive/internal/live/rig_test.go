package live

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk/disktest"
)

// timeout is far beyond what anything takes, even on a busy machine.
const timeout = 30 * time.Second

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "12") // these tests mostly wait
	m.Run()
}

// A rig is a host on real files, with a stand-in for the window. Scenes tell
// themselves apart by the red of their background, their mark.
type rig struct {
	*Host
	t              testing.TB
	dir            string
	stdout, stderr transcript
	picture        *Picture
	marks          []int // each that has been shown, in turn
}

type transcript struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (t *transcript) Write(text []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(text)
}

func (t *transcript) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.String()
}

func marked(mark int) string {
	return fmt.Sprintf("scene{ size = {30, 20}, background = {%3d, 0, 0} }\n", mark)
}

func newRig(t testing.TB) *rig { return &rig{t: t, dir: t.TempDir()} }

// playing returns a rig that shows a script's first picture.
func playing(t testing.TB, script string, edits ...func(*Config)) *rig {
	r := newRig(t)
	r.write("main.lua", script)
	r.start("main.lua", edits...)
	r.until("a picture", func() bool { return r.picture != nil })
	return r
}

func paused(at float64) func(*Config) { return func(c *Config) { c.Paused, c.At = true, at } }

func (r *rig) start(name string, edits ...func(*Config)) {
	config := Config{Path: r.path(name), Threads: 1, Stderr: &r.stderr, patience: time.Hour}
	config.Show.Stdout = &r.stdout
	for _, edit := range edits {
		edit(&config)
	}
	var err error
	r.Host, err = Start(r.t.Context(), config)
	r.must(err)
	r.t.Cleanup(r.Close)
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) write(name, text string) {
	r.t.Helper()
	r.must(disktest.AsEditorsDo(func() error { return os.MkdirAll(filepath.Dir(r.path(name)), 0o777) }))
	r.must(os.WriteFile(r.path(name), []byte(text), 0o666))
}

func (r *rig) read(name string) string {
	r.t.Helper()
	text, err := os.ReadFile(r.path(name))
	r.must(err)
	return string(text)
}

func (r *rig) rename(from, to string) {
	r.t.Helper()
	r.must(disktest.AsEditorsDo(func() error { return os.Rename(r.path(from), r.path(to)) }))
}

func (r *rig) remove(name string) {
	r.t.Helper()
	r.must(disktest.AsEditorsDo(func() error { return os.RemoveAll(r.path(name)) }))
}

func (r *rig) mark() int {
	if r.picture == nil {
		return -1
	}
	return int(r.picture.Palette[0][0])
}

// tick is one frame of a window.
func (r *rig) tick() {
	select {
	case <-r.Published():
	case <-time.After(2 * time.Millisecond):
	}
	if r.picture, _ = r.Next(r.picture); r.picture != nil {
		r.marks = slices.Compact(append(r.marks, r.mark()))
	}
	if r.Clock.Transport().Running() {
		time.Sleep(2 * time.Millisecond)
	}
}

func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(timeout); !holds(); r.tick() {
		if time.Now().After(deadline) {
			r.t.Fatalf("waited in vain for %s; marks shown: %v; standard error:\n%s", what, r.marks, &r.stderr)
		}
	}
}

// linger gives what must not happen the time to.
func (r *rig) linger(d time.Duration) {
	end := time.Now().Add(d)
	r.until("time to pass", func() bool { return time.Now().After(end) })
}

func (r *rig) shows(mark int) {
	r.t.Helper()
	r.until(fmt.Sprint("mark ", mark), func() bool { return r.mark() == mark })
}

func (r *rig) says(text string) {
	r.t.Helper()
	r.until("the message "+text, func() bool { return strings.Contains(r.stderr.String(), text) })
}

func (r *rig) prints(text string) {
	r.t.Helper()
	r.until("the output "+text, func() bool { return strings.Contains(r.stdout.String(), text) })
}

func (r *rig) fails() *Failure {
	r.t.Helper()
	r.until("a failure", func() bool { return r.Status().Failure != nil })
	return r.Status().Failure
}

// playsOn waits for several more pictures of a scene.
func (r *rig) playsOn(mark int) {
	r.t.Helper()
	for range 3 {
		before := r.picture.Time
		r.until("a later picture", func() bool { return r.picture.Time > before })
	}
	if r.mark() != mark {
		r.t.Fatalf("mark %d is playing, want %d", r.mark(), mark)
	}
}
