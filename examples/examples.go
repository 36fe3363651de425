// Package examples holds the built-in demo and the gallery.
package examples

import "embed"

// FS holds the scripts. The built-in demo is demo.lua.
//
//go:embed *.lua
var FS embed.FS
