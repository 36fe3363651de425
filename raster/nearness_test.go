package raster

import (
	"math"
	"testing"
)

func TestAListMayStartFromThePictureThatIsThere(t *testing.T) {
	const wasThere = 0xee
	list := newList(run(card(plain(5), 10, 20, 200, 90, 4)))
	list.Over = true
	list.View.Clip.Max.X = 150
	expect(t, draw(t, list), patches(wasThere, patch{10, 20, 150, 90, 5}))
}

func TestNearnessIsThatOfWhatShows(t *testing.T) {
	later := run(card(plain(8), 100, 60, 180, 100, 8))
	later.ClearDepth = true
	list := newList(run(card(plain(4), 10, 20, 200, 90, 4), card(plain(2), 30, 10, 50, 70, 2)), later)
	list.Nearness = make([]float32, screenWidth*screenHeight)
	for i := range list.Nearness {
		list.Nearness[i] = 1
	}
	expect(t, draw(t, list), func(x, y int) int {
		if near := list.Nearness[y*screenWidth+x]; near != 0 {
			return int(math.Round(1 / float64(near)))
		}
		return 0
	})
}
