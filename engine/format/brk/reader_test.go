package brk

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/vexlive/vexlive/engine/brick"
	"github.com/vexlive/vexlive/engine/source"
)

var ignoreSource = cmpopts.IgnoreTypes(source.Pos{})

const sample = `// Two bricks.
plate2x4 {
	genPrimBrick(2,4,1);
}
ramp { /* a wedge,
	three plates high */
	p[1] = "0 0 3";
	p[2] = "0 1 3";
	p[3] = "2 0 0";
	p[4] = "2 1 0";
	genSlope(p[1],p[3],p[4],p[2]);
	genSide(p[1],p[2],p[2] - 3,p[1] - 3);
	genQuad(p[1],p[1] - 3,p[3],p[3]);
	genQuad(p[2],p[4],"0 1 0",p[2]);
	genBottom(p[3],"0 0 -1" + 1,p[2] - 3,p[4]);
}
`

func decode(t *testing.T, text string) []*brick.Brick {
	t.Helper()
	bricks, _, err := Decode(strings.NewReader(text), "a.brk")
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, text)
	}
	return bricks
}

func TestBricksKeepTheirCallsAndLines(t *testing.T) {
	bricks := decode(t, sample)
	want := brick.Call{Generator: brick.Side, Points: [4]mgl64.Vec3{{0, 0, 3}, {0, 1, 3}, {0, 1, 0}, {0, 0, 0}}, Source: source.Pos{File: "a.brk", Line: 12}}
	if len(bricks) != 2 || bricks[0].Name != "plate2x4" || bricks[0].Size() != (mgl64.Vec3{2, 4, 1}) || bricks[1].Source.Line != 5 {
		t.Fatalf("got %v", bricks)
	}
	if got := bricks[1].Calls[1]; got != want || len(bricks[1].Check()) > 0 {
		t.Errorf("got %v, with the problems %v", got, bricks[1].Check())
	}
}

func TestAFileAsPeopleSaveItReadsAlike(t *testing.T) {
	for name, text := range map[string]string{
		"CRLF, a mark and Ctrl-Z": "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n") + "\x1a",
		"CR":                      strings.ReplaceAll(sample, "\n", "\r"),
		"no semicolons":           strings.ReplaceAll(sample, ";", ""),
		"semicolons after braces": strings.ReplaceAll(sample, "}", "};"),
		"spaces":                  strings.NewReplacer("(", " ( ", ",p", " ,\u00a0p ", " - ", "-", "{", "\n{").Replace(sample),
		"letter case":             strings.NewReplacer("genS", "gens", "p[", "P[").Replace(sample),
		"curled quotes":           strings.NewReplacer(`= "`, "= “", `";`, "”;").Replace(sample),
		"function blocks":         "function genTop(a,b) { p[1] = \"x } 0\"; { } // }\n}\n" + sample,
	} {
		if diff := cmp.Diff(decode(t, sample), decode(t, text), ignoreSource); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestDamageIsNamedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"// nothing":                                          "a.brk: there is no brick",
		"a {\ngenPrimBrick(1,2,3);":                           "a.brk:1: brick 'a' is never closed",
		"a {\ngenPrimBrick(1,2,3);\nb {\n}":                   "a.brk:1: brick 'a' is never closed",
		"a {\ngenPrimBrick(1,2":                               "a.brk:2: expected ',' or ')', but the file ends",
		"a {\ngenPrimBrik(1,2,3); }":                          "a.brk:2: there is no generator 'genPrimBrik'; did you mean 'genPrimBrick'?",
		"a {\ngenPrimBrick(1,2); }":                           "a.brk:2: genPrimBrick takes three numbers",
		"a {\ngenPrimBrick(1,2,0,5); }":                       "a.brk:2: genPrimBrick takes three numbers",
		"a {\ngenPrimBrick(1,-2,3); }":                        "a.brk:2: genPrimBrick needs a size above 0",
		"a {\ngenPrimBrick(1,2,1e999); }":                     "a.brk:2: genPrimBrick needs finite",
		"a { p[1] = \"0 0 0\"; }\nb { p[2] = p[1]; }":         "a.brk:2: p[1] has not been set",
		"a { p[1] = \"0 0 0\";\ngenQuad(p[1],p[1],p[1]); }":   "a.brk:2: genQuad takes four points",
		"a { p[1] = \"0 0 0\";\ngenQuad(p[1],p[1],p[1],4); }": "a.brk:2: expected a point",
		"a {\np[1] = \"0 0 0,5\"; }":                          "decimal comma",
		"a {\np[1] = \"0 0 0;\n}":                             "a.brk:2: this point has no closing quote",
		"my brick { }":                                        "a.brk:1: expected '{' after the brick's name, which is one word",
		"genPrimBrick(1,2,3);":                                "a.brk:1: this statement is outside any brick",
		"a { }\n/* b { }":                                     "a.brk:2: this comment is never closed",
		strings.Repeat("a{}", maxStatements+1):                "the limit",
	} {
		if _, _, err := Decode(strings.NewReader(text), "a.brk"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q gives %v, want %q", text, err, want)
		}
	}
}

func TestTwoBricksOfOneNameGetAWarning(t *testing.T) {
	bricks, warnings, _ := Decode(strings.NewReader("a { }\na { }"), "a.brk")
	if got := fmt.Sprint(warnings); len(bricks) != 2 || got != "[a.brk:2: there is already a brick 'a', on line 1]" {
		t.Errorf("got %d bricks and %s", len(bricks), got)
	}
}

func TestTheProposalLoadsAsTyped(t *testing.T) {
	text, err := os.ReadFile("../../../../shared/specs/freebuild-brk.txt")
	if err != nil {
		t.Skip("there is no shared/specs beside the checkout")
	}
	bricks := decode(t, string(text))
	if len(bricks) != 2 || bricks[0].Quads() != 25 || bricks[1].Quads() != 20 {
		t.Fatalf("got %v", bricks)
	}
	if slip := bricks[1].Check(); len(slip) != 2 || !strings.Contains(slip[0].Error(), "coincide") || !strings.Contains(slip[1].Error(), "is open") {
		t.Errorf("its slip is reported as %v", slip)
	}
	mended := strings.Replace(string(text), "genSlope(p[6],p[5],p[2],p[3])", "genSlope(p[9],p[8],p[5],p[6])", 1)
	if problems := decode(t, mended)[1].Check(); len(problems) > 0 {
		t.Errorf("once mended, it has %v", problems)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(`function f(){"}"} a{genPrimBrick(1,2,3,'1 1 1' - -2)}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		bricks, _, err := Decode(bytes.NewReader(data), "a.brk")
		if err != nil && !strings.HasPrefix(err.Error(), "a.brk") {
			t.Errorf("%v names no file", err)
		}
		for _, b := range bricks {
			if b.Check(); len(b.Mesh(0.4).Faces) != b.Quads() {
				t.Error("the faces are not the quads")
			}
		}
	})
}
