package format

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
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
