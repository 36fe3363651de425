// Package examples holds the built-in demo and the gallery.
package examples

import "embed"

// FS holds the scripts. The built-in demo is demo.lua. The modules of NAME.lua are in the folder NAME.
//
//go:embed *.lua */*.lua
var FS embed.FS
