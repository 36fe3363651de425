package engine

import (
	"runtime"

	"github.com/vexlive/vexlive/raster"
)

// A studio has the rasterizer for what a player draws by itself: views, and the steps that lead up to a frame.
type studio struct {
	threads int
	made    *raster.Rasterizer
}

func (s *studio) rasterizer() *raster.Rasterizer {
	if s.made == nil {
		s.made = raster.New(s.threads)
		runtime.AddCleanup(s, (*raster.Rasterizer).Close, s.made)
	}
	return s.made
}

// SetThreads says on how many threads the player draws views, buffers and feedback; with 0, on GOMAXPROCS.
func (p *Player) SetThreads(threads int) {
	s := p.score.studio
	if s.threads != threads {
		s.threads = threads
		s.made = nil
	}
}
