// Package crew shares numbered tasks among a fixed set of goroutines, with less
// delay than waking them each time would take.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"
)

// patience is how long a thread polls before it sleeps. It spans the gaps within
// a frame, and is about what a few wake-ups cost.
const patience = 200 * time.Microsecond

// A Crew is the calling goroutine and some helpers. Run waits for tasks, never
// for a helper, so one that gets no processor holds nothing up.
type Crew struct {
	task    func(thread, index int)
	shares  []share         // one a thread
	wake    []chan struct{} // one a helper
	done    chan struct{}
	helpers sync.WaitGroup

	_          cpu.CacheLinePad
	unfinished atomic.Int64
}

// A share is the tasks that are one thread's unless another runs out first. From
// frame to frame a thread thus meets the same memory, which is still in its cache.
type share struct {
	tasks atomic.Uint64 // the index past the last, above that of the first
	_     cpu.CacheLinePad
}

func remain(tasks uint64) bool { return uint32(tasks) < uint32(tasks>>32) }

// take takes the first task for the owner, and the last for anyone else.
func (s *share) take(owner bool) (index int, ok bool) {
	for t := s.tasks.Load(); remain(t); t = s.tasks.Load() {
		if owner && s.tasks.CompareAndSwap(t, t+1) {
			return int(uint32(t)), true
		}
		if !owner && s.tasks.CompareAndSwap(t, t-1<<32) {
			return int(t>>32) - 1, true
		}
	}
	return 0, false
}

// New returns a crew of so many threads, the caller's among them.
func New(threads int) *Crew {
	c := &Crew{shares: make([]share, threads), done: make(chan struct{}, 1)}
	for thread := 1; thread < threads; thread++ {
		wake := make(chan struct{}, 1)
		c.wake = append(c.wake, wake)
		c.helpers.Go(func() {
			busy := func() bool { return remain(c.shares[thread].tasks.Load()) }
			for range wake {
				c.work(thread)
				for poll(busy) {
					c.work(thread)
				}
			}
		})
	}
	return c
}

// Run calls task once for each index below count, and returns when all have
// returned. Calls with the same thread number never overlap.
func (c *Crew) Run(count int, task func(thread, index int)) {
	if count < 2 || len(c.wake) == 0 {
		for index := range count {
			task(0, index)
		}
		return
	}
	c.task = task
	c.unfinished.Store(int64(count))
	threads := min(len(c.shares), count)
	for i := range threads {
		c.shares[i].tasks.Store(uint64(count*(i+1)/threads)<<32 | uint64(count*i/threads))
	}
	for _, wake := range c.wake[:threads-1] {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	c.work(0)
	poll(func() bool { return len(c.done) > 0 })
	<-c.done
}

// Close ends the helpers and waits for them.
func (c *Crew) Close() {
	for _, wake := range c.wake {
		close(wake)
	}
	c.wake = nil
	c.helpers.Wait()
}

// work does tasks until none is left to start.
func (c *Crew) work(thread int) {
	finished := int64(0)
	for i := range c.shares {
		s := &c.shares[(thread+i)%len(c.shares)]
		for index, ok := s.take(i == 0); ok; index, ok = s.take(i == 0) {
			c.task(thread, index)
			finished++
		}
	}
	if finished > 0 && c.unfinished.Add(-finished) == 0 {
		c.done <- struct{}{}
	}
}

// poll reports whether ready came true within the patience. It lets other
// goroutines have the processor meanwhile.
func poll(ready func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; runtime.Gosched() {
		for range 4096 {
			if ready() {
				return true
			}
		}
	}
	return false
}
