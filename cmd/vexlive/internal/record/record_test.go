package record

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func greys() color.Palette {
	colors := make(color.Palette, 256)
	for i := range colors {
		colors[i] = color.RGBA{uint8(i), uint8(i), uint8(i), 255}
	}
	return colors
}

// slidingTake is a second of a gradient that moves.
func slidingTake(width, height int) Take {
	picture := image.NewPaletted(image.Rect(0, 0, width, height), greys())
	return Take{To: 1, FPS: 10, Scale: 1, Draw: func(t float64) (*image.Paletted, error) {
		for i := range picture.Pix {
			picture.Pix[i] = uint8(i%width + 2*(i/width) + int(100*t))
		}
		return picture, nil
	}}
}

func write(t *testing.T, path string, take Take) (warnings string) {
	t.Helper()
	if format, _ := FormatOf(path); format == MP4 || format == WebM {
		needFFmpeg(t)
	}
	take.Warn = func(message string) { warnings += message + "\n" }
	if err := Write(t.Context(), path, take); err != nil {
		t.Fatal(err)
	}
	return warnings
}

func needFFmpeg(t *testing.T) {
	t.Helper()
	for _, program := range []string{"ffmpeg", "ffprobe"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
}

func filesUnder(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names[1:]
}

func TestAStillIsPalettedAndScaled(t *testing.T) {
	path, take := filepath.Join(t.TempDir(), "a.PNG"), slidingTake(7, 5)
	take.From, take.To, take.Scale = 0.5, 0, 3
	write(t, path, take)
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	got := decoded.(*image.Paletted)
	if got.Rect != image.Rect(0, 0, 21, 15) || len(got.Palette) != 256 {
		t.Fatalf("%v with %d colours", got.Rect, len(got.Palette))
	}
	for i, slot := range got.Pix {
		if want := uint8(i%21/3 + 2*(i/21/3) + 50); slot != want {
			t.Fatalf("pixel %d is slot %d, not %d", i, slot, want)
		}
	}
}

func TestFramesAreNumberedFromZeroAndStopBeforeTheEnd(t *testing.T) {
	dir, take := t.TempDir(), slidingTake(4, 4)
	take.From, take.To = 0.1, 0.4
	var done []int
	take.Progress = func(n, total int) { done = append(done, n, total) }
	write(t, filepath.Join(dir, "f", "%04d.png"), take)
	if got := filesUnder(t, dir); !slices.Equal(got, []string{"f", "f/0000.png", "f/0001.png", "f/0002.png"}) {
		t.Error(got)
	}
	if !slices.Equal(done, []int{1, 3, 2, 3, 3, 3}) {
		t.Error("progress:", done)
	}
	take.To = 0.3
	if got := write(t, filepath.Join(dir, "f", "%04d.png"), take); !strings.Contains(got, "0002.png on are left") {
		t.Errorf("a shorter recording warned %q", got)
	}
}

func TestOnlyANumbersPlaceIsFilled(t *testing.T) {
	for path, want := range map[string]string{
		"%d.png": "7.png", "a%03db.png": "a007b.png", "%3d.png": "007.png", "%d_x.png": "7_x.png", "50%-%s-%02d.png": "50%-%s-07.png",
		"100%done.png": "100%done.png", "a%20dog.png": "a%20dog.png", "%d/a.png": "%d/a.png", "%d/%d.png": "%d/7.png",
	} {
		if got := framePath(path, 7); got != want {
			t.Errorf("%s became %s, not %s", path, got, want)
		}
	}
}

func TestOddNamesStayNames(t *testing.T) {
	names := []string{"-y.mp4", "%04d.webm", "50%.png", "-a %d.gif", "-d/é 'x'.mp4"}
	if runtime.GOOS != "windows" {
		names = append(names, "take:1.mp4", "take:2/x.webm")
	}
	for _, name := range names {
		t.Chdir(t.TempDir())
		take := slidingTake(16, 16)
		take.To = 0.2
		write(t, name, take)
		if info, err := os.Stat(name); err != nil || info.Size() == 0 || len(filesUnder(t, ".")) != 1+strings.Count(name, "/") {
			t.Errorf("%s: %v, among %v", name, err, filesUnder(t, "."))
		}
	}
}

func TestAStoppedRecordingLeavesWhatWasThere(t *testing.T) {
	failure := errors.New("the script failed")
	for _, name := range []string{"0.gif", "0.mp4", "0.webm", "%d.png", "new/%d.png"} {
		for _, want := range []error{failure, context.Canceled} {
			t.Run(name+" "+want.Error(), func(t *testing.T) {
				if filepath.Ext(name) == ".mp4" || filepath.Ext(name) == ".webm" {
					needFFmpeg(t)
				}
				dir, old := t.TempDir(), "0"+filepath.Ext(name)
				t.Setenv("TMPDIR", dir)
				if err := os.WriteFile(filepath.Join(dir, old), []byte("old"), 0o666); err != nil {
					t.Fatal(err)
				}
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				take := slidingTake(16, 16)
				take.Music = beepAt(0, 1)
				draw := take.Draw
				take.Draw = func(at float64) (*image.Paletted, error) {
					if at > 0.85 && errors.Is(want, failure) {
						return nil, failure
					} else if at > 0.85 {
						cancel()
					}
					return draw(at)
				}
				if err := Write(ctx, filepath.Join(dir, name), take); !errors.Is(err, want) {
					t.Fatal(err)
				}
				if data, _ := os.ReadFile(filepath.Join(dir, old)); string(data) != "old" || len(filesUnder(t, dir)) != 1 {
					t.Errorf("left %v, with %q", filesUnder(t, dir), data)
				}
			})
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range []struct {
		name, want string
		change     func(*Take)
	}{
		{"a.jpg", "end the name in .png", func(*Take) {}},
		{"%d-%d.png", "more than one place", func(*Take) {}},
		{"a.gif", "no frames from 2 s to 1 s", func(t *Take) { t.From = 2 }},
		{"a.gif", "no frames", func(t *Take) { t.From, t.FPS = 2, -1 }},
		{"a.mp4", "limit of 1000000 frames", func(t *Take) { t.To = 1e12 }},
		{"a.png", "1 to 16384 pixels", func(t *Take) { t.Scale = 5000 }},
		{"a.webm", "needs the program ffmpeg", func(*Take) { t.Setenv("PATH", "") }},
	} {
		dir, take := t.TempDir(), slidingTake(4, 4)
		c.change(&take)
		if err := Write(t.Context(), filepath.Join(dir, c.name), take); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
		if left := filesUnder(t, dir); len(left) > 0 {
			t.Errorf("%s left %v", c.name, left)
		}
	}
}
