package record

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
)

// A file is a staged file being written. It keeps its first error for close.
type file struct {
	*bufio.Writer
	temporary *os.File
	path      string
}

func (r *recording) create(path string) (*file, error) {
	name, err := r.batch.Stage(path)
	if err != nil {
		return nil, err
	}
	temporary, err := os.Create(name)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	return &file{bufio.NewWriterSize(temporary, 1<<16), temporary, path}, nil
}

func (f *file) close() error {
	return cannotWrite(f.path, cmp.Or(f.Flush(), f.temporary.Close()))
}

// cannotWrite names the user's path in place of the temporary one. It passes nil on.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}
