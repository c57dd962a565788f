package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/serve"
)

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [PATH]",
		Short: "Open the lab in a browser",
		Long: `Serve prints the address of a page on which to set up fights, move any number of the rules
and see at once what that does. PATH is a scenario, a ruleset, or a folder that holds them.
Without one, the page has the bundled games. Only this machine can reach it.`,
		Example: `  balance serve
  balance serve . --port 8020`,
		Args: cobra.MaximumNArgs(1),
	}
	var options serve.Options
	addBaseFlag(cmd, &options.Bases)
	addWholeFlag(cmd, "port", "listen on port `N` (default: any that is free)", 1, math.MaxUint16, func(n uint64) { options.Port = int(n) })
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options.Path = strings.Join(args, "")
		lab, err := serve.Listen(options)
		if err != nil {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Open this address in a browser. Ctrl-C stops the lab.")
		fmt.Fprintln(cmd.OutOrStdout(), lab.URL())
		return lab.Serve(cmd.Context())
	}
	return cmd
}
