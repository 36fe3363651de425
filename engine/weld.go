package engine

// A welder gives equal vertices one index. Most points have one vertex, which an
// array finds; the others go through a map.
type welder struct {
	keys    []vertexKey
	byPoint []uint32 // the point's first vertex, plus 1
	others  map[vertexKey]uint32
}

func newWelder(points, faces int) *welder {
	w := &welder{others: map[vertexKey]uint32{}}
	// A mesh may have thousands of small groups, and none should cost as much as the whole.
	if points <= 8*faces {
		w.byPoint = make([]uint32, points)
	}
	return w
}

func (w *welder) index(key vertexKey) uint32 {
	next := uint32(len(w.keys))
	if w.byPoint != nil {
		first := w.byPoint[key.Point]
		if first == 0 {
			w.byPoint[key.Point], w.keys = next+1, append(w.keys, key)
			return next
		}
		if w.keys[first-1] == key {
			return first - 1
		}
	}
	if index, ok := w.others[key]; ok {
		return index
	}
	w.others[key], w.keys = next, append(w.keys, key)
	return next
}
