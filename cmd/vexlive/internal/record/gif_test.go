package record

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func recordGIF(t *testing.T, take Take) (decoded *gif.GIF, size int, warnings string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.gif")
	warnings = write(t, path, take)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if decoded, err = gif.DecodeAll(bytes.NewReader(data)); err != nil {
		t.Fatal(err)
	}
	return decoded, len(data), warnings
}

func TestAGIFShowsEveryFrameExactly(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		picture := image.NewPaletted(image.Rect(0, 0, 1+random.IntN(60), 1+random.IntN(60)), greys())
		var frames []*image.Paletted
		take := Take{To: 2, FPS: 20, Scale: 1 + random.IntN(3), Draw: func(float64) (*image.Paletted, error) {
			switch change := random.IntN(5); change {
			case 0, 1:
				for range []int{5, 9000}[change] {
					picture.Pix[random.IntN(len(picture.Pix))] = uint8(random.Uint32())
				}
			case 2, 3:
				for range []int{2, 500}[change-2] {
					picture.Palette[random.IntN(256)] = color.RGBA{uint8(random.Uint32()), 9, uint8(random.Uint32()), 255}
				}
			}
			frames = append(frames, &image.Paletted{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect, Palette: slices.Clone(picture.Palette)})
			return picture, nil
		}}
		got, _, _ := recordGIF(t, take)
		screen := image.NewRGBA(image.Rect(0, 0, got.Config.Width, got.Config.Height))
		if len(got.Image) != 40 || screen.Rect.Max != picture.Rect.Max.Mul(take.Scale) || got.LoopCount != 0 {
			t.Fatalf("seed %d: %d frames of %v, loop count %d", seed, len(got.Image), screen.Rect, got.LoopCount)
		}
		for i, frame := range got.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			for y := range screen.Rect.Dy() {
				for x := range screen.Rect.Dx() {
					if want := frames[i].At(x/take.Scale, y/take.Scale); screen.At(x, y) != want {
						t.Fatalf("seed %d, frame %d: (%d, %d) is %v, not %v", seed, i, x, y, screen.At(x, y), want)
					}
				}
			}
		}
	}
}

func TestAGIFsTotalTimeIsExactAtAnyRate(t *testing.T) {
	for _, c := range []struct{ seconds, fps float64 }{
		{3, 30}, {1, 24}, {2, 29.97}, {1.01, 50}, {1.01, 25}, {2, 49.9}, {1, 40}, {2, 60}, {1, 144}, {0.5, 1}, {0.02, 30}, {2000, 0.001},
	} {
		take := slidingTake(4, 4)
		take.From, take.To, take.FPS = 5, 5+c.seconds, c.fps
		got, _, warnings := recordGIF(t, take)
		total := 0
		for _, delay := range got.Delay {
			total += delay
		}
		if total != int(math.Round(100*c.seconds)) || slices.Min(got.Delay) < 2 {
			t.Errorf("%v: the delays are %v", c, got.Delay)
		}
		if strings.Contains(warnings, "at most 50") != (c.fps > 50) {
			t.Errorf("%v warned %q", c, warnings)
		}
	}
}

func TestAGIFHoldsOnlyWhatChanged(t *testing.T) {
	picture, random := image.NewPaletted(image.Rect(0, 0, 100, 100), greys()), rand.New(rand.NewPCG(1, 2))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(random.Uint32())
	}
	take := Take{To: 0.1, FPS: 10, Scale: 1, Draw: func(float64) (*image.Paletted, error) {
		picture.Pix[0]++
		picture.Pix[len(picture.Pix)-1]++
		return picture, nil
	}}
	_, one, _ := recordGIF(t, take)
	take.To = 3
	if _, thirty, _ := recordGIF(t, take); thirty > one*3/2 {
		t.Errorf("one frame of noise is %d bytes, and thirty with two corners changing are %d", one, thirty)
	}
}
