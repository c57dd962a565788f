package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/internal/starter"
)

func newInitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Start a project: a ruleset, a scenario and a CI workflow",
		Long: `Write a small commented ruleset with an ability table, a scenario and a GitHub workflow
into FOLDER, or the current one. If that is inside a git repository, the workflow goes to
the repository's top, where GitHub looks for it. Nothing is ever overwritten.`,
		Example: `  balance init my-game
  balance init my-rookery --from rookery
  balance init my-sheets --workbook`,
		Args: cobra.MaximumNArgs(1),
	}
	from := cmd.Flags().String("from", "", "start from an editable copy of the bundled `RULESET`")
	asWorkbook := cmd.Flags().Bool("workbook", false, "keep the rules in game.xlsx, not in TOML and CSV")
	completeFlag(cmd, "from", completeRulesets)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir := append(args, ".")[0]
		written, err := starter.Create(dir, *from, *asWorkbook)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote:\n  %s\nNext:\n  balance run %s\n",
			strings.Join(written, "\n  "), shell.Word(filepath.Join(dir, starter.Scenario)))
		return err
	}
	return cmd
}
