package live

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
)

// files returns the scene's folder, for reads that are not to be watched.
func (h *Host) files() fs.FS {
	if h.config.Builtin != nil {
		return h.config.Builtin
	}
	return disk.NewFolder(h.folder)
}

// typedFiles returns the same folder under the name that the user typed, for messages.
func (h *Host) typedFiles() fs.FS {
	if h.config.Builtin != nil {
		return h.config.Builtin
	}
	return disk.NewFolder(filepath.Dir(h.config.Path))
}

// shown returns a name within the scene's folder as the user would type it.
func (h *Host) shown(name string) string {
	return disk.NewFolder(filepath.Dir(h.config.Path)).Path(name)
}

func (h *Host) stem() string { return strings.TrimSuffix(h.name, filepath.Ext(h.name)) }

type snapshot struct {
	path    string
	picture *image.Paletted
}

// SnapshotTo begins snapshots, of the playing scene too, where the config asked for none.
func (h *Host) SnapshotTo(path string) { h.update(func(*Status) { h.snapshotPath = path }) }

// queue puts a snapshot in place of any that is still waiting. It needs the host locked.
func (h *Host) queue(s snapshot) {
	select {
	case <-h.snapshots:
	default:
	}
	h.snapshots <- s
}

func (h *Host) writeSnapshots() {
	for {
		select {
		case <-h.Done():
			return
		case s := <-h.snapshots:
			if err := h.writePNG(s.path, s.picture, png.BestSpeed); err != nil {
				h.sayOnce(err.Error(), err.Error())
			}
		}
	}
}

// writePNG is quick, so it finishes even as the show ends.
func (h *Host) writePNG(path string, picture *image.Paletted, level png.CompressionLevel) error {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: level}).Encode(&file, picture); err != nil {
		return err
	}
	batch := disk.Batch{Inputs: &h.inputs}
	defer batch.Discard()
	if err := batch.Write(path, file.Bytes()); err != nil {
		return err
	}
	return batch.Commit(context.Background())
}

// Screenshot saves a picture, without overlays, under a new name beside the scene's file.
func (h *Host) Screenshot(p *Picture) {
	picture := p.image()
	h.chores.Go(func() {
		h.saving.Lock()
		defer h.saving.Unlock()
		var path string
		for number, taken := 1, true; taken; number++ {
			path = h.shown(fmt.Sprintf("%s-%03d.png", h.stem(), number))
			_, err := os.Lstat(path)
			taken = err == nil
		}
		if err := h.writePNG(path, picture, png.DefaultCompression); err != nil {
			h.Say(err.Error())
			return
		}
		h.Say("saved " + path)
	})
}
