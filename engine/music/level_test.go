package music

import (
	"math"
	"sync"
	"testing"
)

func rangeLevel(s *Sound, t float64, name string) float64 {
	first, last, _ := Range(name)
	return s.Level(t, first, last)
}

func TestAToneLightsOnlyItsRange(t *testing.T) {
	pitches := map[string]float64{"bass": 80, "mid": 1000, "treble": 8000}
	for _, rate := range []int{22050, 44100, 96000} {
		for lit, hz := range pitches {
			sound := tone(rate, 1, hz, -hz) // in opposite phase
			for name := range pitches {
				if level := rangeLevel(sound, 0.5, name); name == lit && level < 0.9 || name != lit && level > 0.05 {
					t.Errorf("%g Hz at %d: %s is %.3f", hz, rate, name, level)
				}
			}
		}
	}
}

func TestEachBandAnswersItsOwnPitch(t *testing.T) {
	for band := 1; band <= Bands; band++ {
		hz := (bandEdge(band-1) + bandEdge(band)) / 2
		sound := tone(44100, 0.8, hz, hz)
		for other := 1; other <= Bands; other++ {
			level, apart := sound.Level(0.6, other, other), max(other-band, band-other)
			if apart == 0 && level < 0.9 || apart > 2 && level > 0.1 {
				t.Errorf("%.0f Hz, in band %d: band %d is %.3f", hz, band, other, level)
			}
		}
	}
}

func TestALevelRisesOnTheBeatAndFalls(t *testing.T) {
	sound := tone(44100, 2, 80, 80)
	clear(sound.Samples[:44100])
	clear(sound.Samples[2*44100:])
	for _, c := range []struct{ t, low, high float64 }{
		{0.45, 0, 0.01}, {0.52, 0.9, 1}, {1.08, 0.2, 0.6}, {1.5, 0, 0.01}, {-1, 0, 0}, {2, 0, 0}, {math.NaN(), 0, 0}, {math.Inf(1), 0, 0},
	} {
		if level := rangeLevel(sound, c.t, "bass"); !(level >= c.low && level <= c.high) {
			t.Errorf("at %g s the level is %.3f, not %g to %g", c.t, level, c.low, c.high)
		}
	}
	if level := tone(8000, 1, 0, 0).Level(0.5, 1, Bands); level != 0 {
		t.Errorf("silence is %g", level)
	}
}

func TestLevelsDoNotDependOnWhoAskedBefore(t *testing.T) {
	shared := tone(8000, 1, 100, 900)
	var group sync.WaitGroup
	for band := 1; band <= Bands; band++ {
		group.Go(func() {
			at := float64(band) / 40
			if got, want := shared.Level(at, 1, band), tone(8000, 1, 100, 900).Level(at, 1, band); got != want {
				t.Errorf("bands 1 to %d: %g, not %g", band, got, want)
			}
		})
	}
	group.Wait()
}

func BenchmarkAllBandsAtOneTime(b *testing.B) {
	sound := tone(44100, 10, 100, 900)
	sound.Level(0, 1, Bands)
	for b.Loop() {
		for band := 1; band <= Bands; band++ {
			sound.Level(5, band, band)
		}
	}
}

func BenchmarkAnalyzingAMinute(b *testing.B) {
	sound := tone(44100, 60, 100, 900)
	for b.Loop() {
		newSpectrum(sound)
	}
}
