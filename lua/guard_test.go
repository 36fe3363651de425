package lua

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	glua "github.com/yuin/gopher-lua"
)

func expectLimit(t *testing.T, s *script, limit time.Duration, source, kind string) {
	t.Helper()
	failure := asError(t, s.runFor(limit, "\n"+source+" print 'survived'"))
	if !failure.Limit || !strings.HasPrefix(failure.Error(), "main.lua:2: "+kind+" limit") || s.output.Len() > 0 {
		t.Errorf("%s\nfailed with %q, Limit %v, and printed %q", source, failure, failure.Limit, &s.output)
	}
	s.expect(t, "print(pcall(coroutine.wrap(function() return 1 end)))", "true\t1")
}

func TestEndlessWorkHitsTheTimeLimit(t *testing.T) {
	const spin = "function() while true do end end"
	for _, source := range []string{
		"while true do end",
		"repeat until false",
		"local function f() return f() end f()",
		"while true do pcall(" + spin + ") end",
		"xpcall(" + spin + ", print)",
		"xpcall(error, " + spin + ")",
		"coroutine.resume(coroutine.create(" + spin + "))",
		"pcall(coroutine.wrap(function() pcall(" + spin + ") end))",
		"pcall(table.sort, {1, 2}, " + spin + ")",
		"pcall(string.gsub, 'a', '.', " + spin + ")",
		"load(" + spin + ")",
		"pcall(loadstring 'while true do end')",
		"pcall(string.find, ('a'):rep(50), ('a*'):rep(50) .. 'b')",
		"pcall(string.find, ('('):rep(1e6), '%b()')",
		"table.insert({}, -1e15, 1)",
		"while true do pcall(os.exit) end",
	} {
		expectLimit(t, newScript(t, Options{}), 30*time.Millisecond, source, "time")
	}
}

func TestEndlessGrowthHitsTheMemoryLimit(t *testing.T) {
	for _, source := range []string{
		"pcall(function() local s = 'x' while true do s = s .. s end end)",
		"pcall(string.rep, 'x', 1e18)",
		"local t = {} while true do t = {t} end",
		"local t = {} for i = 1, 1e9 do t[-i] = i end",
		"local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e4) end",
		"local f while true do local g = f f = function() return g end end",
		"local t = {} for i = 1, 1e9 do t[i] = coroutine.wrap(print) end",
		"local s = ('x'):rep(1e5) pcall(string.gsub, s, '.', s)",
		"local t = {} for i = 1, 1e4 do t[i] = 1 end pcall(table.concat, t, ('x'):rep(1e5))",
	} {
		expectLimit(t, newScript(t, Options{MaxMemory: 8 << 20}), time.Minute, source, "memory")
	}
}

func TestMemoryHeldByBoundFunctionsCounts(t *testing.T) {
	s := newScript(t, Options{MaxMemory: 8 << 20})
	var held [][]byte
	s.Main().Register("hoard", func(*glua.LState) int {
		held = append(held, make([]byte, 1<<12))
		return 0
	})
	expectLimit(t, s, time.Minute, "for i = 1, 1e5 do hoard() end", "memory")
}

func TestALeakOverManyFramesHitsTheMemoryLimit(t *testing.T) {
	s := newScript(t, Options{MaxMemory: 8 << 20})
	s.print(t, "local t = {} function frame() t[#t + 1] = ('x'):rep(1e5) end")
	frame := s.Main().GetGlobal("frame").(*glua.LFunction)
	s.Main().SetGlobal("frame", glua.LNil) // Only the host holds it now.
	for count := range 1000 {
		if err := s.Guard(t.Context(), 0, func() error { return s.Call(frame, nil) }); err != nil {
			if !asError(t, err).Limit || count < 70 {
				t.Errorf("frame %d: %v", count, err)
			}
			return
		}
	}
	t.Error("100 MB leaked unnoticed")
}

func TestOthersMemoryAndOwnGarbageAreNotBlamed(t *testing.T) {
	others := make([]byte, 64<<20)
	s := newScript(t, Options{MaxMemory: 8 << 20})
	s.expect(t, "for i = 1, 100 do last = ('x'):rep(2^20) .. i end print(#last)", "1048579")
	runtime.KeepAlive(others)
}

func TestCancellingStopsRunningAndCompiling(t *testing.T) {
	s := newScript(t, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	s.Main().Register("cancel", func(*glua.LState) int { cancel(); return 0 })
	for _, source := range []string{"cancel() while true do pcall(error) end", "print 'ran'"} {
		err := s.Guard(ctx, 0, func() error { return s.Run("main.lua", []byte(source)) })
		if failure := asError(t, err); !errors.Is(err, context.Canceled) || failure.Limit || failure.Line != 1 || s.output.Len() > 0 {
			t.Errorf("%s: %+v", source, *failure)
		}
	}
}

func TestCoroutinesOutliveGuardsThatLeaveNoGoroutine(t *testing.T) {
	s, before := newScript(t, Options{}), runtime.NumGoroutine()
	s.print(t, "count = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end)")
	for range 99 {
		s.print(t, "count()")
	}
	if !asError(t, s.runFor(time.Millisecond, "while true do end")).Limit {
		t.Error("the loop was not stopped by the limit")
	}
	s.expect(t, "print(count())", "100")
	if after := runtime.NumGoroutine(); after > before+1 { // A timer may be firing.
		t.Errorf("%d goroutines became %d", before, after)
	}
}

func TestDepthIsAnErrorNotACrash(t *testing.T) {
	const levels, tooComplex = "chunk has too many syntax levels", "function or expression too complex"
	repeat := func(text string) string { return strings.Repeat(text, 60_000) }
	for source, want := range map[string]string{
		"local function f() f() end f()":                                  "stack overflow",
		"local function f(...) f(1, 2, ...) end f()":                      "stack overflow",
		"local function f() ('x'):gsub('.', f) end f()":                   "C stack overflow",
		"local function f() error(select(2, pcall(f)), 0) end f()":        "C stack overflow",
		"coroutine.wrap(function() local function f() f() end f() end)()": "stack overflow",
		"local function f() coroutine.wrap(f)() end f()":                  "C stack overflow",
		"('x'):find(('y?'):rep(1e5))":                                     "pattern too complex",
		"x = " + repeat("("):                                              levels,
		"x = " + repeat("{"):                                              levels,
		"x = " + repeat("1 .. "):                                          levels,
		repeat("do "):                                                     levels,
		"x = 1" + repeat("+x"):                                            tooComplex,
		"if x" + repeat(" or x") + " then end":                            tooComplex,
		"f(1" + repeat(",1") + ")":                                        tooComplex,
	} {
		newScript(t, Options{}).expectError(t, source, "main.lua:1: "+want)
	}
}

func TestALongStringIsMadeInPiecesBetweenWhichTheScriptCanStop(t *testing.T) {
	s := newScript(t, Options{})
	s.print(t, `long = ("ab\n"):rep(2^20)`)
	s.expect(t, `print(#long, long:reverse():sub(1, 4), long:reverse():reverse() == long, long:upper():sub(-3, -2), #("%q"):format(long),
		long .. long == ("ab\n"):rep(2^21), table.concat{long, "x", long}:sub(#long, #long + 2) == "\nxa")`,
		"3145728\t\nba\n\ttrue\tAB\t4194306\ttrue\ttrue")

	ctx, cancel := context.WithCancel(t.Context())
	_ = s.Guard(ctx, 0, func() error {
		result := builder{state: s.State}
		stopped := try(func() {
			result.addChanged(strings.Repeat("x", 8*pieceSize), func(piece string) string {
				if result.Len() == 3*pieceSize {
					cancel()
					s.watchdog.due.Store(true)
				}
				return piece
			})
		})
		if stopped == nil || result.Len() != 3*pieceSize {
			t.Errorf("it went on to %d bytes", result.Len())
		}
		return nil
	})
	cancel()
}

func TestASuspensionIsNotTheScriptsTime(t *testing.T) {
	s := newScript(t, Options{})
	s.Main().Register("suspend", func(*glua.LState) int {
		s.watchdog.mutex.Lock()
		defer s.watchdog.mutex.Unlock()
		s.watchdog.ticked = s.watchdog.ticked.Add(-time.Hour)
		s.watchdog.due.Store(true)
		return 0
	})
	s.expect(t, "suspend() for i = 1, 1e6 do end print 'awake'", "awake")
}

func TestTimeInOneLongGoFunctionCountsInFull(t *testing.T) {
	s := newScript(t, Options{})
	s.Main().Register("work", func(*glua.LState) int {
		for start := time.Now(); s.watchdog.elapsed() <= 4*longestTick && time.Since(start) < time.Minute; {
			time.Sleep(time.Millisecond)
		}
		s.watchdog.due.Store(true)
		return 0
	})
	expectLimit(t, s, 4*longestTick, "work()", "time")
}
