package swarm

import (
	"context"
	"math"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/pixels"
)

// A Survey gathers the colours that a program gives its particles.
type Survey struct {
	colors pixels.Survey
	tries  int
}

// Try runs the program at a time. The first try looks at many particles, so as to find a
// colour that few have. The others look at some, and each at different ones.
func (s *Survey) Try(program effect.Program, count int, t float64) error {
	const firstRows, laterRows = 160, 2
	rows := rowsOf(count)
	tried := min(rows, laterRows)
	if s.tries == 0 {
		tried = min(rows, firstRows)
	}
	_, phase := math.Modf(float64(s.tries) * math.Phi)
	s.tries++
	if err := Bind(program, count, t); err != nil {
		return err
	}
	program.Start(context.Background(), &effect.Inputs{}, 1, 1)
	for i := range tried {
		row := int((float64(i) + phase) * float64(rows) / float64(tried))
		results, length, err := runRow(program, 0, row, count)
		if err != nil {
			return err
		}
		for k, color := range results[resultColor][:length] {
			if color >= 0 && results[resultSize][k] > 0 {
				s.colors.AddColor(pixels.Unpack(color))
			}
		}
	}
	return nil
}
