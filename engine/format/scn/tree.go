package scn

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/format/internal/vextext"
	"github.com/vexlive/vexlive/engine/format/scn/internal/vex"
	"github.com/vexlive/vexlive/engine/source"
)

// A member is a node, an object or a light of the file's tree.
type member struct {
	kind            int
	children        []*member
	file            string
	form            *form  // an object's
	status          []line // the stars'; an object's is its owner's
	position, angle []move

	clock  func(float64) float64
	owner  *item      // nil for what stands for the camera, or only holds others together
	source source.Pos // of its motion
}

// A line is a command as it is written.
type line struct {
	time float64
	text string
}

// groupOf returns a node over some members, with nodes between where they are too many.
func groupOf(children ...*member) *member {
	if len(children) <= vex.MaxChildren {
		return &member{kind: treeGroup, children: children}
	}
	var parts []*member
	for part := range slices.Chunk(children, vex.MaxChildren) {
		parts = append(parts, groupOf(part...))
	}
	return groupOf(parts...)
}

func (e *encoder) root() *member {
	top := e.members(e.top)
	if len(top) > 0 {
		top = e.viewed(top)
	}
	top = append(top, e.lamps()...)
	if len(top) == 1 {
		return top[0]
	}
	return groupOf(top...)
}

func (e *encoder) members(items []*item) (members []*member) {
	for _, it := range items {
		var parts []*member
		if it.wanted && it.Kind == engine.LightNode {
			parts = append(parts, &member{kind: treeLight, owner: it})
		}
		for _, f := range it.forms {
			for _, piece := range f.files {
				object := &member{kind: treeObject, file: piece.name, owner: it, form: f, clock: e.clock}
				if piece.origin != (mgl64.Vec3{}) {
					object.position = []move{{vector: piece.origin}}
				}
				parts = append(parts, object)
			}
		}
		m := groupOf(append(parts, e.members(it.children)...)...)
		if len(m.children) == 0 {
			continue
		}
		if len(m.children) == 1 && len(parts) == 1 && parts[0].position == nil {
			m = parts[0]
		}
		m.owner = it
		position, angle := e.motionOf(it, it.above())
		e.bakingDone += e.bakingFor(it)
		e.fail(e.progress.within(baking, e.bakingDone/e.bakingInAll))
		members = append(members, e.moved(m, position, angle, it.Source))
	}
	return members
}

// moved gives a member its motion, and nodes above it where one list is too short for that.
func (e *encoder) moved(m *member, position, angle []move, pos source.Pos) *member {
	e.checkTurns(pos, angle)
	m.source = pos
	if bytesOf(position)+bytesOf(angle) <= vex.MaxList {
		m.position, m.angle = position, angle
		return m
	}
	lists := func(moves []move) [][]move {
		lists, rest := spread(moves)
		if len(rest) > 0 {
			e.losef(pos, "this motion needs more than %d of the VEX engine's lists, and stops at %.4g s; raise the tolerance or export a shorter span", maxLists, rest[0].time+e.from)
		}
		return lists
	}
	for _, list := range lists(angle) {
		m = groupOf(m)
		m.angle, m.source = list, pos
	}
	for _, list := range lists(position) {
		m = groupOf(m)
		m.position, m.source = list, pos
	}
	return m
}

func (e *encoder) checkTurns(pos source.Pos, angle []move) {
	for _, m := range angle {
		if m = m.unwound(); !m.inRange() {
			e.losef(pos, "the VEX engine's numbers end at %d; this turn goes beyond that from %.4g s", vex.MaxNumber, m.time+e.from)
			return
		}
	}
}

func (m *member) levels() (below int) {
	for _, child := range m.children {
		below = max(below, child.levels())
	}
	return below + 1
}

// inOrder appends the member and those below it, as the file has them.
func (m *member) inOrder(members []*member) []*member {
	members = append(members, m)
	for _, child := range m.children {
		members = child.inOrder(members)
	}
	return members
}

func (m *member) write(text *vextext.Text, depth int) {
	switch m.kind {
	case treeGroup:
		text.Line(depth, vextext.Ints(treeGroup, len(m.children)))
		for _, child := range m.children {
			child.write(text, depth+1)
		}
	case treeObject:
		text.Line(depth, vextext.Ints(treeObject)+" "+m.file)
		writeList(text, depth+1, statusLines(m.owner.statusAs(m.form), true, m.clock))
	case treeLight:
		text.Line(depth, vextext.Ints(treeLight))
	}
	writeList(text, depth+1, m.moveLines())
}

func (m *member) moveLines() (lines []line) {
	for _, p := range m.position {
		arguments := numbers(p.vector[:]...)
		if s := p.smove; p.order == setCubic {
			arguments = numbers(s.Duration) + "  " + numbers(s.To[:]...) + "  " + numbers(s.Velocity[:]...)
		}
		lines = append(lines, line{p.time, positionCommands[p.order] + " " + arguments})
	}
	for _, a := range m.angle {
		a = a.unwound()
		lines = append(lines, line{a.time, angleCommands[a.order] + " " + numbers(a.vector[:]...)})
	}
	return lines
}

func writeList(text *vextext.Text, depth int, lines []line) {
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.time, b.time) })
	for _, l := range lines {
		text.Line(depth, numbers(l.time)+" "+l.text)
	}
	text.Line(depth, vextext.Ints(listEnd))
}

// numbers has just the decimals that a whole number of the engine's angle steps needs.
func numbers(values ...float64) string { return vextext.Numbers(8, values...) }
