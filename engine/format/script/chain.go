package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine/motion"
)

// maxChain is the most verbs in one statement. Lua's compiler nests each in the last.
const maxChain = 60

// A chain is the verbs of one handle.
type chain []link

type link struct {
	time float64
	verb string // with its colon
}

func (c *chain) add(time float64, verb string, args ...string) {
	*c = append(*c, link{time, ":" + verb + "(" + strings.Join(args, ", ") + ")"})
}

func (c *chain) addTable(time float64, verb string, options table) {
	*c = append(*c, link{time, indented(options.after(":" + verb))})
}

func (c *chain) addSwitches(steps *motion.Steps[bool]) {
	for _, step := range steps.All() {
		if step.Value {
			c.add(step.Time, "enable")
		} else {
			c.add(step.Time, "disable")
		}
	}
}

// moments sorts the verbs by time, and gives those of each.
func (c chain) moments() (moments []chain) {
	slices.SortStableFunc(c, func(a, b link) int { return cmp.Compare(a.time, b.time) })
	for start, end := 0, 1; start < len(c); end++ {
		if end == len(c) || c[end].time != c[start].time {
			moments, start = append(moments, c[start:end]), end
		}
	}
	return moments
}

func at(time float64) string { return ":at(" + number(time) + ")" }

// on gives statements with a line for each time.
func (c chain) on(handle variable) string {
	var text strings.Builder
	count, column := maxChain, 0
	write := func(s string) {
		text.WriteString(s)
		column += len(s)
	}
	for _, moment := range c.moments() {
		if count+len(moment) > maxChain {
			count = maxChain
		}
		for i, l := range moment {
			switch {
			case count == maxChain:
				count, column = 0, 0
				if write("\n" + string(handle)); l.time != 0 {
					write(at(l.time))
				}
			case i == 0:
				column = 0
				write("\n" + indent + at(l.time))
			case column+len(l.verb) > lineWidth:
				column = 0
				write("\n" + indent + indent)
			}
			write(l.verb)
			count++
		}
	}
	return strings.TrimPrefix(text.String(), "\n")
}

// after gives the statement that makes a handle, and then its verbs.
func (c chain) after(statement string, handle variable) string {
	verbs := c.on(handle)
	short := strings.TrimPrefix(verbs, string(handle))
	if !strings.ContainsAny(verbs, "\n") && !strings.HasPrefix(short, ":at(") && len(statement+short) <= lineWidth || len(c) == 0 {
		return statement + short
	}
	return statement + "\n" + verbs
}
