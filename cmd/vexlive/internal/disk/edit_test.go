package disk

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestAnEditKeepsASaveThatCameInBetween(t *testing.T) {
	for name, save := range map[string]func(text string) error{
		"in place":  func(text string) error { return os.WriteFile("a", []byte(text), 0o666) },
		"by rename": func(text string) error { return WriteFile(t.Context(), "a", []byte(text)) },
	} {
		t.Chdir(t.TempDir())
		must(t, save("old"))
		must(t, Edit(t.Context(), "a", func(content []byte) []byte {
			if string(content) == "old" {
				must(t, save("new"))
			}
			return []byte(string(content) + ", edited")
		}))
		if got := contents(t); !slices.Equal(got, []string{"a=new, edited"}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAnEditGivesWayToEndlessSaves(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", nil, 0o666))
	saves := 0
	err := Edit(t.Context(), "a", func([]byte) []byte {
		saves++
		must(t, os.WriteFile("a", fmt.Append(nil, saves), 0o666))
		return []byte("edited")
	})
	if got := contents(t); err == nil || !strings.Contains(err.Error(), "keeps saving") || !slices.Equal(got, []string{fmt.Sprint("a=", saves)}) {
		t.Errorf("got %v, %v", got, err)
	}
}
