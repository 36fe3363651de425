package mesh

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"
)

// An earClipper goes round and round an outline, and cuts off each corner whose triangle
// holds no other corner. A corner that fails is passed over until the reason has gone.
type earClipper struct {
	flat           []mgl64.Vec2
	previous, next []int
	inward         *cornerTree // only these can lie in an ear
	untried        cornerSet
	blockedBy      map[int][]int // the corners whose triangles hold a corner
}

func clipEars(triangles [][3]int, flat []mgl64.Vec2) [][3]int {
	c := newEarClipper(flat)
	hasEars := true
	for i, left := 0, len(flat); left > 2; left-- {
		if hasEars {
			// A face that crosses itself runs out of ears; from then on corners go in turn.
			i, hasEars = c.nextEar(i)
		}
		before, after := c.previous[i], c.next[i]
		triangles = append(triangles, [3]int{before, i, after})
		c.cut(i)
		i = c.next[after]
	}
	return triangles
}

func newEarClipper(flat []mgl64.Vec2) *earClipper {
	count := len(flat)
	c := &earClipper{
		flat: flat, previous: make([]int, count), next: make([]int, count),
		untried: make(cornerSet, (count+63)/64), blockedBy: map[int][]int{},
	}
	var inward []int
	for i := range count {
		c.previous[i], c.next[i] = (i+count-1)%count, (i+1)%count
		c.untried.add(i)
		if turn(flat[c.previous[i]], flat[i], flat[c.next[i]]) <= 0 {
			inward = append(inward, i)
		}
	}
	c.inward = newCornerTree(flat, inward)
	return c
}

// nextEar returns the first ear from a corner on or, if there is none, the corner after that one.
func (c *earClipper) nextEar(start int) (corner int, found bool) {
	for i := c.untried.firstFrom(start); i != None; i = c.untried.firstFrom(i) {
		if c.isEar(i) {
			return i, true
		}
		c.untried.remove(i)
	}
	return c.next[start], false
}

func (c *earClipper) isEar(i int) bool {
	before, tip, after := c.flat[c.previous[i]], c.flat[i], c.flat[c.next[i]]
	if area := turn(before, tip, after); area <= 0 {
		return area == 0 && (before == tip || tip == after || before == after)
	}
	blocker := c.inward.anyInside([3]mgl64.Vec2{before, tip, after})
	if blocker != None {
		c.blockedBy[blocker] = append(c.blockedBy[blocker], i)
	}
	return blocker == None
}

func (c *earClipper) cut(i int) {
	before, after := c.previous[i], c.next[i]
	c.next[before], c.previous[after] = after, before
	c.next[i] = None
	c.inward.remove(i)
	c.untried.remove(i)
	c.untried.add(before)
	c.untried.add(after)
	for _, blocked := range c.blockedBy[i] {
		if c.next[blocked] != None {
			c.untried.add(blocked)
		}
	}
	delete(c.blockedBy, i)
}

// A cornerSet has a bit for each corner.
type cornerSet []uint64

func (s cornerSet) add(i int)    { s[i/64] |= 1 << (i % 64) }
func (s cornerSet) remove(i int) { s[i/64] &^= 1 << (i % 64) }

// firstFrom goes on past the last corner to the first. It gives [None] if the set is empty.
func (s cornerSet) firstFrom(i int) int {
	if rest := s[i/64] >> (i % 64); rest != 0 {
		return i + bits.TrailingZeros64(rest)
	}
	for step := range s {
		if word := (i/64 + 1 + step) % len(s); s[word] != 0 {
			return 64*word + bits.TrailingZeros64(s[word])
		}
	}
	return None
}
