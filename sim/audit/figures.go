package audit

import (
	"slices"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/sim/audit/internal/mix"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// result turns the records into figures, and judges them.
func (b *book) result() *Result {
	r := b.Result
	for _, p := range b.Pools {
		r.Levels = append(r.Levels, b.level(p))
	}
	r.Growth, r.Gaps = b.growth()
	r.Houses = b.houses()
	r.Findings = b.judge(&r)
	r.Verdict = Pass
	if len(r.Findings) > 0 && r.Findings[0].Severity != Note {
		r.Verdict = r.Findings[0].Severity
	}
	return &r
}

// anyShare is all that is known of a share of no fights.
var anyShare = result.Estimate{Value: 0.5, High: 1}

func estimate(s stats.Sample) result.Estimate {
	if s.N == 0 {
		return anyShare
	}
	return s.Interval(stats.Alpha)
}

// ratio returns a/b as a result holds it, or 0 if b is 0.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return jsonfile.Round(a/b, 6)
}

func (o outcomes) pace() (timeouts, duration float64) {
	return ratio(float64(o.timeouts), float64(o.trials)), ratio(o.time, float64(o.trials))
}

func (b *book) level(p pool) Level {
	l := Level{Level: p.Level, Matchups: []Matchup{}, Actions: []Action{}}
	var seatA outcomes
	scores := make([][]float64, len(p.Fighters))
	for i := range p.Fighters {
		self := p.entrant(i)
		scores[i] = slices.Repeat([]float64{0.5}, len(p.Fighters))
		for _, foe := range p.field(i) {
			seatA.add(b.of(duel{a: self, b: foe, tier: bySearch}).outcomes)
		}
		for j := range p.Fighters {
			both := b.career(self, bySearch, p.entrant(j))
			if j != i {
				scores[i][j] = both.score()
			}
			if j > i {
				m := Matchup{A: self.name, B: p.Fighters[j].Name, Wins: estimate(both.won())}
				m.Timeouts, m.Duration = both.pace()
				l.Matchups = append(l.Matchups, m)
			}
		}
		l.Standings, l.Actions = append(l.Standings, b.standing(p, i)), append(l.Actions, b.actions(p, i)...)
	}
	l.SeatA = estimate(seatA.won())
	picks := mix.Equilibrium(scores)
	for i := range l.Standings {
		var against float64
		for j, pick := range picks {
			against += float64(pick * scores[i][j])
		}
		l.Standings[i].Mix, l.Standings[i].AgainstMix = ratio(picks[i], 1), ratio(against, 1)
	}
	return l
}

func (b *book) standing(p pool, i int) Standing {
	self, panel := p.entrant(i), p.panel(i)
	field := b.career(self, bySearch, p.field(i)...)
	at := func(t tier) result.Estimate { return estimate(b.career(self, t, panel...).won()) }
	s := Standing{
		Name: self.name, Wins: estimate(field.won()),
		Tiers:      Tiers{Random: at(atRandom), Default: at(byDefault), Searched: at(bySearch)},
		FirstMover: estimate(b.of(duel{a: self, b: self, tier: bySearch}).firstMover()),
		Skill:      estimate(b.paired(duel{a: self, skilled: true}, panel).change),
		Priority:   b.searchedList(self),
	}
	s.Timeouts, s.Duration = field.pace()
	return s
}

func (b *book) searchedList(e entrant) []result.Entry {
	return b.of(duel{a: e, b: e, tier: bySearch}).list
}

func (b *book) actions(p pool, i int) (actions []Action) {
	self := p.entrant(i)
	field, random := b.career(self, bySearch, p.field(i)...), b.career(self, atRandom, p.panel(i)...)
	for _, k := range p.Fighters[i].Knows {
		used, all := field.usage(k.ID)
		a := Action{Fighter: self.name, Action: k.ID, Share: ratio(used.uses, all), Banned: estimate(b.paired(duel{a: self, ban: k.ID}, p.jury(i)).change)}
		if used.uses == 0 {
			used, _ = random.usage(k.ID)
		}
		a.PerUse, a.PerPoolPoint = ratio(used.health, used.uses), ratio(used.health, used.uses*b.Actions[k.ID].Cost)
		actions = append(actions, a)
	}
	return actions
}

func (b *book) growth() (each []Growth, all []Gap) {
	gap := func(d duel, o outcomes) Gap { return Gap{d.a.level, d.b.level, estimate(o.won())} }
	together := map[int]*outcomes{}
	var curve []duel
	for _, f := range b.top().Fighters {
		steps, gaps := b.ladder(f)
		if len(steps) == 0 {
			continue
		}
		g := Growth{Name: f.Name, Gaps: []Gap{}}
		for _, d := range steps {
			g.Steps = append(g.Steps, gap(d, b.of(d).outcomes))
		}
		for _, d := range gaps {
			g.Gaps = append(g.Gaps, gap(d, b.of(d).outcomes))
			if together[d.a.level] == nil {
				together[d.a.level], curve = new(outcomes), append(curve, d)
			}
			together[d.a.level].add(b.of(d).outcomes)
		}
		each = append(each, g)
	}
	for _, d := range curve {
		all = append(all, gap(d, *together[d.a.level]))
	}
	slices.SortFunc(all, func(x, y Gap) int { return x.Level - y.Level })
	return each, all
}
