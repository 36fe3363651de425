package main

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/spf13/cobra"

	"github.com/vexlive/vexlive/engine"
	"github.com/vexlive/vexlive/engine/source"
	"github.com/vexlive/vexlive/raster"
)

func newCheckCommand(o *options) *cobra.Command {
	var strict bool
	command := &cobra.Command{
		Use: "check FILE", Short: "Load a file, try some frames, and report problems",
		Args: oneFile, ValidArgsFunction: sceneFiles,
		RunE: func(command *cobra.Command, args []string) error {
			file, err := o.open(command, args[0], command.OutOrStdout())
			if err != nil {
				return err
			}
			var warnings []*source.Problem
			for _, b := range file.Scene.Bricks {
				warnings = append(warnings, b.Check()...)
			}
			drift, err := tryFrames(command.Context(), file, o)
			if drift != nil {
				warnings = append(warnings, drift)
			}
			for _, warning := range warnings {
				command.PrintErrln(file.describe(warning))
			}
			if count := len(warnings) + len(file.Player.Warnings()); err == nil && strict && count > 0 {
				return fmt.Errorf("%s: --strict, and there were warnings", args[0])
			}
			return err
		},
	}
	command.Flags().BoolVar(&strict, "strict", false, "fail on a warning too")
	return command
}

// checkTimes covers the scene evenly, and visits each function of t at its key too.
func checkTimes(scene *engine.Scene) (times []float64) {
	const even, mostKeys = 40, 40
	duration := scene.Duration()
	for _, node := range scene.Nodes {
		for _, key := range node.Motion.Keys() {
			if key.Time < duration && len(times) < mostKeys && !slices.Contains(times, key.Time) {
				times = append(times, key.Time)
			}
		}
	}
	for i := range even {
		times = append(times, duration*float64(i)/even)
	}
	times = append(times, max(duration-1.0/60, 0))
	slices.Sort(times)
	return slices.Compact(times)
}

// tryFrames draws the scene at many times, and then again at some, going back. It
// returns a warning if coming back to a time gave another frame.
func tryFrames(ctx context.Context, file *opened, o *options) (*source.Problem, error) {
	const revisitEvery = 5
	rasterizer, seed := raster.New(o.threads), maphash.MakeSeed()
	defer rasterizer.Close()
	type visit struct {
		time   float64
		pixels uint64
		poses  []engine.Pose
	}
	look := func(t float64) (visit, error) {
		frame, err := file.frame(ctx, o.shot(t))
		if err != nil {
			return visit{}, fmt.Errorf("%w (at %.4g s)", err, t)
		}
		return visit{t, maphash.Bytes(seed, frame.Image(rasterizer).Pix), slices.Clone(frame.Poses)}, nil
	}
	var visits []visit
	for i, t := range checkTimes(file.Scene) {
		v, err := look(t)
		if err != nil {
			return nil, err
		}
		if i%revisitEvery == 0 {
			visits = append(visits, v)
		}
	}
	for _, first := range slices.Backward(visits) {
		second, err := look(first.time)
		if err != nil {
			return nil, err
		}
		pos, differs := file.Scene.Source, first.pixels != second.pixels
		for i, node := range file.Scene.Nodes {
			if first.poses[i] != second.poses[i] && first.poses[i].World.Finite() {
				pos, differs = node.Source, true
				break
			}
		}
		if differs {
			return source.Problemf(pos, "coming back to %.4g s gives another frame: a function of t keeps state between calls, "+
				"so scrubbing, recordings and exports will differ; compute everything from t", first.time), nil
		}
	}
	return nil, nil
}
