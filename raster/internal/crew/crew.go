// Package crew shares numbered tasks among a fixed set of goroutines, with less
// delay than waking them each time would take.
package crew

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// patience is how long a thread polls before it sleeps. It spans the gaps within
// a frame, and is about what a few wake-ups cost.
const patience = 200 * time.Microsecond

// A Crew is the calling goroutine and some helpers. Run waits for tasks, never
// for a helper, so one that gets no processor holds nothing up.
type Crew struct {
	task    func(thread, index int)
	wake    []chan struct{} // one a helper
	done    chan struct{}
	helpers sync.WaitGroup

	_          [64]byte      // keeps the polled words on their own cache line
	tickets    atomic.Uint64 // the number of tasks, above the index of the next
	unfinished atomic.Int64
	_          [64]byte
}

// New returns a crew of so many threads, the caller's among them.
func New(threads int) *Crew {
	c := &Crew{done: make(chan struct{}, 1)}
	for thread := 1; thread < threads; thread++ {
		wake := make(chan struct{}, 1)
		c.wake = append(c.wake, wake)
		c.helpers.Go(func() {
			for range wake {
				c.work(thread)
				for poll(c.hasTickets) {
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
	c.tickets.Store(uint64(count) << 32)
	for _, wake := range c.wake[:min(len(c.wake), count-1)] {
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

func (c *Crew) hasTickets() bool { return remain(c.tickets.Load()) }

func remain(tickets uint64) bool { return uint32(tickets) < uint32(tickets>>32) }

// work does tasks until none is left to start.
func (c *Crew) work(thread int) {
	for t := c.tickets.Load(); remain(t); t = c.tickets.Load() {
		if !c.tickets.CompareAndSwap(t, t+1) {
			continue
		}
		c.task(thread, int(uint32(t)))
		if c.unfinished.Add(-1) == 0 {
			c.done <- struct{}{}
		}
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
