package crew

import (
	"runtime"
	"sync"
	"testing"
	"time"
)

func TestEachTaskRunsOnceAndAThreadRunsOneAtATime(t *testing.T) {
	for _, threads := range []int{1, 2, 3, 17} {
		c, busy := New(threads), make([]sync.Mutex, threads)
		for round := range 400 {
			runs := make([]int, round%40)
			c.Run(len(runs), func(thread, index int) {
				if !busy[thread].TryLock() {
					t.Errorf("thread %d runs two tasks at once", thread)
					return
				}
				defer busy[thread].Unlock()
				runtime.Gosched()
				runs[index]++
			})
			for index, n := range runs {
				if n != 1 {
					t.Fatalf("on %d threads, task %d of %d ran %d times", threads, index, len(runs), n)
				}
			}
		}
		c.Close()
	}
}

func TestHelpersThatSleepAreWoken(t *testing.T) {
	const threads = 4
	c := New(threads)
	defer c.Close()
	for range 3 {
		time.Sleep(10 * patience)
		// No task ends until all have begun.
		var begun sync.WaitGroup
		begun.Add(threads)
		c.Run(threads, func(int, int) {
			begun.Done()
			begun.Wait()
		})
	}
}
