package lua

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/vm"
)

// script is a state and what it has printed.
type script struct {
	*State
	output strings.Builder
}

func newScript(tb testing.TB, options Options) *script {
	s := &script{}
	options.Stdout = &s.output
	s.State = New(options)
	tb.Cleanup(s.Close)
	return s
}

func (s *script) runFor(limit time.Duration, source string) error {
	return s.Guard(context.Background(), limit, func() error { return s.Run("main.lua", []byte(source)) })
}

// print runs source and returns what it printed, without the last newline.
func (s *script) print(tb testing.TB, source string) string {
	tb.Helper()
	s.output.Reset()
	if err := s.runFor(time.Minute, source); err != nil {
		tb.Fatalf("%v\nafter printing:\n%s", err, &s.output)
	}
	return strings.TrimSuffix(s.output.String(), "\n")
}

func (s *script) expect(tb testing.TB, source, want string) {
	tb.Helper()
	if got := s.print(tb, source); got != want {
		tb.Errorf("%s\nprinted %q\n   want %q", source, got, want)
	}
}

// expectError runs source and checks the whole text of its error.
func (s *script) expectError(tb testing.TB, source, want string) {
	tb.Helper()
	if got := asError(tb, s.runFor(time.Minute, source)).Error(); got != want {
		tb.Errorf("%.200s\nfailed with %q\n       want %q", source, got, want)
	}
}

func asError(tb testing.TB, err error) *Error {
	tb.Helper()
	var failure *Error
	if !errors.As(err, &failure) {
		tb.Fatalf("got %v, want an *Error", err)
	}
	return failure
}

func readFile(tb testing.TB, name string) []byte {
	tb.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		tb.Fatal(err)
	}
	return content
}

func TestProgramsThatGopherLuaGetsWrong(t *testing.T) {
	var cases []struct{ Name, Source, Output string }
	if err := json.Unmarshal(readFile(t, "testdata/lua51.json"), &cases); err != nil || len(cases) != 19 {
		t.Fatalf("%d cases, error %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			newScript(t, Options{}).expect(t, c.Source, strings.TrimSuffix(c.Output, "\n"))
		})
	}
}

func TestListsGoOnPastTheArrayPart(t *testing.T) {
	defer func(was int) { glua.MaxArrayIndex = was }(glua.MaxArrayIndex)
	glua.MaxArrayIndex = 4
	newScript(t, Options{}).expect(t, `local t, n = {}, 0
		for i = 1, 7 do t[#t + 1] = i end
		table.insert(t, 2, 9) table.remove(t, 1) table.sort(t)
		for _ in pairs(t) do n = n + 1 end
		for _ in ipairs(t) do n = n + 1 end
		print(#t, n, table.concat(t), select(7, unpack(t)))`, "7\t14\t2345679\t9")
}

func TestSeedDecidesTheRandomNumbers(t *testing.T) {
	s := newScript(t, Options{})
	draw := func(seed uint64) string {
		s.Seed(seed)
		return s.print(t, "print(math.random(), math.random(1000))")
	}
	if first := draw(1); first == draw(2) || first != draw(1) {
		t.Errorf("seed 1 gave %s, then %s; seed 2 gave %s", first, draw(1), draw(2))
	}
}

func TestAnotherGopherLuaIsAnErrorFromTheFirstLoad(t *testing.T) {
	defer func(was error) { vm.ErrLayout = was }(vm.ErrLayout)
	vm.ErrLayout = errors.New("another layout")
	s := newScript(t, Options{})
	s.Main().Register("bound", func(*glua.LState) int { return 0 })
	for _, err := range []error{
		s.Run("main.lua", []byte("print(1)")),
		s.Call(s.Main().GetGlobal("bound").(*glua.LFunction), nil),
		s.Guard(t.Context(), 0, func() error { return nil }),
	} {
		if !errors.Is(asError(t, err), vm.ErrLayout) {
			t.Errorf("got %v", err)
		}
	}
}
