// Package disktest evens out how systems treat files, for tests.
package disktest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// NeedLinks skips a test where symbolic links cannot be made. Windows asks for a
// privilege, and Wine reports success but makes nothing.
func NeedLinks(t testing.TB) {
	t.Helper()
	link := filepath.Join(t.TempDir(), "link")
	_ = os.Symlink("target", link)
	if _, err := os.Readlink(link); err != nil {
		t.Skip("symbolic links cannot be made here")
	}
}

// AsEditorsDo tries a step again for a while on Windows, where a file cannot be
// moved while another program reads it, nor read while another moves it.
func AsEditorsDo(step func() error) error {
	err := step()
	for tries := 0; err != nil && runtime.GOOS == "windows" && tries < 400; tries++ {
		time.Sleep(5 * time.Millisecond)
		err = step()
	}
	return err
}
