package main

import (
	"cmp"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/tree"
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
			about, err := aboutBundled(name)
			if err != nil {
				return err
			}
			rulesets = append(rulesets, reports.Listed{Name: name, About: about})
		}
		for _, example := range scenarios.Examples() {
			examples = append(examples, reports.Listed{Name: example.ID, About: example.Name})
		}
		return out.write(reports.List(rulesets, examples))
	}
	return cmd
}

// aboutBundled reads only the file with a ruleset's manifest, as the rest may be large.
func aboutBundled(name string) (string, error) {
	data, err := fs.ReadFile(rules.Bundled(), name+"/ruleset.toml")
	if err != nil {
		return "", err
	}
	doc, err := tree.Parse(name, data)
	about, _ := cmp.Or(doc.Get("ruleset", "description"), doc.Get("ruleset", "name")).Text()
	return about, err
}
