package knobtext

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestOnlyTheDefaultChanges(t *testing.T) {
	// What stands between « and » must become 7.5.
	for _, c := range []struct {
		script string
		from   float64
	}{
		{`x = knob("w", «4», 4, 40) * 4`, 4},
		{"\ufeffvex.knob ( 'w' , -- 4, caf\xe9\r\n --[[ 4, ]] «4.0»\t, 0, 9)\r\n\x1a", 4},
		{`knob("wide", 4, 0, 9) knob("w", «4», 0, 9) knob("h", 4, 0, 9)`, 4},
		{"-- knob('w', 4, 0, 9)\n--[==[ ]] knob('w', 4, 0, 9) ]==]\nknob([[w]], «4», 0, 9)", 4},
		{`s = "\" knob('w', 4, 0, 9)" .. [[knob("w", 4, 0, 9)]] knob("\119", «4», 0, 9)`, 4},
		{`a = knob("w", «4», 0, 9) b = knob("w", «4», 0, 9) c = knob("w")`, 4},
		{"local k = knob\nk('w', «4», 0, 9)\nprint('w', 4, 0)", 4},
		{`knob("w", «- 4», -9, 9)`, -4},
		{`knob("w", «0x10», 0, 99)`, 16},
		{`knob("w", «.25e+2», 0, 99)`, 25},
	} {
		before, want := strings.NewReplacer("«", "", "»", "").Replace(c.script), ""
		for part := range strings.SplitSeq(c.script, "»") {
			if kept, _, marked := strings.Cut(part, "«"); marked {
				part = kept + "7.5"
			}
			want += part
		}
		got, err := Rewrite([]byte(before), Change{Name: "w", Line: 2, From: c.from, To: 7.5})
		if string(got) != want {
			t.Errorf("%q became %q (%v), want %q", before, got, err, want)
		}
	}
}

func TestUTF16StaysUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encode := func(text string) []byte {
			data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
			return data
		}
		got, err := Rewrite(encode(`knob("höhe", 1, -9, 9)`), Change{Name: "höhe", From: 1, To: -2})
		if !bytes.Equal(got, encode(`knob("höhe", -2, -9, 9)`)) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestWhatIsNotAPlainNumberIsRefused(t *testing.T) {
	for script, want := range map[string]error{
		`knob("w", 4 * 1, 0, 9)`:   ErrComputed,
		`knob("w", width, 0, 9)`:   ErrComputed,
		`knob("w", inf, 0, 9)`:     ErrComputed,
		`knob("w", -`:              ErrComputed,
		`knob("w" .. "", 4, 0, 9)`: ErrNotFound,
		`knob(name, 4, 0, 9)`:      ErrNotFound,
		`knob("w`:                  ErrNotFound,
		`--[[ knob("w", 4, 0, 9)`:  ErrNotFound,
		`knob("w", 5, 0, 9)`:       ErrEdited,
	} {
		if _, err := Rewrite([]byte(script), Change{Name: "w", Line: 1, From: 4, To: 7}); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", script, err, want)
		}
	}
}
