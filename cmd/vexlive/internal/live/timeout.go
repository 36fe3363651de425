package live

import (
	"context"
	"time"
)

// withAwakeTimeout is [context.WithTimeout], less any time for which the process is
// suspended. It counts ticks, and a ticker drops those that it missed.
func withAwakeTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	const tick = 50 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		ticker := time.NewTicker(tick)
		defer ticker.Stop()
		for left := limit; left > 0; left -= tick {
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return
			}
		}
	}()
	return ctx, cancel
}
