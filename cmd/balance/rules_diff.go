package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/rules"
)

func newRulesDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff FROM TO",
		Short: "Write the least override that turns one ruleset into another",
		Example: `  balance init my-rookery --from rookery
  balance rules diff rookery my-rookery/rules --out changes.toml`,
		Args: cobra.ExactArgs(2),
	}
	opts, out := addRulesetFlags(cmd), addOutputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		from, err := loadRules(out, args[0], opts)
		if err != nil {
			return err
		}
		to, err := loadRules(out, args[1], opts)
		if err != nil {
			return err
		}
		return out.stream(verbatim(cmp.Or(rules.Diff(from, to), "# No differences.\n")))
	}
	return cmd
}
