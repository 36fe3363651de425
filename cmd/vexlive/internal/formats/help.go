package formats

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// OpenedHelp lists the formats that can be played, for --help.
func OpenedHelp() string {
	return columns(Having((*Format).Opens), func(f *Format) string { return strings.Join(f.Endings, " ") })
}

// WrittenHelp lists the formats that are exported, for --help.
func WrittenHelp() string { return columns(Having((*Format).Writes), (*Format).Ending) }

func columns(formats []*Format, endings func(*Format) string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, f := range formats {
		_, _ = fmt.Fprintf(table, "  %s\t%s\n", endings(f), f.Help) // a Builder never fails
	}
	_ = table.Flush()
	return strings.TrimRight(text.String(), "\n")
}
