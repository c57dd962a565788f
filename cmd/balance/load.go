package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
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
// and returns the scenario that measures it. Base is what it will be compared with, or nil.
func (f *scenarioFlags) vet(ctx context.Context, s, base *scenarios.Scenario, view *reports.RunOptions, exact bool) (*scenarios.Scenario, error) {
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
	warnings, err := inside.Of(batch.Options{}).Vet(ctx, s, base, view.Metrics, exact)
	f.warn(warnings)
	return inside.Of(s).Asking(view.Metrics...), err
}

func (f *scenarioFlags) warn(warnings []rules.Diagnostic) {
	for _, warning := range warnings {
		fmt.Fprintln(f.cmd.ErrOrStderr(), "warning:", printable.Line(warning.Error()))
	}
}

// addRulesetFlags gives cmd the flags that say where rulesets are found, and completes its
// arguments as rulesets.
func addRulesetFlags(cmd *cobra.Command) *rules.Options {
	opts := new(rules.Options)
	addBaseFlag(cmd, &opts.Bases)
	cmd.ValidArgsFunction = completeRulesets
	return opts
}

// loadRules loads a ruleset for a command that writes to out, which must not be one of its files.
func loadRules(out *output, source string, opts *rules.Options) (*rules.Ruleset, error) {
	ruleset, err := during(out.cmd, "Loading", func() (*rules.Ruleset, error) { return rules.Load(source, *opts) })
	if err != nil {
		return nil, err
	}
	return ruleset, out.spare(ruleset.Files()...)
}
