package mp3

import "math"

// toSubbands turns the channel's lines into 18 samples of each subband, in place.
func (c *channel) toSubbands(g *granule) {
	longSubbands := subbands
	if g.block == shortBlock {
		c.lines.interleaveWindows(g.bands)
		longSubbands = 0
		if g.mixed {
			longSubbands = 2
		}
	}
	c.lines.reduceAliasing(longSubbands)
	for subband := range subbands {
		lines := (*[subbandSamples]float32)(c.lines[subband*subbandSamples:])
		var wave [2 * subbandSamples]float32
		switch {
		case *lines == [subbandSamples]float32{}:
		case subband >= longSubbands:
			shortTransforms(&wave, lines)
		case g.mixed && subband < 2:
			longTransform(&wave, lines, &blockWindows[normalBlock])
		default:
			longTransform(&wave, lines, &blockWindows[g.block])
		}
		overlap := c.overlap[subband*subbandSamples:][:subbandSamples]
		for i := range lines {
			lines[i], overlap[i] = wave[i]+overlap[i], wave[subbandSamples+i]
			if subband&i&1 == 1 { // the odd subbands' spectra lie backwards
				lines[i] = -lines[i]
			}
		}
	}
}

// interleaveWindows puts the three windows' values for each frequency side by side.
func (lines *spectrum) interleaveWindows(bands []band) {
	byBand := *lines
	for _, b := range bands {
		if b.window == longWindow {
			continue
		}
		first := b.start - b.window*(b.end-b.start)
		for i, value := range byBand[b.start:b.end] {
			lines[first+3*i+b.window] = value
		}
	}
}

var aliasSines, aliasCosines = func() (sines, cosines [8]float32) {
	for i, tangent := range [8]float64{-0.6, -0.535, -0.33, -0.185, -0.095, -0.041, -0.0142, -0.0037} {
		sin, cos := math.Sincos(math.Atan(tangent))
		sines[i], cosines[i] = float32(sin), float32(cos)
	}
	return sines, cosines
}()

// reduceAliasing turns the pairs of lines that mirror each other across the subbands' borders.
func (lines *spectrum) reduceAliasing(subbands int) {
	for border := subbandSamples; border < subbands*subbandSamples; border += subbandSamples {
		for i, sin := range aliasSines {
			below, above := lines[border-1-i], lines[border+i]
			lines[border-1-i] = below*aliasCosines[i] - above*sin
			lines[border+i] = above*aliasCosines[i] + below*sin
		}
	}
}

// mdctCosine is line k's weight in sample i of an inverse MDCT that gives n samples.
func mdctCosine(i, k, n int) float32 {
	return float32(math.Cos(math.Pi / float64(2*n) * float64((2*i+1+n/2)*(2*k+1))))
}

func sineWindow(i, n int) float32 {
	return float32(math.Sin(math.Pi / float64(n) * (float64(i) + 0.5)))
}

var blockWindows = func() (windows [4][36]float32) {
	for i := range 36 {
		windows[normalBlock][i] = sineWindow(i, 36)
		switch {
		case i < 18:
			windows[startBlock][i] = sineWindow(i, 36)
		case i < 24:
			windows[startBlock][i] = 1
		case i < 30:
			windows[startBlock][i] = sineWindow(i-18, 12)
		}
		windows[stopBlock][35-i] = windows[startBlock][i]
	}
	return windows
}()

// longCosines has samples 0 to 8, and 18 to 26. The others mirror them.
var longCosines = func() (cosines [9][subbandSamples][2]float32) {
	for i := range cosines {
		for k := range cosines[i] {
			cosines[i][k] = [2]float32{mdctCosine(i, k, 36), mdctCosine(18+i, k, 36)}
		}
	}
	return cosines
}()

func longTransform(wave *[36]float32, lines *[subbandSamples]float32, window *[36]float32) {
	for i := range longCosines {
		var early, late float32
		for k := range lines {
			early += lines[k] * longCosines[i][k][0]
			late += lines[k] * longCosines[i][k][1]
		}
		wave[i], wave[17-i] = early*window[i], -early*window[17-i]
		wave[18+i], wave[35-i] = late*window[18+i], late*window[35-i]
	}
}

// shortCosines have the window multiplied in.
var shortCosines = func() (cosines [12][6]float32) {
	for i := range cosines {
		for k := range cosines[i] {
			cosines[i][k] = mdctCosine(i, k, 12) * sineWindow(i, 12)
		}
	}
	return cosines
}()

func shortTransforms(wave *[36]float32, lines *[subbandSamples]float32) {
	for window := range 3 {
		for i := range shortCosines {
			for k, cosine := range shortCosines[i] {
				wave[6+6*window+i] += lines[3*k+window] * cosine
			}
		}
	}
}
