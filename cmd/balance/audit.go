package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
)

func newAuditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit RULESET",
		Short: "Find what is wrong with a ruleset, without a scenario",
		Long: `Audit plays every class against every other, at several levels and in three ways, and
bans each action in turn. It reports what it finds, worst first, each finding with its
evidence and a command that reproduces it.

Exit status: 0 if there are only notes, 1 if a finding fails the audit, 3 if one may.`,
		Example: `  balance audit rookery
  balance audit rookery --out audit.html
  balance audit rules --baseline audit.json --update
  balance audit rules --levels 5 --trials 2000 --watch`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeRulesets,
	}
	flags := addAuditFlags(cmd)
	out := addOutputFlags(cmd, withFormats(reports.JUnit)...)
	perform := addWatchFlag(cmd, out)
	flags.spread = addSpreadFlags(cmd, out)
	rev := addRevFlag(cmd)
	baseline := addAuditBaselineFlags(cmd)
	cmd.Flags().StringVar(&flags.scope.Play, "play", "", "judge by `PLAY`: searched (default), or list for the default lists")
	cmd.MarkFlagsMutuallyExclusive("baseline", "rev")
	cmd.MarkFlagsMutuallyExclusive("baseline", "shard")
	cmd.MarkFlagsMutuallyExclusive("update", "watch")
	cmd.MarkFlagsMutuallyExclusive("rev", "shard")
	cmd.MarkFlagsMutuallyExclusive("rev", "checkpoint")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flags.load.Ruleset = args[0]
		if err := baseline.read(out); err != nil {
			return err
		}
		load := func() (*audit.Game, error) { return audit.Load(flags.load) }
		if part := flags.spread.part; part != nil {
			game, err := during(cmd, "Loading", load)
			if err != nil {
				return err
			}
			return flags.spread.writeShard(game.Files(), func(progress func(done, total int64), w io.Writer) error {
				return audit.RunShard(cmd.Context(), game, *part, flags.options(progress), w)
			})
		}
		return perform(func(ctx context.Context, uses func(...string) error) (*reports.Report, error) {
			game, err := during(cmd, "Loading", load)
			if err != nil {
				return nil, err
			}
			if err := uses(game.Files()...); err != nil {
				return nil, err
			}
			show, stop := startProgress(cmd, "Auditing")
			defer stop()
			r, err := flags.run(ctx, game, *rev, show)
			if err != nil {
				return nil, err
			}
			if err := baseline.apply(r); err != nil {
				return nil, err
			}
			return reports.Audit(r), auditStatus(r)
		})
	}
	return cmd
}

// run audits a game, and sets it against a git revision if one is named.
func (f *auditFlags) run(ctx context.Context, game *audit.Game, rev string, progress func(done, total int64)) (*audit.Result, error) {
	if rev == "" {
		return audit.Run(ctx, game, f.options(progress))
	}
	old, err := loadAt(ctx, rev, game, f.load.Ruleset, f.load, func(_ string, o scenarios.Options) (*audit.Game, error) { return audit.Load(o) })
	if err != nil {
		return nil, err
	}
	return audit.Compare(ctx, old, game, rev, f.options(progress))
}

func auditStatus(r *audit.Result) error {
	verdict := r.Verdict
	if r.Review != nil && r.Review.Baseline != "" {
		verdict = r.Review.Baseline
	}
	switch verdict {
	case audit.Fail:
		return exitFailed
	case audit.Undecided:
		return exitUndecided
	default:
		return nil
	}
}

// An auditBaseline is a saved audit, whose findings and figures are accepted.
type auditBaseline struct {
	path   string
	update bool
	saved  *audit.Result
}

func addAuditBaselineFlags(cmd *cobra.Command) *auditBaseline {
	b := &auditBaseline{}
	cmd.Flags().StringVar(&b.path, "baseline", "", "fail only on what differs from the audit saved in `FILE`")
	cmd.Flags().BoolVar(&b.update, "update", false, "write the baseline, accepting what differs")
	return b
}

// read finds a mistake before any fight is played. An update replaces nothing but an audit.
func (b *auditBaseline) read(out *output) error {
	if b.path == "" {
		if b.update {
			return errors.New("--update needs --baseline FILE")
		}
		return nil
	}
	in, err := os.Open(b.path)
	switch {
	case errors.Is(err, os.ErrNotExist) && b.update:
		return atomicfile.Check(b.path)
	case errors.Is(err, os.ErrNotExist):
		return fmt.Errorf("%s: there is no such baseline; write it with --update", b.path)
	case err != nil:
		return err
	}
	defer in.Close()
	if b.saved, err = audit.Read(in); err != nil {
		return fmt.Errorf("%s: %w", b.path, err)
	}
	return out.spare(b.path)
}

func (b *auditBaseline) apply(r *audit.Result) error {
	if b.update {
		b.saved = r
		if err := atomicfile.Write(b.path, func(w io.Writer) error { return reports.Audit(r).Write(w, reports.JSON) }); err != nil {
			return err
		}
	}
	if b.saved == nil {
		return nil
	}
	return r.SetBaseline(b.saved, b.path)
}

// auditFlags say what is audited, and by which limits.
type auditFlags struct {
	*playFlags
	spread *spreadFlags
	load   scenarios.Options
	scope  audit.Options
}

func addAuditFlags(cmd *cobra.Command) *auditFlags {
	f := &auditFlags{playFlags: addPlayFlags(cmd, "play `N` trials a matchup (default: 10000, for ±1 point; fewer past 20 classes)")}
	cmd.Flags().StringArrayVar(&f.load.Set, "set", nil, "change one value of the rules or the fight, as `PATH=VALUE` (repeatable)")
	cmd.Flags().StringArrayVar(&f.load.Overrides, "override", nil, "merge a TOML `FILE` onto the rules or the fight (repeatable)")
	addBaseFlag(cmd, &f.load.Bases)
	cmd.Flags().StringSliceVar(&f.scope.Roster, "roster", nil, "let only the classes or creatures in `LIST` fight, as in Wizard,Fighter")
	addLevelsFlag(cmd, "play at these `VALUES` of level, as in 1,5,10 or 1..10 (default: first, middle and last)", &f.scope.Levels)
	addPositiveFlag(cmd, "class-margin", "let a class be `X` from even against the field (default 0.05)", &f.scope.Limits.ClassMargin)
	addPositiveFlag(cmd, "matchup-margin", "let a matchup be `X` from even (default 0.2)", &f.scope.Limits.MatchupMargin)
	addPositiveFlag(cmd, "max-timeouts", "let the share `X` of a matchup's fights time out (default 0.01)", &f.scope.Limits.MaxTimeouts)
	return f
}

func (f *auditFlags) options(progress func(done, total int64)) audit.Options {
	o := f.scope
	o.Seed, o.Trials, o.Workers, o.Progress, o.Checkpoint = f.seed, f.trials, f.workers, progress, f.spread.checkpoint
	return o
}
