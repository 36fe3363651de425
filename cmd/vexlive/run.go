package main

import "github.com/spf13/cobra"

func newRunCommand(*options) *cobra.Command {
	return &cobra.Command{Use: "run [FILE]", RunE: func(command *cobra.Command, _ []string) error { return command.Help() }}
}
