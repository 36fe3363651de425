package mesh

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A cornerTree is a k-d tree that finds a corner in a triangle.
type cornerTree struct {
	flat   []mgl64.Vec2
	root   *cornerBox
	leafOf []*cornerBox // by corner; nil for one that is not in the tree
}

type cornerBox struct {
	low, high mgl64.Vec2
	count     int // of the corners left in it
	parent    *cornerBox
	halves    [2]*cornerBox // nil in a leaf
	corners   []int         // of a leaf
}

func newCornerTree(flat []mgl64.Vec2, corners []int) *cornerTree {
	t := &cornerTree{flat: flat, leafOf: make([]*cornerBox, len(flat))}
	t.root = t.build(corners, nil)
	return t
}

func (t *cornerTree) build(corners []int, parent *cornerBox) *cornerBox {
	const mostInLeaf = 8
	box := &cornerBox{count: len(corners), parent: parent}
	if len(corners) > mostInLeaf {
		t.fit(box, corners)
		axis := 0
		if size := box.high.Sub(box.low); size[1] > size[0] {
			axis = 1
		}
		slices.SortFunc(corners, func(a, b int) int { return cmp.Compare(t.flat[a][axis], t.flat[b][axis]) })
		half := len(corners) / 2
		box.halves = [2]*cornerBox{t.build(corners[:half], box), t.build(corners[half:], box)}
		return box
	}
	box.corners = corners
	t.fit(box, corners)
	for _, corner := range corners {
		t.leafOf[corner] = box
	}
	return box
}

func (t *cornerTree) fit(box *cornerBox, corners []int) {
	for i, corner := range corners {
		p := t.flat[corner]
		if i == 0 {
			box.low, box.high = p, p
		}
		box.low = mgl64.Vec2{min(box.low[0], p[0]), min(box.low[1], p[1])}
		box.high = mgl64.Vec2{max(box.high[0], p[0]), max(box.high[1], p[1])}
	}
}

func (t *cornerTree) remove(corner int) {
	for box := t.leafOf[corner]; box != nil; box = box.parent {
		box.count--
	}
	t.leafOf[corner] = nil
}

// anyInside returns a corner in or on a counter-clockwise triangle, or [None]. The triangle's own
// places do not count: a hole is joined to the outline by an edge walked both ways, so corners repeat.
func (t *cornerTree) anyInside(triangle [3]mgl64.Vec2) int { return t.search(t.root, &triangle) }

func (t *cornerTree) search(box *cornerBox, triangle *[3]mgl64.Vec2) int {
	if box.count == 0 || !box.touches(triangle) {
		return None
	}
	if box.halves[0] != nil {
		if found := t.search(box.halves[0], triangle); found != None {
			return found
		}
		return t.search(box.halves[1], triangle)
	}
	a, b, c := triangle[0], triangle[1], triangle[2]
	for _, corner := range box.corners {
		p := t.flat[corner]
		isInside := turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		if isInside && t.leafOf[corner] != nil && p != a && p != b && p != c {
			return corner
		}
	}
	return None
}

func (box *cornerBox) touches(triangle *[3]mgl64.Vec2) bool {
	for axis := range box.low {
		a, b, c := triangle[0][axis], triangle[1][axis], triangle[2][axis]
		if max(a, b, c) < box.low[axis] || min(a, b, c) > box.high[axis] {
			return false
		}
	}
	for i, from := range triangle {
		to := triangle[(i+1)%3]
		leftmost := box.low // as seen along the edge
		if to[1] < from[1] {
			leftmost[0] = box.high[0]
		}
		if to[0] > from[0] {
			leftmost[1] = box.high[1]
		}
		if turn(from, to, leftmost) < 0 {
			return false
		}
	}
	return true
}
