package main

import (
	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/sim"
)

func newPrioritiesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "priorities SCENARIO",
		Short: "Print each combatant's priority list, to paste and edit",
		Long: `Priorities prints the list that each combatant of a cell fights by, as TOML. For one
without a list of its own, that is the list the program made for it.`,
		Example: "  balance priorities rookery-duel --cell 3",
		Args:    cobra.ExactArgs(1),
	}
	scenario := addScenarioFlags(cmd)
	var index int
	addCellFlag(cmd, "print the lists of cell `I`, counted from 0", &index)
	out := addOutputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		s, err := scenario.loadFor(out, args[0])
		if err != nil {
			return err
		}
		cell, err := s.Cell(index)
		if err != nil {
			return err
		}
		lists, err := during(cmd, "Setting up", func() (string, error) { return sim.Priorities(cell) })
		if err != nil {
			return err
		}
		return out.stream(verbatim(lists))
	}
	return cmd
}
