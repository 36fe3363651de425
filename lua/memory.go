package lua

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/metrics"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

// meter enforces the memory limit.
//
// Go has one heap, shared with other states and the host, so its size only says
// when to look closer. A state is stopped if the Lua values that it can reach
// add up to the limit or, to catch what bound functions allocate for it, if
// the live heap has grown by well over the limit during a single Guard.
type meter struct {
	limit   int64
	samples []metrics.Sample

	weight    int64 // at the last census
	weighedAt int64 // the process's running total of allocation then
	// called gathers the host's functions, as roots, while the heap is large.
	called map[*glua.LFunction]struct{}

	floor     int64 // the smallest heap during this Guard
	collectAt int64 // the growth above that which is worth a collection
}

func (m *meter) read() (heap, allocated int64) {
	if m.samples == nil {
		m.samples = []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	}
	metrics.Read(m.samples)
	return int64(m.samples[0].Value.Uint64()), int64(m.samples[1].Value.Uint64())
}

// tolerance is the growth that one Guard is allowed. It is above the limit so
// that another state's runaway is stopped, by its census, before this one is blamed.
func (m *meter) tolerance() int64 { return m.limit + m.limit/2 }

func (m *meter) begin() { m.floor, m.collectAt = 1<<62, m.tolerance() }

// overdrawn reports whether the state, given extra more bytes, would be over its limit.
func (s *State) overdrawn(extra int64) bool {
	m := &s.memory
	heap, allocated := m.read()
	m.floor = min(m.floor, heap)
	if m.called == nil && heap > m.limit/2 {
		m.called = map[*glua.LFunction]struct{}{}
	}
	if heap+extra <= m.limit {
		return false
	}
	if mostGained := allocated - m.weighedAt + extra; mostGained > max(m.limit-m.weight, m.limit/8) {
		m.weight = s.weigh()
		_, m.weighedAt = m.read()
		m.called = nil
		if m.weight+extra > m.limit {
			return true
		}
	}
	if s.watchdog.ctx == nil || heap-m.floor < m.collectAt {
		return false
	}
	runtime.GC()
	heap, _ = m.read()
	m.collectAt = max(m.tolerance(), heap-m.floor+m.limit/2)
	return heap-m.floor > m.tolerance()
}

func (s *State) outOfMemory() *Error {
	failure := s.errorHere(fmt.Sprintf("memory limit exceeded: the script needs more than %.4g MiB", float64(s.memory.limit)/(1<<20)), nil)
	failure.Limit = true
	return failure
}

// reserve ends the script unless it may have size more bytes. Small sizes are left to the watchdog.
func (s *State) reserve(size int64) {
	if size >= 1<<20 && (size > s.memory.limit || s.overdrawn(size)) {
		s.halt(s.outOfMemory())
	}
}

// census adds up the sizes of Lua values, as gopher-lua lays them out on a 64-bit machine.
type census struct {
	bytes   int64
	seen    map[uintptr]struct{}
	waiting []glua.LValue
}

// weigh estimates the bytes that the state can reach. It gives up past the limit, or when the script must stop.
func (s *State) weigh() int64 {
	c := census{seen: map[uintptr]struct{}{}}
	c.add(s.main, s.main.G.CurrentThread, s.main.G.Registry, s.main.GetMetatable(glua.LString("")))
	for fn := range s.memory.called {
		c.add(fn)
	}
	for steps := 1; len(c.waiting) > 0 && c.bytes <= s.memory.limit && (steps%1024 != 0 || !s.expired()); steps++ {
		last := len(c.waiting) - 1
		value := c.waiting[last]
		c.waiting = c.waiting[:last]
		c.open(value)
	}
	return c.bytes
}

func (c *census) isNew(pointer reflect.Value) bool {
	before := len(c.seen)
	c.seen[pointer.Pointer()] = struct{}{}
	return len(c.seen) > before
}

func (c *census) add(values ...glua.LValue) {
	for _, value := range values {
		switch v := value.(type) {
		case glua.LNumber:
			c.bytes += 8
		case glua.LString:
			// Short strings are not worth the test for sharing.
			if c.bytes += 16; len(v) < 64 || c.isNew(reflect.ValueOf(value)) {
				c.bytes += int64(len(v))
			}
		case *glua.LTable, *glua.LFunction, *glua.LUserData, *glua.LState:
			if pointer := reflect.ValueOf(value); !pointer.IsNil() && c.isNew(pointer) {
				c.waiting = append(c.waiting, value)
			}
		}
	}
}

func (c *census) open(value glua.LValue) {
	switch v := value.(type) {
	case *glua.LTable:
		t := vm.TableOf(v)
		c.bytes += int64(96+16*(cap(t.Array)+cap(t.Keys))) + mapBytes(t.StrDict, 32) + mapBytes(t.Dict, 32) + mapBytes(t.K2I, 24)
		c.add(v.Metatable)
		c.add(t.Array...)
		for _, key := range t.Keys {
			c.add(key, v.RawGetH(key))
		}
	case *glua.LFunction:
		c.bytes += int64(64 + 56*len(v.Upvalues))
		c.add(v.Env)
		for _, upvalue := range v.Upvalues {
			if upvalue != nil {
				c.add(upvalue.Value())
			}
		}
		c.addCode(v.Proto)
	case *glua.LUserData:
		c.bytes += 48
		c.add(v.Metatable, v.Env)
		if f, ok := v.Value.(*file); ok {
			c.add(glua.LString(f.content))
		}
	case *glua.LState:
		registers := vm.ThreadOf(v).Reg
		c.bytes += int64(2000 + maxCoroutineCalls + 16*len(registers.Array))
		c.add(v.Env, v.Parent, threadOf(v).body)
		c.add(registers.Array[:registers.Top]...)
	}
}

func (c *census) addCode(proto *glua.FunctionProto) {
	if proto == nil || !c.isNew(reflect.ValueOf(proto)) {
		return
	}
	c.bytes += int64(400 + 60*len(proto.Code))
	c.add(proto.Constants...)
	for _, inner := range proto.FunctionPrototypes {
		c.addCode(inner)
	}
}

// mapBytes estimates a Go map: groups of eight slots, about two thirds full.
func mapBytes[K comparable, V any](m map[K]V, slot int) int64 {
	switch {
	case m == nil:
		return 0
	case len(m) == 0:
		return 48
	}
	return int64(48 + max(8, len(m)*3/2)*(slot+1))
}
