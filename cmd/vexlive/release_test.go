package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
)

// A program is one build of vexlive. [invoke] is the one under test.
type program func(t *testing.T, args ...string) outcome

func (run program) succeed(t *testing.T, args ...string) outcome {
	t.Helper()
	result := run(t, args...)
	if result.code != 0 {
		t.Fatalf("%v: exit %d\n%s", args, result.code, result.stderr)
	}
	return result
}

// programAt returns the program that a command line starts.
func programAt(path string, leading ...string) program {
	return func(t *testing.T, args ...string) outcome {
		t.Helper()
		var stdout, stderr strings.Builder
		process := exec.CommandContext(t.Context(), path, append(leading, args...)...)
		process.Stdout, process.Stderr = &stdout, &stderr
		if err := process.Run(); process.ProcessState == nil {
			t.Fatal(err)
		}
		return outcome{process.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

const repository = "../.."

// A release is an earlier vexlive, built from the repository's history.
type release struct {
	program
	source string // the folder of its files
}

// eachRelease runs a test against every release.
func eachRelease(t *testing.T, test func(*testing.T, release)) {
	needPrograms(t, "go", "git")
	if emulator != "" {
		t.Skip("the releases are compared on the machine's own processor")
	}
	list, err := os.ReadFile("testdata/release/commits.txt")
	must(t, err)
	for line := range strings.Lines(string(list)) {
		commit, _, _ := strings.Cut(line, "#")
		if commit = strings.TrimSpace(commit); commit != "" {
			t.Run(commit, func(t *testing.T) { test(t, buildRelease(t, commit)) })
		}
	}
}

func buildRelease(t *testing.T, commit string) release {
	archive, err := exec.CommandContext(t.Context(), "git", "-C", repository, "archive", commit).Output()
	if err != nil {
		t.Skipf("the commit %s is not here, as in a shallow clone: %v", commit, err)
	}
	source := t.TempDir()
	for files := tar.NewReader(bytes.NewReader(archive)); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		if header.Typeflag == tar.TypeReg {
			content, err := io.ReadAll(files)
			must(t, err)
			path := filepath.Join(source, header.Name)
			must(t, os.MkdirAll(filepath.Dir(path), 0o777))
			must(t, os.WriteFile(path, content, 0o666))
		}
	}
	return release{programAt(build(t, source)), source}
}

// build compiles the vexlive in a folder, with more variables in the environment.
func build(t *testing.T, source string, environment ...string) (path string) {
	path = filepath.Join(t.TempDir(), "vexlive.exe")
	compiler := exec.CommandContext(t.Context(), "go", "build", "-o", path, "./cmd/vexlive")
	compiler.Dir = source
	compiler.Env = append(os.Environ(), environment...)
	if output, err := compiler.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return path
}

func needPrograms(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			t.Skip(name + " is not installed")
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, path, text string) {
	t.Helper()
	must(t, disk.WriteFile(t.Context(), path, []byte(text)))
}

func textAt(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}
