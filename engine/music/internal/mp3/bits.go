package mp3

import "encoding/binary"

// A bitReader reads from the top bit of each byte down, and gives zeros past the end.
type bitReader struct {
	data []byte
	at   int // in bits
}

// peek returns the next 57 bits or more, at the top of the result.
func (r *bitReader) peek() uint64 {
	rest := r.data[min(r.at/8, len(r.data)):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return binary.BigEndian.Uint64(rest) << (r.at % 8)
}

func (r *bitReader) number(bits int) int {
	value := r.peek() >> (64 - bits)
	r.at += bits
	return int(value)
}

func (r *bitReader) flag() bool { return r.number(1) == 1 }
