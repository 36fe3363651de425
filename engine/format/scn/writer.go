package scn

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/names"
	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/source"
)

const (
	defaultTolerance = 0.01
	degreesPerUnit   = 50 // of tolerance
)

type encoder struct {
	*survey
	distance, degrees float64        // the tolerances
	colored           *engine.Scene  // see [asVEX]; it keeps the parts' clocks
	player            *engine.Player // of that
	view              *view
	textures          *textureList
	meshes            *meshFiles
	drift             drift
	progress          *progress
	// These are in the seconds of motion that bakingFor reckons.
	bakingDone, bakingInAll float64
}

// Encode writes a scene as a .scn, with the .dat and TGA files that it names. The
// file's time starts at the options' From, and its end time is their To. Tolerance
// bounds baked positions, and baked angles at 50 degrees a unit. FPS and At are not used.
//
// Parts come in a row, with cuts between them.
//
// The files go through the same model as in [Check], and each fault that is left is a loss.
func Encode(scene *engine.Scene, options format.Options) (*format.Output, error) {
	e := &encoder{survey: newSurvey(scene, options), distance: cmp.Or(options.Tolerance, defaultTolerance)}
	e.progress = &progress{options: options}
	e.degrees = e.distance * degreesPerUnit
	if e.err != nil {
		return nil, e.err
	}
	if score := e.wholePalette(); len(e.objects)+len(e.stars)+len(score.Commands)+len(score.Ramps) == 0 {
		return nil, source.Problemf(scene.Source, "there is nothing here that a .scn can hold: no object, no stars and no palette")
	}
	e.colored = asVEX(scene)
	e.player = engine.NewLazyPlayer(e.colored)
	e.view = newView(e.survey)
	e.textures = newTextureList(e)
	e.textures.names.ReserveFiles(options.Reserved, ".tga")
	for _, span := range e.spans {
		if e.wantsDepth(span) {
			e.pushFloorsBack(span)
		}
	}
	e.writeMeshes(options.Reserved)
	e.groupHopeless()
	for _, it := range e.items {
		e.bakingInAll += e.bakingFor(it)
	}
	root := e.root()
	if levels := root.levels(); levels > maxNesting {
		return nil, source.Problemf(scene.Source, "the .scn would be nested %d levels deep, and the limit is %d", levels, maxNesting)
	}
	tail := e.tail()
	if e.err != nil {
		return nil, e.err
	}
	name := cmp.Or(options.Name, "SCENE.SCN")
	files := e.assemble(root, tail)
	files[0].Name = name
	if e.err != nil {
		return nil, e.err
	}

	e.noteDrift()
	if base := stem(name, ".scn"); !strings.EqualFold(names.DOSFile.Clean(base, ""), base) {
		e.notef(scene.Source, "DOS needs an 8.3 name; rename %q before the VEX engine reads it", name)
	}
	if scene.Target != engine.VEX {
		e.notef(scene.Source, `the VEX engine has its own lens, lamps and shading; scene{ target = "scn" } shows its picture`)
	}
	return &format.Output{
		Files:  files,
		Losses: e.sortedLosses(),
		Notes:  slices.Concat(e.notes, e.meshes.names.Notes(), e.textures.names.Notes()),
	}, nil
}

// tail is all that follows the tree.
func (e *encoder) tail() []byte {
	var text vextext.Text
	e.textures.write(&text)
	stars := e.starsMember()
	writeList(&text, 0, stars.status)
	writeList(&text, 0, stars.moveLines())
	writeList(&text, 0, e.paletteLines())
	text.Line(0, numbers(e.clock(e.to)))
	return text.Bytes()
}

// assemble returns the files, the main one first, and names their faults.
func (e *encoder) assemble(root *member, tail []byte) []format.File {
	write := func() []format.File {
		var text vextext.Text
		root.write(&text, 0)
		text.Write(tail)
		return slices.Concat([]format.File{{Name: "SCENE.SCN", Data: text.Bytes()}}, e.meshes.files, e.textures.files)
	}
	deep := slices.DeleteFunc(slices.Clone(e.spans), func(span *partSpan) bool { return !e.wantsDepth(span) })
	for _, span := range deep {
		span.groupAll()
	}
	files := write()
	report := e.trial(files)
	if e.dropFailedGroups(report) {
		files = write()
		report = e.trial(files)
	}
	for _, span := range deep {
		if span.leader == nil {
			e.nameOverpaintings(span)
		}
	}
	e.nameFaults(report.Faults, root.inOrder(nil))
	return files
}

// clock gives the file's time. It rounds down, so that a frame at a command's own time shows it.
func (s *survey) clock(t float64) float64 { return math.Floor((t-s.from)*1e6+1e-3) / 1e6 }

// stem returns a name as a user would think of the file for it: without the folder
// and the extension, if it has one of those given.
func stem(name string, extensions ...string) string {
	if extension := path.Ext(name); slices.Contains(extensions, strings.ToLower(extension)) {
		return path.Base(strings.ReplaceAll(strings.TrimSuffix(name, extension), `\`, "/"))
	}
	return name
}
