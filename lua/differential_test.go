package lua

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var programCount = flag.Int("programs", 400, "how many programs the differential test generates")

// realLua returns what Lua 5.1 prints for source, as main.lua.
func realLua(t *testing.T, source string) string {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed")
	}
	command := exec.Command("lua5.1", "main.lua")
	command.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "main.lua"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("lua5.1: %v", err)
	}
	return strings.TrimSuffix(strings.ReplaceAll(string(output), "\r\n", "\n"), "\n")
}

func differences(want, got string) string {
	return cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n"))
}

func TestConformanceScriptsPrintWhatLuaPrints(t *testing.T) {
	names, _ := filepath.Glob("testdata/conformance/*.lua")
	if len(names) == 0 {
		t.Fatal("no scripts")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			// The prelude is one line, so that lines are numbered as in the file.
			prelude := strings.ReplaceAll(string(readFile(t, "testdata/prelude.lua")), "\n", " ")
			source := prelude + string(readFile(t, name))
			if diff := differences(realLua(t, source), newScript(t, Options{}).print(t, source)); diff != "" {
				t.Errorf("-lua5.1 +ours\n%s", diff)
			}
		})
	}
}

func TestGeneratedProgramsPrintWhatLuaPrints(t *testing.T) {
	const batch, separator = 200, "=====\n"
	for first := 0; first < *programCount; first += batch {
		programs, driver := make([]string, batch), string(readFile(t, "testdata/prelude.lua"))
		for i := range programs {
			programs[i] = generateProgram(uint64(first + i))
			driver += fmt.Sprintf("io.write(%q) show(pcall(assert(loadstring([==[%s]==], '=p')), 1, nil, 'v'))\n", separator, programs[i])
		}
		want := strings.Split(realLua(t, driver), separator)[1:]
		got := strings.Split(newScript(t, Options{}).print(t, driver), separator)[1:]
		if len(want) != batch || len(got) != batch {
			t.Fatalf("lua5.1 ran %d programs and we ran %d, of %d", len(want), len(got), batch)
		}
		for i, program := range programs {
			if diff := differences(want[i], got[i]); diff != "" {
				t.Fatalf("seed %d:\n%s\n-lua5.1 +ours\n%s", first+i, program, diff)
			}
		}
	}
}
