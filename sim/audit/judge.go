package audit

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// errorBudget is the most that the chance can be of any sampled finding being false.
const errorBudget = 0.05

// A check looks for some kinds of finding in one fighter of one pool.
type check struct {
	run func(*hearing)
	// intervals is the most that it draws for a fighter.
	intervals func(p pool, i int) int
}

func always(n int) func(pool, int) int { return func(pool, int) int { return n } }

func eachFighter(n int) func(pool, int) int {
	return func(p pool, _ int) int { return n * len(p.Fighters) }
}

func (b *book) checks() []check {
	return []check{
		{(*hearing).standing, always(4)},
		{(*hearing).matchups, eachFighter(2)},
		{(*hearing).stalemates, eachFighter(1)},
		{(*hearing).unpicked, eachFighter(1)},
		{(*hearing).firstMover, always(1)},
		{(*hearing).starvation, always(3)},
		{(*hearing).actions, func(p pool, i int) int { return 1 + len(p.Fighters[i].Knows) }},
		{(*hearing).growth, func(p pool, _ int) int { return p.Level }},
	}
}

// A hearing is one check of one fighter.
type hearing struct {
	*book
	pool    pool
	i       int // the fighter's index in the pool and in figures
	self    entrant
	figures *Level
	alpha   float64 // what each of its intervals may spend
	found   *[]draft
}

// A draft is a finding at one level.
type draft struct {
	Finding
	// aspect tells apart findings of one kind and subject that are not to be joined.
	aspect string
	size   float64 // how bad it is, among those of its kind
}

// judge makes the findings. The error budget is shared evenly between the checks, and
// each one's share evenly between its intervals, so by the union bound all hold at once.
func (b *book) judge(r *Result) []Finding {
	var found []draft
	for _, f := range r.Findings {
		found = append(found, draft{Finding: f})
		if f.Kind == Warning { // one subject may have several
			found[len(found)-1].aspect = f.Message
		}
	}
	found = append(found, b.residentStandings()...)
	found = append(found, b.idleHouses()...)
	checks := b.checks()
	for _, c := range checks {
		intervals := 0
		for _, p := range b.Pools {
			for i := range p.Fighters {
				intervals += c.intervals(p, i)
			}
		}
		alpha := errorBudget / float64(len(checks)*max(intervals, 1))
		for level, p := range b.Pools {
			for i := range p.Fighters {
				c.run(&hearing{b, p, i, p.entrant(i), &r.Levels[level], alpha, &found})
			}
		}
	}
	return ranked(found)
}

// strict returns an interval that spends of the error budget.
func (h *hearing) strict(s stats.Sample) result.Estimate {
	if s.N == 0 {
		return anyShare
	}
	return s.Strict(h.alpha)
}

// report adds a finding, which is about the fighter unless it has another subject.
func (h *hearing) report(d draft) {
	d.Subject = cmp.Or(d.Subject, h.fighterPath(h.self.name))
	if d.Levels == nil && h.pool.Level > 0 {
		d.Levels = []int{h.pool.Level}
	}
	*h.found = append(*h.found, d)
}

// past judges a figure that should not be above a limit. It returns Pass if it is not.
func past(e result.Estimate, limit float64) Severity {
	switch {
	case e.Low > limit:
		return Fail
	case e.Value > limit:
		return Undecided
	}
	return Pass
}

// mirrored returns the other side's share.
func mirrored(e result.Estimate) result.Estimate {
	return result.Estimate{Value: 1 - e.Value, Low: 1 - e.High, High: 1 - e.Low}
}

var (
	severityOrder = []Severity{Fail, Undecided, Note}
	kindOrder     = []Kind{
		Stalemate, ClassOutOfBand, ActionOverpowering, MatchupLopsided, ActionNoEffect, ActionUnaffordable, ActionNotUnlocked, ActionDominated,
		Warning, CharacterStanding, Starvation, LevelCliff, ClassUnpicked, FirstMover, TiersDisagree, RaceNoEffect, HouseNoEffect, FieldInert, ActionUntested,
	}
)

// ranked puts the worst first, and joins what was found at several levels.
func ranked(drafts []draft) []Finding {
	slices.SortStableFunc(drafts, func(x, y draft) int {
		return cmp.Or(
			slices.Index(severityOrder, x.Severity)-slices.Index(severityOrder, y.Severity),
			slices.Index(kindOrder, x.Kind)-slices.Index(kindOrder, y.Kind),
			cmp.Compare(y.size, x.size))
	})
	findings, position := []Finding{}, map[[3]string]int{}
	for _, d := range drafts {
		key := [3]string{string(d.Kind), d.Subject, d.aspect}
		if i, ok := position[key]; !ok {
			position[key], findings = len(findings), append(findings, d.Finding)
		} else if f := &findings[i]; f.Severity == d.Severity {
			f.Levels = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Levels, d.Levels))))
		}
	}
	return findings
}
