package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/show"
	"github.com/vexlive/vexlive/examples"
)

func exampleNames() []string {
	names, _ := fs.Glob(examples.FS, "*.lua") // the pattern is sound
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".lua")
	}
	return names
}

func newExamplesCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use: "examples [NAME]", Short: "List the built-in examples, or copy one out",
		Args: cobra.MaximumNArgs(1), ValidArgs: exampleNames(),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listExamples(command.OutOrStdout())
			}
			name := strings.TrimSuffix(args[0], ".lua")
			if !slices.Contains(exampleNames(), name) {
				return usagef("there is no example '%s'; %s", name, show.Hint(name, exampleNames()))
			}
			text, err := examples.FS.ReadFile(name + ".lua")
			if err != nil {
				return err
			}
			path := cmp.Or(out, ".")
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				path = filepath.Join(path, name+".lua")
			}
			if present, err := os.ReadFile(path); err == nil && !bytes.Equal(present, text) {
				return fmt.Errorf("%s: this file exists and differs; give another name with -o", path)
			}
			ctx, stop := interruptible(command.Context())
			defer stop()
			if err := disk.WriteFile(ctx, path, text); err != nil {
				return err
			}
			_, err = fmt.Fprintln(command.OutOrStdout(), path)
			return err
		},
	}
	command.Flags().StringVarP(&out, "output", "o", "", "where to put the copy (default NAME.lua)")
	return command
}

// listExamples prints each name with the comment that the script opens with.
func listExamples(out io.Writer) error {
	var list strings.Builder
	for _, name := range exampleNames() {
		text, err := examples.FS.ReadFile(name + ".lua")
		if err != nil {
			return err
		}
		first, _, _ := strings.Cut(string(text), "\n")
		fmt.Fprintf(&list, "%-11s %s\n", name, strings.TrimSpace(strings.TrimPrefix(first, "--")))
	}
	_, err := io.WriteString(out, list.String())
	return err
}
