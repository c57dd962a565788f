package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// A Review sets an audit against that of the game as it was.
type Review struct {
	Since     string   `json:"since"` // what the earlier game is called
	RulesHash string   `json:"rules_hash"`
	Verdict   Severity `json:"verdict"`
	// Baseline is the verdict on what differs, if the earlier audit is a saved one.
	Baseline Severity `json:"baseline,omitempty"`
	Changes  []string `json:"changes"` // each as "PATH: OLD → NEW"
	// Brought and Mended are the findings, other than notes, that only the later or the earlier audit has.
	Brought []Finding `json:"brought,omitempty"`
	Mended  []Finding `json:"mended,omitempty"`
	Shifts  []Shift   `json:"shifts,omitempty"` // the greatest first; none for what played alike
}

// A Shift is the change in a fighter's win rate against one foe or, without one, against all that
// are in both games.
type Shift struct {
	Level  int             `json:"level"`
	Name   string          `json:"name"`
	Foe    string          `json:"foe,omitempty"`
	Before float64         `json:"before"`
	Change result.Estimate `json:"change"` // with a 95% interval, which is paired unless it is from a baseline
	// Seen says that it is more than luck. Those against the field share one chance of 5% to be
	// seen by luck, and the others another.
	Seen bool `json:"seen"`
}

// played is an audit whose duels are over, and can be played again.
type played struct {
	*book
	jobs []runner.Job // by duel
}

// Compare is [Run] with a [Result.Review] against an earlier game, which the review calls since.
func Compare(ctx context.Context, earlier, g *Game, since string, options Options) (*Result, error) {
	if err := misuse.Unmade(ctx, earlier, g); err != nil {
		return nil, err
	}
	options.Checkpoint = ""
	now, err := g.play(ctx, options)
	if err != nil {
		return nil, err
	}
	r, old := now.result(), now
	if earlier.stage.Hash() != g.stage.Hash() {
		if old, err = earlier.play(ctx, options); err != nil {
			return nil, err
		}
	}
	was := old.result()
	r.Review = &Review{
		Since: since, RulesHash: was.RulesHash, Verdict: was.Verdict, Changes: append([]string{}, g.stage.ChangesFrom(earlier.stage)...),
		Brought: without(r.Findings, was.Findings), Mended: without(was.Findings, r.Findings),
	}
	r.Review.Shifts, err = shifts(ctx, old, now, options)
	return r, err
}

// without returns the findings that bear on a verdict, less those that others has as badly.
func without(findings, others []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool {
		return f.Severity == Note || slices.ContainsFunc(others, func(o Finding) bool {
			return o.Kind == f.Kind && o.Subject == f.Subject && o.Severity != Note
		})
	})
}

// A pairing is how side a's wins and losses in a duel changed, trial by trial.
type pairing struct{ wins, losses stats.Sample }

// pairings plays again, side by side, the duels that two audits both have and that went differently.
func pairings(ctx context.Context, old, now *played, o Options) (map[duel]*pairing, error) {
	paired := map[duel]*pairing{}
	var jobs []runner.Job
	for i, b := range now.duels {
		j, both := old.index[b.duel]
		if !both || b.duel != b.plain() || b.tier != bySearch || b.a.level != b.b.level || b.a.name == b.b.name {
			continue
		}
		alike := stats.Sample{N: b.trials, Kind: stats.Difference, Certain: true}
		p, job := &pairing{alike, alike}, now.jobs[i]
		if paired[b.duel] = p; old.records[j].outcomes == now.records[i].outcomes {
			continue
		}
		job.Base = old.jobs[j].Plan
		job.Look = func(played *runner.Played) (int64, error) {
			*p = pairing{played.Paired.Sample("win.a"), played.Paired.Sample("win.b")}
			return 0, nil
		}
		jobs = append(jobs, job)
	}
	if jobs == nil {
		return paired, nil
	}
	return paired, runner.Run(ctx, jobs, runner.Options{Workers: o.Workers, Progress: o.Progress})
}

func shifts(ctx context.Context, old, now *played, o Options) ([]Shift, error) {
	paired, err := pairings(ctx, old, now, o)
	if err != nil {
		return nil, err
	}
	var fields, matchups []move
	for _, p := range now.Pools {
		for i := range p.Fighters {
			self := p.entrant(i)
			foes := slices.DeleteFunc(p.field(i), func(foe entrant) bool { return paired[duel{a: self, b: foe, tier: bySearch}] == nil })
			if m := moveOf(old, now, paired, self, foes...); m.Change.Value != 0 {
				fields = append(fields, m)
			}
			for _, foe := range foes {
				if m := moveOf(old, now, paired, self, foe); m.Change.Value > 0 { // the loser's is the same, mirrored
					m.Foe = foe.name
					matchups = append(matchups, m)
				}
			}
		}
	}
	var all []Shift
	for _, moves := range [][]move{fields, matchups} {
		for _, m := range moves {
			change, reach := m.Change.Value, m.reach(stats.Alpha)
			m.Change = result.Estimate{Value: change, Low: change - reach, High: change + reach}.Rounded(result.MonteCarlo)
			m.Seen = math.Abs(change) > m.reach(stats.Alpha/float64(len(moves)))
			all = append(all, m.Shift)
		}
	}
	slices.SortStableFunc(all, func(a, b Shift) int { return cmp.Compare(math.Abs(b.Change.Value), math.Abs(a.Change.Value)) })
	return all, nil
}

// A move is a shift that is yet to be judged.
type move struct {
	Shift
	reach func(alpha float64) float64 // of its interval
}

func moveOf(old, now *played, paired map[duel]*pairing, self entrant, foes ...entrant) move {
	var wins, losses []stats.Sample
	for _, foe := range foes {
		first, second := paired[duel{a: self, b: foe, tier: bySearch}], paired[duel{a: foe, b: self, tier: bySearch}]
		wins, losses = append(wins, first.wins, second.losses), append(losses, first.losses, second.wins)
	}
	before, after := old.career(self, bySearch, foes...).won(), now.career(self, bySearch, foes...).won()
	m := move{Shift: Shift{Level: self.level, Name: self.name, Before: ratio(before.Mean, 1), Change: result.Estimate{Value: after.Mean - before.Mean}}}
	// A share p of d decided fights moves by ((1-p)·Δwins - p·Δlosses)/d. Adding the two reaches
	// is exact if every fight is decided, and too wide otherwise.
	m.reach = func(alpha float64) float64 {
		won, lost, p := stats.Pool(wins), stats.Pool(losses), (before.Mean+after.Mean)/2
		decided := float64(max(min(before.N, after.N), 1)) / float64(won.N)
		return min((float64((1-p)*(won.Strict(alpha).High-won.Mean))+float64(p*(lost.Strict(alpha).High-lost.Mean)))/decided, 1)
	}
	return m
}
