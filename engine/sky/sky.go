// Package sky holds NewHexen's sky shaders and objects. A sky is centred on the
// camera and lies behind everything.
package sky

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/raster"
)

// Limits of a shader and a dome.
const (
	MaxPasses     = 8
	MaxDomeSlices = 256 // rings, and sectors
)

// A Shader is 1 to [MaxPasses] passes, drawn in order.
type Shader struct {
	Name   string
	Passes []Pass
	Source source.Pos
}

// A Pass draws one texture.
type Pass struct {
	Texture  *texture.Texture
	Scroll   mgl64.Vec2         // repeats a second, added to s and t
	Blend    *Blend             // nil replaces what is there
	Depth    *raster.Comparison // nil neither tests nor writes
	Alpha    *AlphaTest
	Color    *color.NRGBA // nil is white
	Modulate bool         // multiply the texture by Color
}

// A Blend is OpenGL's blend function.
type Blend struct{ Source, Destination raster.Factor }

// An AlphaTest is OpenGL's alpha function.
type AlphaTest struct {
	Comparison raster.Comparison
	Reference  float64 // 0 to 1
}

// A Kind is the shape of a sky object.
type Kind uint8

// The kinds.
const (
	Cube Kind = iota // 2 units a side, about the origin
	Face             // the given polygon, or else the bottom of the cube
	Dome             // the unit hemisphere over +Z
)

// A Side is one of a cube's.
type Side uint8

// The sides, and the axis that each lies on.
const (
	Front Side = iota // -Y
	Back              // +Y
	Left              // -X
	Right             // +X
	Up
	Down
)

// String gives the side's name in the text format.
func (s Side) String() string { return [...]string{"ft", "bk", "lf", "rt", "up", "dn"}[s] }

// An Object is a shape with its shaders. Make one with [NewObject].
type Object struct {
	Kind     Kind
	Sides    [6]*Shader // a cube's, by Side; nil leaves one open
	Shader   *Shader    // a face's or a dome's
	Vertices []Vertex   // a face's: none, or a convex polygon

	Rings, Sectors int        // a dome's
	S, T           mgl64.Vec2 // the range of each over a dome, seen as a disk

	Modifiers []Modifier // applied in order
	Enabled   motion.Steps[bool]
	Source    source.Pos
}

// A Vertex is a corner. t = 0 is the bottom of the picture.
type Vertex struct {
	XYZ mgl64.Vec3
	ST  mgl64.Vec2
}

// An Operation is what a modifier does, about the origin.
type Operation uint8

// The operations.
const (
	Scale Operation = iota
	Translate
	Rotate // degrees about X, then Y, then Z, right-handed
)

// A Modifier moves an object.
type Modifier struct {
	Operation Operation
	By        mgl64.Vec3
}

// NewObject returns an object with the format's defaults.
func NewObject(kind Kind) *Object {
	return &Object{Kind: kind, Rings: 4, Sectors: 8, S: mgl64.Vec2{0, 1}, T: mgl64.Vec2{0, 1}}
}
