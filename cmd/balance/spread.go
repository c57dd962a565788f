package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/shard"
)

// spreadFlags spread a long job over machines, or over sittings.
type spreadFlags struct {
	part       *shard.Part // nil for the whole job
	checkpoint string
	out        *output
}

// addSpreadFlags gives cmd --shard and --checkpoint. It must have --watch and out already.
func addSpreadFlags(cmd *cobra.Command, out *output) *spreadFlags {
	f := &spreadFlags{out: out}
	cmd.Flags().Func("shard", "play only part `I/N` (I from 0), or auto in a Slurm job array, and write it for merge", func(text string) error {
		part, err := shard.Parse(text, os.Getenv)
		f.part = &part
		return err
	})
	cmd.Flags().StringVar(&f.checkpoint, "checkpoint", "", "save progress in `FILE`, and go on from it if it exists")
	cmd.MarkFlagsMutuallyExclusive("watch", "shard")
	cmd.MarkFlagsMutuallyExclusive("watch", "checkpoint")
	checkOutput := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		if f.part != nil && out.format != "" && out.format != reports.JSON {
			return fmt.Errorf("--format: a shard is always JSON; give --format %s to merge instead", out.format)
		}
		if sameFile(f.checkpoint, out.path) {
			return fmt.Errorf("--checkpoint and --out are both %s; give each its own file", out.path)
		}
		return checkOutput(cmd, args)
	}
	return f
}

// writeShard has play write its shard to the command's output, which must not be among inputs.
func (f *spreadFlags) writeShard(inputs []string, play func(progress func(done, total int64), w io.Writer) error) error {
	if err := f.out.spare(inputs...); err != nil {
		return err
	}
	show, stop := startProgress(f.out.cmd, "Playing")
	defer stop()
	var played bytes.Buffer // so that a killed task leaves no draft of its output
	if err := play(show, &played); err != nil {
		return err
	}
	stop()
	return f.out.stream(func(w io.Writer) error { _, err := played.WriteTo(w); return err })
}
