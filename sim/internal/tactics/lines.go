package tactics

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// This file gives each kind of action its lines: the tests under which it is worth taking, and its worth under them.

// A line is an entry that may go into the list.
type line struct {
	*option
	tests    []string
	uses     int  // it is for fewer uses than this; 0 is for any number
	overdraw bool // it is for an empty pool too
	urgent   bool // it goes before all that are not
	late     bool // it is for a target that is low, and worth saving for
	awaits   bool // its one test is of the foe, whom it does not aim at
	value    float64
	shutsOut float64 // the time for which it keeps others from being taken
	times    float64 // that it can be taken in a fight
}

// betterThanNothing is the least worth of an attack. A lucky roll may get through
// where the usual ones do not, and no fight is won without one.
const betterThanNothing = 0.01

// muchBetter is how much more an attack must be worth in some case to have a line for it.
const muchBetter = 1.25

// linesOf returns the ways in which an option is worth listing.
func (w *writer) linesOf(o *option, usual sequel) (lines []*line) {
	roles, whole := w.Plan.Rules.Attributes.Roles, float64(w.body.Kind.Initial[compile.Health])
	plain := line{option: o, value: o.worth, times: w.length / max(w.cooldown(o), 1)}
	w.Load(&w.opening)
	if lacks, _ := w.Lacks(w.body, o.entry); lacks != 0 { // it may never come to be paid for, so nothing is set aside
		plain.times = 0
	}
	for _, trait := range o.spared {
		plain.tests = append(plain.tests, "!"+formula.Spell("target.trait."+trait))
	}
	if o.failed { // it goes first, so that play reports the failure if that is real
		plain.urgent = true
		return []*line{&plain}
	}
	if lines = w.answering(plain); lines != nil && !w.always(o) && o.worth < w.fallback { // it is kept for that
		return lines
	}
	var stale float64
	if o.lasts {
		s := scene{allies: hurt}
		if lines = append(lines, w.combine(o)...); o.payoff != nil {
			s = o.scene(o.target, o.run-1)
		}
		if s.dry {
			usual = w.follow(nil, o.scene(nil, 0), w.span)
		}
		o.lasting = (w.swing(w.follow(o, s, w.span)) - w.swing(usual)) / float64(max(o.run, 1))
		if o.applies != nil && o.applies.onActor && o.harm > 0 {
			if again := w.try(o, o.scene(o.target, 1)); again.worth*muchBetter < o.worth { // it is better for a pause
				o.lasting, stale = 0, o.worth-again.worth
			}
		}
	}
	switch {
	case o.harm <= 0 && o.worth > 0:
		return w.healing(plain)
	case o.removes != nil && o.applies == nil && !o.strikes:
		return w.curing(plain)
	case o.refills && !o.strikes && !o.hostile(w.rehearsal):
		w.Load(&w.opening)
		return w.when(plain, underHalf("", roles.Pool, roles.MaxPool, w.poolLeft()), scene{allies: hurt, dry: true}, w.span)
	case o.applies != nil && o.lasting >= 0:
		if fresh := w.applying(plain); fresh.value > 0 || w.costsNothing(o) {
			plain.times = max(plain.times-fresh.times, 0)
			lines = slices.Concat(lines, w.ladder(fresh, o.lasting), w.overdrawing(fresh, o.lasting))
		}
		plain.value -= stale
	default:
		plain.value += o.lasting
	}
	if o.strikes && o.hostile(w.rehearsal) {
		if gained := o.worth - o.harm; gained > 0 && o.harm > 0 && o.harm < w.fallback { // it waits for a wound
			plain.tests = append(plain.tests, own(roles.Health, "<=", whole-gained/o.lands))
		}
		plain.value = max(plain.value, betterThanNothing)
		lines = append(lines, w.finishing(plain)...)
	}
	if plain.value > 0 || o.applies == nil && plain.value == 0 && w.costsNothing(o) {
		lines = slices.Concat(lines, w.ladder(plain, plain.value-o.worth), w.overdrawing(plain, plain.value-o.worth))
	}
	return lines
}

// costsNothing reports whether an option takes neither the turn nor pool, and yet cannot be taken without end.
func (w *writer) costsNothing(o *option) bool {
	a := o.entry.Action
	return !w.takesTurns() && o.cost == 0 && o.lasts && (o.applies != nil || a.Timer != "" || len(a.Costs) > 0)
}

func (w *writer) name(prefix, role string) string { return formula.Spell(prefix + role) }

func (w *writer) targetHealth() string {
	return w.name(program.Target, w.Plan.Rules.Attributes.Roles.Health)
}

// own compares one of the actor's numbers.
func own(name, relation string, bound float64) string {
	return fmt.Sprintf("%s %s %.0f", formula.Spell(name), relation, bound)
}

// underHalf tests a resource against its maximum, or without one against what it starts with.
func underHalf(prefix, resource, maximum string, start float64) string {
	most := fmt.Sprint(int(start))
	if maximum != "" {
		most = formula.Spell(prefix + maximum)
	}
	return formula.Spell(prefix+resource) + " * 2 < " + most
}

// healing is for whoever is low. A heal that gives less than a free attack deals, and less than foes take back, only puts off the end.
func (w *writer) healing(l line) []*line {
	rules := w.Plan.Rules
	l.value += l.lasting
	if revives := rules.Combat.HealingRevives && len(w.Sides[w.body.Side]) > 1; l.value < min(w.fallback, w.taken) && !revives && w.takesTurns() {
		return nil
	}
	prefix := program.Target
	if l.hostile(w.rehearsal) {
		prefix = ""
	}
	roles, whole := rules.Attributes.Roles, float64(w.body.Kind.Initial[compile.Health])
	l.tests, l.urgent = []string{underHalf(prefix, roles.Health, roles.MaxHealth, whole)}, true
	if w.duel() && !w.crawls && w.taken > 0 && !w.counts(l.option) { // one that wears out did no better for being timed
		l.tests = w.inDanger(l.option, roles.Health, whole)
	}
	l.times = min(l.times, w.length*w.taken/l.value, w.length) / 2
	return w.ladder(l, 0)
}

// inDanger times a duellist's heal. Until one heavy blow could fell it, it may yet win without.
func (w *writer) inDanger(o *option, health string, whole float64) []string {
	const heavy, even = 1.4, 1.3
	tests := []string{own(health, "<=", min(w.worst, w.blow*heavy, whole-o.worth/2))}
	if cools := w.cooldown(o) > 1; cools && w.care == 1 { // to wait is to lose a use
		tests[0] = own(health, "<=", max(whole-o.worth, o.worth/2))
	} else if !cools && w.blow >= o.worth+1 && w.worst < w.blow*even { // any lower, and the next blow fells it anyway
		tests = append(tests, own(health, ">", w.blow-o.worth))
	}
	if w.care < 1 {
		tests = append(tests, own("time", "<", w.limit))
	}
	return tests
}

func (m *mark) name() string {
	if m.onActor {
		return formula.Spell(program.Condition + m.id)
	}
	return formula.Spell(program.Target + program.Condition + m.id)
}

// when lists a line under a test, if its move pays in a scene in which that holds.
func (w *writer) when(l line, test string, s scene, span int) []*line {
	l.value += w.swing(w.follow(l.option, s, span)) - w.swing(w.follow(nil, s, span))
	if l.tests, l.times = []string{test}, 1; l.value > 0 || w.costsNothing(l.option) {
		return []*line{&l}
	}
	return nil
}

// curing is for a bearer of the condition that a line ends.
func (w *writer) curing(l line) []*line {
	if l.removes.bearer(w.body, l.target) != l.target || l.target.Kind.Condition(l.removes.id) == nil {
		return nil
	}
	return w.when(l, l.removes.name(), scene{allies: hurt, target: l.target, bears: l.removes.id}, w.span)
}

// answering is for a foe whose condition makes a move much better: a wind-up, or one that an attack ends.
func (w *writer) answering(l line) (lines []*line) {
	if l.removes != nil && l.strikes && !l.removes.onActor {
		lines = w.curing(l)
	}
	for _, c := range w.windUps {
		if test := program.Target + program.Condition + c.ID; l.lasts && l.removes == nil {
			if l.awaits = !l.hostile(w.rehearsal); w.Plan.Rules.Conditions[c.ID].Duration.Fixed == 0 {
				test = formula.Spell(test)
			} else { // in its last round it ends before the foe acts
				test = own(test+".remaining", ">", 1)
			}
			lines = append(lines, w.when(l, test, scene{allies: hurt, target: w.Sides[1-w.body.Side][0], bears: c.ID}, 1)...)
		}
	}
	return slices.DeleteFunc(lines, func(answer *line) bool { return answer.value <= max(l.worth, w.fallback)*muchBetter })
}

// combine rehearses the attacks after one set-up or a run of them. Of those that gain much more by it than the staple does,
// the payoff is the one with the best mean turn. It gets a line, unless it has to wait for the set-up anyway.
func (w *writer) combine(o *option) []*line {
	const longestRun = 4
	most, best := longestRun, 0.0
	if o.applies != nil {
		if most = 0; o.sticks > 0 {
			most = min(max(int(o.applies.bearer(w.body, o.target).Kind.Condition(o.applies.id).Most), 1), longestRun)
		}
	}
	worth := func(p *option, times int) float64 {
		if e := w.try(p, o.scene(p.target, times)); e.legal {
			return e.worth
		}
		return 0
	}
	for _, p := range w.known {
		listed := w.staple != nil && min(o.worth, p.worth) > w.fallback // both, for what they do alone
		for times := most; times > 0 && p.strikes && p != o && !listed; times-- {
			after, needed := worth(p, times), max(worth(p, 0)*muchBetter, w.fallback)
			if after <= needed || w.staple != nil && after*w.fallback <= needed*worth(w.staple, times) {
				break
			}
			if mean := (float64(o.worth*float64(times)) + after) / float64(times+1); mean > best {
				o.payoff, o.run, best = new(*p), times, mean
				o.payoff.effect = w.try(p, o.scene(p.target, times))
			}
		}
	}
	if o.payoff == nil || o.applies == nil || worth(o.payoff, 0) == 0 {
		return nil
	}
	test := (&mark{o.applies.id, o.applies.bearer(w.body, o.target) == w.body}).name()
	if o.run > 1 {
		test += fmt.Sprintf(" >= %d", o.run)
	}
	return []*line{{option: o.payoff, tests: []string{test}, value: o.payoff.worth, times: w.length / float64(o.run+1)}}
}

// applying is for a bearer who lacks the condition or has room for a stack, and will stand until it has paid.
func (w *writer) applying(l line) line {
	bearer, room := l.applies.bearer(w.body, l.target), "!"+l.applies.name()
	l.value, l.times = l.value+l.lasting, min(l.times, w.length/float64(w.span))
	if c := bearer.Kind.Condition(l.applies.id); c != nil && c.Most > 1 {
		room, l.times = fmt.Sprintf("%s < %d", l.applies.name(), c.Most), l.times*float64(c.Most)
	}
	l.tests = slices.Concat([]string{room}, l.tests)
	if l.payoff != nil && l.payoff.cost > 0 && l.worth < w.fallback {
		l.tests = append(l.tests, own(w.Plan.Rules.Attributes.Roles.Pool, ">=", l.cost+l.payoff.cost))
	}
	if shortfall := w.fallback - l.worth; shortfall > 0 && l.lasting > shortfall && w.takesTurns() {
		pace := w.taken
		if l.hostile(w.rehearsal) {
			pace = w.dealt
		}
		health := int(l.target.Kind.Initial[compile.Health])
		pays := pace / float64(len(w.Sides[l.target.Side])) * float64(w.span) * shortfall / l.lasting
		if needed := min(int(math.Round(pays)), health/2); needed*10 >= health {
			l.tests = append(l.tests, fmt.Sprintf("%s > %d", w.targetHealth(), needed))
		}
	}
	return l
}

// valueWith returns a line's value where its action has another effect at once. Its lasting part shrinks in step.
func (l *line) valueWith(e effect, lasting float64) float64 {
	share := 1.0
	if l.applies != nil && l.sticks > 0 {
		share = e.sticks / l.sticks
	} else if l.worth > 0 {
		share = max(e.worth, 0) / l.worth
	}
	return l.value - lasting + float64(lasting*share) + e.worth - l.worth
}

// ladder gives a line a rung for each worth that it has as its uses add up. So a penalty for repeats makes a rotation.
func (w *writer) ladder(l line, lasting float64) (rungs []*line) {
	const mostRungs, worthARung = 6, 0.95
	if !w.counts(l.option) {
		return []*line{&l}
	}
	s := scene{allies: hurt, target: l.target}
	if !l.hostile(w.rehearsal) {
		s.allies = low
	}
	rung, from := l, 0
	for s.uses = 1; s.uses <= min(int(math.Ceil(l.times))+1, mostRungs) && (rung.value > w.fallback || l.cost <= 0 && rung.value > 0); s.uses++ {
		e := w.try(l.option, s)
		value := l.valueWith(e, lasting)
		if value < rung.value*worthARung && !e.failed {
			rung.uses, rung.times = s.uses, max(min(float64(s.uses), l.times)-float64(from), 0)
			rungs, from = append(rungs, new(rung)), s.uses
			rung.option = new(*l.option)
			rung.effect = e
			rung.value, rung.uses, rung.urgent = value, 0, l.urgent && value >= min(w.fallback, w.taken)
		}
	}
	if rung.times = max(l.times-float64(from), 0); rung.value > 0 || l.strikes {
		rungs = append(rungs, &rung)
	}
	return rungs
}

// finishing finds the health below which an attack becomes much better, or legal, if there is one.
func (w *writer) finishing(l line) []*line {
	s := scene{allies: hurt, target: l.target, health: 1}
	last := w.try(l.option, s)
	opens := last.legal && !l.legal
	if !opens && last.harm <= l.harm*muchBetter {
		return nil
	}
	below := sort.Search(int(l.target.Kind.Initial[compile.Health]), func(health int) bool {
		s.health = int32(health + 1)
		e := w.try(l.option, s)
		return opens && !e.legal || !opens && e.harm < (last.harm+l.harm)/2
	})
	if !opens {
		l.tests = append(slices.Clip(l.tests), fmt.Sprintf("%s <= %d", w.targetHealth(), below))
	}
	l.value += last.harm - l.harm
	l.late, l.times = true, min(l.times, max(float64(below)/max(last.harm, 1), 1))
	return []*line{&l}
}

// overdrawing is for an empty pool, where the rules allow it.
func (w *writer) overdrawing(l line, lasting float64) []*line {
	if !w.Plan.Rules.D20.Overdraw || l.cost <= 0 || l.harm <= 0 && lasting <= 0 {
		return nil
	}
	dry := *l.option
	s := scene{allies: hurt, target: l.target, dry: true}
	if w.counts(l.option) { // pools run dry late
		s.uses = int(min(w.purse/l.cost, w.length/2))
	}
	if dry.effect = w.try(l.option, s); dry.failed || l.valueWith(dry.effect, lasting) <= 0 {
		return nil
	}
	// It is listed only below the line that pays, so its place is that of its worth on an empty pool.
	const margin = 0.9 // it also throws away what is left of the pool
	value := l.valueWith(dry.effect, lasting)
	if w.counts(l.option) && w.fallback > 0 { // no pool ends it, so it stops where its worth would fall to a free attack's
		const further = 4
		s.uses += further
		if fall := (value - l.valueWith(w.try(l.option, s), lasting)) / further; fall > 0 {
			l.uses = s.uses - further + 1 + int(max(value-w.fallback, 0)/fall)
		}
	}
	l.option, l.overdraw, l.value, l.times = &dry, true, value*margin, 0
	return []*line{&l}
}
