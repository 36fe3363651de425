// Package format holds what the packages below it, one a file format, share:
// finding and reading users' files, and the shape of an export.
package format

import "github.com/vexlive/vexlive/engine/source"

// Options are what every encoder is told.
type Options struct {
	Name      string  // the main file's name, without a folder
	From, To  float64 // the span to sample, To not included; a To of 0 is the scene's duration
	At        float64 // the moment, for a format that holds just one
	FPS       float64 // 0 is the format's own rate
	Tolerance float64 // how far baked motion may stray, in units; 0 is 0.01
	// Only names the nodes (each with all below it), tracks or bricks to write; none is all.
	Only []string
	// Reserved names files in the output's folder that are not this export's. A
	// companion file that would take one of these names gets another.
	Reserved []string
	// Progress, if set, is told often how much is done, from 0 to 1. An error of its own ends the export.
	Progress func(share float64) error
}

// Report calls Progress, if it is set.
func (o Options) Report(share float64) error {
	if o.Progress == nil {
		return nil
	}
	return o.Progress(share)
}

// An Output is an export, not yet written.
type Output struct {
	Files  []File            // the main one first
	Losses []*source.Problem // each thing that the format cannot hold, once
	Notes  []*source.Problem // what the user should know but did not lose, such as a renaming
}

// A File is named without a folder: all of an export's files lie side by side.
type File struct {
	Name string
	Data []byte
}
