package live

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk/disktest"
)

// waysToSave each put a text into scene/main.lua.
var waysToSave = map[string]func(r *rig, text string){
	"in place": func(r *rig, text string) { r.write("scene/main.lua", text) },
	"by rename": func(r *rig, text string) {
		r.write("scene/.main.tmp", text)
		r.rename("scene/.main.tmp", "scene/main.lua")
	},
	"as Vim does": func(r *rig, text string) {
		r.write("scene/4913", "")
		r.remove("scene/4913")
		r.rename("scene/main.lua", "scene/main.lua~")
		r.linger(3 * settlingTime)
		r.write("scene/main.lua", text)
		r.must(os.Chmod(r.path("scene/main.lua"), 0o644))
		r.remove("scene/main.lua~")
	},
	"as JetBrains does": func(r *rig, text string) {
		r.write("scene/main.lua___jb_tmp___", text)
		r.rename("scene/main.lua", "scene/main.lua___jb_old___")
		r.rename("scene/main.lua___jb_tmp___", "scene/main.lua")
		r.remove("scene/main.lua___jb_old___")
	},
	"in two slow halves": func(r *rig, text string) {
		file, err := os.Create(r.path("scene/main.lua"))
		r.must(err)
		defer file.Close()
		for _, half := range []string{text[:len(text)/2], text[len(text)/2:]} {
			r.linger(2 * doubtingTime)
			_, err = file.WriteString(half)
			r.must(err)
		}
	},
	"deleted and then created": func(r *rig, text string) {
		r.remove("scene/main.lua")
		r.linger(2 * doubtingTime)
		r.write("scene/main.lua", text)
	},
	"in a folder that is swapped": func(r *rig, text string) {
		r.write("new/main.lua", text)
		r.rename("scene", "old")
		r.rename("new", "scene")
		r.remove("old")
	},
	"in a folder that is deleted and made again": func(r *rig, text string) {
		r.remove("scene")
		r.write("scene/main.lua", text)
	},
	"with the same size and date": func(r *rig, text string) {
		info, err := os.Stat(r.path("scene/main.lua"))
		r.must(err)
		file, err := os.OpenFile(r.path("scene/main.lua"), os.O_WRONLY, 0)
		r.must(err)
		_, err = file.WriteString(text)
		r.must(err)
		r.must(file.Close())
		r.must(os.Chtimes(r.path("scene/main.lua"), info.ModTime(), info.ModTime()))
	},
	"with a byte order mark and CRLF": func(r *rig, text string) {
		r.write("scene/main.lua", "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
	},
}

func withAndWithoutPolling(t *testing.T, name string, test func(t *testing.T, mode func(*Config))) {
	for suffix, poll := range map[string]bool{"": false, ", polled": true} {
		t.Run(name+suffix, func(t *testing.T) {
			t.Parallel()
			test(t, func(c *Config) { c.Poll, c.Paused = poll, true })
		})
	}
}

func TestEveryWayOfSavingWorksAgainAndAgain(t *testing.T) {
	for name, save := range waysToSave {
		withAndWithoutPolling(t, name, func(t *testing.T, mode func(*Config)) {
			r := newRig(t)
			r.write("scene/main.lua", marked(1))
			r.start("scene/main.lua", mode)
			r.shows(1)
			for mark := 2; mark <= 4; mark++ {
				save(r, marked(mark))
				r.shows(mark)
			}
			if !slices.Equal(r.marks, []int{1, 2, 3, 4}) {
				t.Errorf("the scenes shown were %v", r.marks)
			}
		})
	}
}

func TestSavesThroughLinksAreFollowed(t *testing.T) {
	disktest.NeedLinks(t)
	withAndWithoutPolling(t, "links", func(t *testing.T, mode func(*Config)) {
		r := newRig(t)
		link := func(target, name string) {
			r.must(os.Symlink(target, r.path("link.tmp")))
			r.rename("link.tmp", name)
		}
		r.write("real/a.lua", marked(1))
		r.write("one/.keep", "")
		link("../real/a.lua", "one/main.lua")
		link("one", "scene")
		r.start("scene/main.lua", mode)
		r.shows(1)
		r.write("real/a.lua", marked(2))
		r.shows(2)
		r.write("real/tmp", marked(3))
		r.rename("real/tmp", "real/a.lua")
		r.shows(3)
		r.write("other/b.lua", marked(4))
		link("../other/b.lua", "one/main.lua")
		r.shows(4)
		r.write("scene/main.lua", marked(5))
		r.shows(5)
		r.write("two/main.lua", marked(6))
		link("two", "scene")
		r.shows(6)
		r.must(os.Link(r.path("two/main.lua"), r.path("real/hard.lua")))
		r.write("real/hard.lua", marked(7)+"\n")
		r.shows(7)
	})
}

func TestAFolderReplacedFurtherUpIsFollowed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write("top/scene/main.lua", marked(1))
	r.start("top/scene/main.lua", paused(0))
	r.shows(1)
	r.write("new/scene/main.lua", marked(2))
	r.rename("top", "old")
	r.rename("new", "top")
	r.shows(2)
	r.write("top/scene/main.lua", marked(3))
	r.shows(3)
}

func TestTheWorkingFolderMayBeReplaced(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a working folder be moved")
	}
	r := newRig(t)
	r.write("scene/main.lua", marked(1))
	t.Chdir(r.path("scene"))
	r.start("", paused(0), func(c *Config) { c.Path = "main.lua" })
	r.shows(1)
	waysToSave["in a folder that is swapped"](r, marked(2))
	r.shows(2)
	r.write("scene/main.lua", "\n(")
	if message := r.fails().Message; !strings.HasPrefix(message, "main.lua:2: ") {
		t.Errorf("the message does not have the path as typed: %s", message)
	}
}

func TestTheLastOfABurstOfSavesWins(t *testing.T) {
	withAndWithoutPolling(t, "burst", func(t *testing.T, mode func(*Config)) {
		r := playing(t, marked(1), mode)
		for mark := 2; mark <= 51; mark++ {
			r.write("main.lua", marked(mark))
			r.linger(time.Duration(mark%4*mark%5) * settlingTime / 3)
		}
		r.shows(51)
		r.linger(2 * doubtingTime)
		if !slices.IsSorted(r.marks) || r.mark() != 51 || r.stderr.String() != "" {
			t.Errorf("the scenes shown were %v, and the messages: %s", r.marks, &r.stderr)
		}
	})
}

func TestALoadPrintsNothingUntilItsFilesHaveSettled(t *testing.T) {
	t.Parallel()
	r := playing(t, marked(1)+`print "loaded"`, paused(0))
	dropped, kept := r.load(true), r.load(true)
	defer kept.stop()
	r.linger(doubtingTime)
	dropped.stop()
	<-dropped.tried
	if got := r.stdout.String(); got != "loaded\n" {
		t.Errorf("printed %q", got)
	}
	close(kept.settled)
	r.prints("loaded\nloaded\n")
}

func TestAFileThatIsEmptyForAMomentFlashesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write("main.lua", `require "part"`)
	r.write("part.lua", marked(1))
	r.start("main.lua", paused(0))
	r.shows(1)
	r.write("part.lua", "")
	r.linger(2 * doubtingTime)
	r.write("main.lua", "")
	r.linger(2 * doubtingTime)
	r.write("part.lua", marked(2))
	r.write("main.lua", `require "part"`)
	r.shows(2)
	if !slices.Equal(r.marks, []int{1, 2}) || r.stderr.String() != "" {
		t.Errorf("the scenes shown were %v, and the messages: %s", r.marks, &r.stderr)
	}
}

func TestAFileThatStaysEmptyOrMissingIsMeant(t *testing.T) {
	t.Parallel()
	r := playing(t, marked(1), paused(0), func(c *Config) { c.patience = 50 * time.Millisecond })
	r.remove("main.lua")
	r.says("main.lua: no such file")
	r.write("main.lua", "")
	r.shows(0)
}

func pngOf(red uint8) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.Set(0, 0, color.NRGBA{red, 0, 0, 255})
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.String()
}

func TestEverythingThatALoadReadOrLookedForIsWatched(t *testing.T) {
	const background = `scene{ size = {30, 20}, background = {(%s), 0, 0} }`
	cases := []struct {
		name, script, file string
		content            func(n int) string
		got                func(*rig) int
	}{
		{"a module", fmt.Sprintf(background, `require "lib.deep.red"`), "lib/deep/red.lua",
			func(n int) string { return fmt.Sprint("return ", n) }, (*rig).mark},
		{"data", fmt.Sprintf(background, `tonumber(io.open("data/red.txt"):read())`), "data/red.txt",
			func(n int) string { return fmt.Sprintln(n) }, (*rig).mark},
		{"a picture", fmt.Sprintf(background, `image("art/deep/red.png"):get(0, 0)`), "art/deep/red.png",
			func(n int) string { return pngOf(uint8(n)) }, (*rig).mark},
		{"a picture in another letter case", fmt.Sprintf(background, `image("ART/RED.PNG"):get(0, 0)`), "art/red.png",
			func(n int) string { return pngOf(uint8(n)) }, (*rig).mark},
		{"a model", marked(0) + `model "art/ship.obj"`, "art/ship.obj",
			func(n int) string { return "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + strings.Repeat("f 1 2 3\n", n) },
			func(r *rig) int { return r.picture.Triangles }},
		{"music", `scene{ size = {30, 20}, music = "sound/tune.wav" }`, "sound/tune.wav",
			func(n int) string { return wavOf(make([]int16, 2*n)) },
			func(r *rig) int {
				r.music.mutex.Lock()
				defer r.music.mutex.Unlock()
				if r.music.sound == nil {
					return 0
				}
				return len(r.music.sound.Samples) / 2
			}},
	}
	for _, c := range cases {
		withAndWithoutPolling(t, c.name, func(t *testing.T, mode func(*Config)) {
			r := newRig(t)
			r.write("main.lua", c.script)
			r.start("main.lua", mode)
			r.until("word of the missing file", func() bool { return r.stderr.String() != "" })
			for n := 7; n <= 8; n++ {
				r.write(c.file, c.content(n))
				r.until(fmt.Sprint("version ", n), func() bool { return r.picture != nil && c.got(r) == n })
			}
		})
	}
}

func TestOtherFilesInTheFolderCauseNoLoad(t *testing.T) {
	withAndWithoutPolling(t, "others", func(t *testing.T, mode func(*Config)) {
		r := newRig(t)
		r.write("main.lua", marked(1)+`print "loaded" cube{ texture = image "missing.png" }`)
		r.start("main.lua", mode, func(c *Config) { c.Snapshot = r.path("out.png") })
		r.shows(1)
		r.write(".main.lua.swp", "x")
		r.write("notes/todo.txt", "x")
		r.linger(600 * time.Millisecond)
		if got := r.stdout.String(); got != "loaded\n" {
			t.Errorf("printed %q", got)
		}
	})
}

func TestAStartOnABrokenOrMissingScriptWorks(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("not/yet/main.lua", func(c *Config) { c.At = 3 })
	r.says("main.lua: no such file")
	r.write("not/yet/main.lua", "cube{\n  size = = 2 }")
	r.says("main.lua:2: ")
	if now := r.Clock.Now(); now != 3 {
		t.Errorf("the clock has gone to %v with nothing to show", now)
	}
	r.write("not/yet/main.lua", marked(1))
	r.shows(1)
	r.playsOn(1)
	if failure := r.Status().Failure; failure != nil {
		t.Errorf("the failure stays: %s", failure.Message)
	}
}

func TestALoadStallsNoPictureAndANewerSaveCancelsIt(t *testing.T) {
	t.Parallel()
	r := playing(t, marked(1), func(c *Config) { c.Show.LoadLimit = time.Hour })
	r.write("main.lua", marked(2)+`print "spinning" while true do end`)
	r.prints("spinning")
	r.playsOn(1)
	r.write("main.lua", marked(3))
	r.shows(3)
	if messages := r.stderr.String(); messages != "" {
		t.Errorf("the cancelled load said: %s", messages)
	}
}

func TestAnUnchangedFileIsNotDecodedAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write("tune.wav", wavOf(make([]int16, 100)))
	r.start("main.lua", paused(0))
	var first *int16
	for mark := 1; mark <= 4; mark++ {
		r.write("main.lua", fmt.Sprintf(`scene{ size = {30, 20}, background = {%d, 0, 0}, music = "tune.wav" }`, mark))
		r.shows(mark)
		r.music.mutex.Lock()
		samples := &r.music.sound.Samples[0]
		r.music.mutex.Unlock()
		if mark == 1 {
			first = samples
		} else if samples != first {
			t.Fatalf("load %d decoded the music again", mark)
		}
	}
}

func TestTheSnapshotIsAlwaysWholeAndOfTheLastGoodLoad(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.start("main.lua", func(c *Config) { c.Snapshot, c.Width, c.Height = r.path("out/shot.png"), 33, 17 })
	snapshotIs := func(mark int) bool {
		if _, err := os.Stat(r.path("out/shot.png")); os.IsNotExist(err) && mark == 1 {
			return false
		}
		var data []byte
		r.must(disktest.AsEditorsDo(func() (err error) {
			data, err = os.ReadFile(r.path("out/shot.png"))
			return err
		}))
		picture, err := png.Decode(bytes.NewReader(data))
		r.must(err)
		if size := picture.Bounds().Size(); size != image.Pt(33, 17) {
			t.Fatalf("the snapshot is %v", size)
		}
		return picture.At(32, 16) == color.RGBA{uint8(mark), 0, 0, 255}
	}
	for mark := 1; mark <= 10; mark++ {
		r.write("main.lua", marked(mark))
		r.until("the snapshot", func() bool { return snapshotIs(mark) })
	}
	r.write("main.lua", marked(11)+"error()")
	r.fails()
	if !snapshotIs(10) {
		t.Error("a failed load changed the snapshot")
	}
}

func TestASnapshotNeverReplacesAPictureThatTheScriptReads(t *testing.T) {
	t.Parallel()
	var logo bytes.Buffer
	r := newRig(t)
	r.must(png.Encode(&logo, image.NewGray(image.Rect(0, 0, 2, 2))))
	r.write("logo.png", logo.String())
	r.write("main.lua", marked(1)+`cube{ texture = "LOGO.png" }`)
	r.start("main.lua", func(c *Config) { c.Snapshot = r.path("logo.png") })
	r.says("logo.png: the scene reads this file")
	// A line that is taken out for a moment does not give the file up.
	r.write("main.lua", marked(2))
	r.until("a second refusal", func() bool { return strings.Count(r.stderr.String(), "the scene reads") == 2 })
	if r.read("logo.png") != logo.String() {
		t.Error("the picture was replaced")
	}
}

func TestAThousandReloadsLeaveMemoryGoroutinesAndWatchesFlat(t *testing.T) {
	r := playing(t, marked(0), paused(0), func(c *Config) { c.settling = time.Microsecond })
	type usage struct{ heap, goroutines, paths, watches int }
	measure := func() (u usage) {
		runtime.GC()
		runtime.GC() // the second empties the pools
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		u.paths, u.watches = r.watcher.Count()
		return usage{int(memory.HeapAlloc), runtime.NumGoroutine(), u.paths, u.watches}
	}
	var before usage
	for i := 1; i <= 1050; i++ {
		// Each load reads from a folder of its own, so that a watch left behind would show.
		r.write(fmt.Sprintf("lib%d/part.lua", i), fmt.Sprintf(`cube{}:pos(function(t) return t, %d, 0 end)`, i))
		r.write("next", marked(i%256)+fmt.Sprintf(`require "lib%d.part"`, i))
		r.rename("next", "main.lua")
		if r.shows(i % 256); i == 50 {
			before = measure()
		}
	}
	r.until("the last acts to end", func() bool { return runtime.NumGoroutine() <= before.goroutines })
	after := measure()
	t.Logf("before %+v, after %+v", before, after)
	if after.heap > before.heap+1<<20 || after.paths != before.paths || after.watches != before.watches {
		t.Errorf("grew from %+v to %+v", before, after)
	}
}
