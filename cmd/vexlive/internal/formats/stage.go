package show

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format/brk"
	"github.com/vexlive/vexlive/engine/format/model"
	"github.com/vexlive/vexlive/engine/format/picture"
	"github.com/vexlive/vexlive/engine/format/scn"
	"github.com/vexlive/vexlive/engine/format/skytext"
	"github.com/vexlive/vexlive/engine/format/vue"
	"github.com/vexlive/vexlive/engine/motion"
	"github.com/vexlive/vexlive/engine/showcase"
	"github.com/vexlive/vexlive/engine/source"
)

var (
	pictureExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga"}
	skyExtensions     = []string{".sky", ".txt"} // the manual has skies saved from Notepad
)

// Extensions returns those of the files that [Load] reads.
func Extensions() []string {
	return slices.Concat([]string{".lua", ".scn", ".vue", ".brk"}, skyExtensions, model.Extensions(), pictureExtensions)
}

func loadNative(files fs.FS, name, extension string) (*engine.Scene, error) {
	stage := stageBricks
	switch {
	case extension == ".scn":
		return scn.Decode(files, name)
	case extension == ".brk":
	case extension == ".vue":
		stage = stageTracks
	case slices.Contains(skyExtensions, extension):
		stage = stageSky
	case slices.Contains(model.Extensions(), extension):
		stage = stageModel
	case slices.Contains(pictureExtensions, extension):
		stage = stagePicture
	default:
		return nil, fmt.Errorf("cannot tell what kind of file this is; vexlive reads %s", strings.Join(Extensions(), " "))
	}
	scene := engine.NewScene()
	scene.Source = source.Pos{File: name}
	return scene, stage(scene, files, name)
}

func stageBricks(scene *engine.Scene, files fs.FS, name string) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if scene.Bricks, scene.Warnings, err = brk.Decode(file, name); err == nil {
		showcase.Bricks(scene)
	}
	return err
}

func stageTracks(scene *engine.Scene, files fs.FS, name string) error {
	file, err := files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	tracks, warnings, err := vue.Decode(file, name)
	if err != nil {
		return err
	}
	var recordings []motion.Follow
	for _, track := range tracks {
		recordings = append(recordings, motion.Follow{Name: track.Name, Frames: track.Frames, Rate: vue.Rate(0)})
	}
	scene.Warnings = warnings
	showcase.Tracks(scene, recordings)
	return nil
}

func stageSky(scene *engine.Scene, files fs.FS, name string) (err error) {
	_, scene.Sky, scene.Warnings, err = skytext.Decode(files, name)
	showcase.Sky(scene)
	return err
}

func stageModel(scene *engine.Scene, files fs.FS, name string) error {
	m, warnings, err := model.Decode(files, name)
	if err == nil {
		scene.Warnings = warnings
		showcase.Model(scene, name, m)
	}
	return err
}

func stagePicture(scene *engine.Scene, files fs.FS, name string) error {
	t, err := picture.Load(files, ".", name)
	if err == nil {
		showcase.Picture(scene, t)
	}
	return err
}
