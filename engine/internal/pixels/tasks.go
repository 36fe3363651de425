package pixels

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/vexlive/vexlive/raster"
)

// Tasks shares work that can fail among a rasterizer's threads. A steady frame allocates nothing.
type Tasks struct {
	work func(thread, index int) error
	task func(thread, index int) // a method value allocates, so this is made once
	done <-chan struct{}

	mutex  sync.Mutex
	fault  error
	faulty atomic.Int64 // the index of that fault
}

// NewTasks takes what does one task.
func NewTasks(work func(thread, index int) error) *Tasks {
	t := &Tasks{work: work}
	t.task = t.do
	return t
}

// Run does so many tasks, unless the context ends. Of their faults it returns
// that of the lowest index, so that the threads do not choose.
func (t *Tasks) Run(ctx context.Context, r *raster.Rasterizer, count int) error {
	t.done = ctx.Done()
	t.fault = nil
	t.faulty.Store(math.MaxInt64)
	r.Share(count, t.task)
	return t.fault
}

func (t *Tasks) do(thread, index int) {
	if int64(index) > t.faulty.Load() {
		return
	}
	select {
	case <-t.done:
		return
	default:
	}
	if err := t.work(thread, index); err != nil {
		t.fail(index, err)
	}
}

func (t *Tasks) fail(index int, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if int64(index) < t.faulty.Load() {
		t.faulty.Store(int64(index))
		t.fault = err
	}
}
