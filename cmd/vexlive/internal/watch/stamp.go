package watch

import (
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/engine/format"
)

// summed is how many bytes of a file a poll reads.
const summed = 1 << 20

// A stamp is what a path led to at one time.
type stamp struct {
	outline
	identity fs.FileInfo // nil when polling: network drives make their file numbers up
}

type outline struct {
	found      string // the path, in the letter case that it has on disk; empty if missing
	mode       fs.FileMode
	size, date int64
	sum        uint32
}

func stampOf(path string, polling bool) stamp {
	info, err := identify(path)
	if err != nil {
		found, _ := format.Find(disk.NewFolder(""), "", filepath.ToSlash(path))
		return stamp{outline: outline{found: found}}
	}
	s := stamp{outline: outline{found: path, mode: info.Mode()}}
	// A folder is listed only to find a name in another case, which the missing name's stamp covers.
	if !info.Mode().IsRegular() {
		return s
	}
	s.size, s.date = info.Size(), info.ModTime().UnixNano()
	if polling {
		s.sum = sumOf(path)
	} else {
		s.identity = info
	}
	return s
}

// identify is [os.Stat] for a result that is compared later. On Windows the file's number is
// fetched only by the first comparison, when the path may lead to another file.
func identify(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil {
		os.SameFile(info, info)
	}
	return info, err
}

func (s stamp) equal(other stamp) bool {
	return s.outline == other.outline && (s.identity == nil || os.SameFile(s.identity, other.identity))
}

func sumOf(path string) uint32 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, _ = io.CopyN(sum, file, summed) // a short read gives another sum, as it should
	return sum.Sum32()
}
