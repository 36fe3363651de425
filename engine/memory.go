package engine

import (
	"image"
	"sync"
)

// A Memory carries what buffers and feedback hold from one load of a live show to the next.
// The zero value is empty. It may serve several goroutines.
type Memory struct {
	mutex    sync.Mutex
	buffers  map[memoryKey][][]float32
	pictures map[memoryKey][]uint32
}

// A memoryKey is what a buffer or a picture must have in common with another to go on from it.
type memoryKey struct {
	part          string
	place, planes int
	size          image.Point
}

func nameOf(part *DemoPart) string {
	if part == nil {
		return ""
	}
	return part.Name
}

func (b clockedBuffer) key() memoryKey {
	return memoryKey{nameOf(b.owner), b.place, len(b.Planes), b.size()}
}

func (p *preparedPart) historyKey() memoryKey {
	return memoryKey{part: nameOf(p.part), size: p.history.size}
}

// Remember keeps what the buffers and the feedback of a player's last frame hold, once that has been drawn.
func (m *Memory) Remember(p *Player) {
	s := &p.stepper
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.buffers) != len(s.buffers) || len(m.pictures) != len(s.parts) || m.buffers == nil {
		m.buffers = map[memoryKey][][]float32{}
		m.pictures = map[memoryKey][]uint32{}
	}
	for _, b := range s.buffers {
		if kept := m.buffers[b.key()]; kept != nil {
			copyPlanes(kept, b.Planes)
		} else {
			m.buffers[b.key()] = clonePlanes(b.Planes)
		}
	}
	for _, part := range s.parts {
		key := part.historyKey()
		m.pictures[key] = append(m.pictures[key][:0], part.history.newest.words...)
	}
}

// recallBuffer fills a buffer that has not played yet.
func (m *Memory) recallBuffer(b clockedBuffer) {
	if b.isRecalled {
		return
	}
	b.isRecalled = true
	m.mutex.Lock()
	defer m.mutex.Unlock()
	copyPlanes(b.Planes, m.buffers[b.key()])
}

func (m *Memory) recallHistory(p *preparedPart) {
	h := p.history
	if h.isRecalled {
		return
	}
	h.isRecalled = true
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if copy(h.newest.words, m.pictures[p.historyKey()]) > 0 {
		h.newest.step = -1
	}
}
