package vex

import (
	"fmt"

	"github.com/vexlive/vexlive/engine/format"
	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/source"
)

// A scene is a .scn as MAKESCN compiles it.
type scene struct {
	members  []*member // in the file's order, each after its parent
	objects  []*member
	lights   []*member
	stars    member
	textures []texture
	palette  int // its list's bytes
	end      float64
	pos      source.Pos
}

// A member is a node, an object or a light.
type member struct {
	Subject
	pos    source.Pos
	parent *member
	file   string // an object's
	mesh   *Mesh  // likewise
	bytes  int    // of its lists

	position, angle []command
	statuses        []status
	pose            pose
}

const (
	nodeKind = iota
	objectKind
	lightKind
)

// A reader reads a .scn for a checker.
type reader struct {
	*checker
	*vextext.Scanner
}

func (c *checker) read(name string) error {
	file, err := c.fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	r := reader{c, vextext.NewScanner(file, name)}
	c.pos = source.Pos{File: name}

	r.readMember(nil, 0)
	r.readTextures()
	c.stars.Subject = Subject{Part: Stars}
	r.readStatuses(&c.stars, false)
	c.stars.pos = r.Pos()
	r.readMoves(&c.stars)
	r.readPalette()
	r.readEnd()
	if !r.OK() {
		return r.Err()
	}
	for _, m := range append(c.members, &c.stars) {
		c.checkDurations(m)
	}
	return nil
}

func (r reader) readMember(parent *member, depth int) {
	const deepest = 1 << 10
	kind := r.Between("the kind of a tree member", nodeKind, lightKind)
	m := &member{Subject: Subject{Member, len(r.members)}, pos: r.Pos(), parent: parent}
	r.members = append(r.members, m)
	switch {
	case depth > deepest:
		r.Failf("nodes are nested deeper than the limit of %d", deepest)
	case kind == nodeKind:
		count := r.Between("a node's number of children", 0, mostItems)
		if count > MaxChildren {
			r.faultf(m.pos, m.Subject, "it has %d children, and MAKESCN has room for %d; put some in a node of their own", count, MaxChildren)
		}
		for ; count > 0 && r.OK(); count-- {
			r.readMember(m, depth+1)
		}
	case kind == objectKind:
		r.objects = append(r.objects, m)
		m.file = r.readFileName(m.Subject)
		r.readStatuses(m, true)
	default:
		r.lights = append(r.lights, m)
		if len(r.lights) == MaxLights+1 {
			r.faultf(m.pos, m.Subject, "the engine has room for %d lights, and this is one more; leave it out", MaxLights)
		}
	}
	r.readMoves(m)
}

func (r reader) readFileName(subject Subject) string {
	name := r.Word("a file's name")
	if !isDOSName(name) {
		r.faultf(r.Pos(), subject, "DOS cannot open %.80q; give it an 8.3 name", name)
	}
	return name
}

func (r reader) readEnd() {
	if !r.More() {
		r.faultf(r.Pos(), Subject{}, "MAKESCN needs an end time after the palette list; add one, in seconds")
		r.end = r.lastTime() + 10
		return
	}
	r.end = r.Number("the end time")
	if r.end >= MaxTime {
		r.faultf(r.Pos(), Subject{}, "the engine's clock wraps at %d s, so the end at %g s never comes; end sooner", MaxTime, r.end)
	}
	r.end = min(max(r.end, 0), MaxTime)
}

func (s *scene) lastTime() (last float64) {
	for _, m := range s.members {
		for _, commands := range [][]command{m.position, m.angle} {
			if len(commands) > 0 {
				last = max(last, commands[len(commands)-1].time)
			}
		}
		if len(m.statuses) > 0 {
			last = max(last, m.statuses[len(m.statuses)-1].time)
		}
	}
	return min(last, MaxTime)
}

// compileMeshes compiles each .dat once. Its flaws go to the first object that uses it.
func (c *checker) compileMeshes() error {
	compiled := map[string]*Mesh{}
	for i, object := range c.objects {
		if err := c.progress(float64(i) / float64(len(c.objects)) / 2); err != nil {
			return err
		}
		if compiled[object.file] == nil {
			model, err := c.readModel(object)
			if err != nil {
				return err
			}
			compiled[object.file] = Compile(model)
			for _, flaw := range compiled[object.file].Flaws {
				c.faultOfKind(flaw.Kind, flaw.Pos, object.Subject, "%s", flaw.Text)
			}
			c.checkTextureNumbers(model, object)
		}
		object.mesh = compiled[object.file]
	}
	return nil
}

func (c *checker) readModel(object *member) (*Model, error) {
	file, found, err := format.Open(c.fsys, c.dir, object.file)
	if err != nil {
		return nil, &source.Problem{Pos: object.pos, Err: fmt.Errorf("cannot open the mesh %.80q: %w", object.file, err)}
	}
	defer file.Close()
	return ReadModel(file, found)
}

func (c *checker) checkTextureNumbers(model *Model, object *member) {
	for _, f := range model.faces {
		if f.kind.isTextured() && f.visible && (f.texture < 0 || f.texture >= len(c.textures)) {
			c.faultf(f.pos, object.Subject, "a face uses texture %d, counted from 0, and the scene has %d; the engine would draw other memory", f.texture, len(c.textures))
		}
	}
}
