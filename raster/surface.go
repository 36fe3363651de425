package raster

// A Shading says where a surface is lit.
type Shading uint8

// The shadings.
const (
	Unlit   Shading = iota // the shade is 1
	Flat                   // once a facet
	Gouraud                // at each vertex, linear on the screen between them, and dithered
)

// A DepthUse says what a surface does with the depth buffer.
type DepthUse uint8

// The uses of depth.
const (
	TestAndWrite DepthUse = iota
	TestOnly
	IgnoreDepth
)

// A Surface turns light and texels into a slot, in these steps:
//
//	shade = clamp(Ambient + static light + the lights + 1 - depth/FadeDistance, 0, 1)
//	level = floor(shade * (len(Ramp)-1)), dithered by a 4x4 pattern under Gouraud
//	texel = Texture at the vertices' u v, or Environment, or Mix of the two
//	slot  = Ramp[level] + texel (modulo 256), or Colormap[level*256 + texel]
//	slot  = that, under the Fog
//	pixel = slot, or slot | pixel, or Blend[slot][pixel], or DitheredBlend[slot][place][pixel]
//
// A surface that lacks a table which these steps read draws nothing.
type Surface struct {
	Shading      Shading
	Ambient      float32
	FadeDistance float32 // 0 leaves the distance term out
	Backlit      bool    // a negative N·L counts as positive
	TwoSided     bool    // back faces are drawn too, lit by the same normal

	Ramp     []uint8 // 1 to 256 slots, dark to bright
	Colormap []uint8 // nil, or 256 slots for each level of Ramp

	Texture     *Texture
	Scale       [2]float32 // the texture is read at u*Scale[0] + Offset[0], and likewise v
	Offset      [2]float32
	Perspective bool // correct the texture for perspective; otherwise it is affine
	Cutout      bool // where Texture's texel is 0, neither pixel nor depth is written

	// Environment is read by the view-space normal, affine between vertices:
	// u = EnvironmentScale*(1+nx)/2, v = EnvironmentScale*(1-nz)/2.
	Environment      *Texture
	EnvironmentScale float32
	Mix              *[256][256]uint8 // [texture's texel][environment's texel]; needed where both are set

	Depth DepthUse
	OR    bool
	Blend *[256][256]uint8

	Fog           *Fog
	DitheredBlend *[256]Dithered
	CastsShadow   bool // with the holes of a Cutout; a sprite casts none
	KeepsSlots    bool // a mirror does not recolour it: for a Blend whose rows are not the palette's slots
}
