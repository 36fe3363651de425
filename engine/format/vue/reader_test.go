package vue

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/go-cmp/cmp"

	"github.com/vexlive/vexlive/engine/palette"
)

const sample = `vue 1
# transform "no" 1 0 0 0 1 0 0 0 1 0 0 0
Transformations by a modder; camera work too.
frame 0
transform "Ship" 1 2 3 4 5 6 7 8 9 10 11 12 and so on
transform probe .5 -0 0 0 3e1 0 0 0 +1 1-2 3. // "Ship"
/*
transform "SHIP" 0 0 0 0 0 0 0 0 0 0 0 0
*/
`

func decode(t *testing.T, text string) ([]Track, string) {
	t.Helper()
	tracks, warnings, err := Decode(strings.NewReader(text), "A.VUE")
	if err != nil {
		t.Fatal(err)
	}
	return tracks, fmt.Sprint(warnings)
}

func counts(tracks []Track) string {
	var texts []string
	for _, track := range tracks {
		texts = append(texts, fmt.Sprintf("%s=%d", track.Name, len(track.Frames)))
	}
	return strings.Join(texts, " ")
}

func TestLinesAreReadAsTheGameDoes(t *testing.T) {
	tracks, warnings := decode(t, sample)
	if counts(tracks) != "Ship=2 probe=1" || warnings != "[]" {
		t.Fatalf("got %s, with %s", counts(tracks), warnings)
	}
	if ship := tracks[0].Frames[0]; ship.Matrix.Col(1) != (mgl64.Vec3{4, 5, 6}) || ship.Position != (mgl64.Vec3{10, 11, 12}) {
		t.Errorf("the ship is at %v", ship)
	}
	if probe := tracks[1].Frames[0]; probe.Matrix != mgl64.Diag3(mgl64.Vec3{0.5, 30, 1}) || probe.Position != (mgl64.Vec3{1, -2, 3}) {
		t.Errorf("the probe is at %v", probe)
	}
}

func TestWhatWasPlainlyMeantIsReadWithAWarningIfTheGameWouldNot(t *testing.T) {
	clean, _ := decode(t, sample)
	for name, c := range map[string]struct{ text, warning string }{
		"CR and tabs":      {strings.NewReplacer("\n", "\r", " ", "\t").Replace(sample), "[]"},
		"a Write file":     {"1\xbe\x00\x1a\x00transform x 1\r\n" + strings.ReplaceAll(sample, "\n", "\r\n") + "\x00\xff", "[]"},
		"a harmless mark":  {"\ufeff" + sample, "[]"},
		"a mark":           {"\ufeff" + sample[strings.Index(sample, `transform "Ship"`):], "A.VUE:1: the game would skip this line: a byte order mark"},
		"indentation":      {strings.ReplaceAll(sample, "\n", "\n  "), "A.VUE:5: the game would skip this line: it does not start in column 1 (and 2 more like it)"},
		"capitals":         {strings.ReplaceAll(sample, "transform p", "Transform p"), "A.VUE:6: the game would skip this line: its keyword"},
		"too few numbers":  {sample + `transform "Ship" 1 2 3`, "A.VUE:10: this line is skipped: a transform is a name and 12 numbers, but there are only 3"},
		"decimal commas":   {sample + `transform "Ship" 0,5 0 0 0 1 0 0 0 1 0 0 0`, "A.VUE:10: this line is skipped: a transform is a name and 12 numbers, but there is a comma"},
		"an endless value": {sample + `transform "Ship" 1e99 0 0 0 1 0 0 0 1 0 0 0`, "number 1 is too large"},
		"much damage":      {sample + strings.Repeat("transform\n", 50), "(and 30 more like it)"},
	} {
		if tracks, warnings := decode(t, c.text); !cmp.Equal(tracks, clean) || !strings.Contains(warnings, c.warning) {
			t.Errorf("%s: got %s, with %s", name, counts(tracks), warnings)
		}
	}
}

func TestQuotesArePartOfAName(t *testing.T) {
	const numbers = " 1 0 0 0 1 0 0 0 1 0 0 0\n"
	tracks, warnings := decode(t, `transform "a"`+numbers+`transform a`+numbers+`transform "b c"`+numbers)
	if counts(tracks) != "a=1 a=1 b c=1" || !strings.Contains(warnings, "A.VUE:2: this name is also") || !strings.Contains(warnings, "A.VUE:3: the game would skip") {
		t.Errorf("got %s, with %s", counts(tracks), warnings)
	}
}

func TestACameraLineLooksAtItsTarget(t *testing.T) {
	tracks, _ := decode(t, "camera 1 2 3 11 2 3 90 35\n")
	want := mgl64.Mat3FromCols(mgl64.Vec3{0, 0, -1}, mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, -1, 0})
	if pose := tracks[0].Frames[0]; tracks[0].Name != "camera" || pose.Position != (mgl64.Vec3{1, 2, 3}) || !alike(pose.Matrix, want, 1e-9) {
		t.Errorf("got %v", tracks)
	}
}

func TestAFileWithNoFrameIsAnError(t *testing.T) {
	var crowd strings.Builder
	for i := range maxTracks + 1 {
		fmt.Fprintf(&crowd, "transform %d 1 0 0 0 1 0 0 0 1 0 0 0\n", i)
	}
	for text, want := range map[string]string{
		"vue 1\n": "A.VUE: there is no frame", "vue 1\ntransform a 1,0": "A.VUE:2: no frame can be read", crowd.String(): "A.VUE:10001: the file has more than the limit",
	} {
		if _, _, err := Decode(strings.NewReader(text), "A.VUE"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRatesAreWholeTicksOfTheGamesClock(t *testing.T) {
	for asked, want := range map[float64]float64{0: 16.18, 5: 5.02, 10: 10.40, 15: 16.18, 20: 20.81, 25: 29.13, 30: 36.41, 60: 72.83, 500: 145.65} {
		if got := Rate(asked); math.Abs(got-want) > 0.005 {
			t.Errorf("%g plays at %g, want %g", asked, got, want)
		}
	}
}

func TestAPaletteIsSixBitsAChannel(t *testing.T) {
	data := make([]byte, 768)
	copy(data[3:], []byte{63, 32, 64 + 1})
	if colors, err := DecodePalette(bytes.NewReader(data)); err != nil || colors[1] != (palette.RGB{255, 130, 4}) {
		t.Errorf("got %v, %v", colors, err)
	}
	if colors, err := DecodePalette(bytes.NewReader(bytes.Repeat([]byte{200, 63, 0}, 256))); err != nil || colors[1] != (palette.RGB{200, 63, 0}) {
		t.Errorf("eight bits give %v, %v", colors, err)
	}
	if _, err := DecodePalette(strings.NewReader("JASC-PAL")); err == nil {
		t.Error("a short file is accepted")
	}
}

func TestCorpusFilesGiveTheirListedTracksAndSurviveARoundTrip(t *testing.T) {
	corpus := os.DirFS("../../../../shared/corpus")
	list, err := fs.ReadFile(corpus, "SOURCES.tsv")
	if err != nil {
		t.Skip("there is no shared/corpus beside the checkout")
	}
	rows := regexp.MustCompile(`(?m)^(\S+\.VUE)\t.*\t(.*)$`).FindAllStringSubmatch(string(list), -1)
	if len(rows) == 0 {
		t.Fatal("the corpus lists no .vue")
	}
	for _, row := range rows {
		text, err := fs.ReadFile(corpus, row[1])
		if err != nil {
			t.Fatal(err)
		}
		tracks, warnings := decode(t, string(text))
		if counts(tracks) != strings.TrimSpace(row[2]) || warnings != "[]" {
			t.Errorf("%s has %s, want %s; its warnings are %s", row[1], counts(tracks), row[2], warnings)
		}
		survivesARoundTrip(t, tracks)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(sample + "camera 1 2 3 4 5 6 7 8\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		tracks, _, err := Decode(bytes.NewReader(data), "A.VUE")
		if (err == nil) != (len(tracks) > 0) || err != nil && !strings.HasPrefix(err.Error(), "A.VUE") {
			t.Errorf("got %d tracks and %v", len(tracks), err)
		}
		for _, track := range tracks {
			for _, frame := range track.Frames {
				if !frame.Finite() {
					t.Errorf("got %v", frame)
				}
			}
		}
	})
}
