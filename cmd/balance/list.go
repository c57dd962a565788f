package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
)

func newListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the bundled rulesets, example scenarios and recipes",
		Example: "  balance list",
		Args:    cobra.NoArgs,
	}
	out := addOutputFlags(cmd, reportFormats...)
	cmd.RunE = func(*cobra.Command, []string) error {
		var rulesets, examples []reports.Listed
		for _, name := range rules.BundledNames() {
			r, err := rules.Load("bundled:"+name, rules.Options{})
			if err != nil {
				return err
			}
			rulesets = append(rulesets, reports.Listed{Name: name, About: cmp.Or(inside.Of(r).Model().Manifest.Description, r.Name())})
		}
		for _, example := range scenarios.Examples() {
			examples = append(examples, reports.Listed{Name: example.ID, About: example.Name})
		}
		return out.write(reports.List(rulesets, examples))
	}
	return cmd
}
