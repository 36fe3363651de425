package lua

import (
	"sync"
	"sync/atomic"
	"time"
)

const (
	// inspectEvery is how often a running script looks at the clock, its context and the heap.
	inspectEvery = 2 * time.Millisecond
	// longestTick is the most that one tick counts. A later tick means that the whole
	// process stood still, as under SIGSTOP or a closed lid, which is not the script's doing.
	longestTick = 50 * time.Millisecond
)

// A stopwatch measures the time for which the process was awake. It ticks on a goroutine
// of its own, so the time that a script spends in one long Go function counts in full.
type stopwatch struct {
	due atomic.Bool // raised at each tick

	mutex   sync.Mutex
	timer   *time.Timer
	running bool
	ticked  time.Time
	counted time.Duration // up to the last tick
}

func (w *stopwatch) start() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.running = true
	w.ticked = time.Now()
	w.counted = 0
	if w.timer == nil {
		w.timer = time.AfterFunc(inspectEvery, w.tick)
	} else {
		w.timer.Reset(inspectEvery)
	}
}

func (w *stopwatch) tick() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.running {
		return
	}
	now := time.Now()
	w.counted += min(now.Sub(w.ticked), longestTick)
	w.ticked = now
	w.timer.Reset(inspectEvery)
	w.due.Store(true)
}

func (w *stopwatch) elapsed() time.Duration {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.counted + min(time.Since(w.ticked), longestTick)
}

func (w *stopwatch) end() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.running = false
	w.timer.Stop()
}
