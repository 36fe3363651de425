package main

import (
	"os"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk/disktest"
)

func expectNoLeak(t *testing.T, name string) {
	for _, call := range []string{
		`loadfile(name)`, `dofile(name)`, `io.open(name):read "*a"`, `io.lines(name)()`, `require "?"`,
		`bricks(name)`, `sky.load(name)`, `cube{}:follow(name)`, `model(name)`, `image(name)`,
	} {
		save(t, "scene/a.lua", `local name = "`+name+`" package.path = name print(pcall(function() return `+call+` end))`)
		result := invoke(t, "check", "scene/a.lua")
		if said := result.stdout + result.stderr; strings.Contains(said, "hunter") || !strings.Contains(said, "false") && !strings.Contains(said, "nil") {
			t.Errorf("%s gave %s", call, said)
		}
	}
}

func TestNoCallQuotesAFileOutsideTheFolder(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{"secret.txt": "hunter2 hunter2 hunter2\n"}))
	expectNoLeak(t, "../secret.txt")
	disktest.NeedLinks(t)
	must(t, os.Symlink("../secret.txt", "scene/link.txt"))
	expectNoLeak(t, "link.txt")
}

func TestScriptsShareLibrariesAndArtAcrossFolders(t *testing.T) {
	t.Chdir(folderOfFiles(t, map[string]string{
		"lib/shared.lua": `return "shared"`,
		"lib/set.brk":    `b { genPrimBrick(1, 1, 1); }`,
		"scene/data.inc": `return "data"`,
		"scene/a.lua":    `package.path = "../lib/?.lua" print(require "shared", dofile "../lib/shared.lua", dofile "data.inc", bricks("../lib/set.brk").b)`,
	}))
	if got := succeed(t, "check", "scene/a.lua").stdout; got != "shared\tshared\tdata\tmesh\n" {
		t.Errorf("it printed %q", got)
	}
}
