package lua

import (
	"strconv"
	"strings"
	"time"

	glua "github.com/yuin/gopher-lua"
)

func (s *State) osLibrary() *glua.LTable {
	started := time.Now()
	return s.newLibrary(functions{
		"clock":     func(L *glua.LState) int { return pushNumber(L, time.Since(started).Seconds()) },
		"date":      s.date,
		"difftime":  func(L *glua.LState) int { return pushInt(L, intArg(L, 1)-optional(L, 2, intArg, 0)) },
		"execute":   forbidden("os.execute", "run programs"),
		"exit":      forbidden("os.exit", "end the program"),
		"getenv":    func(L *glua.LState) int { return push(L, glua.LNil) },
		"remove":    forbidden("os.remove", "delete files"),
		"rename":    forbidden("os.rename", "rename files"),
		"setlocale": setLocale,
		"time":      osTime,
		"tmpname":   forbidden("os.tmpname", "write files"),
	})
}

func setLocale(L *glua.LState) int {
	if name := optional(L, 1, stringArg, ""); name != "" && name != "C" {
		return push(L, glua.LNil)
	}
	return pushString(L, "C")
}

func osTime(L *glua.LState) int {
	if L.Get(1) == glua.LNil {
		return pushNumber(L, float64(time.Now().Unix()))
	}
	const required = -1
	table := tableArg(L, 1)
	field := func(name string, otherwise int) int {
		if x, ok := toNumber(L.GetField(table, name)); ok {
			return int(int32(toInt64(x)))
		}
		if otherwise == required {
			fail(L, "field '%s' missing in date table", name)
		}
		return otherwise
	}
	day, month, year := field("day", required), field("month", required), field("year", required)
	t := time.Date(year, time.Month(month), day, field("hour", 12), field("min", 0), field("sec", 0), 0, time.Local)
	return pushNumber(L, float64(t.Unix()))
}

// dateLayouts are strftime's conversions in the C locale.
var dateLayouts = map[byte]string{
	'a': "Mon", 'A': "Monday", 'b': "Jan", 'B': "January", 'c': time.ANSIC, 'd': "02", 'D': "01/02/06",
	'e': "_2", 'F': time.DateOnly, 'h': "Jan", 'H': "15", 'I': "03", 'j': "002", 'm': "01", 'M': "04",
	'n': "\n", 'p': "PM", 'r': "03:04:05 PM", 'R': "15:04", 'S': "05", 't': "\t", 'T': time.TimeOnly,
	'x': "01/02/06", 'X': time.TimeOnly, 'y': "06", 'Y': "2006", 'z': "-0700", 'Z': "MST", '%': "%",
}

func (s *State) date(L *glua.LState) int {
	t := time.Unix(int64(optional(L, 2, intArg, int(time.Now().Unix()))), 0)
	format, universal := strings.CutPrefix(optional(L, 1, stringArg, "%c"), "!")
	if universal {
		t = t.UTC()
	}
	if format == "*t" {
		return push(L, dateTable(L, t))
	}
	result := builder{state: s}
	for i := 0; i < len(format); i++ {
		if format[i] == '%' && i+1 < len(format) {
			i++
			result.add(dateField(t, format[i]))
		} else {
			result.add(format[i : i+1])
		}
	}
	return pushString(L, result.String())
}

func dateField(t time.Time, conversion byte) string {
	if layout, ok := dateLayouts[conversion]; ok {
		return t.Format(layout)
	}
	if conversion == 'w' {
		return strconv.Itoa(int(t.Weekday()))
	}
	return string([]byte{'%', conversion})
}

func dateTable(L *glua.LState, t time.Time) *glua.LTable {
	table := L.CreateTable(0, 9)
	values := [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), int(t.Weekday()) + 1, t.YearDay()}
	for i, name := range [...]string{"year", "month", "day", "hour", "min", "sec", "wday", "yday"} {
		table.RawSetString(name, glua.LNumber(values[i]))
	}
	table.RawSetString("isdst", glua.LBool(t.IsDST()))
	return table
}
