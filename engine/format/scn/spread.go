package scn

import "github.com/vexlive/vexlive/engine/format/scn/internal/vex"

// bytes is the most that a command compiles to. It stores the value and each derivative up to its own.
func (m *move) bytes() int { return 5 + 12*(m.order+1) }

func bytesOf(moves []move) (bytes int) {
	for i := range moves {
		bytes += moves[i].bytes()
	}
	return bytes
}

// spread deals a channel's commands out to as many lists as they need. Each list
// takes over where the last left off, and that one returns to zero, so nested nodes
// with one list each move as one would. rest is what is beyond maxLists.
func spread(moves []move) (lists [][]move, rest []move) {
	const room = vex.MaxList - 3*(5+12*2) // for the three commands that hand over
	var state channel
	var opening []move
	for len(moves) > 0 && len(lists) < maxLists {
		count := 0
		for bytes := 0; count < len(moves) && bytes+moves[count].bytes() <= room; count++ {
			bytes += moves[count].bytes()
		}
		if count < len(moves) {
			count = handOver(moves[:count+1])
		}
		for _, m := range moves[:count] {
			state.apply(m)
		}
		list := append(opening, moves[:count]...)
		if moves, opening = moves[count:], nil; len(moves) > 0 {
			next := moves[0]
			if next.order > setValue {
				opening = append(opening, move{time: next.time, vector: state.value(next.time)})
			}
			if next.order > setRate {
				opening = append(opening, move{time: next.time, order: setRate, vector: state.rate(next.time)})
			}
			closing := move{time: next.time}
			if len(lists) == maxLists-1 {
				closing.order = setRate
			}
			list = append(list, closing)
		}
		lists = append(lists, list)
	}
	return lists, moves
}

// handOver picks the command with which the next list begins: a late one that
// sets the value, if there is one, since then nothing is rounded anew.
func handOver(moves []move) int {
	last := len(moves) - 1
	for i := last; i > last/2; i-- {
		if moves[i].order == setValue {
			return i
		}
	}
	return last
}
