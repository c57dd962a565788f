package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
)

func newRulesShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show RULESET [PATH]",
		Short: "Show resolved values and where they came from",
		Long: `Show the values at and below PATH, with the file and line that gave each.
In PATH, * stands for any part of a key and ** for any number of keys.`,
		Example: `  balance rules show rookery d20
  balance rules show rookery "actions.*.d20.cast_dc"
  balance rules show difficulty-layers --scenario --layer hard`,
		Args: cobra.RangeArgs(1, 2),
	}
	opts, out := addRulesetFlags(cmd), addOutputFlags(cmd, reportFormats...)
	layers := cmd.Flags().StringArray("layer", nil, "apply the layer `NAME` and show each of its steps (repeatable)")
	ofScenario := cmd.Flags().Bool("scenario", false, "take a scenario in place of RULESET, and show its rules with its own [rules] merged on")
	load := func(source string) (*rules.Ruleset, error) {
		if !*ofScenario {
			return loadRules(out, source, opts)
		}
		s, err := loadScenario(cmd, source, scenarios.Options{Bases: opts.Bases})
		if err != nil {
			return nil, err
		}
		return s.Rules(), out.spare(s.Files()...)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		ruleset, err := load(args[0])
		if err != nil {
			return err
		}
		values, warnings, err := ruleset.Values(strings.Join(args[1:], ""), *layers...)
		if err != nil {
			return err
		}
		return out.write(reports.RulesValues(values, warnings))
	}
	return cmd
}
