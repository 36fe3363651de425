package disk

import (
	"io/fs"
	"os"
	"slices"
	"sync"
)

// Inputs are files that a scene has read, which no output may replace. The zero
// value has none, as has nil. It is safe for several goroutines.
type Inputs struct {
	mutex sync.Mutex
	paths map[string]bool
}

// Add records a path, whether or not there is a file.
func (in *Inputs) Add(path string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.paths == nil {
		in.paths = map[string]bool{}
	}
	in.paths[path] = true
}

// Paths returns all that were added, sorted.
func (in *Inputs) Paths() (paths []string) {
	if in == nil {
		return nil
	}
	in.mutex.Lock()
	defer in.mutex.Unlock()
	for path := range in.paths {
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return paths
}

// Matcher returns a test of whether a path, by whatever name or link, is now one of the files.
func (in *Inputs) Matcher() func(path string) bool {
	var files []fs.FileInfo
	for _, path := range in.Paths() {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			files = append(files, info)
		}
	}
	return func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && slices.ContainsFunc(files, func(file fs.FileInfo) bool { return os.SameFile(file, info) })
	}
}
