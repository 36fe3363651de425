package scn

// The 1994 engine's limits.
const (
	vexLights   = 8
	vexTextures = 32
	vexPainted  = 20 // objects or cut groups on show at once
	vexFades    = 8  // at once
	vexPoints   = 256
	vexFaces    = 256
	vexCorners  = 10
	vexChildren = 127
	vexNumber   = 1 << 15 // numbers are 16.16

	vexGroupPoints, vexGroupFaces = 300, 200
	cutsInGroup                   = 4

	// A compiled list has 16 KiB, which is about 300 smoves of nine words each.
	// Status lists are reckoned at the same rate.
	vexListWords = 300 * 9
	// vexPaletteCommands reckons a palette command, whose numbers are small, at 24 bytes.
	vexPaletteCommands = 16 << 10 / 24
)

// The engine's picture.
const (
	vexFOV     = 49.76 // 2·atan(160/345)
	vexAmbient = 0.2
)

// The writer's own limits.
const (
	maxLists = 32   // over which one channel's commands are spread
	maxFiles = 2000 // of meshes
)
