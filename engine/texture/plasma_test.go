package texture

import (
	"math"
	"slices"
	"testing"
)

func TestPlasmaFollowsItsGenerator(t *testing.T) {
	// From seed 1 the generator draws 346, -32638, -21786 and 1090.
	got, err := NewPlasma(Plasma{GridBits: 1, LevelBits: 8, Roughness: 100, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	// The corner is 346 & 255; the centre adds -32638*150/65536/4, the others -21786 and 1090 times 100/65536/4.
	if want := []uint8{90, 72, 81, 71}; !slices.Equal(got.Indices, want) {
		t.Errorf("got %v, want %v", got.Indices, want)
	}
}

func TestPlasmaTilesAndStaysInRange(t *testing.T) {
	p, err := NewPlasma(Plasma{GridBits: 5, CellsX: 2, CellsY: 1, LevelBits: 6, Roughness: 128, Seed: 1994})
	if err != nil || p.Width != 128 || p.Height != 64 || slices.Max(p.Indices) > 63 {
		t.Fatalf("got %v", err)
	}
	for y := range p.Height {
		if gap := int(p.Indices[y*128]) - int(p.Indices[y*128+127]); gap < -6 || gap > 6 {
			t.Errorf("row %d has a seam of %d", y, gap)
		}
	}
}

func TestSinePlasmaFollowsItsFormula(t *testing.T) {
	const width, height, time = 80, 50, 3.7
	waves := []Wave{{43, 7, -180, 0, 27}, {270, 3.4, 34, 12, -5}, {414, -2.4, 180, 16, 18}}
	s, err := NewSinePlasma(width, height, SinePlasma{Levels: 190, Waves: waves})
	if err != nil {
		t.Fatal(err)
	}
	got := make([]uint8, width*height)
	s.Fill(got, time)
	for i := range got {
		want := 0.0
		for _, w := range waves {
			sin, cos := math.Sincos((w.Angle + w.Turn*time) * math.Pi / 180)
			phase := w.Phase + w.Speed*time + w.Frequency*(cos*float64(i%width-width/2)+sin*float64(i/width-height/2))
			want += math.Floor((math.Sin(phase*math.Pi/180) + 1) / 2 * 63)
		}
		if float64(got[i]) != want {
			t.Fatalf("texel %d: got %d, want %g", i, got[i], want)
		}
	}
}
