package engine

import (
	"slices"

	"github.com/vexlive/vexlive/engine/effect"
	"github.com/vexlive/vexlive/engine/internal/swarm"
)

// A particleTrial learns the colours of a node's particles, by placing them at some times.
type particleTrial struct {
	node    *posedNode
	times   []float64      // those still to try, on the node's clock
	program effect.Program // nil until the first try
	seen    swarm.Survey
}

func particleTrialsOf(poser *poser, start, duration float64) (trials []*particleTrial) {
	for _, node := range poser.ofKind(ParticlesNode) {
		if node.Particles != nil {
			trials = append(trials, &particleTrial{node: node, times: timesToTry(node, node.clock.At(start), duration)})
		}
	}
	return trials
}

// timesToTry spreads some over those at which a node shows, be that only briefly.
func timesToTry(node *posedNode, start, duration float64) (times []float64) {
	const scanned = 16 * effectTries
	var shown []float64
	for i := range scanned {
		if t := start + duration*float64(i)/scanned; node.Visible(t) {
			shown = append(shown, t)
		}
	}
	if len(shown) == 0 {
		return []float64{node.FirstEnabled(start)}
	}
	for try := range effectTries {
		times = append(times, shown[int(trialShare(try)*float64(len(shown)))])
	}
	return slices.Compact(times)
}

func (p *preparation) needsParticleTry() bool { return p.particlesTried < len(p.particles) }

// tryParticles does one try. An error is left for the frame that really meets it.
func (p *preparation) tryParticles() {
	t := p.particles[p.particlesTried]
	if t.program == nil {
		t.program = t.node.Particles.NewProgram()
	}
	err := t.seen.Try(t.program, t.node.Particles.Count, t.times[0])
	t.times = t.times[1:]
	if len(t.times) == 0 || isTooSlow(err) {
		p.particlesTried++
	}
}
