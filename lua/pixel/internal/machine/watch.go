package machine

import (
	"fmt"
	"time"

	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

// A watch times one thread's loops.
type watch struct {
	rounds int
	last   time.Time
	spent  time.Duration
}

// goesOn is asked after each round of a loop.
func (t *thread) goesOn(loop *ir.Scope) bool {
	const roundsBetweenLooks = 512
	t.watch.rounds++
	return t.watch.rounds%roundsBetweenLooks != 0 || t.isInTime(loop)
}

func (t *thread) isInTime(loop *ir.Scope) bool {
	// A longer gap than this is taken for a process that was suspended.
	const longestGap = 250 * time.Millisecond
	m := t.machine
	now := time.Now()
	t.watch.spent += min(now.Sub(t.watch.last), longestGap)
	t.watch.last = now
	t.err = m.ctx.Err()
	if t.err == nil && m.limit > 0 && t.watch.spent > m.limit {
		t.err = &ir.Fault{Position: loop.Position, Message: fmt.Sprintf("time limit exceeded: still running after %v", m.limit), IsLimit: true}
	}
	return t.err == nil
}
