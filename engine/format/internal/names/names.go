// Package names turns users' names into ones that a format can hold, keeps them
// distinct whatever their letter case, and reports each renaming.
package names

import (
	"strconv"
	"strings"

	"github.com/vexlive/vexlive/engine/source"
)

// A Set hands out the names of one namespace. Make one with [NewSet].
type Set struct {
	rule     Rule
	what     string
	taken    map[string]bool // in lower case, as are the next two
	expected map[string]bool
	numbered map[string]int // the last number tried after each stem
	notes    []*source.Problem
}

// NewSet returns an empty set. Its notes call a name what, such as ".vue track".
func NewSet(rule Rule, what string) *Set {
	return &Set{rule: rule, what: what, taken: map[string]bool{}, expected: map[string]bool{}, numbered: map[string]int{}}
}

// Reserve keeps names from being handed out: keywords, or the main file's name.
func (s *Set) Reserve(names ...string) {
	for _, name := range names {
		s.taken[strings.ToLower(name)] = true
	}
}

// ReserveFiles reserves the stems of those of the files that have one of the endings.
func (s *Set) ReserveFiles(files []string, endings ...string) {
	for _, file := range files {
		for _, ending := range endings {
			if stem, ok := strings.CutSuffix(strings.ToLower(file), ending); ok {
				s.Reserve(stem)
			}
		}
	}
}

// Expect announces a name that will be added, so that where it is valid as it
// stands, no earlier name is renamed to it.
func (s *Set) Expect(name string) { s.expected[strings.ToLower(name)] = true }

// Add returns a valid name, as like the given one as can be, that the set has not
// returned before. The fallback serves where the name is empty or nothing is left of
// it. Any change to a name that is not empty, beyond its letter case, gets a note.
func (s *Set) Add(name, fallback string, pos source.Pos) string {
	stem := s.rule.Clean(name, fallback)
	given := stem
	for !s.free(given, name) {
		key := strings.ToLower(stem)
		s.numbered[key] = max(s.numbered[key], 1) + 1
		given = s.rule.withNumber(stem, strconv.Itoa(s.numbered[key]))
	}
	s.Reserve(given)
	if name != "" && !strings.EqualFold(given, name) {
		reason := s.rule.describe()
		if strings.EqualFold(stem, name) {
			reason = "that name is taken"
		}
		s.notes = append(s.notes, source.Problemf(pos, "the %s for %q is named %s: %s", s.what, name, given, reason))
	}
	return given
}

func (s *Set) free(candidate, asked string) bool {
	key := strings.ToLower(candidate)
	if s.taken[key] || s.rule.File && isDevice(key) {
		return false
	}
	return !s.expected[key] || strings.EqualFold(candidate, asked)
}

// Notes returns the renamings so far, in order.
func (s *Set) Notes() []*source.Problem { return s.notes }
