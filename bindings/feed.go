package bindings

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/palette"
	"github.com/vexlive/vexlive/engine/texture"
	"github.com/vexlive/vexlive/lua/pixel"
)

const (
	maxPlanes       = 4
	maxFeeds        = 64 // in one part, or outside any
	maxBufferRate   = 1000
	usualFeedSide   = 128
	bufferPixelCost = 4 * 4 * maxPlanes // it holds a step, makes the next, and is rehearsed and remembered
	viewPixelCost   = 8
)

// A feed is a buffer or a view: a texture that moves.
type feed struct {
	owner  *engine.DemoPart
	buffer *engine.Buffer // one of these two
	view   *engine.View
	grids  []*pixel.Grid // through which compiled code reads it

	// These are a buffer's.
	pixel     *function
	options   fields
	hasShades bool // a ramp or colours
}

type feedState struct {
	feeds        map[*texture.Texture]*feed
	feedsInOrder []*feed
}

func (f *feed) isReadBy(compiled *pixel.Function) bool {
	return slices.ContainsFunc(f.grids, compiled.Reads)
}

func bufferCall() call {
	return call{
		name: "buffer", run: addBuffer, returns: "Texture",
		doc: "A texture that a pixel function works out step by step. `last:get(x, y)` gives the numbers, up to four, that a pixel returned " +
			"a step before: unrounded, and at first 0. Without `ramp` or `colors`, three or four are a colour. Otherwise the first is shown, as in `texture`.",
		options: []field{
			{"size", "integer|Pair", "128"},
			{"pixel", "fun(t: number, x: integer, y: integer, last: Texture): ...", "it must be given"},
			{"rate", "number", "steps a second; 60"},
			rampOption, colorsOption, ditherOption,
		},
		example: "local drips = buffer{ size = 64, colors = { \"#002\", \"#4cf\" }, pixel = function(t, x, y, last)\n" +
			"  if hash(x, y, t) < 0.002 then return 255 end\n  return 0.9 * last:get(x, y - 1)\nend }\ncube{ size = 4, texture = drips }",
	}
}

func viewCall() call {
	return call{
		name: "view", run: addView, returns: "Texture",
		doc:     "A texture of the sky and the objects as another camera sees them. It is shown unlit, as a monitor is.",
		options: []field{{"camera", "Node", "it must be given"}, {"size", "integer|Pair", "128"}},
		example: "camera{}\nlocal above = camera{}:pos(-3, -1, 5):look_at(torus{}:pos(-3, 0, 0))\ncube{ size = 3, texture = view{ camera = above } }:pos(2, 0, 0)",
	}
}

func (t table) newFeed(kind texture.Feed, pixelCost int) (*texture.Texture, *feed) {
	made := len(t.Scene.Buffers) + len(t.Scene.Views)
	if t.here != nil {
		made = len(t.here.Buffers) + len(t.here.Views)
	}
	if made == maxFeeds {
		t.fail("a scene or a part has at most %d buffers and views", maxFeeds)
	}
	width, height := t.textureSize(usualFeedSide)
	t.spend(float64(width) * float64(height) * float64(pixelCost))
	moving := &texture.Texture{Width: width, Height: height, Indices: make([]uint8, width*height), Feed: kind, Source: t.where()}
	f := &feed{owner: t.here}
	if t.feeds == nil {
		t.feeds = map[*texture.Texture]*feed{}
	}
	t.feeds[moving] = f
	t.feedsInOrder = append(t.feedsInOrder, f)
	return moving, f
}

func addView(a *args) {
	o := a.options()
	camera := o.get("camera").node()
	if camera.Kind != engine.CameraNode {
		a.fail("view needs a node made by camera{}, not by %s{}", camera.Kind)
	}
	a.checkUse("camera", camera.Part, a.here)
	t, f := o.newFeed(texture.ViewFeed, viewPixelCost)
	f.view = &engine.View{Camera: camera, Texture: t, Words: make([]uint32, len(t.Indices))}
	f.grids = []*pixel.Grid{{Width: t.Width, Height: t.Height, Wraps: true, HasWords: true, Words: f.view.Words}}
	own := &a.Scene.Views
	if a.here != nil {
		own = &a.here.Views
	}
	*own = append(*own, f.view)
	a.push(a.handle(&textureClass, t))
}

func addBuffer(a *args) {
	o := a.options()
	a.spend(effectCost)
	t, f := o.newFeed(texture.BufferFeed, bufferPixelCost)
	f.buffer = &engine.Buffer{Texture: t, Rate: or(o.get("rate"), between(0.001, maxBufferRate), 60)}
	f.pixel = o.get("pixel").function()
	f.options = o.finishOptions(1)
	f.hasShades = o.get("ramp").given() || o.get("colors").given()
	a.library("finish", "finish_buffer")
	for range maxPlanes {
		plane := make([]float32, len(t.Indices))
		f.buffer.Planes = append(f.buffer.Planes, plane)
		f.grids = append(f.grids, &pixel.Grid{Width: t.Width, Height: t.Height, Wraps: true, Numbers: plane})
	}
	own := &a.Scene.Buffers
	if a.here != nil {
		own = &a.here.Buffers
	}
	*own = append(*own, f.buffer)
	o.pushIndexed(t, palette.Size)
}

func (s *Script) feedTwin(f *feed, t *texture.Texture) *glua.LTable {
	if f.view != nil {
		return s.pictureTwin("get_rgb", t.Width, t.Height, fields{"words": gridValue(f.grids[0]), "slot": s.loaded("pictures", "get_slot")})
	}
	planes := fields{}
	for i, grid := range f.grids {
		planes[fmt.Sprint("plane", i+1)] = gridValue(grid)
	}
	return s.pictureTwin(fmt.Sprint("get_", len(f.buffer.Planes)), t.Width, t.Height, planes)
}

// countPlanes finds how many numbers a buffer keeps. What its function returns may depend on how
// many last:get gives, so that is the fewest with which its first step works.
func (s *Script) countPlanes(f *feed) (err error) {
	b := f.buffer
	planes := b.Planes
	if s.textureTwins[b.Texture] == nil {
		s.textureTwins[b.Texture] = s.feedTwin(f, b.Texture)
	}
	last := s.textureTwins[b.Texture]
	for count := 1; count <= maxPlanes; count++ {
		b.Planes = planes[:count]
		b.IsInColor = count >= 3 && !f.hasShades
		last.RawSetString("get", s.loaded("pictures", fmt.Sprint("get_", count)))
		f.options["planes"] = glua.LNumber(count)
		f.options["is_in_color"] = glua.LBool(b.IsInColor)
		f.options["has_alpha"] = glua.LBool(b.IsInColor && count == 4)
		b.Program = s.newProgram(s.loaded("finish", "finish_buffer"), f.pixel, newInputGrids(), last, f.options)
		err = tryFirstStep(b)
		if err == nil || errors.Is(err, effect.ErrTooSlow) {
			break
		}
	}
	return err
}

func tryFirstStep(b *engine.Buffer) error {
	size := image.Pt(b.Texture.Width, b.Texture.Height)
	if _, err := b.Program.Bind(0, size); err != nil {
		return err
	}
	b.Program.Start(context.Background(), &effect.Inputs{}, 1, 1)
	for row := range size.Y {
		for column := 0; column < size.X; column += effect.Span {
			if _, err := b.Program.Run(0, column, row, min(effect.Span, size.X-column)); err != nil {
				return err
			}
		}
	}
	return nil
}
