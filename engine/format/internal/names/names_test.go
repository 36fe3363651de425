package names

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vexlive/vexlive/engine/source"
)

func TestNamesBecomeValidAndStayRecognisable(t *testing.T) {
	for _, c := range []struct {
		rule       Rule
		name, want string
	}{
		{DOSFile, "ship", "SHIP"},
		{DOSFile, "Crème brûlée", "CREME_BR"},
		{DOSFile, "../../etc/x", "ETC_X"},
		{DOSFile, "con", "CON2"},
		{DOSFile, "Lpt1", "LPT1_2"},
		{DOSFile, "船", "MESH"},
		{Rule{Max: 8}, "x_wing 2", "xwing2"},
		{Identifier, "2×4 Straße", "_2x4_Strasse"},
		{Identifier, "a\"#\n//b", "a_b"},
		{Identifier, "con", "con"},
	} {
		if got := NewSet(c.rule, "file").Add(c.name, "mesh", source.Pos{}); got != c.want {
			t.Errorf("%q became %q, want %q", c.name, got, c.want)
		}
	}
}

func TestOnlyRealRenamingsAreNoted(t *testing.T) {
	set := NewSet(DOSFile, "file")
	var got []string
	for line, name := range []string{"ship", "Ship", "", "spaceship one"} {
		got = append(got, set.Add(name, "mesh", source.Pos{File: "a.lua", Line: line + 1}))
	}
	if want := "SHIP SHIP2 MESH SPACESHI"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
	notes := set.Notes()
	if len(notes) != 2 || notes[0].Error() != `a.lua:2: the file for "Ship" is named SHIP2: that name is taken` || notes[1].Pos.Line != 4 {
		t.Errorf("the notes are %v", notes)
	}
}

func TestAnExpectedNameIsNotGivenToAnother(t *testing.T) {
	set := NewSet(Identifier, "brick")
	set.Expect("a_b")
	if first, second := set.Add("a b", "", source.Pos{}), set.Add("a_b", "", source.Pos{}); first != "a_b2" || second != "a_b" {
		t.Errorf("got %s and %s", first, second)
	}
}

func TestAnyNamesComeOutValidAndDistinct(t *testing.T) {
	valid := regexp.MustCompile(`^[A-Z0-9_-]{1,8}$`)
	name := rapid.OneOf(rapid.String(), rapid.StringMatching(`(a|A|nul|com|longer name)[0-9_]{0,2}`))
	for seed := range 100 {
		set, seen := NewSet(DOSFile, "file"), map[string]bool{}
		for _, name := range rapid.SliceOfN(name, 30, 60).Example(seed) {
			got := set.Add(name, "", source.Pos{})
			if !valid.MatchString(got) || seen[got] || got == "NUL" || got == "COM1" {
				t.Fatalf("seed %d: %q became %q", seed, name, got)
			}
			seen[got] = true
		}
	}
}
