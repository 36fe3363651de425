package lua

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/encoding/unicode"
)

// folder records the names that are opened in it.
type folder struct {
	files  fstest.MapFS
	opened []string
}

func (f *folder) Open(name string) (fs.File, error) {
	f.opened = append(f.opened, name)
	return f.files.Open(name)
}

func newFolder() *folder {
	return &folder{files: fstest.MapFS{
		"lib/util.lua":     {Data: []byte("local a, b = 1, 2 a, b = b, a loads = (loads or 0) + 1 return {a, ...}")},
		"pack/init.lua":    {Data: []byte("return 'pack'")},
		"broken.lua":       {Data: []byte("\n\nx = = 1")},
		"failing.lua":      {Data: []byte("\nerror 'no'")},
		"loop.lua":         {Data: []byte("require 'loop'")},
		"data/numbers.txt": {Data: []byte("\ufeff1.5 -2 rest\r\nlast")},
	}}
}

func TestRequireFindsModulesBesideTheScript(t *testing.T) {
	files := newFolder()
	s := newScript(t, Options{Files: files})
	s.expect(t, `print(require "pack", require "lib.util" == require "lib.util", loads, unpack(require "lib.util"))`, "pack\ttrue\t1\t2\tlib.util")
	if !slices.Contains(files.opened, "pack.lua") {
		t.Errorf("the miss was not seen in %v", files.opened)
	}
	s.expectError(t, `require "broken"`, "broken.lua:3: unexpected symbol near '='")
	s.expectError(t, `require "failing"`, "failing.lua:2: no")
	s.expectError(t, `require "loop"`, "loop.lua:1: loop or previous error loading module 'loop'")
	s.expectError(t, `require "a"`, "main.lua:1: module 'a' not found:\n\tno field package.preload['a']\n\tno file 'a.lua'\n\tno file 'a/init.lua'")
	s.expect(t, `package.path = "lib\\?.lua" package.preload.p = type print(require("util")[2], require "p", dofile "./pack/init.lua")`, "util\tstring\tpack")
}

func TestAScriptMayReadItsFolderAndNoMore(t *testing.T) {
	s := newScript(t, Options{Data: newFolder()})
	s.expect(t, `print(io.open("data/numbers.txt"):read("*n", "*n", "*l", 2, "*a", "*l"))`, "1.5\t-2\t rest\tla\tst\tnil")
	s.expect(t, `for line in io.lines "data/numbers.txt" do print(#line) end print(io.open("data/numbers.txt", "rb"):seek "end")`, "11\n4\n20")
	for call, want := range map[string]string{
		`io.open("data/../../x")`: "data/../../x: outside the script's folder",
		`io.open("C:\\x")`:        `C:\x: outside the script's folder`,
		`loadfile("/x.lua")`:      "cannot open /x.lua: outside the script's folder",
		`io.open("x", "w")`:       "x: a script may not write files",
		`io.open("data")`:         "data: not an ordinary file",
		`pcall(os.exit)`:          "os.exit is not available: a script may not end the program",
		`pcall(os.execute)`:       "os.execute is not available: a script may not run programs",
		`pcall(os.remove)`:        "os.remove is not available: a script may not delete files",
	} {
		s.expect(t, "print(select(2, "+call+"))", want)
	}
}

func TestScriptsLoadHoweverTheyAreSaved(t *testing.T) {
	const clean = "-- comment\nprint([[é\nb]])\nerror 'x'\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, source := range []string{
		"\ufeff" + clean, wide, clean + "\x1a", clean + "\x1a\r\n", clean + "\r\n\x1a\x00\x00", "#!/usr/bin/env vexlive " + clean,
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
	} {
		s := newScript(t, Options{})
		if s.expectError(t, source, "main.lua:4: x"); s.output.String() != "é\nb\n" {
			t.Errorf("%q printed %q", source, &s.output)
		}
	}
}

func FuzzRun(f *testing.F) {
	for seed := range uint64(4) {
		f.Add(string(readFile(f, "testdata/prelude.lua")) + generateProgram(seed))
	}
	f.Add("local t = {1, x = ...} for k, v in pairs(t) do t[k] = ('%5s'):format(v):gsub('(%w)', '%1') end")
	f.Fuzz(func(t *testing.T, source string) {
		if err := newScript(t, Options{}).runFor(50*time.Millisecond, source); err != nil {
			if failure := asError(t, err); failure.File == "" || strings.HasPrefix(failure.Message, "internal error") {
				t.Error(failure)
			}
		}
	})
}
