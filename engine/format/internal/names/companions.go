package names

import (
	"fmt"

	"github.com/vexlive/vexlive/engine/format"
)

// ListCompanions ends the main file with a comment for each other file, if those had to make
// way for reserved ones. In a format whose files do not name each other, that is how the
// next export tells its own from the rest.
func ListCompanions(files []format.File, options format.Options, commentMark string) {
	if len(options.Reserved) == 0 {
		return
	}
	for _, companion := range files[1:] {
		files[0].Data = fmt.Appendf(files[0].Data, "%s Exported with %s\r\n", commentMark, companion.Name)
	}
}
