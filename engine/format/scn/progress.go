package scn

import "github.com/vexlive/vexlive/engine/format"

// A stage is a part of an export, and the share of the whole at which it begins and ends.
type stage struct{ start, end float64 }

var (
	carving  = stage{0, 0.3}
	baking   = stage{0.3, 0.8}
	checking = stage{0.8, 1}
)

// A progress tells the caller how far an export has come. It never goes back.
type progress struct {
	options format.Options
	share   float64
}

func (p *progress) within(s stage, share float64) error {
	p.share = max(p.share, s.start+share*(s.end-s.start))
	return p.options.Report(p.share)
}
