package fix

import (
	"context"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/internal/summary"
)

// An auditor judges a ruleset by its audit.
type auditor struct {
	load    scenarios.Options
	stage   *scenarios.Scenario
	options Options
}

// quickTrials is the size of a matchup in a quick audit, which finds a gross fault and no other.
const quickTrials = 1000

func (a *auditor) hear(ctx context.Context, settings []scenarios.Setting, seed uint64, quick bool) (*verdict, error) {
	load, o := a.load, a.options
	for _, s := range settings {
		load.Set = append(slices.Clip(load.Set), s.Path+"="+spelt(s.Value))
	}
	game, err := audit.Load(load)
	if err != nil {
		return nil, err
	}
	if quick = quick && (o.Trials == 0 || o.Trials > 2*quickTrials); quick {
		o.Trials = quickTrials
	}
	r, err := audit.Run(ctx, game, audit.Options{
		Seed: &seed, Trials: o.Trials, Levels: o.Levels, Roster: o.Roster, Limits: o.Limits, Workers: o.Workers, Progress: o.Progress,
	})
	if err != nil {
		return nil, err
	}
	l := newLeague(r)
	v := &verdict{sure: !quick, passed: r.Verdict == audit.Pass, seed: seed, goals: slices.Concat(l.standings(!quick), l.actions(!quick))}
	v.record = func(to *Result, first bool) {
		if to.After = r; first {
			to.Before = r
		}
	}
	for _, f := range r.Findings {
		if f.Severity != audit.Note {
			v.obstacles = append(v.obstacles, f.Message+beyondNumbers[f.Kind])
		}
	}
	v.fights, err = a.stage.With(scenarios.Setting{Path: "matrix", Value: []any{map[string]any{"name": "duel", "path": "combatants", "values": l.cells}}})
	return v, err
}

// beyondNumbers holds the cures of the findings that seldom have one in a number.
var beyondNumbers = map[audit.Kind]string{
	audit.ActionNotUnlocked: " No number mends that: give it to somebody, or remove it.",
	audit.ActionNoEffect:    " Give it an effect, or remove it.",
}

// spelt returns a number or a roll as TOML.
func spelt(value any) string {
	n, _ := tree.From(tree.Origin{}, value) // knobs have no other values
	return n.String()
}

// A league is the duels of an audit's round robins, as the cells of a scenario.
type league struct {
	*audit.Result
	cells []any
	seats map[entrant][]seat
	lists map[entrant][]any // that the audit judged by, if they are not the default ones
}

type entrant struct {
	name  string
	level int
}

// A seat is an entrant's side in one cell.
type seat struct {
	cell int
	side string
	foe  string
}

func newLeague(r *audit.Result) *league {
	const mostInBothSeats = 6 // among more, the seats even out
	l := &league{Result: r, seats: map[entrant][]seat{}, lists: map[entrant][]any{}}
	for _, level := range r.Levels {
		l.noteLists(level)
		for i, a := range level.Standings {
			for j, b := range level.Standings {
				if i == j || len(level.Standings) <= mostInBothSeats || (i < j) == ((i+j)%2 == 0) {
					l.add(entrant{a.Name, level.Level}, entrant{b.Name, level.Level})
				}
			}
		}
	}
	return l
}

// noteLists keeps the searched lists of those whom a default one does no justice. The others play by default
// lists, which follow the changes: only they give up an action that was too strong, or take up one that was dead.
func (l *league) noteLists(level audit.Level) {
	const misplayed = 0.15 // gained by skill
	for _, s := range level.Standings {
		if s.Skill.Value < misplayed || slices.ContainsFunc(level.Actions, func(a audit.Action) bool { return a.Fighter == s.Name && l.dead(a.Action) != nil }) {
			continue
		}
		who := entrant{s.Name, level.Level}
		for _, e := range s.Priority {
			keys := map[string]any{"action": e.Action, "overdraw": e.Overdraw}
			if e.When != "" {
				keys["when"] = e.When
			}
			l.lists[who] = append(l.lists[who], keys)
		}
	}
}

func (l *league) add(a, b entrant) {
	keys := func(e entrant) map[string]any {
		keys := map[string]any{l.Roster: e.name}
		if e.level > 0 {
			keys["level"] = e.level
		}
		if list := l.lists[e]; list != nil {
			keys["priority"] = list
		}
		return keys
	}
	l.seats[a] = append(l.seats[a], seat{len(l.cells), "a", b.name})
	if a != b {
		l.seats[b] = append(l.seats[b], seat{len(l.cells), "b", a.name})
	}
	l.cells = append(l.cells, map[string]any{"a": keys(a), "b": keys(b)})
}

// mean returns the terms of a metric's mean over an entrant's duels against some foes.
func (l *league) mean(e entrant, against func(foe string) bool, metric func(side string) string) (terms []term) {
	seats := slices.DeleteFunc(slices.Clone(l.seats[e]), func(s seat) bool { return !against(s.foe) })
	for _, s := range seats {
		terms = append(terms, term{s.cell, metric(s.side), 1 / float64(len(seats))})
	}
	return terms
}

func wins(side string) string {
	return map[string]string{"a": summary.DecidedA, "b": summary.DecidedB}[side]
}

func only(name string) func(string) bool { return func(foe string) bool { return foe == name } }

// standings returns the goals for win rates and timeouts. Win rates that are not sure are rougher than a forecast's own.
func (l *league) standings(sure bool) (goals []*goal) {
	for _, level := range l.Levels {
		says := func(format string, args ...any) func(float64) string {
			return func(share float64) string {
				text := fmt.Sprintf(format, append([]any{fmt.Sprintf("%.1f%%", 100*share)}, args...)...)
				if level.Level > 0 {
					text += fmt.Sprint(" at level ", level.Level)
				}
				return text
			}
		}
		even := func(terms []term, figure, margin, inset float64, says func(float64) string) {
			goals = append(goals, &goal{terms: terms, low: 0.5 - margin, high: 0.5 + margin, judged: figure, known: sure, scale: 1, margin: inset, says: says})
		}
		ending := func(a, b string, figure float64, known bool) {
			goals = append(goals, &goal{
				terms: l.mean(entrant{a, level.Level}, only(b), func(string) string { return "timeout" }),
				low:   -open, high: l.Limits.MaxTimeouts, judged: figure, known: known, scale: 1, margin: l.Limits.MaxTimeouts / 2,
				says: says("%[2]s against %[3]s runs out of time in %[1]s of fights", a, b),
			})
		}
		stalls := slices.ContainsFunc(l.Findings, func(f audit.Finding) bool { return f.Kind == audit.Stalemate })
		for _, s := range level.Standings {
			ending(s.Name, s.Name, 0, !stalls) // the audit tells of a mirror match only in a finding
			if field := l.mean(entrant{s.Name, level.Level}, func(foe string) bool { return foe != s.Name }, wins); field != nil {
				even(field, s.Wins.Value, l.Limits.ClassMargin, 0.4*l.Limits.ClassMargin, says("%[2]s wins %[1]s against the field", s.Name))
			}
		}
		for _, m := range level.Matchups {
			ending(m.A, m.B, m.Timeouts, true)
			even(l.mean(entrant{m.A, level.Level}, only(m.B), wins), m.Wins.Value, l.Limits.MatchupMargin, 0.2*l.Limits.MatchupMargin,
				says("%[2]s wins %[1]s against %[3]s", m.A, m.B))
		}
	}
	return goals
}

// actions returns a goal that each action be used. For one that is not found dead for sure, that is a wish.
func (l *league) actions(sure bool) (goals []*goal) {
	const enough, missIfDead, missIfWished = 0.05, 0.1, 0.03 // uses a fight, summed over the cells
	byID := map[string]*goal{}
	for _, level := range l.Levels {
		for _, a := range level.Actions {
			if byID[a.Action] == nil {
				g := &goal{low: enough, high: open, scale: enough / missIfWished, margin: enough / 2, wish: true, spare: true, about: a.Action}
				g.says = func(float64) string { return a.Action + " is never used" }
				if f := l.dead(a.Action); f != nil {
					g.known, g.spare = true, false
					if sure || f.Kind == audit.ActionUnaffordable {
						g.wish, g.scale = false, enough/missIfDead
					}
				}
				byID[a.Action], goals = g, append(goals, g)
			}
			for _, s := range l.seats[entrant{a.Fighter, level.Level}] {
				byID[a.Action].terms = append(byID[a.Action].terms, term{s.cell, "uses." + s.side + "1." + a.Action, 1})
			}
		}
	}
	return goals
}

// dead returns the finding by which an action fails the audit for want of use, if there is one.
func (l *league) dead(action string) *audit.Finding {
	kinds := []audit.Kind{audit.ActionUnaffordable, audit.ActionDominated, audit.ActionNoEffect}
	for i, f := range l.Findings {
		if f.Severity != audit.Note && slices.Contains(kinds, f.Kind) && f.Subject == (tree.Path{"actions", action}).String() {
			return &l.Findings[i]
		}
	}
	return nil
}
