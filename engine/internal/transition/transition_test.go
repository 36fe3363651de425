package transition

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/vexlive/vexlive/engine/palette"
)

const width, height = 640, 360

func pictureOf(stops []palette.RGB, slotAt func(x, y int) int) Picture {
	p := Picture{image.NewPaletted(image.Rect(0, 0, width, height), nil), new(palette.Table)}
	for slot := range p.Colors {
		stop, share := math.Modf(float64(slot) / palette.Size * float64(len(stops)-1))
		p.Colors[slot] = stops[int(stop)].Mix(stops[int(stop)+1], share)
	}
	for i := range p.Slots.Pix {
		p.Slots.Pix[i] = uint8(slotAt(i%width, i/width))
	}
	return p
}

var (
	fire = []palette.RGB{{0, 0, 0}, {200, 20, 0}, {255, 180, 20}, {255, 255, 230}}
	sea  = []palette.RGB{{40, 0, 80}, {0, 70, 200}, {20, 220, 160}, {230, 255, 255}}
)

// crossedRamps gives two full palettes, of which every pair of slots meets: the worst case for a fade.
func crossedRamps() (leaving, entering Picture) {
	return pictureOf(fire, func(x, _ int) int { return x * palette.Size / width }),
		pictureOf(sea, func(_, y int) int { return y * palette.Size / height })
}

// blockMeans averages each 8x8 block, as the eye does with a dither.
func blockMeans(p Picture) []float64 {
	means := make([]float64, width/8*height/8*3)
	for i, slot := range p.Slots.Pix {
		block := i/width/8*(width/8) + i%width/8
		for channel, value := range p.Colors[slot] {
			means[3*block+channel] += float64(value) / 64
		}
	}
	return means
}

func TestAFadeNeitherBandsNorFlickers(t *testing.T) {
	// In levels of 255. Without the dither they come to 2.4 and 1.4.
	const mostMeanError, mostMeanJump, frames = 1.2, 1.0, 120
	leaving, entering := crossedRamps()
	from, to := blockMeans(leaving), blockMeans(entering)
	mixer := NewMixer()
	errorsAt := func(frame int) []float64 {
		progress := float64(frame) / frames
		_, mixed := crossedRamps()
		*mixed.Colors = mixer.Fade(leaving, mixed, progress)
		errors := blockMeans(mixed)
		for i := range errors {
			errors[i] -= from[i] + (to[i]-from[i])*progress
		}
		return errors
	}
	for frame := 0; frame < frames; frame += 17 {
		now, next := errorsAt(frame), errorsAt(frame+1)
		var meanError, meanJump float64
		for i := range now {
			meanError += math.Abs(now[i]) / float64(len(now))
			meanJump += math.Abs(next[i]-now[i]) / float64(len(now))
		}
		t.Logf("frame %d: the error is %.2f, and changes by %.2f", frame, meanError, meanJump)
		if meanError > mostMeanError || meanJump > mostMeanJump {
			t.Fail()
		}
	}
}

func TestAFadeOfNoiseInRandomColoursIsRightOnTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	noise := func() Picture {
		p := pictureOf(fire, func(_, _ int) int { return random.IntN(palette.Size) })
		for slot := range p.Colors {
			p.Colors[slot] = palette.RGB{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32())}
		}
		return p
	}
	leaving, mixed := noise(), noise()
	from, to := blockMeans(leaving), blockMeans(mixed)
	*mixed.Colors = NewMixer().Fade(leaving, mixed, 0.5)
	for i, got := range blockMeans(mixed) {
		if want := (from[i] + to[i]) / 2; math.Abs(got-want) > 12 {
			t.Fatalf("block %d has %.1f, want %.1f", i/3, got, want)
		}
	}
}

var kinds = map[string]func(*Mixer, Picture, Picture, float64) palette.Table{
	"fade": (*Mixer).Fade, "wipe": (*Mixer).Wipe, "dissolve": (*Mixer).Dissolve,
}

func TestATransitionStartsAndEndsOnItsPicturesExactly(t *testing.T) {
	leaving, entering := crossedRamps()
	for name, mix := range kinds {
		for progress, want := range []Picture{leaving, entering} {
			_, mixed := crossedRamps()
			colors := mix(NewMixer(), leaving, mixed, float64(progress))
			for i, slot := range mixed.Slots.Pix {
				if colors[slot] != want.Colors[want.Slots.Pix[i]] {
					t.Errorf("%s at %d: pixel %d is %v", name, progress, i, colors[slot])
					break
				}
			}
		}
	}
}

func TestAPixelThatHasDissolvedStaysSo(t *testing.T) {
	plain := func(slot int) Picture { return pictureOf(fire, func(_, _ int) int { return slot }) }
	hasTurned := func(progress float64) (turned []bool) {
		mixed := plain(255)
		colors := NewMixer().Dissolve(plain(0), mixed, progress)
		for _, slot := range mixed.Slots.Pix {
			turned = append(turned, colors[slot] != palette.RGB{})
		}
		return turned
	}
	early, late := hasTurned(0.3), hasTurned(0.4)
	for i := range early {
		if early[i] && !late[i] {
			t.Fatalf("pixel %d turned back", i)
		}
	}
}

// BenchmarkMixing includes the fitting, and a copy of one picture.
func BenchmarkMixing(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	wave := func(x, y int) int { return int(128 + 127*math.Sin(float64(x)/70)*math.Cos(float64(y)/50)) }
	rings := func(x, y int) int { return int(math.Hypot(float64(x-300), float64(y-150))*0.6) + random.IntN(4) }
	across, down := crossedRamps()
	for pictures, pair := range map[string][2]Picture{"plasmas": {pictureOf(fire, wave), pictureOf(sea, rings)}, "all pairs": {across, down}} {
		for name, mix := range kinds {
			b.Run(name+"/"+pictures, func(b *testing.B) {
				mixer := NewMixer()
				mixed := pictureOf(sea, wave)
				for b.Loop() {
					copy(mixed.Slots.Pix, pair[1].Slots.Pix)
					mix(mixer, pair[0], mixed, 0.4)
				}
			})
		}
	}
}
