package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
)

// scenarioFlags change a scenario as it is loaded.
type scenarioFlags struct {
	scenarios.Options
	cmd *cobra.Command
}

// addScenarioFlags gives cmd --set, --override, --ruleset and --base, and completes its
// arguments as scenarios.
func addScenarioFlags(cmd *cobra.Command) *scenarioFlags {
	f := &scenarioFlags{cmd: cmd}
	cmd.Flags().StringArrayVar(&f.Set, "set", nil, "change one value of the scenario or its rules, as `PATH=VALUE`; * and ** are wildcards (repeatable)")
	cmd.Flags().StringArrayVar(&f.Overrides, "override", nil, "merge a TOML `FILE` onto the scenario or its rules (repeatable)")
	cmd.Flags().StringVar(&f.Ruleset, "ruleset", "", "play by this `RULESET` in place of the scenario's")
	addBaseFlag(cmd, &f.Bases)
	completeFlag(cmd, "ruleset", completeRulesets)
	cmd.ValidArgsFunction = completeScenarios
	return f
}

func addBaseFlag(cmd *cobra.Command, bases *[]string) {
	cmd.Flags().StringArrayVar(bases, "base", nil, "look in `PATH` for a ruleset that another builds on (repeatable)")
}

// load loads a scenario, and prints what is doubtful in it on standard error.
func (f *scenarioFlags) load(source string) (*scenarios.Scenario, error) {
	s, err := loadScenario(f.cmd, source, f.Options)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(source + ".toml"); err == nil && !slices.Contains(s.Files(), source) {
		f.warn([]rules.Diagnostic{{Message: fmt.Sprintf("%s is the bundled example; for the file in this folder, write %[1]s.toml", source)}})
	}
	f.warn(s.Warnings())
	return s, nil
}

func loadScenario(cmd *cobra.Command, source string, options scenarios.Options) (*scenarios.Scenario, error) {
	return during(cmd, "Loading", func() (*scenarios.Scenario, error) { return scenarios.Load(source, options) })
}

// loadFor is load for a command that writes to out, which must not be one of the scenario's files.
func (f *scenarioFlags) loadFor(out *output, source string) (*scenarios.Scenario, error) {
	s, err := f.load(source)
	if err != nil {
		return nil, err
	}
	return s, out.spare(s.Files()...)
}

// vet checks what a report will be asked to show, before the fights that it would come after,
// and returns the scenario that measures it.
func (f *scenarioFlags) vet(ctx context.Context, s *scenarios.Scenario, view *reports.RunOptions, options sim.VetOptions) (*scenarios.Scenario, error) {
	if view.Cell != nil && *view.Cell >= s.Len() {
		return nil, fmt.Errorf("--cell: no cell %d; the cells are 0 to %d", *view.Cell, s.Len()-1)
	}
	var axes []string
	for _, axis := range s.Axes() {
		axes = append(axes, axis.Name)
	}
	for _, name := range view.Over {
		if !slices.Contains(axes, name) {
			return nil, fmt.Errorf("--over: %s", diag.Unknown("axis", name, axes))
		}
	}
	options.Metrics = view.Metrics
	warnings, err := sim.Vet(ctx, s, options)
	f.warn(warnings)
	return inside.Of(s).Asking(view.Metrics...), err
}

func (f *scenarioFlags) warn(warnings []rules.Diagnostic) {
	for _, warning := range warnings {
		fmt.Fprintln(f.cmd.ErrOrStderr(), "warning:", printable.Line(warning.Error()))
	}
}

// arguments returns what to type after another command to load the same scenario with the same
// dice. The seed is nil for the scenario's own.
func (f *scenarioFlags) arguments(source string, seed *uint64) string {
	words := []string{shell.Word(source)}
	add := func(flag string, values ...string) {
		for _, value := range values {
			words = append(words, flag, shell.Word(value))
		}
	}
	if f.Ruleset != "" {
		add("--ruleset", f.Ruleset)
	}
	add("--base", f.Bases...)
	add("--override", f.Overrides...)
	add("--set", f.Set...)
	if seed != nil {
		add("--seed", strconv.FormatUint(*seed, 10))
	}
	return strings.Join(words, " ")
}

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
	addValuesFlag(cmd, "levels", usage, 1, model.MaxLevel, levels)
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

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	_ = cmd.RegisterFlagCompletionFunc(name, complete) // fails only for a flag that does not exist
}

func completeScenarios(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, example := range scenarios.Examples() {
		names = append(names, example.ID)
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveDefault
}

func completeRulesets(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return startingWith(typed, rules.BundledNames()), cobra.ShellCompDirectiveDefault
}

// startingWith filters names here, since a shell offers files only when it is given none.
func startingWith(prefix string, names []string) []string {
	var found []string
	for _, name := range names {
		if strings.HasPrefix(name, prefix) {
			found = append(found, name)
		}
	}
	return found
}
