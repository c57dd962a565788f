package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
)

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
