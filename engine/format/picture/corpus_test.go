package picture

import (
	"io/fs"
	"os"
	"regexp"
	"strconv"
	"testing"
)

func TestCorpusPicturesGiveTheirListedValues(t *testing.T) {
	corpus := os.DirFS("../../../../shared/corpus")
	list, err := fs.ReadFile(corpus, "SOURCES.tsv")
	if err != nil {
		t.Skip("there is no shared/corpus beside the checkout")
	}
	rows := regexp.MustCompile(`(?m)^(\S+)\t.*\tsize=(\d+)x(\d+)(?: equals (\S+))?`).FindAllStringSubmatch(string(list), -1)
	if len(rows) == 0 {
		t.Fatal("the corpus lists no pictures")
	}
	for _, row := range rows {
		got, err := Load(corpus, ".", row[1])
		if err != nil {
			t.Error(err)
			continue
		}
		if strconv.Itoa(got.Width) != row[2] || strconv.Itoa(got.Height) != row[3] {
			t.Errorf("%s is %dx%d, want %sx%s", row[1], got.Width, got.Height, row[2], row[3])
		}
		if row[4] == "" {
			continue
		}
		if want, err := Load(corpus, ".", row[4]); err != nil || string(got.Picture.Pix) != string(want.Picture.Pix) {
			t.Errorf("%s differs from %s (%v)", row[1], row[4], err)
		}
	}
}
