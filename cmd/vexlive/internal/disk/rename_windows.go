package disk

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// rename tries for a while, because Windows refuses to move or replace a file that
// another program has open, as a picture viewer or a virus scanner does for a moment.
func rename(from, to string) error {
	const patience, pause = 2 * time.Second, 5 * time.Millisecond
	for start := time.Now(); ; time.Sleep(pause) {
		err := os.Rename(from, to)
		isOpen := errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_SHARING_VIOLATION)
		if !isOpen || time.Since(start) > patience {
			return err
		}
	}
}
