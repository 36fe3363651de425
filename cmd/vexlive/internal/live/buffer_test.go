package live

import "testing"

func TestABufferOutlastsASaveAndNeverCatchesUp(t *testing.T) {
	const counter = `local b = buffer{ size = 2, pixel = function(t, x, y, last) return last:get(x, y) + 10 end }
		effect{ pixel = function(t, x, y) return b:get(x, y) end }`
	r := playing(t, marked(1)+counter, paused(3000))
	first := r.picture.Slots.Pix[0]
	r.write("main.lua", marked(2)+counter)
	r.shows(2)
	if second := r.picture.Slots.Pix[0]; first != 10 || second <= first {
		t.Errorf("the buffer held %d, and %d after a save", first, second)
	}
}
