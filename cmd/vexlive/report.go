package main

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/show"
	"github.com/vexlive/vexlive/engine/source"
)

// describeAll gives the lines that report some problems.
func describeAll(files fs.FS, problems []*source.Problem) (lines []string) {
	for _, problem := range problems {
		lines = append(lines, show.Describe(files, problem))
	}
	return foldNames(lines)
}

var quotedName = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// foldNames makes one line of those that differ only in the one name that they
// quote, as the objects of a loop give.
func foldNames(lines []string) (folded []string) {
	type fold struct {
		index int
		names []string
	}
	folds := map[[2]string]*fold{}
	for _, line := range lines {
		around := quotedName.Split(line, 3)
		if len(around) != 2 {
			folded = append(folded, line)
			continue
		}
		key := [2]string(around)
		if folds[key] == nil {
			folds[key], folded = &fold{index: len(folded)}, append(folded, "")
		}
		folds[key].names = append(folds[key].names, quotedName.FindString(line))
	}
	for around, f := range folds {
		folded[f.index] = around[0] + strings.Join(f.names, ", ") + around[1]
	}
	return folded
}
