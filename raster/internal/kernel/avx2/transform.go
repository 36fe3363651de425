package main

import (
	x86 "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

func transform() {
	x86.Implement("transformAVX2")
	p, block := pointer[kernel.Placement]("p"), first[kernel.Block]("blocks")
	vertices, coords := first[kernel.Vertex]("vertices"), first[kernel.Coords]("coords")
	stages, s := long(p.field("Stages").Mem).As32(), newScratch(4)
	repeat(lengthOf("blocks"), func() {
		view := positions(p, block)
		var vertex [4]operand.Mem // X, Y, W, Level
		for i := range vertex {
			vertex[i] = s.vectors(1)
		}
		when(stages, kernel.Project, func() { project(p.field("Lens"), view, vertex) })
		store(vertex[3], load(ints(0)))
		when(stages, kernel.Illuminate|kernel.MapTextures, func() {
			normal := turnNormal(p, block)
			when(stages, kernel.Illuminate, func() {
				sum := shade(p, block, view, normal)
				dark := level(p, sum)
				store(vertex[3], dark)
				when(stages, kernel.BothWays, func() {
					sun := p.field("Sun")
					lit := level(p, add(sum, mul(sun.field("Intensity").all(), facing(p, dot(sun.field("Position"), 0, normal)))))
					fixed := func(level vec) vec { return truncate(mul(level, floats(1<<kernel.LevelBits))) }
					store(vertex[3], or(fixed(lit), shiftLeft(fixed(dark), 16)))
				})
			})
			when(stages, kernel.MapTextures, func() { storeRecords(coords, mapTextures(p, block, normal)) })
		})
		storeRecords(vertices, [4]vec{load(vertex[0]), load(vertex[1]), load(vertex[2]), load(vertex[3])})
		block.advance(1)
		vertices.advance(kernel.Lanes)
		coords.advance(kernel.Lanes)
	})
	finish()
}

// positions takes a block's through the pivot and the matrix of p.
func positions(p, block place) (placed [3]vec) {
	var own [3]vec
	for axis := range own {
		own[axis] = sub(block.field("Position").index(axis).load(), p.field("Pivot").index(axis).all())
	}
	for axis := range placed {
		placed[axis] = add(dot(p.field("Matrix"), 4*axis, own), p.field("Matrix").index(4*axis+3).all())
	}
	return placed
}

// dot multiplies v by three numbers of an array.
func dot(array place, from int, v [3]vec) vec {
	term := func(i int) vec { return mul(v[i], array.index(from+i).all()) }
	return add(add(term(0), term(1)), term(2))
}

func dotVectors(a, b [3]vec) vec { return add(add(mul(a[0], b[0]), mul(a[1], b[1])), mul(a[2], b[2])) }

func inverseRoot(x vec) vec { return div(load(floats(1)), root(atLeast(x, floats(kernel.Tiny)))) }

// storeRecords writes eight records of four fields each.
func storeRecords(to place, fields [4]vec) {
	for i, pair := range transpose(fields) {
		x86.VMOVUPS(pair.AsX(), to.Offset(16*i))
		x86.VEXTRACTF128(operand.U8(1), pair, to.Offset(16*(i+4)))
	}
}

func project(lens place, view [3]vec, vertex [4]operand.Mem) {
	w := div(load(floats(1)), view[1])
	store(vertex[2], w)
	mirror := add(dot(lens.field("Mirror"), 0, view), lens.field("Mirror").index(3).all())
	beyond := and(compare(mirror, isLess, floats(0)), ints(kernel.BeyondMirror))
	beyond = or(beyond, and(compare(view[1], isNotAtLeast, lens.field("Near").all()), ints(kernel.BeyondNear)))
	beyond = or(beyond, and(compare(view[1], isGreater, lens.field("Far").all()), ints(kernel.BeyondFar)))
	inside := equal(beyond, ints(0))
	var screen [2]vec
	for axis := range screen {
		at := add(mul(mul(view[2*axis], w), lens.field("Focal").index(axis).all()), lens.field("Center").index(axis).all())
		inside = and(inside, compare(at, isGreaterOrEqual, floats(kernel.GuardLow*kernel.Subpixels)))
		inside = and(inside, compare(at, isLessOrEqual, floats(kernel.GuardHigh*kernel.Subpixels)))
		screen[axis] = round(at)
	}
	store(vertex[0], choose(inside, screen[0], load(ints(kernel.Outside))))
	store(vertex[1], choose(inside, screen[1], beyond))
}

func turnNormal(p, block place) (normal [3]vec) {
	var own [3]vec
	for axis := range own {
		own[axis] = block.field("Normal").index(axis).load()
	}
	for axis := range normal {
		normal[axis] = dot(p.field("Normals"), 3*axis, own)
	}
	unit := inverseRoot(dotVectors(normal, normal))
	for axis := range normal {
		normal[axis] = mul(normal[axis], unit)
	}
	return normal
}

func facing(p place, cosine vec) vec { return atLeast(cosine, mul(cosine, p.field("Backlight").all())) }

func level(p place, shade vec) vec {
	return add(mul(atMost(atLeast(shade, floats(0)), floats(1)), p.field("Steps").all()), p.field("Base").all())
}

func shade(p, block place, view, normal [3]vec) vec {
	sum := add(p.field("Ambient").all(), block.field("Light").Mem)
	light := at[kernel.Light](quad(p.field("Lights").Mem))
	repeat(quad(p.field("Lights").Offset(8)), func() {
		terms, term := light.field("Terms").Mem, light.field("Intensity").all()
		scale := func(by vec) { x86.VMULPS(by, term, term) }
		unless(terms, kernel.Positional, func() { scale(facing(p, dot(light.field("Position"), 0, normal))) })
		when(terms, kernel.Positional, func() {
			var towards [3]vec
			for axis := range towards {
				towards[axis] = sub(light.field("Position").index(axis).all(), view[axis])
			}
			squared := dotVectors(towards, towards)
			inverse := inverseRoot(squared)
			unless(terms, kernel.NoAngle, func() { scale(facing(p, mul(dotVectors(towards, normal), inverse))) })
			when(terms, kernel.Falloff, func() {
				scale(atLeast(sub(load(floats(1)), mul(squared, light.field("Falloff").all())), floats(0)))
			})
			when(terms, kernel.InverseDistance, func() { scale(inverse) })
		})
		x86.VADDPS(term, sum, sum)
		light.advance(1)
	})
	when(p.field("Stages").Mem, kernel.Fade, func() {
		x86.VADDPS(sub(load(floats(1)), div(view[1], p.field("FadeDistance").all())), sum, sum)
	})
	return sum
}

func mapTextures(p, block place, normal [3]vec) (coords [4]vec) {
	for axis, name := range []string{"U", "V"} {
		coords[axis] = add(mul(p.field("Scale").index(axis).all(), block.field(name).Mem), p.field("Offset").index(axis).all())
	}
	one, half := load(floats(1)), p.field("HalfEnvironment").all()
	coords[2], coords[3] = mul(add(one, normal[0]), half), mul(sub(one, normal[2]), half)
	return coords
}
