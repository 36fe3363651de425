//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Fastest returns the best set for this processor.
func Fastest() Set {
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		return Set{
			transformAVX2, cullAVX2, setUpAVX2, fillAVX2, fogTileAVX2, compositeAVX2, quantizeAVX2, copyRowsAVX2, drawSpritesAVX2,
			projectAVX2, siftAVX2, scanAVX2, raiseAVX2, raiseCutoutAVX2, countLayersAVX2, sumCellsAVX2,
			darkTrianglesAVX2, darkPatchesAVX2, tiltAVX2,
		}
	}
	return Portable
}

//go:noescape
func transformAVX2(p *Placement, blocks []Block, vertices []Vertex, coords []Coords)

//go:noescape
func cullAVX2(c *Culling, triangles []Triangle, vertices []Vertex, out *Survivors) int

//go:noescape
func setUpAVX2(p *Packet, flags Flags, vertices []Vertex, coords []Coords)

//go:noescape
func tiltAVX2(p *Packet, paint *Paint)

//go:noescape
func fillAVX2(t *Tile, p *Packet, paint *Paint)

//go:noescape
func fogTileAVX2(t *Tile, f *Fog, rows int)

//go:noescape
func projectAVX2(p *Projection, blocks []Block, points []Point)

//go:noescape
func siftAVX2(b *Band, triangles []Triangle, points []Point, firstPoint int, out *Sifted)

//go:noescape
func scanAVX2(b *Band, sifted *Sifted, first int, points []Point, out *Spans) (next int)

//go:noescape
func raiseAVX2(heights []int16, s *Spans)

//go:noescape
func raiseCutoutAVX2(heights []int16, s *[3]Spans, picture *Sampler)

//go:noescape
func countLayersAVX2(heights []int16, cells []int32, stride, rows int)

//go:noescape
func sumCellsAVX2(sums []int32, across, down int)

//go:noescape
func darkTrianglesAVX2(p *Packet, paint *Paint, vertices []Vertex) uint8

//go:noescape
func darkPatchesAVX2(p *Packet, s *Shadow, patches *Patches, casters int32) uint8

//go:noescape
func compositeAVX2(t *Tile, canvas *Canvas, p *Packet, pass *Pass)

//go:noescape
func quantizeAVX2(t *Tile, canvas *Canvas, q *Quantizer)

//go:noescape
func copyRowsAVX2(to []uint8, stride int, from []uint8, rows int)

//go:noescape
func drawSpritesAVX2(t *Tile, corner *[2]int32, sprites []Sprite, stamps []Stamp)
