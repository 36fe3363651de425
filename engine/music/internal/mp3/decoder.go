// Package mp3 decodes layer III of MPEG 1, 2 and 2.5 audio. A frame is one or two
// granules of 576 frequency lines a channel, and each goes this way:
//
//	side information   where the granule's bits are, and how they are coded   granule.go
//	scale factors      a gain for each band of lines                          scalefactors.go
//	Huffman codes      the lines' values                                      huffman.go
//	stereo             mid and side, or intensity, to left and right          stereo.go
//	inverse MDCT       lines to 18 samples in each of 32 subbands             hybrid.go
//	synthesis          subbands to 576 samples                                synthesis.go
package mp3

const (
	subbands       = 32
	subbandSamples = 18
	granuleLines   = subbands * subbandSamples

	reservoirSize = 511 // the furthest that a frame's data can begin before it
)

type spectrum [granuleLines]float32

// A Decoder takes the frames of one stream in order. The zero value is ready.
type Decoder struct {
	reservoir []byte
	channels  [2]channel
}

type channel struct {
	factors   scaleFactors
	lines     spectrum
	overlap   spectrum // the second half of the last granule's transform
	synthesis synthesis
}

// Skip takes in a frame without decoding it, for the sake of later ones whose data begins in it.
func (d *Decoder) Skip(f Frame) { d.takeIn(f) }

// takeIn adds a frame's main data to the reservoir, and returns how many bytes were there before.
func (d *Decoder) takeIn(f Frame) (sideInfo []byte, before int) {
	start := 4
	if f.hasCRC() {
		start += 2
	}
	end := min(start+f.sideInfoSize(), len(f))
	before = copy(d.reservoir, d.reservoir[max(len(d.reservoir)-reservoirSize, 0):])
	d.reservoir = append(d.reservoir[:before], f[end:]...)
	return f[min(start, end):end], before
}

// Decode fills pcm with the frame's samples, left and right in turn. A granule that is
// damaged, or whose data was cut off with an earlier frame, is silent.
func (d *Decoder) Decode(f Frame, pcm []int16) {
	sideInfo, before := d.takeIn(f)
	begin, granules := readSideInfo(f, &bitReader{data: sideInfo})
	bits := bitReader{data: d.reservoir, at: 8 * (before - begin)}
	channels := d.channels[:f.channels()]
	for index := range f.Samples() / granuleLines {
		for i := range channels {
			channels[i].read(&bits, f, &granules[index][i], i == 1 && f.hasIntensity())
		}
		if f.hasMidSide() || f.hasIntensity() {
			d.separateStereo(f, &granules[index][1])
		}
		out := pcm[2*granuleLines*index:][:2*granuleLines]
		for i := range channels {
			c := &channels[i]
			c.toSubbands(&granules[index][i])
			c.synthesis.run(&c.lines, out[i:])
		}
		if len(channels) == 1 {
			for i := 0; i < len(out); i += 2 {
				out[i+1] = out[i]
			}
		}
	}
}

// read sets the channel's lines, and leaves the reader at the granule's end.
func (c *channel) read(bits *bitReader, f Frame, g *granule, holdsPositions bool) {
	end := bits.at + g.bits
	clear(c.lines[:])
	if bits.at >= 0 && end <= 8*len(bits.data) && 2*g.pairs <= granuleLines {
		c.factors.read(bits, f, g, holdsPositions)
		c.lines.read(bits, g, end)
		c.factors.apply(&c.lines, g)
	}
	bits.at = end
}
