package bindings

import (
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/vexlive/vexlive/raster"
)

// BenchmarkAtmosphere lays each option on one scene. Set the threads with GOMAXPROCS.
func BenchmarkAtmosphere(b *testing.B) {
	for textured, ground := range []string{"bare", "textured"} {
		for _, option := range []string{"fog", "add", "mipmap", "shadows"} {
			if option == "mipmap" && textured == 0 {
				continue
			}
			b.Run(ground+"/"+option, func(b *testing.B) {
				compareFrames(b, "testdata/atmosphere.lua", map[string]float64{"textured": float64(textured)}, option)
			})
		}
	}
}

// BenchmarkShadows lays them on many, since their cost depends on the scene.
func BenchmarkShadows(b *testing.B) {
	paths, err := filepath.Glob("testdata/shadows/*.lua")
	if err != nil {
		b.Fatal(err)
	}
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) { compareFrames(b, path, map[string]float64{}, "shadows") })
	}
}

// compareFrames times a script's whole frames, plain and with one more knob on, and reports the
// ratio of their medians. The two take turns, so other programs disturb them alike.
func compareFrames(b *testing.B, path string, knobs map[string]float64, option string) {
	script, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	more := maps.Clone(knobs)
	more[option] = 1
	// They share one, for a second's idle threads would poll on the processors that the first needs.
	rasterizer := raster.New(0)
	defer rasterizer.Close()
	plain, with := newStopwatch(b, rasterizer, string(script), knobs), newStopwatch(b, rasterizer, string(script), more)
	const lap = 377 // frames in which a camera goes round
	for frame := 0; b.Loop(); frame++ {
		plain.timeFrame(float64(frame%lap) / 60)
		with.timeFrame(float64(frame%lap) / 60)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(plain.median(), "plain-ms")
	b.ReportMetric(with.median(), "with-ms")
	b.ReportMetric(with.median()/plain.median(), "ratio")
}

type stopwatch struct {
	*playing
	rasterizer *raster.Rasterizer
	picture    *image.Paletted
	times      []time.Duration
}

func newStopwatch(b *testing.B, rasterizer *raster.Rasterizer, script string, knobs map[string]float64) *stopwatch {
	p, err := tryLoad(b, script, Options{Knobs: knobs})
	if err != nil {
		b.Fatal(err)
	}
	return &stopwatch{playing: p, rasterizer: rasterizer, picture: p.picture(0)}
}

func (s *stopwatch) timeFrame(t float64) {
	start := time.Now()
	s.frame(t).Draw(s.rasterizer, s.picture)
	s.times = append(s.times, time.Since(start))
}

// median is in milliseconds.
func (s *stopwatch) median() float64 {
	slices.Sort(s.times)
	return s.times[len(s.times)/2].Seconds() * 1000
}
