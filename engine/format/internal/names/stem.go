package names

import (
	"path"
	"strings"
)

// Stem gives a file's name without its extension or its folder, which either slash may end.
func Stem(file string) string {
	base := path.Base(strings.ReplaceAll(file, `\`, "/"))
	return strings.TrimSuffix(base, path.Ext(base))
}
