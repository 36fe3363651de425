package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// underNohup is settled at the start, because catching a signal ends its being ignored.
var underNohup = signal.Ignored(syscall.SIGHUP)

// interruptible returns a context that ends on Ctrl-C, a kill or a closed terminal. Whatever
// writes files runs under one, since those signals would leave its temporary files behind.
func interruptible(ctx context.Context) (_ context.Context, stop func()) {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !underNohup {
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, release := signal.NotifyContext(ctx, endings...)
	// So would a closed standard output. Once caught, that is only a failed write.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	return ctx, func() {
		signal.Stop(brokenPipes)
		release()
	}
}

// A pipedOutput ends the show once nobody reads it, as in `vexlive a.lua | head`.
type pipedOutput struct {
	io.Writer
	end func()
}

func (p pipedOutput) Write(text []byte) (int, error) {
	written, err := p.Writer.Write(text)
	if errors.Is(err, syscall.EPIPE) {
		p.end()
	}
	return written, err
}
