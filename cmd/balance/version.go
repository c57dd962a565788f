package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/version"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the program's version",
		Example: "  balance version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "balance", version.String())
			return err
		},
	}
}
