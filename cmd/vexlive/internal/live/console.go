package live

import (
	"bytes"
	"io"
	"slices"
	"sync"
)

// What is kept for the window, which could not show more.
const (
	consoleLines = 100
	longestLine  = 500 // bytes
)

// A Console keeps the last lines that one load printed. It is safe for several goroutines.
type Console struct {
	mutex  sync.Mutex
	lines  []string
	open   []byte // a line that has not ended
	writes int
}

// A printer takes a script's output, on the script's goroutine.
type printer struct {
	console *Console
	stdout  io.Writer // may be nil
	muted   bool      // while a function is run for a second time, or for a time not shown
}

func (p *printer) Write(text []byte) (int, error) {
	if !p.muted {
		if p.console.add(text); p.stdout != nil {
			_, _ = p.stdout.Write(text) // a full disk is no fault of the script's
		}
	}
	return len(text), nil
}

func (c *Console) add(text []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.writes++
	for line := range bytes.Lines(text) {
		line, ended := bytes.CutSuffix(line, []byte("\n"))
		c.open = append(c.open, line[:min(len(line), longestLine-len(c.open))]...)
		if ended {
			c.lines, c.open = append(c.lines[max(0, len(c.lines)+1-consoleLines):], string(c.open)), c.open[:0]
		}
	}
}

// Writes returns a number that grows with each change. A nil console is empty.
func (c *Console) Writes() int {
	if c == nil {
		return 0
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.writes
}

// Lines returns the lines, oldest first.
func (c *Console) Lines() []string {
	if c == nil {
		return nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	lines := slices.Clone(c.lines)
	if len(c.open) > 0 {
		lines = append(lines, string(c.open))
	}
	return lines
}
