package lua

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the work of comparing a name, which a script may make as long as it likes.
const longestName = 64

// Suggest returns the name in known that name is most likely a slip for, or ""
// if none is plausible. The order of known does not matter.
func Suggest(name string, known []string) string {
	if len(name) > longestName {
		return ""
	}
	// A slip costs 2, and one is allowed for every three letters, three at most.
	best, bestCost := "", 2*min(len(name)/3, 3)+1
	for _, candidate := range known {
		if candidate == name || len(candidate) > longestName {
			continue
		}
		cost := slipCost(strings.ToLower(name), strings.ToLower(candidate))
		if cost < bestCost || cost == bestCost && (best == "" || candidate < best) {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// slipCost is twice the edit distance, except that the right letters in the
// wrong order, the commonest slip, cost less than any other edit.
func slipCost(typed, meant string) int {
	distance := levenshtein.ComputeDistance(typed, meant)
	if distance == 2 && len(typed) > 2 && slices.Equal(slices.Sorted(slices.Values([]byte(typed))), slices.Sorted(slices.Values([]byte(meant)))) {
		return 1
	}
	return 2 * distance
}
