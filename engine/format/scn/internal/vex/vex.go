// Package vex is a model of the 1994 VEX engine and its two compilers. It finds what they
// would make of a scene's files. Their limits bind the compiled forms, and they check none.
//
//	MAKEOBJ   a .dat's tables and its partition into planes    model.go, compile.go, partition.go
//	MAKESCN   a .scn's lists, textures and memory              scene.go, lists.go, textures.go, memory.go
//	VEX       the frames: poses, the drawing room, projection  play.go, draw.go, group.go
//
// It reads the files for itself, so that it shares no assumption with the reader or the writer.
package vex

import (
	"fmt"
	"io/fs"
	"path"

	"github.com/vexlive/vexlive/engine/source"
)

// The compilers' limits.
const (
	MaxTable    = 256 // a .dat's points, its normals, and its planes
	MaxCorners  = 11
	MaxList     = 16384 - 4 // bytes, less the closing time
	MaxChildren = 127
	MaxTextures = 32
	MaxLights   = 8
	MaxTexels   = 65532
	MaxCut      = 251
	MaxFades    = 8
	MaxNumber   = 1 << 15 // lengths and times are 16.16
	MaxTime     = 3600    // where the clock wraps

	MaxRoughness = 10922
	// A command's powers of time overflow after these many seconds.
	MaxCubicTime, MaxQuadraticTime = 58.1, 256
)

// The engine's limits.
const (
	MaxPainted = 20 // objects or cut groups in a view
	MaxMemory  = 400_000

	roomPoints, roomNormals, roomPlanes = 300, 300, 200
	maxDrawnCorners                     = 14
)

// A Fault is something that would crash or garble a compiler or the engine.
type Fault struct {
	Pos     source.Pos // in the .scn or a .dat
	Subject Subject
	Victim  Subject // of a lamp's fault, the object that it lights
	Kind    Kind
	Text    string // what is wrong, the limit, and what to change
}

// A Subject is the part of a scene that a fault belongs to.
type Subject struct {
	Part  Part
	Index int // of a member in the file's order, or of a texture
}

// A Part is a section of a .scn.
type Part uint8

// The parts.
const (
	WholeScene Part = iota
	Member
	Texture
	Stars
	Palette
)

// A Kind tells apart the faults of one subject. Each is reported once.
type Kind string

// The kinds that a writer can do something about.
const (
	GroupRoom   Kind = "a cut group's room"
	GroupSphere Kind = "a cut group's sphere"
	CutCorners  Kind = "the corners that cuts leave"
)

// A Report is what the model finds.
type Report struct {
	Faults []Fault
	Memory int     // in bytes
	Frames []Frame // in order
}

// A Frame is what the model finds at one time.
type Frame struct {
	Time        float64
	Peak        Room // the most of each that it takes
	SpoilsGroup bool // it has a fault of the kind GroupSphere or CutCorners, new or not
}

// Peak returns the most of each that any of some frames takes.
func Peak(frames []Frame) (peak Room) {
	for _, frame := range frames {
		peak = peak.atLeast(frame.Peak)
	}
	return peak
}

// Room is an amount of the engine's drawing room, or a compiled .dat's counts.
type Room struct{ Points, Normals, Planes int }

func (r Room) atLeast(other Room) Room {
	return Room{max(r.Points, other.Points), max(r.Normals, other.Normals), max(r.Planes, other.Planes)}
}

// Check compiles and plays the named scene. It calls progress with the share that is done,
// and stops with any error of that's. Any other error is that of a file which cannot be read.
func Check(fsys fs.FS, name string, progress func(share float64) error) (*Report, error) {
	c := &checker{fsys: fsys, dir: path.Dir(name), progress: progress, found: map[finding]bool{}}
	for _, step := range []func() error{func() error { return c.read(name) }, c.compileMeshes, c.play} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	c.countMemory()
	return &c.Report, nil
}

type checker struct {
	Report
	scene
	fsys     fs.FS
	dir      string
	progress func(share float64) error
	found    map[finding]bool
}

type finding struct {
	Subject
	Kind
}

// faultf tells faults apart by their wording.
func (c *checker) faultf(pos source.Pos, subject Subject, text string, args ...any) (isNew bool) {
	return c.faultOfKind(Kind(text), pos, subject, text, args...)
}

func (c *checker) faultOfKind(kind Kind, pos source.Pos, subject Subject, text string, args ...any) (isNew bool) {
	key := finding{subject, kind}
	if isNew = !c.found[key]; isNew {
		c.found[key] = true
		c.Faults = append(c.Faults, Fault{Pos: pos, Subject: subject, Kind: kind, Text: fmt.Sprintf(text, args...)})
	}
	return isNew
}
