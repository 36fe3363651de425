package mp3

// A granule is the side information of one channel's 576 lines.
type granule struct {
	bits        int // of its scale factors and Huffman codes
	pairs       int // of lines with large values; four at a time follow, and then zeros
	gain        int
	factorSizes int     // the standard's scalefac_compress
	reuses      [4]bool // which parts of the scale factors are the granule before's
	preemphasis bool
	coarse      bool // a scale factor's step is 6 dB, not 3

	block       blockType
	mixed       bool // the lowest two subbands have a normal block all the same
	windowGains [3]int
	bands       []band

	regionEnds [3]int // in lines
	pairTables [3]int // by region
	quadTable  int
}

type blockType int

const (
	normalBlock blockType = iota
	startBlock
	shortBlock
	stopBlock
)

// readSideInfo also returns how many bytes before the frame its main data begins.
func readSideInfo(f Frame, bits *bitReader) (begin int, granules [2][2]granule) {
	if f.isMPEG1() {
		begin = bits.number(9)
		bits.at += [...]int{1: 5, 2: 3}[f.channels()] // private
		for i := range f.channels() {
			for part := range granules[1][i].reuses {
				granules[1][i].reuses[part] = bits.flag()
			}
		}
	} else {
		begin = bits.number(8)
		bits.at += f.channels() // private
	}
	for index := range f.Samples() / granuleLines {
		for i := range f.channels() {
			granules[index][i].read(f, bits)
		}
	}
	return begin, granules
}

func (g *granule) read(f Frame, bits *bitReader) {
	g.bits = bits.number(12)
	g.pairs = bits.number(9)
	g.gain = bits.number(8)
	if f.isMPEG1() {
		g.factorSizes = bits.number(4)
	} else {
		g.factorSizes = bits.number(9)
	}
	var regionBands [2]int
	if switchesWindow := bits.flag(); switchesWindow {
		regionBands = g.readWindow(bits)
	} else {
		g.pairTables = [3]int{bits.number(5), bits.number(5), bits.number(5)}
		regionBands = [2]int{bits.number(4) + 1, bits.number(3) + 1}
	}
	g.preemphasis = f.isMPEG1() && bits.flag()
	g.coarse = bits.flag()
	g.quadTable = bits.number(1)

	g.bands = bandsByRate[f.Rate()][g.layout()]
	endOf := func(bands int) int { return g.bands[min(bands, len(g.bands))-1].end }
	g.regionEnds = [3]int{endOf(regionBands[0]), endOf(regionBands[0] + regionBands[1]), granuleLines}
}

// readWindow returns the bands in the first two regions, which the block's type implies.
func (g *granule) readWindow(bits *bitReader) (regionBands [2]int) {
	g.block = blockType(bits.number(2))
	g.mixed = bits.flag()
	g.pairTables = [3]int{bits.number(5), bits.number(5)}
	g.windowGains = [3]int{bits.number(3), bits.number(3), bits.number(3)}
	if g.layout() == shortBands {
		return [2]int{9, mostBands}
	}
	return [2]int{8, mostBands}
}

func (g *granule) layout() layout {
	switch {
	case g.block != shortBlock:
		return longBands
	case g.mixed:
		return mixedBands
	}
	return shortBands
}
