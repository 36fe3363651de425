package watch

import (
	"sync"

	"github.com/fsnotify/fsnotify"
)

// news is the reasons to look at the files.
type news struct {
	written map[string]bool
	moved   bool // something was made, removed or renamed
	lost    bool // events were dropped
	due     bool // the tick
}

// An inbox gathers events. It never waits for the watcher, since on Windows adding
// a watch waits for events to be taken.
type inbox struct {
	filled chan struct{}
	mutex  sync.Mutex
	news   news
}

func (in *inbox) collect(from *fsnotify.Watcher) {
	for {
		var event fsnotify.Event
		var err error
		var open bool
		select {
		case event, open = <-from.Events:
		case err, open = <-from.Errors:
		}
		if !open {
			return
		}
		in.note(event, err)
		signal(in.filled)
	}
}

func (in *inbox) note(event fsnotify.Event, err error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	n := &in.news
	n.lost = n.lost || err != nil
	n.moved = n.moved || event.Op != fsnotify.Write
	if event.Has(fsnotify.Write | fsnotify.Create) {
		if n.written == nil {
			n.written = map[string]bool{}
		}
		n.written[event.Name] = true
	}
}

func (in *inbox) take() (n news) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	n, in.news = in.news, news{}
	return n
}
