// Package raster draws lit, textured triangles into 8-bit indexed pixels.
//
// A caller fills a [List] and hands it to [Rasterizer.Draw]. The pixels depend
// on the list alone: not on the thread count, the processor or earlier frames.
//
// View space is right-handed: X right, Y forward, Z up. Front faces are
// counter-clockwise. Pixel centres lie at half-integers, and a centre on an edge
// belongs to the triangle whose top or left edge that is.
package raster

import "image"

// A List is everything in one frame, drawn in the order of its fields.
type List struct {
	View       View
	Background uint8 // the slot that the whole frame is cleared to
	Backdrop   Backdrop
	Dots       []Dot
	Runs       []Run

	// Over starts from the picture that the frame holds, in place of the background.
	Over bool
	// Nearness, unless it is empty, gets 1/depth for each pixel, row by row with no gaps.
	// That is 0 where no run wrote depth.
	Nearness []float32
	// ToWorld maps view space to the world, three rows of four, whose Z is up. Shadows need it
	// to keep still as the view moves. All zeros stands for no change.
	ToWorld [12]float64
}

// A View projects view space to pixels:
//
//	column = CenterX + FocalX * x/y
//	row    = CenterY - FocalY * z/y
type View struct {
	CenterX, CenterY float32
	FocalX, FocalY   float32
	Near             float32         // above 0; nearer geometry is clipped
	Far              float32         // farther geometry is clipped; 0 for no far plane
	Clip             image.Rectangle // only the background is drawn outside it
}

// A Dot is a square of one slot that neither tests nor writes depth.
type Dot struct {
	X, Y int // the top left pixel
	Size int // in pixels a side
	Slot uint8
}

// An Order says in which order the triangles of a run are drawn.
type Order uint8

// The sorted orders go by a triangle's mean depth; equal ones stay as given.
const (
	AsGiven Order = iota
	BackToFront
	FrontToBack
)

// A Run is a group of batches that share lights and an order. A pixel passes the
// depth test only where it is strictly nearer, so a tie goes to the first drawn.
type Run struct {
	Batches    []Batch
	Swarms     []Swarm // drawn after the batches
	Lights     []Light
	Order      Order
	ClearDepth bool    // forget the depth of earlier runs first
	Mirror     *Mirror // if set, the run shows only through this mirror
}

// A Mirror masks a run. Its face is drawn first, as any batch is. The run's
// batches, which the caller has reflected, then show only in the pixels that the
// face took, with a depth buffer of their own. Later runs meet the face's depth.
type Mirror struct {
	Face   Batch
	Lights []Light // on the face; the run's light its reflected batches
	// Plane is the mirror's, in view space. Geometry is kept where
	// Plane[0]*x + Plane[1]*y + Plane[2]*z + Plane[3] >= 0.
	Plane [4]float32
	// Layers are the list's backdrop as the caller has reflected it. They are drawn
	// over the face, behind the batches.
	Layers []Layer
	// Recolor maps each slot that the layers and the reflected batches draw, unless
	// they have a DitheredBlend or KeepsSlots; nil keeps them.
	Recolor *[256]uint8
}

// A Batch is one geometry in one place with one surface.
type Batch struct {
	Geometry *Geometry
	Surface  *Surface
	// ToView is any affine map from the geometry's space, three rows of four.
	// Normals go through its inverse transpose, and front faces stay in front
	// where it mirrors. A batch or a vertex that is not finite draws nothing.
	ToView [12]float32
}

// A LightKind selects what a light adds to a shade. I is its intensity, N the
// normal, L the unit vector towards the light, d its distance, and
// F = clamp(1 - d²/(2·HalfDistance²), 0, 1). A negative N·L adds nothing.
type LightKind uint8

// The kinds of light.
const (
	Directional   LightKind = iota // I·(N·L), where L is Position itself, a unit vector
	Point                          // I·F·(N·L)
	PointAngle                     // I·(N·L)
	PointDistance                  // I·F
	Lamp                           // 5·I·(N·L)/d
)

// A Light has no colour: it adds to one scalar shade.
type Light struct {
	Kind         LightKind
	Position     [3]float32 // in view space
	Intensity    float32
	HalfDistance float32
	// CastsShadows is for a directional light, and for one in a list: each run that has it has the same.
	// Where a surface of those runs that has CastsShadow hides it, the light adds nothing.
	// In such a run, a tie in depth may go to either triangle.
	CastsShadows bool
}
