package mp3

import "math"

// A synthesis is the polyphase filter bank that joins the subbands of one channel.
type synthesis struct {
	history [16][2 * subbands]float32 // the standard's vector V, as a ring
	newest  int
}

// run writes a granule's samples to every other place in pcm.
func (s *synthesis) run(samples *spectrum, pcm []int16) {
	for time := range subbandSamples {
		var across [subbands]float32
		for subband := range across {
			across[subband] = samples[subband*subbandSamples+time]
		}
		s.push(&across)
		var sums [subbands]float32
		for age := range s.history {
			values := (*[subbands]float32)(s.history[(s.newest+age)%len(s.history)][age%2*subbands:])
			weights := (*[subbands]float32)(window[age*subbands:])
			for i := range sums {
				sums[i] += values[i] * weights[i]
			}
		}
		for i, sum := range sums {
			pcm[2*(time*subbands+i)] = int16(math.Floor(float64(min(max(sum, math.MinInt16), math.MaxInt16)) + 0.5))
		}
	}
}

// push adds V[i] = Σ samples[k] cos((16+i)(2k+1)π/64), which is a DCT and its mirror images.
func (s *synthesis) push(samples *[subbands]float32) {
	var scratch [subbands]float32
	dct(samples[:], scratch[:])
	s.newest = (s.newest + len(s.history) - 1) % len(s.history)
	v := &s.history[s.newest]
	for i := range 16 {
		v[i], v[32-i] = samples[16+i], -samples[16+i]
		v[48-i], v[48+i] = -samples[i], -samples[i]
	}
}

// secants[n/2+k] is 1 / (2 cos((2k+1)π/2n)), for each n that is a power of two.
var secants = func() (table [subbands]float32) {
	for n := 2; n <= subbands; n *= 2 {
		for k := range n / 2 {
			table[n/2+k] = float32(0.5 / math.Cos(float64(2*k+1)*math.Pi/float64(2*n)))
		}
	}
	return table
}()

// dct replaces x[m] by Σ x[k] cos(m(2k+1)π/2n), by Lee's halving. The length n is a power of two.
func dct(x, scratch []float32) {
	n := len(x)
	if n == 2 {
		x[0], x[1] = x[0]+x[1], (x[0]-x[1])*secants[1]
		return
	}
	half := n / 2
	sums, differences := scratch[:half], scratch[half:n]
	for k := range sums {
		sums[k] = x[k] + x[n-1-k]
		differences[k] = (x[k] - x[n-1-k]) * secants[half+k]
	}
	dct(sums, x[:half])
	dct(differences, x[half:])
	for k := range half - 1 {
		x[2*k], x[2*k+1] = sums[k], differences[k]+differences[k+1]
	}
	x[n-2], x[n-1] = sums[half-1], differences[half-1]
}
