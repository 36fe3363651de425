package main

import (
	"encoding/json"
	"image"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/vexlive/vexlive/raster"
)

type benchReport struct {
	Frames  int     `json:"frames"`
	Size    [2]int  `json:"size"`
	Median  float64 `json:"median_ms"`
	Fastest float64 `json:"min_ms"`
	Slowest float64 `json:"max_ms"`
}

func newBenchCommand(o *options) *cobra.Command {
	const warmUps, mostFrames = 2, 1 << 24
	var frames int
	var from number
	command := &cobra.Command{
		Use: "bench FILE", Short: "Time frames, 1/60 s apart: evaluate, clear and draw",
		Args: oneFile, ValidArgsFunction: sceneFiles,
		RunE: func(command *cobra.Command, args []string) error {
			if frames < 1 || frames > mostFrames {
				return usagef("--frames is 1 to %d, not %d", mostFrames, frames)
			}
			file, err := o.open(command, args[0], command.ErrOrStderr())
			if err != nil {
				return err
			}
			rasterizer := raster.New(o.threads)
			defer rasterizer.Close()
			var picture *image.Paletted
			times := make([]float64, 0, warmUps+frames)
			for i := -warmUps; i < frames; i++ {
				start := time.Now()
				frame, err := file.frame(command.Context(), o.shot(float64(from)+float64(max(i, 0))/60))
				if err != nil {
					return err
				}
				if picture == nil {
					picture = image.NewPaletted(image.Rect(0, 0, frame.Width, frame.Height), nil)
				}
				if err := file.draw(command.Context(), frame, rasterizer, picture); err != nil {
					return err
				}
				times = append(times, float64(time.Since(start))/float64(time.Millisecond))
			}
			times = times[warmUps:]
			slices.Sort(times)
			return json.NewEncoder(command.OutOrStdout()).Encode(benchReport{
				Frames: frames, Size: [2]int{picture.Rect.Dx(), picture.Rect.Dy()},
				Median: times[frames/2], Fastest: times[0], Slowest: times[frames-1],
			})
		},
	}
	command.Flags().IntVar(&frames, "frames", 120, "how many frames")
	command.Flags().Var(&from, "from", "the time of the first, in seconds")
	return command
}
