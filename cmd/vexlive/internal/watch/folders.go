package watch

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"
)

// maxLinks is Linux's limit on a chain of symbolic links.
const maxLinks = 40

// folders holds the system's watches. They are on folders, since a watch on a file
// ends when an editor replaces it. All its paths are free of links.
type folders struct {
	events  *fsnotify.Watcher
	watched map[string]fs.FileInfo
	files   map[string]bool // where the watched paths end
	// These last for one pass over the paths.
	needed   map[string]bool
	resolved map[string]string
}

func newFolders(events *fsnotify.Watcher) *folders {
	return &folders{
		events: events, watched: map[string]fs.FileInfo{},
		files: map[string]bool{}, needed: map[string]bool{}, resolved: map[string]string{},
	}
}

func (f *folders) anyWatched(paths map[string]bool) bool {
	for path := range paths {
		if f.files[path] {
			return true
		}
	}
	return false
}

// coverOnly watches the folders of these paths and no others. It reports whether a watch began.
func (f *folders) coverOnly(paths iter.Seq[string]) (began bool) {
	clear(f.files)
	clear(f.needed)
	clear(f.resolved)
	// fsnotify drops the watch of a folder that is moved or removed.
	alive := f.events.WatchList()
	for folder, was := range f.watched {
		if now, err := os.Stat(folder); err != nil || !os.SameFile(was, now) || !slices.Contains(alive, folder) {
			f.drop(folder)
		}
	}
	for path := range paths {
		began = f.cover(path) || began
	}
	for folder := range f.watched {
		if !f.needed[folder] {
			f.drop(folder)
		}
	}
	return began
}

// cover watches the folder of a path and those of the links that it leads through or,
// for a folder that is missing, the nearest above it.
func (f *folders) cover(path string) (began bool) {
	for range maxLinks {
		if info, err := os.Lstat(path); err == nil && info.IsDir() {
			folder, exists := f.resolve(path)
			return exists && f.watch(folder) || began
		}
		parent := filepath.Dir(path)
		folder, exists := f.resolve(parent)
		if !exists {
			return parent != path && f.cover(parent) || began
		}
		began = f.watch(folder) || began
		path = filepath.Join(folder, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil {
			f.files[path] = true
			return began
		}
		if path = target; !filepath.IsAbs(target) {
			path = filepath.Join(folder, target)
		}
	}
	return began
}

func (f *folders) resolve(folder string) (resolved string, exists bool) {
	if resolved, known := f.resolved[folder]; known {
		return resolved, true
	}
	resolved, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return "", false
	}
	f.resolved[folder] = resolved
	return resolved, true
}

// watch leaves a folder that cannot be watched to the tick.
func (f *folders) watch(folder string) (began bool) {
	f.needed[folder] = true
	if f.watched[folder] != nil {
		return false
	}
	info, err := identify(folder)
	// fsnotify takes a second name for one folder, such as a bind mount's, and lists only the first.
	if err != nil || f.events.Add(folder) != nil || !slices.Contains(f.events.WatchList(), folder) {
		return false
	}
	f.watched[folder] = info
	return true
}

func (f *folders) drop(folder string) {
	_ = f.events.Remove(folder) // it may have ended by itself
	delete(f.watched, folder)
}
