package record

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/engine/music"
)

// beepAt is silent until start, and ends at end.
func beepAt(start, end float64) *music.Sound {
	const rate = 22050
	sound := &music.Sound{Rate: rate, Samples: make([]int16, 2*int(end*rate))}
	for i := 2 * int(start*rate); i < len(sound.Samples); i++ {
		sound.Samples[i] = int16(20000 * math.Sin(float64(i/2)/5))
	}
	return sound
}

func output(t *testing.T, program, path, options string) string {
	t.Helper()
	out, err := exec.Command(program, append([]string{"-v", "error", "-i", path}, strings.Fields(options)...)...).Output()
	if err != nil {
		t.Fatal(program, err)
	}
	return string(out)
}

func TestAVideoHasItsLengthRateAndMusic(t *testing.T) {
	for name, want := range map[string]string{"a.mp4": "h264,66,48,30/1,45", "a.webm": "vp9,66,48,30/1,45"} {
		path, take := filepath.Join(t.TempDir(), name), slidingTake(33, 24)
		take.From, take.To, take.FPS, take.Scale, take.Music = 1, 2.5, 30, 2, beepAt(1.5, 2)
		write(t, path, take)
		got := output(t, "ffprobe", path, "-select_streams v -count_frames -show_entries stream=codec_name,width,height,r_frame_rate,nb_read_frames -of csv=p=0")
		if strings.TrimSpace(got) != want {
			t.Errorf("%s is %s, not %s", name, got, want)
		}
		got = output(t, "ffprobe", path, "-show_entries format=duration -of csv=p=0")
		if seconds, _ := strconv.ParseFloat(strings.TrimSpace(got), 64); math.Abs(seconds-1.5) > 0.03 {
			t.Errorf("%s lasts %s", name, got)
		}
		var loud []float64
		for i, sample := range slices.Collect(slices.Chunk([]byte(output(t, "ffmpeg", path, "-ac 1 -ar 8000 -f s16le -")), 2)) {
			if int16(binary.LittleEndian.Uint16(sample)) > 10000 {
				loud = append(loud, float64(i)/8000)
			}
		}
		if len(loud) == 0 {
			t.Fatalf("%s is silent", name)
		}
		if start, end := loud[0], loud[len(loud)-1]; math.Abs(start-0.5) > 0.01 || math.Abs(end-1) > 0.01 {
			t.Errorf("%s beeps from %g s to %g s, not from 0.5 s to 1 s", name, start, end)
		}
	}
}

func TestAVideoOfAnOddSizeKeepsItsColour(t *testing.T) {
	orange := []uint8{240, 120, 30}
	picture := image.NewPaletted(image.Rect(0, 0, 33, 21), greys())
	picture.Palette[0] = color.RGBA{orange[0], orange[1], orange[2], 255}
	for name, pixels := range map[string]int{"a.mp4": 34 * 22, "a.webm": 33 * 21} {
		path := filepath.Join(t.TempDir(), name)
		warnings := write(t, path, Take{To: 0.1, FPS: 10, Scale: 1, Draw: func(float64) (*image.Paletted, error) { return picture, nil }})
		if strings.Contains(warnings, "34x22") != (name == "a.mp4") {
			t.Errorf("%s warned %q", name, warnings)
		}
		rgb := output(t, "ffmpeg", path, "-f rawvideo -pix_fmt rgb24 -")
		if len(rgb) != 3*pixels {
			t.Fatalf("%s has %d pixels, not %d", name, len(rgb)/3, pixels)
		}
		off := 0.0
		for i := range len(rgb) {
			off += math.Abs(float64(rgb[i])-float64(orange[i%3])) / float64(len(rgb))
		}
		if off > 2.5 {
			t.Errorf("%s is off by %.1f a channel, and starts with %v, not %v", name, off, []byte(rgb[:3]), orange)
		}
	}
}

func TestFFmpegsComplaintIsPassedOn(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for ffmpeg is a shell script")
	}
	programs, dir := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(programs, "ffmpeg"), []byte("#!/bin/sh\necho Unknown encoder >&2\nexit 1\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", programs)
	for _, side := range []int{4, 400} { // frames that fit in the pipe, and frames that do not
		err := Write(t.Context(), filepath.Join(dir, "a.mp4"), slidingTake(side, side))
		if err == nil || !strings.HasSuffix(err.Error(), "a.mp4: ffmpeg failed: Unknown encoder") || len(filesUnder(t, dir)) > 0 {
			t.Errorf("%v, leaving %v", err, filesUnder(t, dir))
		}
	}
}

// The limit on a file's size stands in for a full disk: at either, a write fails. ffmpeg
// exits with 0 if that is one of its last.
func TestAVideoThatDoesNotFitLeavesTheOldFile(t *testing.T) {
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs ffmpeg, and a shell to limit it")
	}
	programs := t.TempDir()
	limited := "#!/bin/sh\ntrap '' XFSZ\nulimit -f 1\nexec \"$REAL_FFMPEG\" \"$@\"\n"
	if err := os.WriteFile(filepath.Join(programs, "ffmpeg"), []byte(limited), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("REAL_FFMPEG", ffmpeg)
	t.Setenv("PATH", programs)
	for _, name := range []string{"a.mp4", "a.webm"} {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
			t.Fatal(err)
		}
		err := Write(t.Context(), path, slidingTake(64, 48))
		if kept, _ := os.ReadFile(path); err == nil || string(kept) != "old" || len(filesUnder(t, dir)) != 1 {
			t.Fatalf("%s: %v, leaving %v", name, err, filesUnder(t, dir))
		}
		if said := err.Error(); !strings.Contains(said, "File too large") || strings.Contains(said, ".vexlive-") {
			t.Errorf("%s: %s", name, said)
		}
	}
}
