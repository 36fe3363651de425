package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progress is a bar that shows only on a terminal, and only once the work has taken a moment.
type progress struct {
	out     io.Writer
	name    string
	counted bool // it shows "done/total" too
	showsAt time.Time

	mutex   sync.Mutex // work that was abandoned may still report
	bar     *progressbar.ProgressBar
	stopped bool
}

func newProgress(out io.Writer, name string) *progress {
	return &progress{out: out, name: name, showsAt: time.Now().Add(time.Second / 4), stopped: !isTerminal(out)}
}

func (p *progress) set(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.stopped || p.bar == nil && (done == total || time.Now().Before(p.showsAt)) {
		return
	}
	if p.bar == nil {
		options := []progressbar.Option{
			progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(p.name), progressbar.OptionSetWidth(20),
			progressbar.OptionThrottle(time.Second / 10), progressbar.OptionClearOnFinish(), progressbar.OptionSetPredictTime(p.counted),
		}
		if p.counted {
			options = append(options, progressbar.OptionShowCount())
		}
		p.bar = progressbar.NewOptions(total, options...)
	}
	_ = p.bar.Set(done) // a terminal that has gone is no reason to stop
}

// setShare never fills the bar, since an export may have to encode a second time.
func (p *progress) setShare(share float64) { p.set(min(int(share*100), 99), 100) }

// clear makes room for a message.
func (p *progress) clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil && !p.stopped {
		_ = p.bar.Clear()
	}
}

// stop takes the bar away for good.
func (p *progress) stop() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil && !p.stopped {
		_ = p.bar.Clear()
	}
	p.stopped = true
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
