package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = 256 << 20

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)

// ReadAll reads up to [MaxFileSize] bytes, and refuses more.
func ReadAll(r io.Reader) ([]byte, error) {
	var data bytes.Buffer
	err := readInto(&data, r, transform.Nop)
	return data.Bytes(), err
}

// readInto makes room for a whole file first, so that a large one is in memory just once.
func readInto(buffer interface {
	io.Writer
	Grow(int)
}, r io.Reader, decode transform.Transformer) error {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxFileSize {
			return errTooLarge
		} else if err == nil {
			buffer.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	limited := &io.LimitedReader{R: r, N: MaxFileSize + 1}
	_, err := io.Copy(buffer, transform.NewReader(limited, decode))
	if limited.N == 0 {
		return errTooLarge
	}
	return err
}

// ReadText reads a text file as people save one. A byte order mark is obeyed and
// dropped, every line ends in "\n" alone, and DOS's Ctrl-Z becomes a space.
func ReadText(r io.Reader) (string, error) {
	var saved strings.Builder
	err := readInto(&saved, r, unicode.BOMOverride(transform.Nop))
	text := strings.ReplaceAll(saved.String(), "\r\n", "\n")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r", "\n"), "\x1a", " "), err
}

// Find returns the true name of a file that a file in dir refers to. Such names
// come from DOS and Windows, so backslashes part folders and, where there is no
// exact match, letter case is ignored. A missing file gives [fs.ErrNotExist].
//
// A name may lead out of fsys with ".." or be absolute; whether it may is for fsys to say.
func Find(fsys fs.FS, dir, name string) (string, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if hasDrive := len(name) > 2 && name[1:3] == ":/"; !path.IsAbs(name) && !hasDrive {
		name = path.Join(dir, name)
	}
	return findFolded(fsys, path.Clean(name))
}

func findFolded(fsys fs.FS, name string) (string, error) {
	_, err := fs.Stat(fsys, name)
	if err == nil {
		return name, nil
	}
	if errors.Is(err, fs.ErrPermission) {
		return "", err
	}
	if parent := path.Dir(name); parent != name {
		if parent, err = findFolded(fsys, parent); err != nil {
			return "", err
		}
		entries, _ := fs.ReadDir(fsys, parent) // a folder that cannot be listed holds no match
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), path.Base(name)) {
				return path.Join(parent, entry.Name()), nil
			}
		}
	}
	return "", fs.ErrNotExist
}

// Open opens what [Find] finds, and returns its true name too.
func Open(fsys fs.FS, dir, name string) (fs.File, string, error) {
	found, err := Find(fsys, dir, name)
	if err != nil {
		return nil, "", err
	}
	file, err := fsys.Open(found)
	return file, found, err
}
