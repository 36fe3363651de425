package raster

// Under shadows, only the small triangles and the patches of large ones that may be darkened read the maps.

import (
	"image"
	"math/bits"

	"github.com/vexlive/vexlive/raster/internal/kernel"
)

// endOfAlike returns the first place, after one that is given, where a set of lanes changes.
func endOfAlike(lanes uint8, first int) int {
	return min(first+1+bits.TrailingZeros8((lanes^lanes>>1)>>first), kernel.Lanes)
}

// fillUnderShadows draws the small triangles in their order. Neighbours that are alike are drawn together.
func (p *painter) fillUnderShadows() {
	packet, count := p.packet, p.packet.Count
	p.kernels.Tilt(packet, p.paint)
	dark := p.kernels.DarkTriangles(packet, p.paint, p.vertices)
	for ; packet.First < count; packet.First = packet.Count {
		packet.Count = min(endOfAlike(dark, packet.First), count)
		p.fill(dark>>packet.First&1 != 0)
	}
	packet.First = 0
}

// fill draws the packet with the paint's shadows or without.
func (p *painter) fill(isDark bool) {
	packet := p.packet
	if isDark {
		p.kernels.Fill(p.target, packet, p.paint)
		return
	}
	if p.sunlitOf != p.paint {
		p.sunlit, p.sunlitOf = *p.paint, p.paint
		p.sunlit.Flags &^= kernel.Shadowed
		p.sunlit.Shadow = nil
	}
	if p.paint.Flags&kernel.Gouraud == 0 {
		for lane := packet.First; lane < packet.Count; lane++ {
			packet.Level[lane] &= 255
		}
	}
	p.kernels.Fill(p.target, packet, &p.sunlit)
}

// isThick reports whether a triangle is wider than a texel of a map, as far as the screen tells.
func (l *large) isThick() bool {
	const pixels = 6
	var longest int64
	for _, e := range l.edges {
		longest = max(longest, int64(max(e.dx, -e.dx))+int64(max(e.dy, -e.dy)))
	}
	a, b := &l.edges[0], &l.edges[1]
	area := int64(a.dx)*int64(b.dy) - int64(a.dy)*int64(b.dx)
	return max(area, -area) > longest*pixels*kernel.Subpixels
}

// A piece is what [large.cutPiece] left in a packet.
type piece struct {
	area  image.Rectangle // in the tile
	edges [3]int32
}

func pieceOf(p *kernel.Packet) piece {
	return piece{
		image.Rect(int(p.Left[0]), int(p.Top[0]), int(p.Right[0]), int(p.Bottom[0])),
		[3]int32{p.Edges[0].At[0], p.Edges[1].At[0], p.Edges[2].At[0]},
	}
}

// narrow makes the packet a part of the piece. The planes stay, so the depths are those of a prepass to the bit.
func (whole *piece) narrow(p *kernel.Packet, part image.Rectangle) {
	by := part.Min.Sub(whole.area.Min)
	p.Left[0], p.Top[0], p.Right[0], p.Bottom[0] = int32(part.Min.X), int32(part.Min.Y), int32(part.Max.X), int32(part.Max.Y)
	p.X[0], p.Y[0] = float32(by.X), float32(by.Y)
	for i := range p.Edges {
		e := &p.Edges[i]
		e.At[0] = whole.edges[i] + e.DX[0]*int32(by.X) + e.DY[0]*int32(by.Y)
	}
}

// A tile has eight columns of eight patches.
const (
	patchWidth  = kernel.TileWidth / kernel.Lanes
	patchHeight = kernel.TileHeight / kernel.Lanes
)

var columnsOfTile, patchesOfColumn = func() (columns kernel.Patches, patches [kernel.Lanes]kernel.Patches) {
	set := func(p *kernel.Patches, lane, column, top, height int32) {
		p.X[0][lane], p.X[1][lane] = column*patchWidth, (column+1)*patchWidth-1
		p.Y[0][lane], p.Y[1][lane] = top, top+height-1
	}
	for column := range int32(kernel.Lanes) {
		set(&columns, column, column, 0, kernel.TileHeight)
		for row := range int32(kernel.Lanes) {
			set(&patches[column], row, column, row*patchHeight, patchHeight)
		}
	}
	return columns, patches
}()

// drawInPatches draws the packet's piece of a large triangle under shadows. Neighbours that are alike are drawn as one.
func (p *painter) drawInPatches(l *large) {
	if !p.packet.FacesTheSun(0, p.paint.Flags) {
		p.fill(false)
		return
	}
	whole, level, casters := pieceOf(p.packet), p.packet.Level[0], p.paint.Casters
	isThick := l.isThick()
	if !isThick {
		casters = kernel.AnyCasters
	}
	first, end := whole.area.Min.X/patchWidth, (whole.area.Max.X-1)/patchWidth+1
	darkColumns := p.kernels.DarkPatches(p.packet, p.paint.Shadow, &columnsOfTile, casters) & uint8(1<<end-1<<first)
	if darkColumns == 0 {
		p.fill(false)
		return
	}
	p.kernels.Tilt(p.packet, p.paint)
	if !isThick { // it has too few pixels in a patch to ask about each
		p.fill(true)
		return
	}
	var dark [kernel.Lanes]uint8
	for ; darkColumns != 0; darkColumns &= darkColumns - 1 {
		column := bits.TrailingZeros8(darkColumns)
		dark[column] = p.kernels.DarkPatches(p.packet, p.paint.Shadow, &patchesOfColumn[column], casters)
	}
	for left, right := first, first+1; left < end; left, right = right, right+1 {
		for right < end && dark[right] == dark[left] {
			right++
		}
		for top := 0; top < kernel.Lanes; {
			bottom := endOfAlike(dark[left], top)
			patches := image.Rect(left*patchWidth, top*patchHeight, right*patchWidth, bottom*patchHeight)
			if area := patches.Intersect(whole.area); !area.Empty() {
				whole.narrow(p.packet, area)
				p.packet.Level[0] = level
				p.fill(dark[left]>>top&1 != 0)
			}
			top = bottom
		}
	}
}
