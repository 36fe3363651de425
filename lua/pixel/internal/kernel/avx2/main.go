// Command avx2 generates the AVX2 twins of the kernels that move lanes about.
// The Go in package kernel is their definition.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.Package("github.com/vexlive/vexlive/lua/pixel/internal/kernel")
	build.ConstraintExpr("!purego")
	copyLanes()
	compress()
	expand()
	toBytes()
	build.Generate()
}
