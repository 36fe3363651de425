package lua

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/lua/internal/number"
)

// file is a Lua file. One for reading is read whole when it is opened, so that nothing needs closing.
type file struct {
	content string
	at      int
	output  io.Writer // nil unless it is for writing
	closed  bool
}

// streams is the io library.
type streams struct {
	state         *State
	metatable     *glua.LTable
	input, output *glua.LUserData // the defaults
}

func (s *State) ioLibrary() *glua.LTable {
	f := &streams{state: s}
	succeed := func(L *glua.LState) int { return push(L, glua.LTrue) }
	f.metatable = s.newLibrary(functions{
		"close": closeFile, "flush": succeed, "lines": fileLines, "read": readValues,
		"seek": seekFile, "setvbuf": succeed, "write": writeValues,
	})
	f.metatable.RawSetString("__index", f.metatable)
	f.input, f.output = f.handle(&file{}), f.handle(&file{output: s.options.Stdout})
	library := s.newLibrary(functions{
		"close":   closeFile,
		"flush":   succeed,
		"input":   f.chooseInput,
		"lines":   f.lines,
		"open":    f.open,
		"output":  f.chooseOutput,
		"popen":   forbidden("io.popen", "run programs"),
		"read":    func(L *glua.LState) int { L.Insert(f.input, 1); return readValues(L) },
		"tmpfile": forbidden("io.tmpfile", "write files"),
		"type":    fileType,
		"write":   func(L *glua.LState) int { return f.output.Value.(*file).write(L, 1) },
	})
	library.RawSetString("stdin", f.input)
	library.RawSetString("stdout", f.output)
	library.RawSetString("stderr", f.handle(&file{output: s.options.Stdout}))
	return library
}

func (f *streams) handle(opened *file) *glua.LUserData {
	handle := f.state.main.NewUserData()
	handle.Value, handle.Metatable = opened, f.metatable
	return handle
}

func (f *streams) openNamed(name, mode string) (*glua.LUserData, error) {
	if !strings.HasPrefix(mode, "r") || strings.Contains(mode, "+") {
		return nil, fmt.Errorf("%s: a script may not write files", name)
	}
	if leavesFolder(cleanName(name)) {
		return nil, fmt.Errorf("%s: %w", name, errOutside)
	}
	content, err := f.state.readFile(f.state.options.Data, f.state.trueName(name))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if strings.Contains(mode, "b") {
		return f.handle(&file{content: string(content)}), nil
	}
	return f.handle(&file{content: decodeText(content)}), nil
}

func (f *streams) open(L *glua.LState) int {
	handle, err := f.openNamed(stringArg(L, 1), optional(L, 2, stringArg, "r"))
	if err != nil {
		return pushFailure(L, err.Error())
	}
	return push(L, handle)
}

// choose resolves the first argument, a name or a file, to an open file.
func (f *streams) choose(L *glua.LState, mode string, otherwise *glua.LUserData) *glua.LUserData {
	if L.Get(1) == glua.LNil {
		return otherwise
	}
	name, isName := toString(L.Get(1))
	if !isName {
		fileArg(L)
		return L.ToUserData(1)
	}
	handle, err := f.openNamed(name, mode)
	if err != nil {
		failArgument(L, 1, err.Error())
	}
	return handle
}

func (f *streams) chooseInput(L *glua.LState) int {
	f.input = f.choose(L, "r", f.input)
	return push(L, f.input)
}

func (f *streams) chooseOutput(L *glua.LState) int {
	f.output = f.choose(L, "w", f.output)
	return push(L, f.output)
}

func (f *streams) lines(L *glua.LState) int {
	L.Insert(f.choose(L, "r", f.input), 1)
	return fileLines(L)
}

func asFile(value glua.LValue) *file {
	if handle, ok := value.(*glua.LUserData); ok {
		opened, _ := handle.Value.(*file)
		return opened
	}
	return nil
}

func fileArg(L *glua.LState) *file {
	f := asFile(L.Get(1))
	if f == nil {
		failType(L, 1, "FILE*")
	} else if f.closed {
		fail(L, "attempt to use a closed file")
	}
	return f
}

func fileType(L *glua.LState) int {
	switch f := asFile(anyArg(L, 1)); {
	case f == nil:
		return push(L, glua.LNil)
	case f.closed:
		return pushString(L, "closed file")
	}
	return pushString(L, "file")
}

func closeFile(L *glua.LState) int {
	if L.GetTop() == 0 || fileArg(L).output != nil {
		return pushFailure(L, "cannot close standard file")
	}
	*fileArg(L) = file{closed: true}
	return push(L, glua.LTrue)
}

func writeValues(L *glua.LState) int { return fileArg(L).write(L, 2) }

func (f *file) write(L *glua.LState, first int) int {
	if f.output == nil {
		return pushFailure(L, "a script may not write files")
	}
	for i := first; i <= L.GetTop(); i++ {
		threadOf(L).state.poll()
		if _, err := io.WriteString(f.output, stringArg(L, i)); err != nil {
			return pushFailure(L, err.Error())
		}
	}
	return push(L, glua.LTrue)
}

func seekFile(L *glua.LState) int {
	f, target := fileArg(L), optional(L, 3, intArg, 0)
	switch whence := optional(L, 2, stringArg, "cur"); whence {
	case "set":
	case "cur":
		target += f.at
	case "end":
		target += len(f.content)
	default:
		failArgument(L, 2, "invalid option '"+whence+"'")
	}
	if target < 0 {
		return pushFailure(L, "Invalid argument")
	}
	f.at = target
	return pushInt(L, target)
}

func fileLines(L *glua.LState) int {
	f := fileArg(L)
	return push(L, L.NewClosure(func(L *glua.LState) int {
		if f.closed {
			fail(L, "file is already closed")
		}
		return push(L, f.line())
	}, L.Get(1))) // The upvalue is for the census.
}

// readValues stops after the first value that is not there.
func readValues(L *glua.LState) int {
	f, last := fileArg(L), L.GetTop()
	if last == 1 {
		return push(L, f.line())
	}
	for i := 2; i <= last && (i == 2 || L.Get(-1) != glua.LNil); i++ {
		L.Push(f.read(L, i))
	}
	return L.GetTop() - last
}

func (f *file) rest() string { return f.content[min(f.at, len(f.content)):] }

// take reads count bytes, and then skips more.
func (f *file) take(count, skip int) glua.LString {
	text := f.rest()[:count]
	f.at += count + skip
	return glua.LString(text)
}

func (f *file) line() glua.LValue {
	if f.rest() == "" {
		return glua.LNil
	}
	if end := strings.IndexByte(f.rest(), '\n'); end >= 0 {
		return f.take(end, 1)
	}
	return f.take(len(f.rest()), 0)
}

var leadingNumber = regexp.MustCompile(`^\s*[-+]?(0[xX][[:xdigit:]]+|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)`)

// read reads one value, in the format that argument n gives.
func (f *file) read(L *glua.LState, n int) glua.LValue {
	if L.Get(n).Type() == glua.LTNumber {
		if f.rest() == "" {
			return glua.LNil
		}
		return f.take(max(0, min(intArg(L, n), len(f.rest()))), 0)
	}
	switch format := stringArg(L, n); format[:min(len(format), 2)] {
	case "*l":
		return f.line()
	case "*a":
		return f.take(len(f.rest()), 0)
	case "*n":
		if x, ok := number.Parse(string(f.take(len(leadingNumber.FindString(f.rest())), 0))); ok {
			return glua.LNumber(x)
		}
	default:
		failArgument(L, n, "invalid format")
	}
	return glua.LNil
}
