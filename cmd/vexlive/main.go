// Vexlive is a live-coding tool for 8-bit 3D scenes: it plays a Lua script, follows
// every save, and exports to VEX .scn, Dark Forces .vue and FreeBuild .brk.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/formats"
)

func main() { os.Exit(execute(newRootCommand())) }

func newRootCommand() *cobra.Command {
	o := &options{}
	root := newRunCommand(o)
	root.Use, root.Short, root.Version = "vexlive [FILE]", "Live-code 8-bit 3D scenes in Lua", version()
	root.Long = "vexlive plays a Lua script or a native file in a window, and follows every save.\nWith no FILE it plays the built-in demo. FILE may be:\n\n" +
		formats.OpenedHelp()
	root.SilenceErrors, root.SilenceUsage = true, true
	o.addFlags(root)
	root.AddCommand(
		newRunCommand(o), newRenderCommand(o), newExportCommand(o),
		newInspectCommand(o), newCheckCommand(o), newBenchCommand(o),
		newNewCommand(), newExamplesCommand(),
	)
	return root
}

// A usageError is a mistake in the command line that only a command could see.
type usageError struct{ error }

func usagef(format string, values ...any) error { return usageError{fmt.Errorf(format, values...)} }

// execute runs the command line and returns the exit code: 1 for a failure, 2 for wrong usage.
func execute(root *cobra.Command) int {
	// Whatever goes wrong before a command starts is cobra's finding about the command line.
	started := false
	for _, command := range append(root.Commands(), root) {
		run := command.RunE
		command.RunE = func(command *cobra.Command, args []string) error {
			started = true
			return run(command, args)
		}
	}
	command, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if _, isUsage := errors.AsType[usageError](err); isUsage || !started {
		command.PrintErrf("vexlive: %v\nSee '%s --help'.\n", err, command.CommandPath())
		return 2
	}
	command.PrintErrln(err)
	return 1
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
