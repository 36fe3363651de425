package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// crowdedScene needs every kind of companion. Each variant gives them the same names, and other contents.
func crowdedScene(variant int) string {
	return fmt.Sprintf(`local n = %d
scene{ length = 1 }
local paint = texture{ size = 4, pixel = function(x) return {x * 80, n * 40, 0} end }
sky.dome{ shader = sky.shader{ texture = paint } }
cube{ name = "box", size = n, texture = paint }:rot(0, 0, 45 * n)
sphere{ name = "ball", radius = n, segments = {40, 20}, color = {n * 50, 0, 0} }
camera{}:pos(0, -9, 0):move(n, 0, 0)
brick("first", function() genPrimBrick(n, 1, 1) end)
brick("second", function() genPrimBrick(n, 2, 1) end)`, variant)
}

func contentsOf(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		files[entry.Name()] = textAt(t, filepath.Join(dir, entry.Name()))
	}
	return files
}

// exportVariant returns the files of the folder "out" that the export made or changed.
func exportVariant(t *testing.T, variant int, name string) []string {
	t.Helper()
	before := contentsOf(t, "out")
	save(t, "scene.lua", crowdedScene(variant))
	succeed(t, "export", "scene.lua", "-o", "out/"+name)
	after := contentsOf(t, "out")
	maps.DeleteFunc(after, func(name, text string) bool { return before[name] == text })
	return slices.Sorted(maps.Keys(after))
}

func TestExportsToOneFolderKeepTheirCompanionsApart(t *testing.T) {
	const long = "a_name_that_is_longer_than_any_format_holds_and_than_sixty_four_letters_"
	for _, ending := range []string{".obj", ".scn", ".vue", ".3do", ".blb", ".sky", ".lua"} {
		for _, stems := range [][2]string{{"A", "B"}, {"дом", "кот"}, {"a b", "a+b"}, {long + "1", long + "2"}} {
			first, second := stems[0]+ending, stems[1]+ending
			t.Run(ending, func(t *testing.T) {
				t.Chdir(t.TempDir())
				ofFirst := exportVariant(t, 1, first)
				ofSecond := exportVariant(t, 2, second)
				if len(ofFirst) < 2 || len(ofSecond) != len(ofFirst) || len(contentsOf(t, "out")) != 2*len(ofFirst) {
					t.Fatalf("the first export wrote %v, and the second %v", ofFirst, ofSecond)
				}
				// Exporting again replaces an export's own files, and makes no more.
				for _, again := range []struct {
					variant int
					name    string
					own     []string
				}{{3, second, ofSecond}, {4, first, ofFirst}, {5, second, ofSecond}} {
					changed := exportVariant(t, again.variant, again.name)
					if len(changed) == 0 || slices.ContainsFunc(changed, func(name string) bool { return !slices.Contains(again.own, name) }) {
						t.Fatalf("%s has the files %v, and exporting it again changed %v", again.name, again.own, changed)
					}
				}
			})
		}
	}
}

func TestACompanionNeverReplacesAUsersFile(t *testing.T) {
	for _, name := range []string{"дом.obj", "A.SCN", "A.VUE", "A.3DO", "a.blb", "дом.sky", "дом.lua"} {
		t.Chdir(t.TempDir())
		companions := slices.DeleteFunc(exportVariant(t, 1, name), func(file string) bool { return file == name })
		must(t, os.RemoveAll("out"))
		for _, companion := range companions {
			save(t, "out/"+companion, "mine")
		}
		for variant := 1; variant <= 2; variant++ {
			exportVariant(t, variant, name)
			for _, companion := range companions {
				if textAt(t, "out/"+companion) != "mine" {
					t.Errorf("%s replaced %s", name, companion)
				}
			}
		}
	}
}

func TestAnExportKeepsItsNamesOnceItsMainFileIsDeleted(t *testing.T) {
	t.Chdir(t.TempDir())
	first := exportVariant(t, 1, "a.obj")
	must(t, os.Remove("out/a.obj"))
	if second := exportVariant(t, 2, "a.obj"); !slices.Equal(first, second) {
		t.Errorf("the files were %v, and are %v", first, second)
	}
}

func TestTwoCyrillicModelsKeepTheirColours(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{"red.lua": `cube{ color = "#f00" }`, "blue.lua": `cube{ color = "#00f" }`}))
	succeed(t, "export", "red.lua", "-o", "дом.obj")
	succeed(t, "export", "blue.lua", "-o", "кот.obj")
	for model, color := range map[string]string{"дом.obj": "Kd 1 0 0", "кот.obj": "Kd 0 0 1"} {
		_, rest, _ := strings.Cut(textAt(t, model), "mtllib ")
		if library := textAt(t, strings.Fields(rest)[0]); !strings.Contains(library, color) {
			t.Errorf("%s has the materials\n%s", model, library)
		}
	}
}
