package engine

import (
	"slices"
	"strings"

	"github.com/vexlive/vexlive/engine/source"
)

// Named returns the nodes of the given names with all below them, in the scene's
// order; with no names, every node. Letter case counts only where it tells two apart.
func (s *Scene) Named(names []string) ([]*Node, error) {
	if len(names) == 0 {
		return s.Nodes, nil
	}
	chosen := map[*Node]bool{}
	for _, name := range names {
		exact, found := slices.ContainsFunc(s.Nodes, func(n *Node) bool { return n.Name == name }), false
		for _, n := range s.Nodes {
			if n.Name != "" && (n.Name == name || !exact && strings.EqualFold(n.Name, name)) {
				chosen[n], found = true, true
			}
		}
		if !found {
			return nil, source.Problemf(s.Source, "no node is named %q; %s", name, s.someNames())
		}
	}
	var nodes []*Node
	for _, n := range s.Nodes {
		if chosen[n] || chosen[n.Parent] {
			chosen[n], nodes = true, append(nodes, n)
		}
	}
	return nodes, nil
}

func (s *Scene) someNames() string {
	const most = 10
	var names []string
	for _, n := range s.Nodes {
		if n.Name == "" || slices.Contains(names, n.Name) {
			continue
		}
		if len(names) == most {
			names = append(names, "and more")
			break
		}
		names = append(names, n.Name)
	}
	if len(names) == 0 {
		return "none has a name"
	}
	return "there are " + strings.Join(names, ", ")
}
