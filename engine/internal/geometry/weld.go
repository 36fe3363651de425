package geometry

import "slices"

// A welder gives equal vertices one index. Most points have one vertex, which an
// array finds; the others go through a map.
type welder struct {
	keys    []vertexKey
	byPoint []uint32 // the point's first vertex, plus 1
	others  map[vertexKey]uint32
}

// reset begins a shape, at a cost that does not grow with its mesh: a mesh may have
// thousands of small ones.
func (w *welder) reset(points int) {
	for _, key := range w.keys {
		w.byPoint[key.Point] = 0
	}
	w.keys = w.keys[:0]
	w.others = map[vertexKey]uint32{}
	w.byPoint = slices.Grow(w.byPoint[:0], points)[:points]
}

func (w *welder) index(key vertexKey) uint32 {
	next := uint32(len(w.keys))
	first := w.byPoint[key.Point]
	switch {
	case first == 0:
		w.byPoint[key.Point] = next + 1
	case w.keys[first-1] == key:
		return first - 1
	default:
		if index, ok := w.others[key]; ok {
			return index
		}
		w.others[key] = next
	}
	w.keys = append(w.keys, key)
	return next
}
