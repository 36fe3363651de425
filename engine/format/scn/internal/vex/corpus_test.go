package vex

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

func corpus(t *testing.T) fs.FS {
	const dir = "../../../../../../shared/corpus/vex"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("../shared/corpus is absent")
	}
	return os.DirFS(dir)
}

func goOn(float64) error { return nil }

func TestTheRealMeshesCompileToTheirKnownCounts(t *testing.T) {
	files := corpus(t)
	for names, want := range map[string]Room{
		"BALLRUND": {60, 92, 32}, "BALLTRNS": {48, 26, 52}, "COMFRONT COMSCR1 COMSCR2 COMSCR3": {4, 1, 1},
		"COMPI": {36, 14, 26}, "CUBE01 CUBE08 ULTIMATE": {8, 6, 6}, "CUBE02 CUBE03 CUBE04 CUBE05 CUBE06 CUBE07": {14, 6, 6},
		"DISK": {96, 7, 30}, "DISKLABL": {9, 1, 2}, "MOCTA OCTA01": {6, 8, 8}, "TETRA01": {4, 4, 4},
	} {
		for name := range strings.FieldsSeq(names) {
			text, err := fs.ReadFile(files, name+".DAT")
			if err != nil {
				t.Fatal(err)
			}
			if got := compileText(t, string(text)).Room; got != want {
				t.Errorf("%s compiles to %+v, not %+v", name, got, want)
			}
		}
	}
}

func TestTheRealIntroHasNoFault(t *testing.T) {
	report, err := Check(corpus(t), "VEXINTRO.SCN", goOn)
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range report.Faults {
		t.Errorf("%v: %s", fault.Pos, fault.Text)
	}
	// These were reckoned from the engine's source, to the nearest thousand and the nearest few.
	if peak := Peak(report.Frames); report.Memory/1000 != 81 || peak.Points < 130 || peak.Points > 138 || peak.Normals != 136 || peak.Planes != 60 {
		t.Errorf("it takes %d bytes, and at most %+v", report.Memory, peak)
	}
}

func compileText(t *testing.T, text string) *Mesh {
	t.Helper()
	model, err := ReadModel(strings.NewReader(text), "A.DAT")
	if err != nil {
		t.Fatal(err)
	}
	return Compile(model)
}
