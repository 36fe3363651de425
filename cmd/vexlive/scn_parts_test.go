package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/show"
	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/raster"
)

// scnInParts has cuts at 2.1 s and 4.3 s, and fades that run across both.
const scnInParts = `scene{ target = "scn", background = "#102" }
local glow = ramp(16, "#200", "#ff8")
glow:at(1):fade(4, "#002", "#8ff")
cube{ name = "logo", size = 0.8, color = "#f4f" }:pos(function(t) return 2.5, 0, 1.5 * math.sin(t) end):rot(45, 0, 45)
cube{ name = "badge", size = 0.8, ramp = glow }:pos(-2.5, 0, 1.5):rot(0, 45, 45)
part{ name = "fire", length = 2.1, build = function()
  local fire = ramp(210, "#000", "#f40", "#ffc")
  fire:at(1):fade(3, "#000", "#0f4", "#fff")
  torus{ radius = 1.3, tube = 0.5, segments = {12, 6}, ramp = fire }:rot(45, 22.5, 0)
  light{ kind = "lamp" }:pos(3, -4, 2):move(-1, 0, 0)
  light{ kind = "lamp" }:pos(0, -3, -4)
  camera{}:pos(function(t) return 9 * math.sin(t / 2), -9 * math.cos(t / 2), 2 end):look_at(0, 0, 0)
  stars{}:setmaxcol(8)
end }
part{ name = "ice", length = 2.2, background = "#024", build = function()
  local ice = ramp(200, "#002", "#4cf"):cycle(5)
  sphere{ radius = 1.6, segments = {12, 6}, ramp = ice }:pos(0, -3, 0):smove(3, {0, 0, 0})
  palette:at(1.5):fade(2, "#fff")
end }
part{ name = "moss", length = 2, build = function()
  local moss = ramp(212, "#010", "#4f4", "#fff")
  cube{ size = 2.4, texture = sineplasma{ size = 32, ramp = moss } }:rot(0, 0, 45):at(1):accel(0, 0, 1)
  light{ kind = "lamp" }:pos(-3, -4, 2)
  camera{}:pos(4, -8, 3):look_at(0, 0, 0)
  camera{}:pos(-4, -7, -2):look_at(0, 0, 0):at(1):enable()
  stars{}:setmaxcol(8):rot(0, 0, 22.5)
end }`

// exportSCN is strict, and lets the engine's model check the file.
func exportSCN(t *testing.T, script string, flags ...string) (lua, scn string) {
	t.Helper()
	dir := folderOfFiles(t, map[string]string{"a.lua": script})
	lua, scn = filepath.Join(dir, "a.lua"), filepath.Join(dir, "A.SCN")
	succeed(t, append([]string{"export", lua, "-o", scn, "--strict"}, flags...)...)
	if said := succeed(t, "check", scn).stderr; said != "" {
		t.Errorf("check says %s", said)
	}
	return lua, scn
}

func expectPlaysAsSCN(t *testing.T, script *engine.Scene, scn *show.Show, times ...float64) {
	t.Helper()
	r := raster.New(1)
	defer r.Close()
	gap := func(a, b [3]uint8) (largest int) {
		for k := range a {
			largest = max(largest, int(a[k])-int(b[k]), int(b[k])-int(a[k]))
		}
		return largest
	}
	player := engine.NewPlayer(script)
	for _, at := range times {
		want, got := player.Frame(engine.Shot{Time: at}), scn.Player.Frame(engine.Shot{Time: at})
		for slot, color := range want.Palette {
			if gap(color, got.Palette[slot]) > 3 {
				t.Fatalf("at %v s slot %d is %v, not %v", at, slot, got.Palette[slot], color)
			}
		}
		wanted, drawn, different := want.Image(r), 0, 0
		for i, slot := range got.Image(r).Pix {
			if wanted.Pix[i] != 0 {
				drawn++
			}
			if gap(want.Palette[wanted.Pix[i]], got.Palette[slot]) > 12 {
				different++
			}
		}
		if drawn < 4000 || different > drawn/20 {
			t.Errorf("at %v s, %d of %d drawn pixels differ", at, different, drawn)
		}
	}
}

func TestASCNPlaysThePartsInARow(t *testing.T) {
	t.Parallel()
	lua, scn := exportSCN(t, scnInParts)
	expectPlaysAsSCN(t, showAt(t, lua).Scene, showAt(t, scn), 0, 1.5, 2.099, 2.1, 3.35, 4.299, 4.3, 5, 5.3, 6.2)
}

func TestASCNPlaysOnePartAlone(t *testing.T) {
	t.Parallel()
	for i, name := range []string{"fire", "ice", "moss"} {
		lua, scn := exportSCN(t, scnInParts, "--part", name)
		whole, alone := showAt(t, lua).Scene, showAt(t, scn)
		part := whole.Parts[i]
		if alone.Scene.Length != part.Length {
			t.Errorf("%s is %v s long, not %v", name, alone.Scene.Length, part.Length)
		}
		expectPlaysAsSCN(t, whole.Alone(part), alone, 0, 1.25, part.Length-0.01)
	}
}

func TestASCNExportIgnoresWhatADisabledNodesFunctionsDo(t *testing.T) {
	t.Parallel()
	const opening = `scene{ target = "scn", length = 6 } cone{}
local function brief(t) return ({1})[math.floor(t) + 1] + 0, 1, 1 end
local function late(t) return brief(t - 2) end
`
	for _, lua := range []string{
		`cube{}:pos(brief):at(1):disable()`,
		`cube{}:scale(brief):at(1):disable()`,
		`cube{}:scale(late):disable():at(2):enable():at(3):disable()`,
		`cube{}:scale(late):disable()`,
		`cube{}:pos(brief):angle(brief):at(1):disable():at(5):move(1, 0, 0):rot(45, 0, 0)`,
		`cube{}:deform(function(t, x, y, z) return x * late(t), y, z end):disable():at(2):enable():at(3):disable()`,
		`cube{ parent = group{}:pos(brief):scale(2):at(1):disable() }`,
		`light{}:pos(brief):at(1):disable()`,
		`stars{}:pos(brief):at(1):disable()`,
		`part{ length = 3 } part{ length = 3, build = function() light{}:pos(brief):at(1):disable() end }`,
		`part{ length = 3 } part{ length = 1, build = function() cube{}:pos(brief):scale(brief) camera{}:pos(brief) end } part{ length = 2 }`,
	} {
		dir := folderOfFiles(t, map[string]string{"a.lua": opening + lua, "shown.lua": opening + strings.ReplaceAll(lua, ":disable()", "")})
		out := filepath.Join(dir, "A.SCN")
		succeed(t, "export", filepath.Join(dir, "a.lua"), "-o", out)
		if !strings.Contains(lua, ":disable()") {
			continue
		}
		if said := invoke(t, "export", filepath.Join(dir, "shown.lua"), "-o", out).stderr; !strings.Contains(said, "shown.lua:2:") {
			t.Errorf("%s, while enabled, says %q", lua, said)
		}
	}
}
