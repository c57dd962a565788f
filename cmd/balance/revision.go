package main

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/revision"
	"github.com/balancelab/balancelab/scenarios"
)

func addRevFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("rev", "", "compare the working tree with the git revision `REV`, such as HEAD or origin/main")
}

// A game is a scenario, or a ruleset that is ready to audit.
type game interface{ Files() []string }

// loadAt loads a game as a git revision has it, with the options that now was loaded with. Source
// is what the user named, and its repository is the one that counts.
func loadAt[G game](ctx context.Context, rev string, now G, source string, options scenarios.Options, load func(string, scenarios.Options) (G, error)) (old G, err error) {
	files := now.Files()
	if i := slices.IndexFunc(files, func(file string) bool { return sameFile(file, source) || filepath.Dir(file) == filepath.Clean(source) }); i > 0 {
		files[0], files[i] = files[i], files[0]
	}
	r, err := revision.Checkout(ctx, rev, files)
	if err != nil {
		return old, err
	}
	defer r.Close()
	options.Ruleset, options.Bases, options.Overrides = r.Path(options.Ruleset), slices.Clone(options.Bases), slices.Clone(options.Overrides)
	for _, names := range [][]string{options.Bases, options.Overrides} {
		for i := range names {
			names[i] = r.Path(names[i])
		}
	}
	if old, err = load(r.Path(source), options); err != nil {
		return old, r.Explain(err)
	}
	return old, r.Vouch(old.Files())
}
