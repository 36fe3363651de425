package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// renderIn runs the command in a new folder that holds the files.
func renderIn(ctx context.Context, t *testing.T, files map[string]string, line string) (code int, stderr string) {
	t.Helper()
	t.Chdir(folderOfFiles(t, files))
	var said bytes.Buffer
	root := newRootCommand()
	root.SetContext(ctx)
	root.SetArgs(strings.Fields("render " + line))
	root.SetErr(&said)
	return execute(root), said.String()
}

func renderedFile(t *testing.T, name string) *bytes.Reader {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(data)
}

func renderedGIF(t *testing.T, name string) *gif.GIF {
	t.Helper()
	animation, err := gif.DecodeAll(renderedFile(t, name))
	must(t, err)
	return animation
}

// clockScript shows ten times t as the slot of its first pixel.
var clockScript = map[string]string{"a.lua": `scene{ size = {9, 5}, length = 2 }
	palette:setpali(0, 256, "#000", "#fff")
	frame(function(t, screen) screen:pixel(0, 0, 10 * t + 0.5) end)`}

func TestRenderDrawsTheTimesAskedFor(t *testing.T) {
	for line, want := range map[string]struct {
		file        string
		width, slot int
	}{
		"-o a.png":                               {"a.png", 9, 0},
		"-o new/a.png --at 1.5 --scale 3":        {"new/a.png", 27, 15},
		"-o=-a.png --size 12x7 --scale 2":        {"-a.png", 24, 0},
		"-o f/%03d.png --from 1 --fps 5":         {"f/004.png", 9, 18},
		"-o %d.png --from 3 --to 4 --fps 2":      {"1.png", 9, 35},
		"-o %d.png --from -0.5 --to 0.5 --fps 2": {"1.png", 9, 0},
	} {
		if code, said := renderIn(t.Context(), t, clockScript, "a.lua "+line); code != 0 || said != "" {
			t.Fatalf("%s: exit %d: %s", line, code, said)
		}
		decoded, err := png.Decode(renderedFile(t, want.file))
		if err != nil {
			t.Fatal(err)
		}
		if got := decoded.(*image.Paletted); got.Rect.Dx() != want.width || int(got.Pix[0]) != want.slot {
			t.Errorf("%s: %v, at slot %d", line, got.Rect, got.Pix[0])
		}
	}
}

func TestRenderRecordsTheWholeSceneByDefault(t *testing.T) {
	if code, said := renderIn(t.Context(), t, clockScript, "a.lua -o a.gif"); code != 0 {
		t.Fatal(said)
	}
	if got := renderedGIF(t, "a.gif").Delay; !slices.Equal(got, slices.Repeat([]int{4}, 50)) {
		t.Errorf("the delays are %v", got)
	}
	if code, said := renderIn(t.Context(), t, clockScript, "a.lua -o a.gif --fps 60"); code != 0 || !strings.HasPrefix(said, "a.gif: a GIF plays at most 50") {
		t.Errorf("exit %d: %s", code, said)
	}
}

func TestAVideoHasTheScenesMusicAndShape(t *testing.T) {
	needPrograms(t, "ffmpeg", "ffprobe")
	wav, _ := binary.Append([]byte("RIFF....WAVEfmt "), binary.LittleEndian, []uint32{16, 1<<16 | 1, 8000, 8000, 8<<16 | 1})
	files := map[string]string{"a.lua": `scene{ target = "scn", size = {32, 20}, length = 1, music = "m.wav" } cube{}`, "m.wav": string(wav) + "data\xff\xff\xff\xff" + strings.Repeat("aA0A", 4000)}
	if code, said := renderIn(t.Context(), t, files, "a.lua -o a.mp4"); code != 0 {
		t.Fatal(said)
	}
	got, err := exec.Command("ffprobe", strings.Fields("-v error -show_entries stream=codec_name,display_aspect_ratio,r_frame_rate,duration -of csv=p=0 a.mp4")...).Output()
	if err != nil || !strings.HasPrefix(string(got), "h264,4:3,60/1,1.000000\naac,0/0,1.0") {
		t.Errorf("%s%v", got, err)
	}
}

func TestRenderRefusesAndWritesNothing(t *testing.T) {
	files := map[string]string{
		"a.lua": clockScript["a.lua"], "logo.png": stripedPicture(t, ".png"), "logo.lua": `cube{ texture = "logo.png" }`,
		"bad.lua": "scene{ size = {9, 5} }\ncube{}:pos(function(t) assert(t < 0.5, 'too late') return 0, 0, 0 end)",
	}
	for line, want := range map[string]struct {
		code int
		text string
	}{
		"a.lua -o a.jpg":                 {2, "end the name in .png"},
		"a.lua -o a.png --to 3":          {2, "single picture"},
		"a.lua -o a.gif --at 3":          {2, "--at is for a single .png"},
		"a.lua -o a.gif --from 3 --to 3": {2, "--to must come after"},
		"a.lua -o a.gif --from 3":        {2, "the scene ends at 2 s"},
		"a.lua -o a.gif --fps 0":         {2, "--fps must be above 0"},
		"a.lua -o a.png --scale 0":       {2, "--scale must be"},
		"a.lua -o a.png --scale 1.5":     {2, "--scale"},
		"logo.lua -o logo.png":           {1, "will not overwrite"},
		"bad.lua -o f/%d.png":            {1, "bad.lua:2: too late"},
	} {
		if code, said := renderIn(t.Context(), t, files, line); code != want.code || !strings.Contains(said, want.text) {
			t.Errorf("%s: exit %d: %s", line, code, said)
		}
		if entries, _ := os.ReadDir("."); len(entries) != len(files) || renderedFile(t, "logo.png").Len() != len(files["logo.png"]) {
			t.Errorf("%s left %v", line, entries)
		}
	}
}

func TestAnInterruptedRenderSaysSoAndLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		for ctx.Err() == nil {
			if _, err := os.Stat("interrupted"); err == nil {
				cancel()
			}
			time.Sleep(time.Millisecond)
		}
	}()
	code, said := renderIn(ctx, t, clockScript, "a.lua -o interrupted/a.gif --to 39000")
	if entries, _ := os.ReadDir("."); code != 1 || said != "stopped; interrupted/a.gif was not written\n" || len(entries) != 1 {
		t.Errorf("exit %d: %s, leaving %v", code, said, entries)
	}
}
