package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/vexlive/vexlive/bindings"
	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
)

var (
	//go:embed starter/main.lua
	starterScript string
	//go:embed starter/luarc.json
	starterSettings string
)

func newNewCommand() *cobra.Command {
	return &cobra.Command{
		Use: "new DIR", Short: "Start a script, with editor completion set up",
		Long: "Writes main.lua, and .luarc.json and .vexlive/ for lua-language-server.\n" +
			"In a folder that has them, it keeps main.lua and .luarc.json, and renews .vexlive/.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx, stop := interruptible(command.Context())
			defer stop()
			var batch disk.Batch
			defer batch.Discard()
			for _, file := range []struct {
				name, text string
				theirs     bool // the user's to edit
			}{
				{"main.lua", starterScript, true},
				{".luarc.json", starterSettings, true},
				{".vexlive/vexlive.lua", bindings.Stubs(), false},
				{".vexlive/vex/bricks.lua", bindings.BrickLibrary, false},
			} {
				path := filepath.Join(args[0], file.name)
				if _, err := os.Lstat(path); err == nil && file.theirs {
					command.PrintErrf("%s: kept as it is\n", path)
				} else if err := batch.Write(path, []byte(file.text)); err != nil {
					return err
				}
			}
			if err := batch.Commit(ctx); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "Open %s with vexlive and in your editor. Every save shows at once.\n", filepath.Join(args[0], "main.lua"))
			return err
		},
	}
}
