package names

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Rule says which names are valid. ASCII letters and digits always are.
type Rule struct {
	Max     int    // the most characters, with room for a number; 0 for no limit
	Extra   string // the other ASCII characters that may appear
	Filler  string // one of Extra, or empty: it stands for each run of what may not
	Upper   bool   // letters become capitals
	NoDigit bool   // the first character is not a digit
	File    bool   // DOS's devices, such as CON and LPT1, are taken
}

// Common rules. Those for files are for the part before the extension.
var (
	DOSFile    = Rule{Max: 8, Extra: "_-", Filler: "_", Upper: true, File: true}
	File       = Rule{Max: 64, Extra: "_-", Filler: "_", File: true}
	Identifier = Rule{Extra: "_", Filler: "_", NoDigit: true}
)

var isDevice = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])$`).MatchString

// These letters have no accent for Unicode's decomposition to take off.
var spelledOut = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "Æ", "AE", "œ", "oe", "Œ", "OE", "ø", "o", "Ø", "O", "đ", "d", "Đ", "D",
	"ð", "d", "Ð", "D", "þ", "th", "Þ", "Th", "ł", "l", "Ł", "L", "ı", "i", "×", "x",
)

// Clean returns the name made valid, or the fallback where nothing is left of it.
// Unlike [Set.Add], it knows nothing of other names or of devices.
func (r Rule) Clean(name, fallback string) string {
	name = cmp.Or(r.transliterate(name), r.transliterate(fallback), "x")
	if r.NoDigit && unicode.IsDigit(rune(name[0])) {
		name = cmp.Or(r.Filler, "n") + name
	}
	if r.Upper {
		name = strings.ToUpper(name)
	}
	return r.cut(name, 0)
}

func (r Rule) transliterate(name string) string {
	var kept strings.Builder
	gap := false
	for _, c := range spelledOut.Replace(norm.NFKD.String(name)) {
		switch {
		case unicode.Is(unicode.Mn, c): // an accent
		case c < unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune(r.Extra, c)):
			if gap {
				kept.WriteString(r.Filler)
			}
			kept.WriteRune(c)
			gap = false
		default:
			gap = kept.Len() > 0
		}
	}
	return kept.String()
}

// cut shortens a name to leave room for more characters.
func (r Rule) cut(name string, room int) string {
	if r.Max > 0 && len(name) > r.Max-room {
		return name[:max(r.Max-room, 0)]
	}
	return name
}

// withNumber keeps a number apart from a digit before it, since brick2x4 followed
// by 2 would read as another size.
func (r Rule) withNumber(stem, number string) string {
	if head := r.cut(stem, len(number)); head != "" && unicode.IsDigit(rune(head[len(head)-1])) {
		number = r.Filler + number
	}
	return r.cut(stem, len(number)) + number
}

func (r Rule) describe() string {
	text := "letters A to Z and digits"
	if r.Extra != "" {
		text = fmt.Sprintf("letters A to Z, digits and %q", r.Extra)
	}
	if r.Max > 0 {
		text = fmt.Sprintf("up to %d of the %s", r.Max, text)
	}
	if r.NoDigit {
		text += ", with no digit first"
	}
	return "it may hold " + text
}
