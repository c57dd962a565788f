package main

import (
	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/result"
)

var schemas = map[string]func() []byte{
	"ruleset":  rules.JSONSchema,
	"scenario": scenarios.JSONSchema,
	"result":   result.JSONSchema,
}

func newSchemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema ruleset|scenario|result",
		Short: "Write a file format's JSON Schema, for completion in editors",
		Long: `Write the JSON Schema of a file format. Editors that use Taplo or Tombi then complete and
check any TOML file whose first line names it, as in: #:schema ./ruleset.schema.json`,
		Example:   "  balance schema ruleset --out ruleset.schema.json",
		ValidArgs: []string{"ruleset", "scenario", "result"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
	}
	out := addOutputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return out.stream(verbatim(string(schemas[args[0]]())))
	}
	return cmd
}
