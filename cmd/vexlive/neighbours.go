package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/engine/format"
)

// neighbours are the files in an export's folder that other scenes use, by their names
// in capitals. Meshes are named after objects, so two scenes may both want a CUBE.DAT.
type neighbours map[string][]string

// findNeighbours reads the folder's other .scn files, and the .O entries of other .vue
// exports. What cannot be read protects nothing; writing will tell if that matters.
func findNeighbours(dir string, outputs []format.File) neighbours {
	entries, _ := os.ReadDir(dir)
	present, used := neighbours{}, neighbours{}
	for _, entry := range entries {
		if !entry.IsDir() {
			key := strings.ToUpper(entry.Name())
			present[key] = append(present[key], filepath.Join(dir, entry.Name()))
		}
	}
	for name, paths := range present {
		if !strings.HasSuffix(name, ".SCN") && !strings.HasSuffix(name, "KEY.O") ||
			slices.ContainsFunc(outputs, func(f format.File) bool { return strings.EqualFold(f.Name, name) }) {
			continue
		}
		for _, path := range paths {
			for word := range strings.FieldsSeq(strings.ToUpper(textOf(path))) {
				if present[word] != nil {
					used[word] = present[word]
				}
			}
		}
	}
	return used
}

func textOf(path string) string {
	file, err := disk.NewFolder(".").Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := format.ReadText(file)
	return text
}

// changedBy reports whether writing the files would change what another scene shows.
func (n neighbours) changedBy(outputs []format.File) bool {
	for _, output := range outputs {
		for _, path := range n[strings.ToUpper(output.Name)] {
			if present, err := os.ReadFile(path); err != nil || !bytes.Equal(present, output.Data) {
				return true
			}
		}
	}
	return false
}
