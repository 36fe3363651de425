// Command avx2 generates the AVX2 twins of package kernel's loops.
//
// Each file mirrors the kernel file of its name. The Go there is the definition,
// and says why; here the same steps are taken eight lanes at a time. queue.go is a quicker
// order for those of shadow.go.
package main

import (
	"flag"
	"log"
	"os"
	"regexp"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	build.Package("github.com/vexlive/vexlive/raster/internal/kernel")
	build.ConstraintExpr("!purego")
	transform()
	cull()
	setUp()
	darkTriangles()
	darkPatches()
	tilt()
	fill()
	fogTile()
	projectPoints()
	sift()
	scan()
	raise()
	raiseCutout()
	countLayers()
	sumCells()
	composite()
	quantize()
	copyRows()
	drawSprites()
	build.Generate()

	// Short of registers, avo takes those of AVX-512 without a word.
	code, err := os.ReadFile(flag.Lookup("out").Value.String())
	if err != nil {
		log.Fatal(err)
	}
	if register := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).Find(code); register != nil {
		log.Fatalf("a kernel holds more than 16 vectors at once: it uses %s", register)
	}
}
