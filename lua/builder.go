package lua

import (
	"runtime"
	"strings"
)

// pieceSize is the most bytes that are copied in one go. Go cannot interrupt a copy,
// and its collector stops every other goroutine while it waits for one to end.
const pieceSize = 256 << 10

// builder makes a string within the limits, without holding up the host.
type builder struct {
	state *State
	text  strings.Builder
}

func (b *builder) Len() int       { return b.text.Len() }
func (b *builder) String() string { return b.text.String() }

// grow makes room for more bytes, or ends the script.
func (b *builder) grow(more int) {
	sofar := b.String()
	if len(sofar)+more <= b.text.Cap() {
		return
	}
	b.state.reserve(int64(len(sofar) + more))
	b.text.Reset()
	b.text.Grow(2*len(sofar) + more)
	b.write(sofar)
}

func (b *builder) add(text string) {
	b.grow(len(text))
	b.write(text)
}

func (b *builder) write(text string) {
	for len(text) > pieceSize {
		runtime.Gosched() // the rest of this loop is inlined, and so gives Go no moment to interrupt it
		b.state.poll()
		b.text.WriteString(text[:pieceSize])
		text = text[pieceSize:]
	}
	b.state.poll()
	b.text.WriteString(text)
}

// addChanged adds a text piece by piece, each as change gives it back.
func (b *builder) addChanged(text string, change func(piece string) string) {
	b.grow(len(text))
	for start := 0; start < len(text); start += pieceSize {
		b.add(change(text[start:min(start+pieceSize, len(text))]))
	}
}

// joined returns the parts as one new string.
func (s *State) joined(parts ...string) string {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	result := builder{state: s}
	result.grow(size)
	for _, part := range parts {
		result.write(part)
	}
	return result.String()
}
