package show

import (
	"fmt"
	"strings"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/lua"
)

// An UnknownPart is the error for a part that the scene does not have.
type UnknownPart struct{ message string }

func (e UnknownPart) Error() string { return e.message }

// alone returns the whole scene for an empty name.
func alone(scene *engine.Scene, name string) (*engine.Scene, error) {
	if name == "" {
		return scene, nil
	}
	var names []string
	for _, part := range scene.Parts {
		if part.Name == name {
			return scene.Alone(part), nil
		}
		names = append(names, part.Name)
	}
	return nil, UnknownPart{fmt.Sprintf("there is no part '%s'; %s", name, Hint(name, names))}
}

// Hint helps with a name that is not among the known ones.
func Hint(name string, known []string) string {
	if nearest := lua.Suggest(name, known); nearest != "" {
		return fmt.Sprintf("did you mean '%s'?", nearest)
	}
	if len(known) == 0 {
		return "there are none"
	}
	return "there are " + strings.Join(known, ", ")
}
