package texture

import "fmt"

// A Plasma is .scn's diamond-square noise, which wraps at its edges.
type Plasma struct {
	GridBits  int // random points lie 2^GridBits pixels apart
	CellsX    int // the width is 2^(GridBits+CellsX)
	CellsY    int // and the height likewise
	LevelBits int // indices run from 0 to 2^LevelBits - 1
	Roughness int
	Seed      uint32
}

// NewPlasma generates a plasma.
func NewPlasma(p Plasma) (*Texture, error) {
	const maxBits = 13 // MaxSide
	if min(p.GridBits, p.CellsX, p.CellsY) < 0 || max(p.GridBits, p.CellsX, p.CellsY) > maxBits || p.GridBits+max(p.CellsX, p.CellsY) > maxBits {
		return nil, fmt.Errorf("a plasma is 1 to %d pixels a side", MaxSide)
	}
	if p.LevelBits < 0 || p.LevelBits > 8 {
		return nil, fmt.Errorf("a plasma has at most 8 bits of colour, not %d", p.LevelBits)
	}
	width, height := 1<<(p.GridBits+p.CellsX), 1<<(p.GridBits+p.CellsY)
	indices, top := make([]uint8, width*height), 1<<p.LevelBits-1

	seed := p.Seed
	draw := func() int {
		seed = seed*0x015A4E35 + 1
		return int(int16(seed >> 16))
	}
	at := func(x, y int) int { return int(indices[(y&(height-1))*width+x&(width-1)]) }
	// The noise goes into the sum of four neighbours, so a quarter of it arrives.
	set := func(x, y, sum, roughness int) {
		indices[y*width+x] = uint8(min(max((sum+draw()*roughness>>16+2)>>2, 0), top))
	}

	step := 1 << p.GridBits
	for y := 0; y < height; y += step {
		for x := 0; x < width; x += step {
			indices[y*width+x] = uint8(draw() & top)
		}
	}
	for roughness := p.Roughness; step > 1; step, roughness = step/2, roughness/2 {
		half := step / 2
		for y := half; y < height; y += step {
			for x := half; x < width; x += step {
				set(x, y, at(x-half, y-half)+at(x+half, y-half)+at(x-half, y+half)+at(x+half, y+half), roughness*3/2)
			}
		}
		for y := 0; y < height; y += half {
			for x := (y + half) % step; x < width; x += step {
				set(x, y, at(x-half, y)+at(x+half, y)+at(x, y-half)+at(x, y+half), roughness)
			}
		}
	}
	return &Texture{Width: width, Height: height, Indices: indices, Plasma: &p}, nil
}
