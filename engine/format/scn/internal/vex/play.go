package vex

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/vexlive/vexlive/engine/motion"
)

const (
	// FrameRate is how many frames a second the model plays. The engine's own fall where they may.
	FrameRate  = 35
	mostFrames = 20_000 // a longer scene is played more coarsely

	cutsInGroup = 4
)

// A pose is a member's place in one frame.
type pose struct {
	motion.Transform
	frame int
}

// A unit is what the engine paints as one: an object, or the enabled objects of a cut group.
type unit struct {
	members []*member
	isGroup bool
}

// A player plays a scene's frames.
type player struct {
	*checker
	frame int // counts from 1
	time  float64
	units []unit
	lamps []mgl64.Vec3

	isCrowded bool // a frame has had too many objects
}

func (c *checker) play() error {
	p, times := &player{checker: c}, c.frameTimes()
	for i, t := range times {
		if err := c.progress(0.5 + float64(i)/float64(len(times))/2); err != nil {
			return err
		}
		p.frame++
		p.time = t
		p.Frames = append(p.Frames, Frame{Time: t})
		p.checkStars()
		p.gatherUnits()
		// A crowded scene cannot run anyway, so a few of its frames will do for its other faults.
		if p.isCrowded && len(p.units) > MaxPainted && i%FrameRate != 0 {
			continue
		}
		p.lamps = p.lamps[:0]
		for _, light := range c.lights {
			p.lamps = append(p.lamps, p.poseOf(light).Position)
		}
		p.drawView(mainView, Room{})
	}
	return nil
}

// current returns the report of the frame that is being played.
func (p *player) current() *Frame { return &p.Frames[len(p.Frames)-1] }

// frameTimes are evenly spaced, with one more at each change of an object's status.
func (s *scene) frameTimes() (times []float64) {
	count := min(int(s.end*FrameRate), mostFrames) + 1
	for i := range count {
		times = append(times, s.end*float64(i)/float64(count))
	}
	times = append(times, max(s.end-1.0/1024, 0))
	var changes []float64
	for _, m := range s.objects {
		for _, now := range m.statuses {
			if now.time < s.end {
				changes = append(changes, now.time)
			}
		}
	}
	slices.Sort(changes)
	changes = slices.Compact(changes)
	times = append(times, changes[:min(len(changes), mostFrames)]...)
	slices.Sort(times)
	return slices.Compact(times)
}

func (m *member) statusAt(t float64) int {
	return max(sort.Search(len(m.statuses), func(i int) bool { return m.statuses[i].time > t })-1, 0)
}

func valueAt(commands []command, t float64) mgl64.Vec3 {
	next := sort.Search(len(commands), func(i int) bool { return commands[i].time > t })
	if next == 0 {
		return mgl64.Vec3{}
	}
	return commands[next-1].value(t)
}

func (p *player) poseOf(m *member) *motion.Transform {
	if m.pose.frame == p.frame {
		return &m.pose.Transform
	}
	local := motion.Identity()
	local.Position = valueAt(m.position, p.time)
	if len(m.angle) > 0 {
		local.Matrix = motion.Angle(valueAt(m.angle, p.time).Mul(-1)).Matrix() // the file's turns are left-handed
	}
	if m.parent != nil {
		local = p.poseOf(m.parent).Mul(local)
	}
	m.pose = pose{local, p.frame}
	return &m.pose.Transform
}

func (p *player) gatherUnits() {
	type entry struct {
		*member
		cut int
	}
	var grouped []entry
	p.units = p.units[:0]
	for i, m := range p.objects {
		now := m.statuses[m.statusAt(p.time)]
		switch {
		case !now.enabled:
		case !(largest(p.poseOf(m).Position)+m.mesh.radius < MaxNumber):
			p.faultf(m.pos, m.Subject, "at %.4g s it is %.4g units from the camera, and the engine's numbers end at %d; keep it nearer, or disable it",
				p.time, m.pose.Position.Len(), MaxNumber)
		case now.cut == noCut:
			p.units = append(p.units, unit{members: p.objects[i : i+1]})
		default:
			grouped = append(grouped, entry{m, now.cut})
		}
	}
	// Among equal numbers, the later in the file comes first.
	slices.SortFunc(grouped, func(a, b entry) int { return cmp.Or(a.cut-b.cut, b.Index-a.Index) })
	for i, e := range grouped {
		if i == 0 || e.cut/cutsInGroup != grouped[i-1].cut/cutsInGroup {
			p.units = append(p.units, unit{})
		}
		group := &p.units[len(p.units)-1]
		group.members = append(group.members, e.member)
		group.isGroup = len(group.members) > 1
	}
}

// checkStars allows for a star lying up to 0.87 from the origin. Projection overflows 2.5 units
// across and 2.7 up. The real intro goes up by 2, so that is taken to be safe.
func (p *player) checkStars() {
	const farthestX, farthestY = 1.6, 2.0
	stars := &p.stars
	if !stars.statuses[stars.statusAt(p.time)].enabled {
		return
	}
	if origin := valueAt(stars.position, p.time); math.Abs(origin[0]) > farthestX || math.Abs(origin[1]) > farthestY {
		p.faultf(stars.pos, stars.Subject, "at %.4g s the stars' origin is %.3g units from the line of sight, where their projection overflows; keep x within %g and y within %g",
			p.time, origin.Vec2().Len(), farthestX, farthestY)
	}
}
