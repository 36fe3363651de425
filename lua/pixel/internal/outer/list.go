package outer

import (
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
	"github.com/vexlive/vexlive/lua/pixel/internal/ir"
)

// A property is a number that each value has.
type property uint8

const (
	ownNumber property = iota
	classIndex
	identity
	length
	sequenceLength
	greatestLength // of those up to it
	// These are of each range of keys, and not of each value.
	lowKey
	highKey
	keyOffset
)

// A list is the step that fills one property's numbers.
type list struct {
	source   *Source
	property property
	data     *ir.Data
}

func (l list) Run() (holds bool, err error) {
	numbers := l.data.List[:0]
	if l.property >= lowKey {
		for _, keys := range l.source.ranges {
			numbers = append(numbers, float64([...]int{keys.low, keys.high, keys.start - keys.low}[l.property-lowKey]))
		}
	} else {
		for _, v := range l.source.Values {
			numbers = append(numbers, l.of(v))
		}
		for i := 1; i < len(numbers) && l.property == greatestLength; i++ {
			numbers[i] = max(numbers[i], numbers[i-1])
		}
	}
	if len(numbers) == 0 {
		numbers = append(numbers, 0)
	}
	l.data.List = numbers
	return true, nil
}

func (l list) of(v glua.LValue) float64 {
	w := l.source.world
	table, isTable := v.(*glua.LTable)
	switch {
	case l.property == ownNumber:
		n, _ := v.(glua.LNumber)
		return float64(n)
	case l.property == classIndex:
		return float64(slices.Index(l.source.Classes, w.classOf(v)))
	case l.property == identity:
		if w.identities[v] == 0 {
			w.identities[v] = float64(len(w.identities) + 1)
		}
		return w.identities[v]
	case !isTable:
		return 0
	case l.property != sequenceLength:
		return float64(vm.Length(table))
	}
	if hole := slices.Index(vm.TableOf(table).Array, glua.LNil); hole >= 0 {
		return float64(hole)
	}
	return float64(vm.Length(table))
}

func (s *Source) lookUp(p property, handle *ir.Node) *ir.Node {
	b := s.world.Builder
	if s.lists[p] == nil {
		if s.lists == nil {
			s.lists = map[property]*ir.Data{}
		}
		s.lists[p] = &ir.Data{}
		step := list{s, p, s.lists[p]}
		_, _ = step.Run() // which cannot fail
		b.Steps = append(b.Steps, step)
	}
	return b.Lookup(s.lists[p], handle)
}

// Number returns a value that is a number.
func (s *Source) Number(handle *ir.Node) *ir.Node { return s.lookUp(ownNumber, handle) }

// Length returns # of a table.
func (s *Source) Length(handle *ir.Node) *ir.Node { return s.lookUp(length, handle) }

// GreatestLength returns # of the longest table.
func (s *Source) GreatestLength() *ir.Node {
	return s.lookUp(greatestLength, s.world.Builder.Number(maxElements))
}

// SequenceLength returns how many elements of a table ipairs visits.
func (s *Source) SequenceLength(handle *ir.Node) *ir.Node { return s.lookUp(sequenceLength, handle) }

// Is returns whether a value is of the class at an index.
func (s *Source) Is(class int, handle *ir.Node) *ir.Node {
	b := s.world.Builder
	if len(s.Classes) == 1 {
		return b.True
	}
	return b.Do(ir.Equal, s.lookUp(classIndex, handle), b.Number(float64(class)))
}

// Identity returns a number that is the same just for the same table or function, from any source.
func (s *Source) Identity(handle *ir.Node) *ir.Node {
	w := s.world
	if w.identities == nil {
		w.identities = map[glua.LValue]float64{}
		w.Builder.Steps = append(w.Builder.Steps, forgetting(w.identities))
	}
	return s.lookUp(identity, handle)
}

type forgetting map[glua.LValue]float64

func (f forgetting) Run() (holds bool, err error) {
	clear(f)
	return true, nil
}

// Locate is for a source of [Source.Elements]. It returns the handle of what a table has under a key, and whether there is one.
func (s *Source) Locate(table, key *ir.Node) (handle, isWithin *ir.Node) {
	b := s.world.Builder
	isWithin = b.Do(ir.And, b.Do(ir.LessEqual, s.lookUp(lowKey, table), key), b.Do(ir.LessEqual, key, s.lookUp(highKey, table)))
	if !ir.IsWhole(key) {
		isWithin = b.Do(ir.And, isWithin, b.Do(ir.Equal, b.Do(ir.Floor, key), key))
	}
	return b.Do(ir.Add, key, s.lookUp(keyOffset, table)), isWithin
}
