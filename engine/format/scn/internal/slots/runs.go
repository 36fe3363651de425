package slots

import (
	"math"

	"github.com/vexlive/vexlive/engine/palette"
)

// A mask marks some slots.
type mask [palette.Size]bool

func maskOf(base, count int) (m mask) {
	for slot := base; slot < min(base+count, palette.Size); slot++ {
		m[slot] = true
	}
	return m
}

func gap(a, b palette.RGB) (largest int) {
	for k := range a {
		largest = max(largest, int(a[k])-int(b[k]), int(b[k])-int(a[k]))
	}
	return largest
}

// runs returns few commands that give the needed slots their colours, each within
// a slack. A run may pass over allowed slots that need nothing.
func runs(colors *palette.Table, needed, allowed *mask, slack int) (commands []palette.Command) {
	// A longer run may fit where a shorter did not, since its end colour is less far out.
	const patience = 4
	for base := 0; base < palette.Size; base++ {
		if !needed[base] {
			continue
		}
		var best palette.Command
		for end, misses := base, 0; end < palette.Size && allowed[end] && misses < patience; end++ {
			if !needed[end] {
				continue
			}
			misses++
			if to, ok := endColor(colors[base:end+1], slack); ok {
				best, misses = palette.Command{Base: base, Count: end + 1 - base, From: colors[base], To: to}, 0
			}
		}
		commands, base = append(commands, best), base+best.Count-1
	}
	return commands
}

// endColor returns the colour that a command must aim at, one slot past the given ones.
func endColor(colors []palette.RGB, slack int) (to palette.RGB, ok bool) {
	count := len(colors)
	for k := range to {
		first, last := int(colors[0][k]), int(colors[count-1][k])
		guess, least := first+(last-first)*count/max(count-1, 1), math.MaxInt
		for _, nudge := range [...]int{0, 1, -1, 2, -2} {
			end, total := min(max(guess+nudge, 0), 255), 0
			for i := count - 1; i > 0 && total < least; i-- {
				off := first + (end-first)*i/count - int(colors[i][k])
				if total += off * off; max(off, -off) > slack {
					total = math.MaxInt
				}
			}
			if total < least {
				to[k], least = uint8(end), total
			}
		}
		if least == math.MaxInt {
			return to, false
		}
	}
	return to, true
}
