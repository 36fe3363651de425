package feature

import "github.com/vexlive/vexlive/engine"

// The features that work out a picture as the scene plays.
var (
	Effects = declare(Feature{Noun: "an effect", inScene: func(s *engine.Scene, use user) {
		for _, overlay := range s.Overlays {
			if overlay.Effect != nil {
				use(overlay.Source)
			}
		}
	}})
	Buffers = declare(Feature{Noun: "a buffer's steps", inScene: func(s *engine.Scene, use user) {
		for _, buffer := range s.Buffers {
			use(buffer.Texture.Source)
		}
	}})
	Views = declare(Feature{Noun: "a view's moving picture", inScene: func(s *engine.Scene, use user) {
		for _, view := range s.Views {
			use(view.Texture.Source)
		}
	}})
	TransitionFunctions = declare(Feature{Noun: "a transition's function", within: Transitions, inScene: func(s *engine.Scene, use user) {
		for _, part := range s.Parts {
			if part.Enter.Duration > 0 && part.Enter.Shares != nil {
				use(part.Source)
			}
		}
	}})
)
