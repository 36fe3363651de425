package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/formats"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/live"
	"github.com/vexlive/vexlive/engine/format"
)

// endlessToBake takes minutes to export, and no time to draw.
const endlessToBake = `for i = 1, 200 do cube{ size = 0.01 }:pos(function(t) return math.sin(i + t), 9, 0 end):at(3000):disable() end `

const forVEX = `scene{ target = "scn" }` + "\n"

func TestOrdinaryScenesAreMadeToFitVEX(t *testing.T) {
	for name, script := range map[string]string{
		"a torus":         forVEX + `torus{}`,
		"a sphere":        forVEX + `sphere{}`,
		"a one-slot ramp": forVEX + `sphere{ shade = "gouraud", ramp = ramp(1, "#f00") }`,
		"a long smove":    forVEX + `cube{}:smove(80, {4, 5, 0})`,
		"a long turn":     `scene{ target = "scn", length = 400 } cube{}:angle(function(t) return 0, 0, 50 * t end)`,
		"a long list":     forVEX + `local c = cube{} for i = 1, 265 do c:at(i / 10):move(i % 2 - 0.5, 0, 0):accel(0, 0, i % 2 - 0.5) end`,
		"corners in line": forVEX + `object{ mesh = mesh{ points = {"-1 0 0", "0 0 0", "1 0 0", "0 0 1"}, faces = { {1, 2, 3, 4} } } }`,
		"a repeated texture": forVEX + `plane{ size = 4, texture_scale = 4,
			texture = texture{ size = 64, pixel = function(x, y) return x < y and "#f00" or "#00f" end } }:angle(60, 0, 0)`,
		"intro":   textAt(t, repository+"/examples/intro.lua"),
		"vex1994": textAt(t, repository+"/examples/vex1994.lua"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := folderOfFiles(t, map[string]string{"a.lua": script})
			out := filepath.Join(dir, "A.SCN")
			succeed(t, "export", filepath.Join(dir, "a.lua"), "-o", out, "--strict")
			succeed(t, "check", out, "--strict", "--size", "32x20")
		})
	}
}

func TestWhatCannotFitVEXIsNamedWithItsLineItsLimitAndAMend(t *testing.T) {
	for _, c := range []struct{ lua, says string }{
		{`cube{ texture = plasma{ size = 256, ramp = ramp(64, "#000", "#fff") } }`, `at most 65532.*such as 256x128`},
		{`for i = 1, 30 do cube{ size = 0.5, texture = plasma{ seed = i, size = {256, 128}, ramp = R } }:disable():at(i):enable():at(i + 1):disable() end`, `memory.*400000.*use fewer or smaller`},
		{`cube{}:setcut(255)`, `-1 to 251; use one of those`},
		{`cube{} light{ kind = "lamp" }:pos(0, -300, 300)`, `past 181.*bring them nearer`},
		{`plane{ size = 200 }:pos(0, 0, -2)`, `within 47 times their depth, by making it smaller`},
	} {
		t.Chdir(folderOfFiles(t, map[string]string{"a.lua": `scene{ target = "scn" } R = ramp(64, "#000", "#f80")` + "\n" + c.lua}))
		says := regexp.MustCompile(`(?m)^a\.lua:2: .*` + c.says)
		for _, command := range [][]string{{"export", "a.lua", "-o", "A.SCN", "--strict"}, {"check", "a.lua", "--strict"}} {
			if result := invoke(t, command...); result.code != 1 || len(says.FindAllString(result.stderr, -1)) != 1 {
				t.Errorf("%s of %s exits with %d, and says:\n%s", command[0], c.lua, result.code, result.stderr)
			}
		}
	}
}

func TestCheckFindsTheFaultsOfASCN(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{"a.lua": `cube{}:setcut(7)`}))
	succeed(t, "export", "a.lua", "-o", "A.SCN")
	succeed(t, "check", "A.SCN", "--strict")
	text := regexp.MustCompile(`setcut \d+`).ReplaceAllString(textAt(t, "A.SCN"), "setcut 255")
	save(t, "A.SCN", text)
	line := 1 + strings.Count(text[:strings.Index(text, "setcut")], "\n")
	if result := invoke(t, "check", "A.SCN", "--strict"); result.code != 1 || !strings.HasPrefix(result.stderr, fmt.Sprintf("A.SCN:%d: ", line)) {
		t.Errorf("exit %d, with:\n%s", result.code, result.stderr)
	}
}

func TestARepainted3DOIsExportedInItsNewColour(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{
		"red.lua": `cube{ color = "#f00" }`, "blue.lua": `cube{ color = "#00f" }`, "repainted.lua": `model{ "red.3do", color = "#00f" }`,
	}))
	fills := map[string]string{}
	for _, name := range []string{"red", "blue", "repainted"} {
		succeed(t, "export", name+".lua", "-o", name+".3do")
		fills[name] = regexp.MustCompile(`(?i)\d+\s+flat`).FindString(textAt(t, name+".3do"))
	}
	if fills["repainted"] != fills["blue"] || fills["blue"] == fills["red"] {
		t.Errorf("the fills are %v", fills)
	}
}

func TestAnExportReportsRisingProgress(t *testing.T) {
	dir := folderOfFiles(t, map[string]string{"a.lua": `for i = 1, 5 do cube{}:pos(function(t) return i, math.sin(t), 0 end) end`})
	for _, ending := range []string{".scn", ".vue", ".obj"} {
		var shares []float64
		_, err := exportScene(t.Context(), live.ExportJob{
			Files: disk.NewFolder(dir), Name: "a.lua", Show: patient, Out: filepath.Join(t.TempDir(), "a"+ending),
			Progress: func(share float64) { shares = append(shares, share) },
		})
		if err != nil || len(shares) < 5 || !slices.IsSorted(shares) || shares[len(shares)-1] < 0.75 || shares[len(shares)-1] > 1 {
			t.Errorf("%s: %v, after %.2f", ending, err, shares)
		}
	}
}

func TestAStoppedExportDoesNotWaitForAWriterThatIsBusy(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	_, err := abandonable(ctx, func() (*format.Output, error) {
		stop()
		<-t.Context().Done()
		return nil, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("it ended with %v", err)
	}
}

func TestHelpListsTheFormats(t *testing.T) {
	opened, written := succeed(t, "--help").stdout, succeed(t, "export", "--help").stdout
	for _, f := range formats.All {
		if strings.Contains(opened, f.Help) != f.Opens() || strings.Contains(written, f.Help) != f.Writes() {
			t.Errorf("%s is misplaced in:\n%s\n%s", f.Ending(), opened, written)
		}
	}
}
