package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "balance",
		Short: "Simulate fights to balance a game's rules",
		Long: `Balance Lab plays a game's fights many times and reports who wins, how fast and why.

Exit status: 0 done, 1 an expectation or target failed, 2 bad usage or input,
3 undecided within the trial budget, 130 interrupted.`,
		Example: `  balance run rookery-duel
  balance init my-game`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addGroup(root, "Set up a game", newServeCommand(), newInitCommand(), newImportCommand(), newListCommand(), newRulesCommand(), newSchemaCommand())
	addGroup(root, "See who wins", newRunCommand(), newEncounterCommand(), newRateCommand())
	addGroup(root, "See why", newReplayCommand(), newPrioritiesCommand(), newOddsCommand(), newRollCommand())
	addGroup(root, "Balance it", newAuditCommand(), newDiffCommand(), newSensitivityCommand(), newTuneCommand(), newFixCommand())
	addGroup(root, "Keep it balanced, in CI and on clusters", newCheckCommand(), newReportCommand(), newMergeCommand(), newBenchCommand())
	root.AddCommand(newVersionCommand())
	root.SetFlagErrorFunc(usageError)
	explainArguments(root)
	return root
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
}

func newRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rules",
		Short:   "Check and inspect a ruleset",
		Example: "  balance rules check rookery",
	}
	cmd.AddCommand(
		newRulesCheckCommand(),
		newRulesDiffCommand(),
		newRulesDocsCommand(),
		newRulesEvalCommand(),
		newRulesExplainCommand(),
		newRulesExportCommand(),
		newRulesShowCommand(),
	)
	return cmd
}

// explainArguments makes cmd and all below it answer wrong arguments with their usage.
func explainArguments(cmd *cobra.Command) {
	if !cmd.Runnable() {
		cmd.Args = func(cmd *cobra.Command, args []string) error { return usageError(cmd, noSuchCommand(cmd, args)) }
		cmd.SuggestionsMinimumDistance = 2
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	} else if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			return usageError(cmd, checkArguments(cmd, check, args))
		}
	}
	for _, sub := range cmd.Commands() {
		explainArguments(sub)
	}
}

// checkArguments names the argument that is missing or spare, where check would only count them.
func checkArguments(cmd *cobra.Command, check cobra.PositionalArgs, args []string) error {
	err := check(cmd, args)
	if err == nil {
		return nil
	}
	required, _, _ := strings.Cut(cmd.Use, " [")
	required, _, _ = strings.Cut(required, " --")
	if names := strings.Fields(required)[1:]; len(args) < len(names) {
		return fmt.Errorf("%s is missing", strings.TrimSuffix(names[len(args)], "..."))
	}
	for n := len(args) - 1; n >= 0; n-- {
		if check(cmd, args[:n]) == nil {
			return fmt.Errorf("the argument %q is one too many", args[n])
		}
	}
	return err
}

func noSuchCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return fmt.Errorf("no command %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return fmt.Errorf("no command %q", args[0])
}

func usageError(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w\nUsage: %s\nSee %q", cmd.CommandPath(), err, cmd.UseLine(), cmd.CommandPath()+" --help")
}
