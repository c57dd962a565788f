package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// A pupil is a role whose list is being improved.
type pupil struct {
	role    spar.Role
	rules   *model.Rules
	fights  []model.Fight
	others  spar.Lists // the latest of all pupils
	start   []model.Entry
	options []model.Entry // all its choices, and then the other entries that it started with
	bare    []int         // by option: the choice that it is, but for its when
	list    []*rule

	facts     []fact
	met       int        // how many fights it has entered in turn
	fightWork int        // of one fight, on average
	sparsity  int        // one decision in so many is surveyed
	earlier   []decision // of the last lesson
	overshot  []*rule    // that lost clearly in its races
	tidied    bool       // once, after which only what changes nothing may go
}

func newPupil(rules *model.Rules, fights []model.Fight, role spar.Role, start []model.Entry) *pupil {
	p := &pupil{role: role, rules: rules, fights: fights, start: start, options: spar.Menu(spar.Choices(rules, role.In(fights[0])), start)}
	for option, e := range p.options {
		e.When = model.Formula{}
		if p.bare = append(p.bare, p.option(e)); p.bare[option] < 0 {
			p.bare[option] = option
		}
	}
	for _, e := range start {
		p.list = append(p.list, &rule{option: p.option(e)})
	}
	return p
}

func (p *pupil) option(e model.Entry) int {
	return slices.IndexFunc(p.options, func(option model.Entry) bool { return spar.Same(option, e) })
}

func (p *pupil) written(list []*rule) []model.Entry {
	entries := make([]model.Entry, len(list))
	for i, r := range list {
		var tests []string
		for _, t := range r.tests {
			tests = append(tests, t.text(p.facts))
		}
		entries[i] = spar.When(p.options[r.option], tests...)
	}
	return entries
}

// enter compiles a fight in which the pupil can play its list and some more entries.
func (p *pupil) enter(fight model.Fight, more []model.Entry) (*spar.Ring, error) {
	ring, err := spar.New(p.rules, p.others.Given(fight), spar.Lists{p.role: spar.Menu(p.written(p.list), more)})
	if err == nil {
		ring.Back(p.role.Side)
	}
	return ring, err
}

// tour enters the next few fights. So an edit is raced against other foes than those who suggested it.
func (p *pupil) tour(more []model.Entry) (circuit spar.Circuit, err error) {
	const few = 3
	for range min(few, len(p.fights)) {
		ring, err := p.enter(p.fights[p.met%len(p.fights)], more)
		if err != nil {
			return nil, err
		}
		circuit, p.met = append(circuit, ring), p.met+1
	}
	return circuit, nil
}

// warmUp learns what can change in all of some fights, and how long they are.
func (p *pupil) warmUp(circuit spar.Circuit, stream dice.Stream, work int) {
	const enough, usualWork = 32, 40
	p.facts = factsOf(circuit[0], circuit[0].Body(p.role).Kind)
	for _, ring := range circuit[1:] {
		there := factsOf(ring, ring.Body(p.role).Kind)
		p.facts = slices.DeleteFunc(p.facts, func(f fact) bool { return !slices.Contains(there, f) })
	}
	circuit.Use(p.role, p.start)
	fights := 0
	for ; fights == 0 || fights < enough && circuit.Work() < work && circuit.Fault() == nil; fights++ {
		circuit.Play(stream, fights)
	}
	p.fightWork = circuit.Work() / fights
	p.sparsity = 1 + p.fightWork/(usualWork*4) // or a few long fights would take all the work
}

// The standard errors by which an edit must gain: in the survey, and then in a race.
const (
	surveyDoubt = 2.2
	raceDoubt   = 0.7
)

// learn surveys the pupil's play, and keeps those of the edits that this suggests which then win a race.
func (p *pupil) learn(score score, stream dice.Stream, work int) error {
	const mostRaced = 24
	circuit, err := p.tour(p.options)
	if err != nil {
		return err
	}
	if p.facts == nil {
		p.warmUp(circuit, stream.Fork(0), work/10)
	}
	var latest []decision
	for i, ring := range circuit {
		if ring.Fault == nil {
			latest = append(latest, p.survey(ring, stream.Fork(1).Fork(uint64(i)), work/2/len(circuit), score)...)
		}
		if ring.Fault != nil {
			return ring.Fault
		}
	}
	decisions := slices.Concat(p.earlier, latest)
	p.earlier, p.overshot = latest, nil

	edits := p.varied(p.edits(decisions, surveyDoubt))
	edits = edits[:min(len(edits), mostRaced)]
	race, err := p.race(edits, stream.Fork(2), score)
	if err != nil {
		return err
	}
	const racesInALesson = 7
	fights := max(work/2/racesInALesson/p.fightWork, 4)
	changed := false // and so the gains of the edits have too
	for _, e := range edits {
		edited, ok := e.apply(p.list)
		if !ok || race.Work() > work/2 || changed && !gainOf(decisions, p.list, edited).Beyond(surveyDoubt/2) {
			continue
		}
		g := race.Try(p.written(edited), fights, func(g spar.Gain) bool { return g.Beyond(3) || !g.Beyond(-0.8) })
		if g.Beyond(raceDoubt) || g.Squares == 0 { // one that changes nothing yet may open the way for the next
			p.list, changed = edited, true
			race.Crown()
		} else if e.in != nil && !g.Beyond(-2) {
			p.overshot = append(p.overshot, e.in)
		}
	}
	return race.Fault()
}

func (p *pupil) edits(decisions []decision, doubt float64) []edit {
	var fresh []int
	for option := 0; option < len(p.options) && len(p.list) < len(p.start)+mostRules; option++ {
		fresh = append(fresh, option)
	}
	return newEditor(decisions, p.list, len(p.options), len(p.facts), doubt).edits(fresh, p.bare)
}

// varied puts the best edit of each action before the second best of any. Edits of one action
// are much alike, and would take all the races of a lesson between them.
func (p *pupil) varied(edits []edit) []edit {
	edits = slices.CompactFunc(edits, func(x, y edit) bool { return x.merit == y.merit })
	var rounds [][]edit
	seen := map[string]int{}
	for _, e := range edits {
		action := p.options[cmp.Or(e.in, e.out).option].Action
		if seen[action] == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[seen[action]] = append(rounds[seen[action]], e)
		seen[action]++
	}
	return slices.Concat(rounds...)
}

// forgo tries the list without each of its actions, and keeps the best gain. No survey can find that: an action
// that is passed over in one decision is taken in the next, and spends the same pool there.
func (p *pupil) forgo(score score, stream dice.Stream, work int) error {
	race, err := p.race(nil, stream, score)
	if err != nil {
		return err
	}
	var actions []string
	for _, r := range p.list {
		if action := p.options[r.option].Action; !slices.Contains(actions, action) {
			actions = append(actions, action)
		}
	}
	best, most := p.list, 0.0
	for _, action := range actions {
		rest := slices.DeleteFunc(slices.Clone(p.list), func(r *rule) bool { return p.options[r.option].Action == action })
		fights := max(2*work/(len(actions)+1)/p.fightWork, 4)
		g := race.Try(p.written(rest), fights, func(g spar.Gain) bool { return !g.Beyond(-1) })
		if g.Beyond(raceDoubt) && g.Mean() > most {
			best, most = rest, g.Mean()
		}
	}
	p.list = best
	return race.Fault()
}

// race readies one between the pupil's list and what some edits can make of it.
func (p *pupil) race(edits []edit, stream dice.Stream, score score) (*spar.Race, error) {
	var incoming []*rule
	for _, e := range edits {
		if e.in != nil {
			incoming = append(incoming, e.in)
		}
	}
	circuit, err := p.tour(p.written(incoming))
	return &spar.Race{Circuit: circuit, Role: p.role, Dice: stream, Score: score, Best: p.written(p.list)}, err
}

// tidy drops the rules, tests and overdraws without which neither the last survey nor a race goes worse.
// It makes no allowance for luck: many small losses, each within the noise, add up to several points.
func (p *pupil) tidy(score score, stream dice.Stream, work int) error {
	var edits []edit
	for _, r := range slices.Backward(p.list) {
		edits = append(edits, edit{out: r})
		plainer := r.loosened(p.bare)
		if o := p.options[r.option]; o.Overdraw && o.When.Root == nil {
			plainer = append(plainer, &rule{p.option(model.Entry{Action: o.Action}), r.tests})
		}
		for _, in := range plainer {
			edits = append(edits, edit{out: r, in: in, before: r})
		}
	}
	race, err := p.race(edits, stream, score)
	if err != nil {
		return err
	}
	fights := max(work/(len(p.list)+1)/p.fightWork, 4)
	for _, e := range edits {
		edited, ok := e.apply(p.list)
		if !ok {
			continue
		}
		if g := gainOf(p.earlier, p.list, edited); g.Sum < 0 || g.Squares > 0 && (p.tidied || race.Work() > 2*work) {
			continue
		}
		if g := race.Try(p.written(edited), fights, func(g spar.Gain) bool { return g.Squares > 0 && !g.Beyond(-1) }); g.Squares == 0 || g.Sum >= 0 && !p.tidied {
			p.list = edited
			race.Crown()
		}
	}
	p.tidied = true
	return race.Fault()
}

// bound ends each overdraw of an action whose uses count soon after the last survey saw its gains end, and
// falls back on the last entry of the first list. Or two lists that outlast all they trained against would miss each other for ever.
func (p *pupil) bound(score score, stream dice.Stream, work int) error {
	if len(p.start) == 0 {
		return nil
	}
	list := append(slices.Clone(p.list), &rule{option: p.option(p.start[len(p.start)-1])})
	var edits []edit
	for i, r := range p.list {
		if o := p.options[r.option]; !o.Overdraw || strings.Contains(o.When.Text, "uses < ") || slices.ContainsFunc(r.tests, func(t test) bool { return t.fact == usesFact && t.below }) {
			continue
		}
		if gains := gainsByUses(p.earlier, list, i); len(gains) > 1 {
			const spare = 2 // uses, as the best number is noisy
			most := slices.Index(gains, slices.Max(gains)) + spare
			list[i] = &rule{r.option, append(slices.Clip(r.tests), test{usesFact, true, int32(most + 1)})}
			edits = append(edits, edit{in: list[i]})
		}
	}
	if edits == nil {
		return nil
	}
	race, err := p.race(append(edits, edit{in: list[len(p.list)]}), stream, score)
	if err != nil {
		return err
	}
	if g := race.Try(p.written(list), max(work/2/p.fightWork, 4), nil); g.Sum >= 0 || g.Beyond(-2) {
		p.list = list
	}
	return race.Fault()
}

// gainsByUses returns what the rule at a place gains over those below it, if it is taken up to each number of uses.
func gainsByUses(decisions []decision, list []*rule, place int) (gains []float64) {
	for i := range decisions {
		d := &decisions[i]
		if c := choose(list, 0, d); int(c.place) == place {
			uses := int(d.deeds[d.moves[d.first(list[place])]].facts[usesFact])
			gains = append(gains, make([]float64, max(uses+1-len(gains), 0))...)
			gains[uses] += float64(c.score - choose(list, place+1, d).score)
		}
	}
	for uses := 1; uses < len(gains); uses++ {
		gains[uses] += gains[uses-1]
	}
	return gains
}
