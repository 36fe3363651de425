package threeds

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/source"
)

const chunkHeaderSize = 6

// A chunk is what is still unread of one: its own fields, and then the chunks within.
// After the first fault in a file, every read gives zeros and no more chunks.
type chunk struct {
	id    uint16
	start int // of its header, in the file
	data  []byte
	at    int // of data, in the file
	file  *file
}

type file struct {
	pos source.Pos
	err error // the first
}

func (c *chunk) failf(format string, args ...any) {
	if c.file.err == nil {
		c.file.err = source.Problemf(c.file.pos, "at byte %d, in chunk %04X: %s", c.start, c.id, fmt.Sprintf(format, args...))
	}
}

func (c *chunk) take(size int) []byte {
	if len(c.data) < size {
		c.failf("it ends before its fields do")
		return make([]byte, size)
	}
	taken := c.data[:size]
	c.data, c.at = c.data[size:], c.at+size
	return taken
}

func (c *chunk) word() uint16 { return binary.LittleEndian.Uint16(c.take(2)) }

func (c *chunk) long() uint32 { return binary.LittleEndian.Uint32(c.take(4)) }

// anyFloat may give NaN or infinity.
func (c *chunk) anyFloat() float64 { return float64(math.Float32frombits(c.long())) }

func (c *chunk) float() float64 {
	value := c.anyFloat()
	if !finite(value) {
		c.failf("a number is %v", value)
		return 0
	}
	return value
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func (c *chunk) vector() mgl64.Vec3 { return mgl64.Vec3{c.float(), c.float(), c.float()} }

func (c *chunk) name() string {
	name, _, _ := bytes.Cut(c.data, []byte{0})
	c.take(min(len(name)+1, len(c.data)))
	return string(name)
}

// count reads how many items follow, and checks that they do.
func (c *chunk) count(items string, size int) int {
	count := int(c.word())
	if count*size > len(c.data) {
		c.failf("it counts %d %s, but has room for %d", count, items, len(c.data)/size)
		return 0
	}
	return count
}

// children yields the chunks that fill the rest of c.
func (c *chunk) children() iter.Seq[*chunk] {
	return func(yield func(*chunk) bool) {
		for len(c.data) >= chunkHeaderSize && c.file.err == nil {
			child := chunk{start: c.at, file: c.file}
			child.id = c.word()
			length := int64(c.long())
			if length < chunkHeaderSize || length-chunkHeaderSize > int64(len(c.data)) {
				child.failf("its length is %d bytes, where %d are left; the file is cut short or damaged", length, len(c.data)+chunkHeaderSize)
				return
			}
			child.at = c.at
			child.data = c.take(int(length - chunkHeaderSize))
			if !yield(&child) {
				return
			}
		}
	}
}
