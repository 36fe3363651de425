package kernel

import "math"

// A Block is eight vertices or facets, in a geometry's own space.
type Block struct {
	Position, Normal [3]Floats
	Light, U, V      Floats
}

// A Vertex is projected and lit.
type Vertex struct {
	X, Y  int32   // in subpixels, unless X is Outside
	W     float32 // 1/depth
	Level float32 // along the ramp
}

// Outside, as X, marks a vertex that needs clipping. Y then holds the bits below.
const Outside = 1 << 29

// The planes that a vertex may lie beyond.
const (
	BeyondNear = 1 << iota
	BeyondFar
	BeyondMirror
)

// Coords are where a vertex reads the texture (u, v) and the environment (u, v).
type Coords [4]float32

// Stages are the optional parts of Transform.
type Stages uint32

// The stages.
const (
	Project Stages = 1 << iota
	Illuminate
	Fade
	MapTextures
	// BothWays lights with the Sun and without. Level then holds the bits that [BothLevels] reads.
	BothWays
)

// LightTerms are the factors in what a light adds.
type LightTerms uint32

// The terms. A light with none is directional.
const (
	Positional LightTerms = 1 << iota
	NoAngle
	Falloff
	InverseDistance
)

// A Light is in view space.
type Light struct {
	Terms     LightTerms
	Position  [3]float32
	Intensity float32
	Falloff   float32 // F = 1 - Falloff·d²
}

// A Lens projects view space to subpixels, and says what needs clipping.
type Lens struct {
	Center, Focal [2]float32
	Near, Far     float32
	Mirror        [4]float32
}

// A Placement is all that Transform needs to know of a batch.
type Placement struct {
	Stages  Stages
	Pivot   [3]float32 // taken from a position before Matrix is applied
	Matrix  [12]float32
	Normals [9]float32
	Lens    Lens

	Lights       []Light
	Sun          Light // directional, and not among those
	Ambient      float32
	FadeDistance float32
	Backlight    float32 // -1 if a negative N·L counts as positive, otherwise 0
	Base, Steps  float32 // level = Base + shade·Steps

	Scale, Offset   [2]float32
	HalfEnvironment float32
}

// Tiny stands in for a squared length of zero.
const Tiny = 1e-36

// transform writes Lanes vertices for each block, and as many coords under MapTextures.
func transform(p *Placement, blocks []Block, vertices []Vertex, coords []Coords) {
	m, n := &p.Matrix, &p.Normals
	for i := range len(blocks) * Lanes {
		b, lane, v := &blocks[i/Lanes], i%Lanes, &vertices[i]
		px, py, pz := b.Position[0][lane]-p.Pivot[0], b.Position[1][lane]-p.Pivot[1], b.Position[2][lane]-p.Pivot[2]
		x, y, z := dot(m[0:], px, py, pz)+m[3], dot(m[4:], px, py, pz)+m[7], dot(m[8:], px, py, pz)+m[11]
		*v = Vertex{}
		if p.Stages&Project != 0 {
			p.Lens.project(v, x, y, z)
		}
		if p.Stages&(Illuminate|MapTextures) == 0 {
			continue
		}
		px, py, pz = b.Normal[0][lane], b.Normal[1][lane], b.Normal[2][lane]
		nx, ny, nz := dot(n[0:], px, py, pz), dot(n[3:], px, py, pz), dot(n[6:], px, py, pz)
		unit := inverseRoot(float32(nx*nx) + float32(ny*ny) + float32(nz*nz))
		nx, ny, nz = nx*unit, ny*unit, nz*unit
		if p.Stages&Illuminate != 0 {
			shade := p.shade(b.Light[lane], x, y, z, nx, ny, nz)
			v.Level = p.level(shade)
			if p.Stages&BothWays != 0 {
				lit := p.level(shade + float32(p.Sun.Intensity*p.facing(dot(p.Sun.Position[:], nx, ny, nz))))
				v.Level = math.Float32frombits(uint32(lit*(1<<LevelBits)) | uint32(v.Level*(1<<LevelBits))<<16)
			}
		}
		if p.Stages&MapTextures != 0 {
			coords[i] = Coords{
				float32(b.U[lane]*p.Scale[0]) + p.Offset[0],
				float32(b.V[lane]*p.Scale[1]) + p.Offset[1],
				(1 + float32(nx)) * p.HalfEnvironment,
				(1 - float32(nz)) * p.HalfEnvironment,
			}
		}
	}
}

func (l *Lens) project(v *Vertex, x, y, z float32) {
	scale := 1 / y
	v.W = scale
	column := float32(x*scale*l.Focal[0]) + l.Center[0]
	row := float32(z*scale*l.Focal[1]) + l.Center[1]
	var beyond int32
	if !(y >= l.Near) {
		beyond |= BeyondNear
	}
	if y > l.Far {
		beyond |= BeyondFar
	}
	if dot(l.Mirror[:], x, y, z)+l.Mirror[3] < 0 {
		beyond |= BeyondMirror
	}
	const low, high = GuardLow * Subpixels, GuardHigh * Subpixels
	if beyond == 0 && column >= low && column <= high && row >= low && row <= high {
		v.X, v.Y = int32(math.RoundToEven(float64(column))), int32(math.RoundToEven(float64(row)))
	} else {
		v.X, v.Y = Outside, beyond
	}
}

func (p *Placement) shade(static, x, y, z, nx, ny, nz float32) float32 {
	shade := p.Ambient + static
	for i := range p.Lights {
		l := &p.Lights[i]
		if l.Terms == 0 {
			shade += float32(l.Intensity * p.facing(dot(l.Position[:], nx, ny, nz)))
			continue
		}
		lx, ly, lz := l.Position[0]-x, l.Position[1]-y, l.Position[2]-z
		squared := float32(lx*lx) + float32(ly*ly) + float32(lz*lz)
		inverse, term := inverseRoot(squared), l.Intensity
		if l.Terms&NoAngle == 0 {
			term *= p.facing((float32(lx*nx) + float32(ly*ny) + float32(lz*nz)) * inverse)
		}
		if l.Terms&Falloff != 0 {
			term *= atLeast(1-float32(squared*l.Falloff), 0)
		}
		if l.Terms&InverseDistance != 0 {
			term *= inverse
		}
		shade += float32(term)
	}
	if p.Stages&Fade != 0 {
		shade += 1 - y/p.FadeDistance
	}
	return shade
}

func (p *Placement) level(shade float32) float32 {
	return p.Base + float32(atMost(atLeast(shade, 0), 1)*p.Steps)
}

func (p *Placement) facing(cosine float32) float32 { return atLeast(cosine, cosine*p.Backlight) }

func inverseRoot(x float32) float32 { return 1 / float32(math.Sqrt(float64(atLeast(x, Tiny)))) }
