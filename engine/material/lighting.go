package material

import "github.com/go-gl/mathgl/mgl64"

// A Lighting is what a user says about how a material answers light. What is nil was not said.
type Lighting struct {
	// These are R, G and B, where 255 is full.
	Ambient, Diffuse, Specular *mgl64.Vec3
	// AmbientLevel is an ambient light that was given as one number, where 1 is full.
	AmbientLevel *float64
	// HasNewColor says that the material's Color was given along with these.
	HasNewColor bool
}

// SetLighting chooses between a linear ramp and Plush's. That takes a diffuse or a specular
// colour, or an ambient one on a material with no other. A Phong that results is the material's own.
func (m *Material) SetLighting(l Lighting) {
	isColored := m.Color != nil || m.Texture != nil || m.Environment != nil
	isPhong := m.Phong != nil || l.Diffuse != nil || l.Specular != nil || l.Ambient != nil && !isColored
	if !isPhong {
		if l.AmbientLevel != nil {
			m.Ambient = l.AmbientLevel
		}
		take(&m.Glow, l.Ambient)
		return
	}
	phong := NewPhong()
	if m.Phong != nil {
		*phong = *m.Phong
	}
	if l.HasNewColor || m.Phong == nil && isColored {
		base := m.BaseColor()
		phong.Diffuse = mgl64.Vec3{float64(base[0]), float64(base[1]), float64(base[2])}
	}
	if l.AmbientLevel != nil {
		phong.Ambient = mgl64.Vec3{255, 255, 255}.Mul(*l.AmbientLevel)
	}
	take(&phong.Ambient, l.Ambient)
	take(&phong.Diffuse, l.Diffuse)
	take(&phong.Specular, l.Specular)
	m.Phong = phong
}

func take(setting, said *mgl64.Vec3) {
	if said != nil {
		*setting = *said
	}
}
