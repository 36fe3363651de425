// Package vue reads and writes Dark Forces .vue files, which move objects by a matrix
// and a position a frame. Their space is the engine package's world space.
package vue

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/scanf"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
)

const (
	maxFrames  = 1_000_000 // of all a file's tracks together
	maxTracks  = 10_000
	maxSkipped = 100_000
	maxDamaged = 20    // lines that are named one by one
	maxValue   = 32767 // of the game's 16.16 numbers
	blanks     = " \t\v\f"
)

// A Track is the poses of one name, a frame each, in the order of their lines.
type Track struct {
	Name   string // as first written, without quotes
	Frames []motion.Transform
}

// Decode reads the tracks of the file with the given name, in the order in which they
// first appear. Camera lines make a track named "camera", which looks along its +Y.
//
// It reads what the game does and, with a warning, what a person plainly meant. A
// damaged line is skipped with a warning; a file with no frame at all is an error.
func Decode(r io.Reader, name string) ([]Track, []*source.Problem, error) {
	d := decoder{pos: source.Pos{File: name}, byToken: map[string]int{}}
	data, err := format.ReadAll(r)
	if err != nil {
		return nil, nil, &source.Problem{Pos: d.pos, Err: err}
	}
	text, err := format.ReadText(bytes.NewReader(data))
	if err != nil {
		return nil, nil, &source.Problem{Pos: d.pos, Err: err}
	}
	d.hasMark = bytes.HasPrefix(data, []byte("\ufeff"))
	d.isWide = bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	if strings.Count(text, "\ntransform ") > maxFrames { // counting is far quicker than reading
		return nil, nil, source.Problemf(d.pos, "the file has more than the limit of %d frames", maxFrames)
	}
	for line := range strings.SplitSeq(text, "\n") {
		d.pos.Line++
		d.line(line)
		if d.frames > maxFrames || len(d.tracks) > maxTracks {
			return nil, nil, source.Problemf(d.pos, "the file has more than the limit of %d tracks or %d frames", maxTracks, maxFrames)
		}
		if d.skipped > maxSkipped {
			return nil, nil, source.Problemf(d.damaged[0].Pos, "more than %d lines are damaged: %w", maxSkipped, d.damaged[0].Err)
		}
	}
	switch {
	case len(d.tracks) > 0:
		return d.tracks, d.warnings(), nil
	case len(d.damaged) > 0:
		return nil, nil, source.Problemf(d.damaged[0].Pos, "no frame can be read: %w", d.damaged[0].Err)
	}
	return nil, nil, source.Problemf(source.Pos{File: name}, `there is no frame in this file; one looks like: transform "SHIP" 1 0 0 0 1 0 0 0 1 10 20 5`)
}

type decoder struct {
	pos             source.Pos
	hasMark, isWide bool // the file is UTF-8 with a byte order mark, or UTF-16
	tracks          []Track
	byToken         map[string]int // by the name as the game compares it
	frames          int
	damaged         []*source.Problem
	skipped         int
	quirks          []quirk
}

// A quirk is something that the game reads differently, told once however often it comes.
type quirk struct {
	text  string
	first source.Pos
	lines int
}

func (d *decoder) note(applies bool, text string) {
	if !applies {
		return
	}
	i := slices.IndexFunc(d.quirks, func(q quirk) bool { return q.text == text })
	if i < 0 {
		i, d.quirks = len(d.quirks), append(d.quirks, quirk{text: text, first: d.pos})
	}
	d.quirks[i].lines++
}

func (d *decoder) warnings() (all []*source.Problem) {
	for i, p := range d.damaged {
		all = append(all, source.Problemf(p.Pos, "this line is skipped: %w%s", p.Err, andMore(i == maxDamaged-1, d.skipped-maxDamaged)))
	}
	for _, q := range d.quirks {
		all = append(all, source.Problemf(q.first, "%s%s", q.text, andMore(true, q.lines-1)))
	}
	slices.SortStableFunc(all, func(a, b *source.Problem) int { return cmp.Compare(a.Pos.Line, b.Pos.Line) })
	return all
}

func andMore(wanted bool, lines int) string {
	if !wanted || lines <= 0 {
		return ""
	}
	return fmt.Sprintf(" (and %d more like it)", lines)
}

func (d *decoder) line(line string) {
	for _, end := range [...]string{"\x00", "#", "//"} {
		line, _, _ = strings.Cut(line, end)
	}
	text := strings.TrimLeft(line, blanks+"\ufeff\u00a0")
	var keyword, token string
	var pose motion.Transform
	var err error
	if rest, ok := cutKeyword(text, "transform"); ok {
		keyword = "transform"
		token, rest = cutName(rest)
		pose, err = d.transform(rest)
	} else if rest, ok := cutKeyword(text, "camera"); ok && scanf.FloatLength(rest) > 0 {
		keyword, token = "camera", "\ncamera" // no transform's name is that
		pose, err = d.camera(rest)
	} else {
		return
	}
	if err != nil {
		if d.skipped++; d.skipped <= maxDamaged {
			d.damaged = append(d.damaged, &source.Problem{Pos: d.pos, Err: err})
		}
		return
	}
	d.note(d.isWide, "the game would skip this line: the file is UTF-16, so save it as plain text")
	d.note(d.hasMark && d.pos.Line == 1, "the game would skip this line: a byte order mark stands before it")
	d.note(len(text) < len(line), "the game would skip this line: it does not start in column 1")
	d.note(!strings.HasPrefix(text, keyword), "the game would skip this line: its keyword is not in lower case")
	d.note(strings.ContainsAny(token, blanks), "the game would skip this line: its name has a space")
	d.add(token, pose)
}

func (d *decoder) add(token string, pose motion.Transform) {
	key := strings.ToUpper(token)
	i, ok := d.byToken[key]
	if !ok {
		name := strings.ToValidUTF8(strings.Trim(token, "\"“”\n"), "_")
		_, quoted := d.byToken[strings.ToUpper(`"`+name+`"`)]
		_, bare := d.byToken[strings.ToUpper(name)]
		d.note(quoted || bare, "this name is also written with other quotes, and to the game those are two tracks")
		i, d.tracks = len(d.tracks), append(d.tracks, Track{Name: strings.Clone(name)})
		d.byToken[key] = i
	}
	d.tracks[i].Frames = append(d.tracks[i].Frames, pose)
	d.frames++
}

// cutKeyword takes a whole word off the start of a line, in any letter case.
func cutKeyword(text, keyword string) (rest string, ok bool) {
	if len(text) < len(keyword) || !strings.EqualFold(text[:len(keyword)], keyword) {
		return "", false
	}
	rest = text[len(keyword):]
	if rest != "" && rest[0]|0x20 >= 'a' && rest[0]|0x20 <= 'z' {
		return "", false
	}
	return strings.TrimLeft(rest, blanks), true
}

// cutName takes the first token, with its quotes and any spaces between them.
func cutName(text string) (token, rest string) {
	quoted := 0
	if strings.HasPrefix(text, `"`) {
		quoted = 1 + strings.IndexByte(text[1:], '"')
	}
	if end := strings.IndexAny(text[quoted:], blanks); end >= 0 {
		return text[:quoted+end], text[quoted+end:]
	}
	return text, ""
}

func (d *decoder) transform(text string) (motion.Transform, error) {
	var n [12]float64
	if err := d.numbers(n[:], text); err != nil {
		return motion.Transform{}, fmt.Errorf("a transform is a name and 12 numbers, but %w", err)
	}
	return motion.Transform{Matrix: mgl64.Mat3(n[:9]), Position: mgl64.Vec3(n[9:])}, nil
}

func (d *decoder) camera(text string) (motion.Transform, error) {
	var n [8]float64 // the eye, the target, the roll and a lens that the game ignores
	if err := d.numbers(n[:], text); err != nil {
		return motion.Transform{}, fmt.Errorf("a camera line is 8 numbers, but %w", err)
	}
	eye := mgl64.Vec3(n[:3])
	to := mgl64.Vec3(n[3:6]).Sub(eye)
	yaw, pitch := math.Atan2(to[0], to[1]), math.Atan2(to[2], to.Vec2().Len())
	return motion.Transform{Matrix: motion.YPR{mgl64.RadToDeg(yaw), mgl64.RadToDeg(pitch), n[6]}.Matrix(), Position: eye}, nil
}

// numbers reads as C's scanf does, so 1-2 is two numbers. What follows the last is ignored.
func (d *decoder) numbers(values []float64, text string) error {
	largest := 0.0
	for i := range values {
		text = strings.TrimLeftFunc(text, isBlank)
		length := scanf.FloatLength(text)
		switch {
		case text == "":
			return fmt.Errorf("there are only %d", i)
		case text[0] == ',':
			return errors.New("there is a comma among them; write 0.5 for a half, and spaces between numbers")
		case length == 0:
			return fmt.Errorf("number %d is missing at %.16q", i+1, text)
		}
		values[i], _ = strconv.ParseFloat(text[:length], 64) // too large gives infinity
		if largest = max(largest, math.Abs(values[i])); largest > math.MaxFloat32 {
			return fmt.Errorf("number %d is too large", i+1)
		}
		text = text[length:]
	}
	d.note(largest > maxValue, "a number is beyond 32767, which the game cannot hold")
	d.note(strings.HasPrefix(text, ",") && scanf.FloatLength(text[1:]) > 0, "the last number ends at its comma, as in the game; write 0.5 for a half")
	return nil
}

func isBlank(c rune) bool { return c == ' ' || c >= '\t' && c <= '\f' }
