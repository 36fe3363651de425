package music

import (
	"math"
	"sync/atomic"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
)

// Bands is how many parts the spectrum has. They run from 30 Hz to 16 kHz, evenly
// spaced as the ear hears (on the ERB scale).
const Bands = 32

const (
	lowestHz, highestHz = 30, 16000
	stepsPerSecond      = 60
	windowSeconds       = 0.045
	releaseSeconds      = 0.08 // in which a level that nothing holds up falls to 1/e
	// A range is turned up until its loudest moment reads 1, but by no more than 26 dB
	// against the whole sound, and not where that is under -60 dB: hiss stays near 0.
	faintestShare = 1.0 / 400
	faintestPower = 1e-6
)

// Range returns the bands of "bass" (to 260 Hz), "mid" (to 3.7 kHz) or "treble".
func Range(name string) (first, last int, ok bool) {
	switch name {
	case "bass":
		return 1, 5, true
	case "mid":
		return 6, 21, true
	case "treble":
		return 22, Bands, true
	}
	return 0, 0, false
}

// Level returns how loud the bands first to last, counted from 1, are at a time in
// seconds: from 0 to 1, which is the loudest that they get in this sound. It rises at
// once and falls smoothly, and is 0 before the sound and after it.
//
// The first call analyzes the whole sound. It is safe for several goroutines.
func (s *Sound) Level(t float64, first, last int) float64 {
	first, last = max(first, 1), min(last, Bands)
	if inside := t >= 0 && t < s.Duration(); !inside || first > last {
		return 0
	}
	s.analyze.Do(func() { s.spectrum = newSpectrum(s) })
	step, part := math.Modf(t * stepsPerSecond)
	before := math.Sqrt(s.spectrum.power(int(step), first, last))
	after := math.Sqrt(s.spectrum.power(int(step)+1, first, last))
	return min(1, (before+(after-before)*part)/math.Sqrt(s.spectrum.fullPower(first, last)))
}

type spectrum struct {
	steps [][Bands]float32            // power; a full-scale sine has about 1
	full  [Bands][Bands]atomic.Uint64 // the bits of each range's fullPower; 0 until asked for
}

func (s *spectrum) power(step, first, last int) (sum float64) {
	for _, power := range s.steps[step][first-1 : last] {
		sum += float64(power)
	}
	return sum
}

// fullPower gives the power at which a range reads 1.
func (s *spectrum) fullPower(first, last int) float64 {
	known := &s.full[first-1][last-1]
	if bits := known.Load(); bits != 0 {
		return math.Float64frombits(bits)
	}
	full := faintestPower
	if first != 1 || last != Bands {
		full = max(full, faintestShare*s.fullPower(1, Bands))
	}
	for step := range s.steps {
		full = max(full, s.power(step, first, last))
	}
	known.Store(math.Float64bits(full))
	return full
}

func newSpectrum(sound *Sound) *spectrum {
	size := 1 << max(4, int(math.Round(math.Log2(windowSeconds*float64(sound.Rate)))))
	fft, taper := fourier.NewCmplxFFT(size), window.NewValues(window.Hann, size)
	wave, bins := make([]complex128, size), make([]complex128, size)
	shares := bandShares(size, sound.Rate)
	scale := 1 / (32768 * float64(size) * math.Sqrt(3.0/8)) // 3/8 is the taper's power
	kept := float32(math.Exp(-2 / (releaseSeconds * stepsPerSecond)))

	s := &spectrum{steps: make([][Bands]float32, int(sound.Duration()*stepsPerSecond)+2)}
	for step := range s.steps {
		// Left is the real part and right the imaginary. A bin and its mirror image
		// then hold the power of both, so channels in opposite phase do not cancel.
		start := int(float64(step)*float64(sound.Rate)/stepsPerSecond) - size/2
		for i, weight := range taper {
			wave[i] = 0
			if at := 2 * (start + i); at >= 0 && at+1 < len(sound.Samples) {
				wave[i] = complex(float64(sound.Samples[at])*weight*scale, float64(sound.Samples[at+1])*weight*scale)
			}
		}
		fft.Coefficients(bins, wave)
		bands := &s.steps[step]
		for _, share := range shares {
			a, b := bins[share.bin], bins[size-share.bin]
			bands[share.band] += float32(share.part * (real(a)*real(a) + imag(a)*imag(a) + real(b)*real(b) + imag(b)*imag(b)))
		}
		if step > 0 {
			for band, before := range s.steps[step-1] {
				bands[band] = max(bands[band], before*kept)
			}
		}
	}
	return s
}

// A share is the part of a bin that lies in a band.
type share struct {
	bin, band int
	part      float64
}

func bandShares(size, rate int) (shares []share) {
	binHz := float64(rate) / float64(size)
	for band := range Bands {
		low, high := bandEdge(band)/binHz, bandEdge(band+1)/binHz
		for bin := max(1, int(math.Round(low))); bin < size/2 && float64(bin)-0.5 < high; bin++ {
			shares = append(shares, share{bin, band, min(high, float64(bin)+0.5) - max(low, float64(bin)-0.5)})
		}
	}
	return shares
}

// bandEdge gives the frequency at which the first n bands end. The ERB scale is the
// logarithm of frequency plus 229 Hz.
func bandEdge(n int) float64 {
	const offset = 229.0
	return (lowestHz+offset)*math.Pow((highestHz+offset)/(lowestHz+offset), float64(n)/Bands) - offset
}
