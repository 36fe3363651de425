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
	distance, degrees float64 // the tolerances
	player            *engine.Player
	textures          *textureList
	meshes            *meshFiles
	filesOf           map[*item][]string
	drift             drift
}

// Encode writes a scene as a .scn, with the .dat and TGA files that it names. The
// file's time starts at the options' From, and its end time is their To. Tolerance
// bounds baked positions, and baked angles at 50 degrees a unit. FPS and At are not used.
func Encode(scene *engine.Scene, options format.Options) (*format.Output, error) {
	e := &encoder{survey: newSurvey(scene, options), distance: cmp.Or(options.Tolerance, defaultTolerance)}
	e.degrees = e.distance * degreesPerUnit
	if e.err != nil {
		return nil, e.err
	}
	if len(e.objects) == 0 && e.stars == nil && len(scene.Palette.Commands)+len(scene.Palette.Ramps) == 0 {
		return nil, source.Problemf(scene.Source, "there is nothing here that a .scn can hold: no object, no stars and no palette")
	}
	e.player = engine.NewPlayer(asVEX(scene))
	e.textures = newTextureList(e)
	e.textures.names.ReserveFiles(options.Reserved, ".tga")
	e.writeMeshes(options.Reserved)
	e.keepDepth()
	e.planCuts()

	var text vextext.Text
	root := e.root()
	if levels := root.levels(); levels > maxNesting {
		return nil, source.Problemf(scene.Source, "the .scn would be nested %d levels deep, and the limit is %d", levels, maxNesting)
	}
	root.write(&text, 0)
	e.textures.write(&text)
	stars := e.starsMember()
	writeList(&text, 0, stars.status)
	writeList(&text, 0, stars.moveLines())
	writeList(&text, 0, e.paletteLines())
	text.Line(0, numbers(e.clock(e.to)))
	if e.err != nil {
		return nil, e.err
	}

	e.noteDrift()
	name := cmp.Or(options.Name, "SCENE.SCN")
	if base := stem(name, ".scn"); !strings.EqualFold(names.DOSFile.Clean(base, ""), base) {
		e.notef(scene.Source, "DOS needs an 8.3 name; rename %q before the VEX engine reads it", name)
	}
	if scene.Target != engine.VEX {
		e.notef(scene.Source, `the VEX engine has its own lens, lamps and shading; scene{ target = "scn" } shows its picture`)
	}
	return &format.Output{
		Files:  slices.Concat([]format.File{{Name: name, Data: text.Bytes()}}, e.meshes.files, e.textures.files),
		Losses: e.sortedLosses(),
		Notes:  slices.Concat(e.notes, e.meshes.names.Notes(), e.textures.names.Notes()),
	}, nil
}

// asVEX returns the scene whose colours and surfaces are written. What is left out
// takes no slots, unless that would change the colours of a picture meant for .scn.
func asVEX(scene *engine.Scene) *engine.Scene {
	copied := *scene
	if scene.Target != engine.VEX {
		copied.Target, copied.Sky, copied.Overlays = engine.VEX, nil, nil
	}
	return &copied
}

// clock gives the file's time. It rounds down, so that a frame at a command's own time shows it.
func (s *survey) clock(t float64) float64 { return math.Floor((t-s.from)*1e6+1e-3) / 1e6 }

// keepDepth stands in for the depth buffer that a scene was made with: one cut
// group does the same, where the engine has room for it.
func (e *encoder) keepDepth() {
	if e.scene.Target == engine.VEX || len(e.objects) < 2 || e.scene.LiveCamera(e.from).Camera.Depth == engine.ByObject {
		return
	}
	var total size
	possible := !e.meshes.mirrors
	for _, it := range e.objects {
		total.add(it.size, 1)
		possible = possible && len(it.Cut.All()) == 0
	}
	if !possible || !total.fitsGroup() {
		e.notef(e.scene.Source, "the VEX engine paints whole objects, far to near; those that pass through one another need setcut")
		return
	}
	for _, it := range e.objects {
		it.joinCut(0)
	}
}

// stem returns a name as a user would think of the file for it: without the folder
// and the extension, if it has one of those given.
func stem(name string, extensions ...string) string {
	if extension := path.Ext(name); slices.Contains(extensions, strings.ToLower(extension)) {
		return path.Base(strings.ReplaceAll(strings.TrimSuffix(name, extension), `\`, "/"))
	}
	return name
}
