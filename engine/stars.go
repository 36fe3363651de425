package engine

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/raster"
)

// The stars' lens, on the 1994 engine's screen.
const starFocalX, starFocalY, starNear = 200, 180, 0.015

func (p *Player) listStars(t float64) {
	f := &p.frame
	f.List.Dots = f.List.Dots[:0]
	width, height := float64(f.Width), float64(f.Height)
	size := max(1, (f.Height+150)/300)
	for _, i := range p.stars {
		if !f.Poses[i].Visible {
			continue
		}
		stars := p.scene.Nodes[i].Stars
		drift := motion.Integral(&stars.Speed, t, DefaultStarSpeed)
		maxSlot := float64(stars.MaxSlot.At(t, DefaultStarSlot))
		random := rand.NewPCG(1994, 1994)
		for range stars.Count {
			var star mgl64.Vec3
			for k := range star {
				star[k] = float64(random.Uint64()>>11)/(1<<53) - 0.5
			}
			star[2] += drift - math.Floor(star[2]+drift+0.5)
			star = p.held[i].Apply(star)
			x := width/2 + starFocalX*width/vexWidth*star[0]/star[2]
			y := height/2 - starFocalY*height/vexHeight*star[1]/star[2]
			if star[2] > starNear && star[2] < 1 && x >= 0 && x < width && y >= 0 && y < height {
				f.List.Dots = append(f.List.Dots, raster.Dot{X: int(x), Y: int(y), Size: size, Slot: uint8(int((1 - star[2]) * maxSlot))})
			}
		}
	}
}

// colorStars gives a gradient to those of the stars' slots that no command names, and marks them.
func (p *Player) colorStars(table *palette.Table, taken *[palette.Size]bool) {
	for _, i := range p.stars {
		stars := p.scene.Nodes[i].Stars
		top := stars.MaxSlot.At(0, DefaultStarSlot)
		for _, step := range stars.MaxSlot.All() {
			top = max(top, step.Value)
		}
		for slot := 1; slot <= min(top, palette.Size-1); slot++ {
			if !p.claimed[slot] {
				table[slot], taken[slot] = p.scene.Background.Mix(stars.Color, float64(slot)/float64(top)), true
			}
		}
	}
}
