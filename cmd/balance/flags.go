package main

import (
	"math"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// playFlags say how trials are played. Each is zero unless it is given.
type playFlags struct {
	seed    *uint64
	trials  int64
	workers int
}

// addPlayFlags gives cmd --seed, --trials and --workers. The help for --trials differs
// between commands, so the caller gives it.
func addPlayFlags(cmd *cobra.Command, trials string) *playFlags {
	const mostWorkers = 4096
	f := &playFlags{}
	addSeedFlag(cmd, &f.seed)
	addWholeFlag(cmd, "trials", trials, 1, math.MaxInt64, func(n uint64) { f.trials = int64(n) })
	addWholeFlag(cmd, "workers", "play on `N` cores; the results are the same (default: all)", 1, mostWorkers, func(n uint64) { f.workers = int(n) })
	return f
}

func addSeedFlag(cmd *cobra.Command, seed **uint64) {
	addWholeFlag(cmd, "seed", "roll the dice from seed `N` (default: the scenario's, or 1)", 0, math.MaxUint64, func(n uint64) { *seed = &n })
}

func addCellFlag(cmd *cobra.Command, usage string, cell *int) {
	addWholeFlag(cmd, "cell", usage, 0, math.MaxInt32, func(n uint64) { *cell = int(n) })
}

func addLevelsFlag(cmd *cobra.Command, usage string, levels *[]int) {
	addValuesFlag(cmd, "levels", usage, 1, levels)
	addAlias(cmd, "level", "levels")
}

// addAlias lets a flag also go by the name that another command has for the same thing.
func addAlias(cmd *cobra.Command, alias, name string) {
	others := cmd.Flags().GetNormalizeFunc()
	cmd.Flags().SetNormalizeFunc(func(flags *pflag.FlagSet, given string) pflag.NormalizedName {
		if given == alias {
			given = name
		}
		return others(flags, given)
	})
}
