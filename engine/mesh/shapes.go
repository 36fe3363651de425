package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Every shape is centred on the origin with Z as its axis, and has normals and UVs.

// Cube returns a box with the given sides. Each face shows a whole picture, upright.
func Cube(size mgl64.Vec3) *Mesh {
	m := &Mesh{Name: "cube", UVs: []mgl64.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}
	for i := range 8 {
		m.Points = append(m.Points, mgl64.Vec3{
			size[0] * (float64(i&1) - 0.5), size[1] * (float64(i>>1&1) - 0.5), size[2] * (float64(i>>2) - 0.5),
		})
	}
	m.Normals = []mgl64.Vec3{{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}
	for side, points := range [6][4]int{{0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}, {4, 5, 7, 6}, {2, 3, 1, 0}} {
		face := NewFace(points[:]...)
		for i := range face.Corners {
			face.Corners[i].Normal, face.Corners[i].UV = int32(side), int32(i)
		}
		m.Faces = append(m.Faces, face)
	}
	return m
}

// Plane returns a grid of quads that faces +Z.
func Plane(size mgl64.Vec2, columns, rows int) *Mesh {
	m := &Mesh{Name: "plane", Normals: []mgl64.Vec3{{0, 0, 1}}}
	m.addGrid(columns, rows, func(column, row int) (point, normal int) { return row*(columns+1) + column, 0 })
	m.Points = make([]mgl64.Vec3, len(m.UVs))
	for i, uv := range m.UVs {
		m.Points[i] = mgl64.Vec3{size[0] * (uv[0] - 0.5), size[1] * (uv[1] - 0.5), 0}
	}
	return m
}

// Sphere returns a globe of around meridians, and of bands from pole to pole.
func Sphere(radius float64, around, bands int) *Mesh {
	profile := make([]ring, bands+1)
	for i := range profile {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(bands))
		if i == bands {
			sin = 0
		}
		profile[i] = ring{radius * sin, -radius * cos, sin, -cos}
	}
	return lathe("sphere", profile, around, false)
}

// Torus returns a ring of the given radius, measured to the middle of its tube.
func Torus(radius, tube float64, around, across int) *Mesh {
	profile := make([]ring, across)
	for i := range profile {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(across))
		profile[i] = ring{radius + tube*cos, tube * sin, cos, sin}
	}
	return lathe("torus", profile, around, true)
}

// Cylinder returns a tube of around sides and the given number of bands.
func Cylinder(radius, height float64, around, bands int, caps bool) *Mesh {
	return frustum("cylinder", radius, radius, height, around, bands, caps)
}

// Cone is a [Cylinder] that comes to a point at the top.
func Cone(radius, height float64, around, bands int, caps bool) *Mesh {
	return frustum("cone", radius, 0, height, around, bands, caps)
}

func frustum(name string, bottom, top, height float64, around, bands int, caps bool) *Mesh {
	slope := Unit(mgl64.Vec3{height, bottom - top, 0})
	profile := make([]ring, bands+1)
	for i := range profile {
		up := float64(i) / float64(bands)
		profile[i] = ring{bottom*(1-up) + top*up, height * (up - 0.5), slope[0], slope[1]}
	}
	m := lathe(name, profile, around, false)
	if caps && bottom != 0 {
		m.addCap(0, around, -1)
	}
	if caps && top != 0 {
		m.addCap(len(m.Points)-around, around, 1)
	}
	return m
}

// A ring is a point of a profile and its normal, as distance from the axis and height.
type ring struct{ radius, z, normalOut, normalZ float64 }

// lathe turns a profile, given from the bottom up, about Z. A ring of no radius is one point.
func lathe(name string, profile []ring, around int, closed bool) *Mesh {
	size := len(profile) * around
	m := &Mesh{Name: name, Points: make([]mgl64.Vec3, 0, size), Normals: make([]mgl64.Vec3, 0, size)}
	first := make([]int, len(profile))
	for row, r := range profile {
		first[row] = len(m.Points)
		for column := range around {
			sin, cos := math.Sincos(2 * math.Pi * float64(column) / float64(around))
			m.Normals = append(m.Normals, mgl64.Vec3{r.normalOut * cos, r.normalOut * sin, r.normalZ})
			if column == 0 || r.radius != 0 {
				m.Points = append(m.Points, mgl64.Vec3{r.radius * cos, r.radius * sin, r.z})
			}
		}
	}
	rows := len(profile) - 1
	if closed {
		rows++
	}
	m.addGrid(around, rows, func(column, row int) (point, normal int) {
		column, row = column%around, row%len(profile)
		point = first[row]
		if profile[row].radius != 0 {
			point += column
		}
		return point, row*around + column
	})
	return m
}

// addGrid adds quads with UVs from 0 to 1. Where two corners are one point, the quad is a triangle.
func (m *Mesh) addGrid(columns, rows int, at func(column, row int) (point, normal int)) {
	m.UVs = make([]mgl64.Vec2, 0, (columns+1)*(rows+1))
	for row := range rows + 1 {
		for column := range columns + 1 {
			m.UVs = append(m.UVs, mgl64.Vec2{float64(column) / float64(columns), float64(row) / float64(rows)})
		}
	}
	corners := make([]Corner, 0, 4*columns*rows)
	m.Faces = make([]Face, 0, columns*rows)
	addQuad := func(column, row int) {
		start := len(corners)
		for _, step := range [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			c, r := column+step[0], row+step[1]
			point, normal := at(c, r)
			if len(corners) == start || corners[len(corners)-1].Point != int32(point) {
				corners = append(corners, Corner{Point: int32(point), Normal: int32(normal), UV: int32(r*(columns+1) + c)})
			}
		}
		if len(corners)-start >= 3 {
			m.Faces = append(m.Faces, Face{Corners: corners[start:len(corners):len(corners)], LightPoint: None})
		}
	}
	// In narrow strips, faces that follow one another share most of their points, and draw faster.
	const strip = 32
	for left := 0; left < columns; left += strip {
		for row := range rows {
			for column := left; column < min(left+strip, columns); column++ {
				addQuad(column, row)
			}
		}
	}
}

// addCap closes a ring of points with a face that looks up (+1) or down (-1).
func (m *Mesh) addCap(first, around, up int) {
	face := Face{LightPoint: None}
	for i := range around {
		column := (around + up*i) % around
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(around))
		face.Corners = append(face.Corners, Corner{Point: int32(first + column), Normal: int32(len(m.Normals)), UV: int32(len(m.UVs))})
		m.UVs = append(m.UVs, mgl64.Vec2{(1 + cos) / 2, (1 + sin) / 2})
	}
	m.Normals = append(m.Normals, mgl64.Vec3{0, 0, float64(up)})
	m.Faces = append(m.Faces, face)
}
