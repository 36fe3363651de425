package engine

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/internal/fitted"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/raster"
)

// The stars' lens, on the 1994 engine's screen.
const starFocalX, starFocalY, starNear = 200, 180, 0.015

// A starPass draws star fields.
type starPass []*posedNode

// gradients says which slots the stars may draw in.
func (p starPass) gradients() (gradients []fitted.StarGradient) {
	for _, field := range p {
		top := field.Stars.MaxSlot.At(0, DefaultStarSlot)
		for _, step := range field.Stars.MaxSlot.All() {
			top = max(top, step.Value)
		}
		gradients = append(gradients, fitted.StarGradient{Top: top, Color: field.Stars.Color})
	}
	return gradients
}

func (p starPass) record(f *Frame) {
	list := f.list()
	for _, field := range p {
		if f.Poses[field.index].Visible {
			list.Dots = appendStars(list.Dots, field, f)
		}
	}
}

func appendStars(dots []raster.Dot, field *posedNode, f *Frame) []raster.Dot {
	width, height := float64(f.Width), float64(f.Height)
	size := max(1, (f.Height+150)/300)
	t := field.clock.At(f.sceneTime)
	drift := motion.Integral(&field.Stars.Speed, t, DefaultStarSpeed)
	maxSlot := float64(field.Stars.MaxSlot.At(t, DefaultStarSlot))
	random := rand.NewPCG(1994, 1994)
	for range field.Stars.Count {
		var star mgl64.Vec3
		for k := range star {
			star[k] = float64(random.Uint64()>>11)/(1<<53) - 0.5
		}
		star[2] += drift - math.Floor(star[2]+drift+0.5)
		star = field.local.Apply(star)
		depth := star[2]
		x := width/2 + starFocalX*width/vexWidth*star[0]/depth
		y := height/2 - starFocalY*height/vexHeight*star[1]/depth
		if depth > starNear && depth < 1 && x >= 0 && x < width && y >= 0 && y < height {
			dots = append(dots, raster.Dot{X: int(x), Y: int(y), Size: size, Slot: uint8(int((1 - depth) * maxSlot))})
		}
	}
	return dots
}
