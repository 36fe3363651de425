// Package dat reads and writes the meshes of the VEX engine (1994).
package dat

// A faceType is the second number of a face.
type faceType int

const (
	flatFace    faceType = iota // lit once
	shadedFace                  // lit at each corner with the face's normal
	smoothFace                  // lit at each corner with the mean normal there
	mirrorFace                  // filled with numcol; basecol is added to the reflection
	orFace                      // as flatFace, combined with the screen by bitwise OR
	textureFace                 // as flatFace, plus the texel
	cutoutFace                  // as textureFace, with texel 0 a hole
)

// The bits of a face's first number.
const (
	optVisible    = 1
	optLightPoint = 128
)

func (t faceType) textured() bool { return t == textureFace || t == cutoutFace }
