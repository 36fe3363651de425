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
	"time"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/show"
	"github.com/vexlive/vexlive/engine"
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

// Formats are the extensions that the window exports to.
var Formats = []string{".scn", ".vue", ".3do", ".brk", ".blb", ".obj", ".sky"}

// formatFor guesses what a scene is made for.
func formatFor(name string, scene *engine.Scene) string {
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case extension == ".vue":
		return extension
	case len(scene.Bricks) > 0 && scene.Length == 0 && scene.Target != engine.VEX:
		return ".brk"
	}
	return ".scn"
}

// Export writes the scene, with its knobs as they stand, into the folder "export"
// beside its file. It returns at once, and says later how that went.
func (h *Host) Export(extension string) {
	var busy bool
	if h.update(func(s *Status) { busy, s.Exporting = s.Exporting, true }); busy {
		h.Notify("the last export is still running")
		return
	}
	options, out := h.options(), h.shown(filepath.Join("export", h.stem()+extension))
	options.Stdout = nil
	h.Notify("exporting to " + out + "…")
	h.exports.Go(func() {
		var report []string
		err := h.surviving(func() (err error) {
			report, err = h.config.Export(h.ctx, h.typedFiles(), h.name, options, out)
			return err
		})
		h.update(func(s *Status) { s.Exporting = false })
		if err != nil {
			h.Say("nothing was exported: " + show.Describe(h.typedFiles(), err))
			return
		}
		h.Say(append([]string{"exported to " + out}, report...)...)
	})
}

// abandonExport gives an export that is writing the time to take its files back. One
// that is still encoding cannot be stopped, and has written nothing.
func (h *Host) abandonExport() {
	ended := make(chan struct{})
	go func() {
		h.exports.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(time.Second):
		h.Say("nothing was exported: the export had not finished")
	}
}
