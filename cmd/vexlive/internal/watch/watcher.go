// Package watch tells when any of a set of files changes, appears or goes.
//
// Editors save in many ways, so it does not interpret events. It keeps a stamp of
// what each path leads to, and an event is only a reason to compare stamps now. A
// slow tick does the same, for what sends no event: a hard link, or a folder that is
// replaced further up.
package watch

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	tickWithEvents = 500 * time.Millisecond
	tickWhenPolled = 200 * time.Millisecond
	// rest keeps a folder full of other programs' traffic from taking a processor.
	rest = 2 * time.Millisecond
)

// A Watcher is safe for several goroutines. Its paths are absolute.
type Watcher struct {
	changed chan struct{}
	done    chan struct{}
	running sync.WaitGroup
	inbox   inbox

	mutex   sync.Mutex
	stamps  map[string]stamp
	folders *folders // nil when polling
}

// New returns a watcher of nothing. With poll it asks the system for no events, and
// compares the files' content.
func New(poll bool) (*Watcher, error) {
	if poll {
		return start(true, tickWhenPolled)
	}
	return start(false, tickWithEvents)
}

func start(poll bool, tick time.Duration) (*Watcher, error) {
	w := &Watcher{changed: make(chan struct{}, 1), done: make(chan struct{}), stamps: map[string]stamp{}}
	w.inbox.filled = make(chan struct{}, 1)
	if !poll {
		events, err := fsnotify.NewWatcher()
		if err != nil {
			return nil, fmt.Errorf("cannot watch files: %w; try --poll", err)
		}
		w.folders = newFolders(events)
		w.running.Go(func() { w.inbox.collect(events) })
	}
	w.running.Go(func() { w.run(tick) })
	return w, nil
}

// Changed receives once for any number of changes.
func (w *Watcher) Changed() <-chan struct{} { return w.changed }

// Add watches a path, which need not exist. Call it before reading the file.
func (w *Watcher) Add(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if _, watched := w.stamps[path]; watched {
		return
	}
	if w.folders != nil {
		w.folders.cover(path)
	}
	w.stamps[path] = stampOf(path, w.folders == nil)
}

// Keep forgets every path but the given ones.
func (w *Watcher) Keep(sorted []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	before := len(w.stamps)
	maps.DeleteFunc(w.stamps, func(path string, _ stamp) bool {
		_, kept := slices.BinarySearch(sorted, path)
		return !kept
	})
	if w.folders != nil && len(w.stamps) < before {
		w.folders.coverOnly(maps.Keys(w.stamps))
	}
}

// Check compares the files now. When it returns, Changed is ready if one differs.
func (w *Watcher) Check() { w.check(news{moved: true}) }

// Count returns how many paths are watched, and how many of the system's watches that takes.
func (w *Watcher) Count() (paths, watches int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.folders != nil {
		watches = len(w.folders.events.WatchList())
	}
	return len(w.stamps), watches
}

// Close ends the watching.
func (w *Watcher) Close() {
	close(w.done)
	w.mutex.Lock()
	if w.folders != nil {
		_ = w.folders.events.Close() // nothing is lost if this fails
	}
	w.mutex.Unlock()
	w.running.Wait()
}

func (w *Watcher) run(tick time.Duration) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-w.done:
			return
		case <-ticker.C:
			w.check(news{due: true})
		case <-w.inbox.filled:
			w.check(w.inbox.take())
			time.Sleep(rest)
		}
	}
}

func (w *Watcher) check(n news) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	// A write counts even if it leaves the size and the date as they were.
	changed := n.lost || w.folders != nil && w.folders.anyWatched(n.written)
	if !changed && !n.moved && !n.due {
		return
	}
	changed = w.restamp() || changed
	if w.folders != nil && (changed || n.moved) {
		// What happened in a folder before its watch began shows only in the stamps.
		for w.folders.coverOnly(maps.Keys(w.stamps)) {
			changed = w.restamp() || changed
		}
	}
	if changed {
		signal(w.changed)
	}
}

func (w *Watcher) restamp() (changed bool) {
	for path, old := range w.stamps {
		if now := stampOf(path, w.folders == nil); !now.equal(old) {
			w.stamps[path], changed = now, true
		}
	}
	return changed
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
