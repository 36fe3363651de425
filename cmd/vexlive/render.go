package main

import (
	"bytes"
	"image/png"

	"github.com/spf13/cobra"

	"github.com/vexlive/vexlive/cmd/vexlive/internal/disk"
	"github.com/vexlive/vexlive/raster"
)

func newRenderCommand(o *options) *cobra.Command {
	var out string
	var at number
	command := &cobra.Command{
		Use: "render FILE -o OUT", Short: "Draw a picture",
		Args: oneFile, ValidArgsFunction: sceneFiles,
		RunE: func(command *cobra.Command, args []string) error {
			file, err := o.open(command, args[0], command.OutOrStdout())
			if err != nil {
				return err
			}
			frame, err := file.frame(command.Context(), o.shot(float64(at)))
			if err != nil {
				return err
			}
			rasterizer := raster.New(o.threads)
			defer rasterizer.Close()
			var encoded bytes.Buffer
			if err := png.Encode(&encoded, frame.Image(rasterizer)); err != nil {
				return err
			}
			return disk.WriteFile(command.Context(), out, encoded.Bytes())
		},
	}
	command.Flags().StringVarP(&out, "output", "o", "", "the file to write")
	command.Flags().Var(&at, "at", "the time to draw, in seconds")
	cobra.CheckErr(command.MarkFlagRequired("output"))
	return command
}
