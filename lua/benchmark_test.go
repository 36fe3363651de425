package lua

import (
	"context"
	"testing"
	"time"

	glua "github.com/yuin/gopher-lua"
)

// Each workload defines work(t), and is run here and on stock gopher-lua with a context.
var workloads = []struct {
	name, source string
	calls        int
}{
	{"frame", `function work(t) local a = t + 3 * math.pi / 6 return 4 * math.cos(a), 4 * math.sin(a), math.sin(3 * a) end`, 2000},
	{"calls", `local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end function work() return fib(18) end`, 1},
	{"tables", `function work() local t = {} for i = 1, 5000 do t[#t + 1] = {x = i % 7, "n" .. i} end end`, 1},
}

func check(b *testing.B, err error) {
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkWork(b *testing.B) {
	for _, w := range workloads {
		b.Run(w.name+"/ours", func(b *testing.B) {
			s, results := newScript(b, Options{}), make([]glua.LValue, 3)
			s.print(b, w.source)
			work := s.Main().GetGlobal("work").(*glua.LFunction)
			for b.Loop() {
				check(b, s.Guard(b.Context(), time.Minute, func() error {
					for i := range w.calls {
						s.Seed(uint64(i))
						check(b, s.Call(work, results, glua.LNumber(1.5)))
					}
					return nil
				}))
			}
		})
		b.Run(w.name+"/stock", func(b *testing.B) {
			L := glua.NewState()
			ctx, cancel := context.WithTimeout(b.Context(), time.Hour)
			defer cancel()
			L.SetContext(ctx)
			check(b, L.DoString(w.source))
			work := glua.P{Fn: L.GetGlobal("work"), NRet: 3, Protect: true}
			for b.Loop() {
				for range w.calls {
					check(b, L.CallByParam(work, glua.LNumber(1.5)))
					L.Pop(3)
				}
			}
		})
	}
}

func BenchmarkNewState(b *testing.B) {
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			check(b, New(Options{}).Run("main.lua", []byte(workloads[0].source)))
		}
	})
	b.Run("stock", func(b *testing.B) {
		for b.Loop() {
			check(b, glua.NewState().DoString(workloads[0].source))
		}
	})
}
