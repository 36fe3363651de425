package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// What was written against a release keeps working, and what was stored with one still opens.
func TestThePromisesToEachRelease(t *testing.T) {
	eachRelease(t, func(t *testing.T, old release) {
		t.Run("Go names", old.testGoNames)
		t.Run("flags", old.testFlags)
		t.Run("defaults of recordings", old.testRecordings)
		t.Run("bench's fields", old.testBenchFields)
		t.Run("Lua names", old.testLuaNames)
		t.Run("Lua calls", old.testLuaCalls)
		t.Run("examples", old.testExamples)
		t.Run("stored files", old.testStoredFiles)
	})
}

func (old release) testGoNames(t *testing.T) {
	needPrograms(t, "apidiff")
	apidiff := func(dir string, args ...string) string {
		var complaints strings.Builder
		tool := exec.CommandContext(t.Context(), "apidiff", append(args, strings.TrimSuffix(module, "/"))...)
		tool.Dir = dir
		tool.Stderr = &complaints
		output, err := tool.Output()
		if err != nil {
			t.Fatalf("%v\n%s", err, &complaints)
		}
		return string(output)
	}
	promised := filepath.Join(t.TempDir(), "api")
	apidiff(old.source, "-m", "-w", promised)
	if changes := apidiff(repository, "-m", "-incompatible", promised); changes != "" {
		t.Errorf("these would break a program:\n%s", changes)
	}
}

var (
	commandList = regexp.MustCompile(`(?s)Available Commands:\n(.*?)\n\n`)
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  +(.*)$`)
	// A default that is put in words has a colon, and may be reworded.
	flagDefault = regexp.MustCompile(`\(default [^)]*\)`)
)

type flagUsage struct {
	Letter, Default string
	TakesValue      bool
}

func (run program) flags(t *testing.T, command string) map[string]flagUsage {
	flags := map[string]flagUsage{}
	help := run.succeed(t, append(strings.Fields(command), "--help")...).stdout
	for _, line := range flagLine.FindAllStringSubmatch(help, -1) {
		flags[line[2]] = flagUsage{line[1], flagDefault.FindString(line[4]), line[3] != ""}
	}
	return flags
}

func (run program) commands(t *testing.T) map[string]bool {
	commands := map[string]bool{"": true}
	for line := range strings.Lines(commandList.FindStringSubmatch(run.succeed(t, "--help").stdout)[1]) {
		commands[strings.Fields(line)[0]] = true
	}
	return commands
}

func (old release) testFlags(t *testing.T) {
	commands := program(invoke).commands(t)
	for command := range old.commands(t) {
		if !commands[command] {
			t.Errorf("the command %s is gone", command)
			continue
		}
		promised, present := old.flags(t, command), program(invoke).flags(t, command)
		if len(promised) == 0 {
			t.Errorf("no flags were found in the help of '%s'", command)
		}
		for name, was := range promised {
			is, exists := present[name]
			if was.Letter == "" {
				is.Letter = "" // a flag may gain one
			}
			if !exists {
				t.Errorf("vexlive %s: %s is gone", command, name)
			} else if is != was {
				t.Errorf("vexlive %s: %s was %+v, and is %+v", command, name, was, is)
			}
		}
	}
}

// The help states these defaults apart from the code that applies them.
func (old release) testRecordings(t *testing.T) {
	script := filepath.Join(t.TempDir(), "a.lua")
	save(t, script, `scene{ size = {32, 24}, length = 0.5 } cube{}:rot(0, 0, 90)`)
	sameFrames(t, old.frames(t, script), program(invoke).frames(t, script))
	delays := func(run program) string {
		out := filepath.Join(t.TempDir(), "a.gif")
		run.succeed(t, "render", script, "-o", out)
		return fmt.Sprint(renderedGIF(t, out).Delay)
	}
	if was, is := delays(old.program), delays(invoke); was != is {
		t.Errorf("a GIF's delays were %s, and are %s", was, is)
	}
}

func (old release) testBenchFields(t *testing.T) {
	args := []string{"bench", "testdata/release/scene.lua"}
	was, is := decodeJSON(t, old.succeed(t, args...)), decodeJSON(t, succeed(t, args...))
	for name := range was {
		if _, isTime := is[name].(float64); isTime && strings.HasSuffix(name, "_ms") {
			delete(was, name)
		}
	}
	if change := firstChange("bench", was, is); change != "" {
		t.Error(change)
	}
}

// stubs returns the editor's stubs and the brick library, as the command new writes them.
func (run program) stubs(t *testing.T) string {
	dir := t.TempDir()
	run.succeed(t, "new", dir)
	return textAt(t, filepath.Join(dir, ".vexlive/vexlive.lua")) + textAt(t, filepath.Join(dir, ".vexlive/vex/bricks.lua"))
}

var declaration = regexp.MustCompile(`(?m)^(function|---@class|---@field) ([\w.:]+)`)

// luaNames returns each call, each class, and each field or option after its class.
func luaNames(stubs string) map[string]bool {
	names, class := map[string]bool{}, ""
	for _, found := range declaration.FindAllStringSubmatch(stubs, -1) {
		name := strings.TrimSuffix(found[2], ":")
		switch found[1] {
		case "---@class":
			class = name
		case "---@field":
			name = class + "." + name
		}
		names[name] = true
	}
	return names
}

func (old release) testLuaNames(t *testing.T) {
	promised, present := luaNames(old.stubs(t)), luaNames(program(invoke).stubs(t))
	if !promised["Node:smove"] || !promised["SceneOptions.bpm"] {
		t.Fatalf("the stubs were misread as %v", promised)
	}
	for name := range promised {
		if !present[name] {
			t.Errorf("%s is gone", name)
		}
	}
}

// The reference's examples leave most options out, so they hold the defaults of every call.
func (old release) testLuaCalls(t *testing.T) {
	dir := t.TempDir()
	old.succeed(t, "render", "testdata/release/scene.lua", "-o", filepath.Join(dir, "logo.png"))
	old.succeed(t, "export", "testdata/release/bricks.lua", "-o", filepath.Join(dir, "set.brk"))
	for _, name := range []string{"ship.obj", "flyby.vue", "night.sky"} {
		old.succeed(t, "export", "testdata/release/scene.lua", "-o", filepath.Join(dir, name))
	}
	blocks := luaBlock.FindAllStringSubmatch(textAt(t, filepath.Join(old.source, "docs/lua-reference.md")), -1)
	if len(blocks) == 0 {
		t.Fatal("the reference has no examples")
	}
	for i, block := range blocks {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			script := filepath.Join(dir, "example.lua")
			save(t, script, block[1])
			if old.playsTheSame(t, script, 2, "--size", "160x120"); t.Failed() {
				t.Log(block[1])
			}
		})
	}
}

func (old release) testExamples(t *testing.T) {
	scripts, _ := filepath.Glob(filepath.Join(old.source, "examples/*.lua")) // the pattern is sound
	if len(scripts) == 0 {
		t.Fatal("the release has no examples")
	}
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) { old.playsTheSame(t, script, 12) })
	}
}

func (old release) testStoredFiles(t *testing.T) {
	const scene, bricks = "testdata/release/scene.lua", "testdata/release/bricks.lua"
	for _, c := range []struct{ command, script, name string }{
		{"export", scene, "A.SCN"},
		{"export", scene, "A.VUE"},
		{"export", scene, "A.3DO"},
		{"export", scene, "a.obj"},
		{"export", scene, "a.sky"},
		{"export", scene, "a.lua"},
		{"export", bricks, "a.brk"},
		{"export", bricks, "a.blb"},
		{"export", bricks, "bricks.lua"},
		{"render", scene, "a.png"},
		{"render", scene, "a.gif"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			old.succeed(t, c.command, c.script, "-o", filepath.Join(dir, c.name))
			old.opensEachFile(t, dir)
			succeed(t, c.command, c.script, "-o", filepath.Join(t.TempDir(), c.name))
		})
	}
	t.Run("new", func(t *testing.T) {
		dir := t.TempDir()
		old.succeed(t, "new", dir)
		old.playsTheSame(t, filepath.Join(dir, "main.lua"), 4)
	})
}

// opensEachFile opens a folder's files, companions too. It passes over those that
// the release wrote only for other programs, such as a .blb.
func (old release) opensEachFile(t *testing.T, dir string) {
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !strings.Contains(old.program(t, "inspect", path).stderr, "cannot tell what kind of file") {
			t.Run(entry.Name(), func(t *testing.T) { old.playsTheSame(t, path, 4, "--size", "160x120") })
		}
	}
}

// playsTheSame compares the JSON, what is printed, and pictures spread over the scene.
func (old release) playsTheSame(t *testing.T, path string, pictures int, flags ...string) {
	var length float64
	for _, share := range []float64{0, 0.37} {
		args := append([]string{"inspect", path, "--at", fmt.Sprint(share * length)}, flags...)
		before, now := old.succeed(t, args...), succeed(t, args...)
		was := decodeJSON(t, before)
		if change := firstChange("inspect", was, decodeJSON(t, now)); change != "" {
			t.Errorf("at %g s, %s", share*length, change)
		}
		if withoutWarnings(before.stderr) != withoutWarnings(now.stderr) {
			t.Errorf("it printed %q, and prints %q", before.stderr, now.stderr)
		}
		length = was["length"].(float64)
	}
	flags = append(spreadOver(length, pictures), flags...)
	sameFrames(t, old.frames(t, path, flags...), program(invoke).frames(t, path, flags...))
}

var warningLine = regexp.MustCompile(`(?m)^.+\.\w+(:\d+)?: .*\n`)

func withoutWarnings(stderr string) string { return warningLine.ReplaceAllString(stderr, "") }

// spreadOver gives render's flags for some frames, each in the middle of its share of a length.
func spreadOver(length float64, frames int) []string {
	step := length / float64(frames)
	return []string{"--from", fmt.Sprint(step / 2), "--to", fmt.Sprint(length), "--fps", fmt.Sprint(1 / step)}
}

func (run program) frames(t *testing.T, path string, flags ...string) (frames []*image.Paletted) {
	dir := t.TempDir()
	run.succeed(t, append([]string{"render", path, "-o", filepath.Join(dir, "%04d.png")}, flags...)...)
	entries, err := os.ReadDir(dir)
	must(t, err)
	for _, entry := range entries {
		frame, err := png.Decode(renderedFile(t, filepath.Join(dir, entry.Name())))
		must(t, err)
		frames = append(frames, frame.(*image.Paletted))
	}
	return frames
}

func sameFrames(t *testing.T, was, is []*image.Paletted) {
	t.Helper()
	if len(was) == 0 || len(was) != len(is) {
		t.Fatalf("there were %d frames, and are %d", len(was), len(is))
	}
	for i := range was {
		if was[i].Rect != is[i].Rect {
			t.Fatalf("the size was %v, and is %v", was[i].Rect.Max, is[i].Rect.Max)
		}
		if d := differenceOf(was[i], is[i]); d.changed > 0 {
			t.Errorf("in frame %d, %.3g%% of the pixels have another colour", i, 100*d.changed)
		}
	}
}

// A difference compares two pictures of one size by each pixel's most changed channel.
type difference struct {
	changed float64 // the share of the pixels
	mean    float64 // from 0 to 255
}

func differenceOf(a, b *image.Paletted) (d difference) {
	var gaps [256][256]float64
	for i, first := range a.Palette {
		for k, second := range b.Palette {
			r1, g1, b1, _ := first.RGBA()
			r2, g2, b2, _ := second.RGBA()
			gaps[i][k] = float64(max(max(r1, r2)-min(r1, r2), max(g1, g2)-min(g1, g2), max(b1, b2)-min(b1, b2)) >> 8)
		}
	}
	for i, slot := range a.Pix {
		gap := gaps[slot][b.Pix[i]]
		d.changed += min(gap, 1)
		d.mean += gap
	}
	return difference{d.changed / float64(len(a.Pix)), d.mean / float64(len(a.Pix))}
}

// decodeJSON uses no type of ours, or a renamed field would be renamed here too.
func decodeJSON(t *testing.T, result outcome) (fields map[string]any) {
	must(t, json.Unmarshal([]byte(result.stdout), &fields))
	return fields
}

// firstChange names the first JSON value that is gone or differs. New fields are no change.
func firstChange(path string, was, is any) string {
	switch was := was.(type) {
	case map[string]any:
		fields, _ := is.(map[string]any)
		for name, value := range was {
			if change := firstChange(path+"."+name, value, fields[name]); change != "" {
				return change
			}
		}
		return ""
	case []any:
		items, isList := is.([]any)
		if !isList || len(items) != len(was) {
			return fmt.Sprintf("%s was a list of %d, and is %.80s", path, len(was), fmt.Sprint(is))
		}
		for i, value := range was {
			if change := firstChange(fmt.Sprintf("%s[%d]", path, i), value, items[i]); change != "" {
				return change
			}
		}
		return ""
	case float64:
		if number, isNumber := is.(float64); isNumber && math.Abs(number-was) <= 1e-9*max(1, math.Abs(was)) {
			return ""
		}
	default:
		if was == is {
			return ""
		}
	}
	return fmt.Sprintf("%s was %v, and is %v", path, was, is)
}
