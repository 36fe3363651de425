package scn

import "github.com/vexlive/vexlive/engine/format/scn/internal/vex"

// What the writer plans with, within the limits in package vex.
const (
	// mostCorners leaves one for a split.
	mostCorners = vex.MaxCorners - 1
	// paletteRoom reckons each command as a fadepali, of 18 bytes.
	paletteRoom = vex.MaxList / 18

	groupPoints = 300
	cutsInGroup = 4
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
