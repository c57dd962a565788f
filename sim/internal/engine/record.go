package engine

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/result"
)

// Replay plays one trial as Play does, and returns all that happened in it.
func (p *Plan) Replay(seed uint64, trial int64) ([]result.Event, error) {
	log := &recorder{face: (*dice.Stream).Roll}
	_, err := p.newPlayer(log).Play(seed, trial)
	return log.events, err
}

// Watch plays one trial as Play does, and passes each event to see as it happens. If see
// returns false, the trial ends there, without an error.
func (p *Plan) Watch(seed uint64, trial int64, see func(result.Event) bool) error {
	log := &recorder{face: (*dice.Stream).Roll, see: see}
	_, err := p.newPlayer(log).Play(seed, trial)
	if log.stopped {
		return nil
	}
	log.passOn()
	return err
}

var errUnwatched = errors.New("the watcher has seen enough")

// A recorder rolls a trial's dice one by one and writes down what it is told.
type recorder struct {
	face   func(s *dice.Stream, sides int) int
	events []result.Event // that see has not been given
	rolls  []result.Roll  // since the last event that showed any
	rolled int            // their total
	// pending holds damage and healing that have been rolled and are yet to land.
	pending map[pendingKey]result.Event
	inRoom  string
	ended   bool // the room's fight is over

	see     func(result.Event) bool // nil to keep all events
	stopped bool                    // see returned false
}

type pendingKey struct {
	kind   result.EventKind
	target *body
}

const (
	damageEvent = result.EventDamage
	healEvent   = result.EventHeal
)

func (r *recorder) sum(s *dice.Stream, t dice.Term) int {
	faces := make([]int, t.Count)
	for i := range faces {
		faces[i] = r.face(s, t.Sides)
	}
	r.rolls = append(r.rolls, result.Roll{Dice: t.String(), Faces: faces})
	r.rolled += t.Total(faces)
	return t.Total(faces)
}

func (r *recorder) cast(s *dice.Stream, c d20.Cast) d20.CastOutcome {
	return c.Judge(r.sum(s, d20.Die(c.Advantage)))
}

func (r *recorder) resist(s *dice.Stream, c d20.Resist) d20.ResistOutcome {
	return c.Judge(r.sum(s, d20.Die(c.Advantage)))
}

func (r *recorder) pick(s *dice.Stream, n int) int { return r.face(s, n) - 1 }

func (r *recorder) happens(s *dice.Stream, millionths int) bool {
	return r.face(s, million) <= millionths
}

func (r *recorder) order(f *fight) {
	rolls := make([]result.Event, len(f.bodies))
	for i, b := range f.bodies {
		s := &f.seats[i].choices
		f.placeInOrder(b, r.sum(s, d20.Die(0)), r.face(s, lotSides))
		e := &rolls[i]
		*e = result.Event{Kind: result.EventInitiative, Actor: b.seat}
		if bonus := float64(f.Get(&b.initiative)); bonus != 0 {
			e.Modifiers = []result.Modifier{{Name: "initiative", Value: bonus}}
		}
		r.showDice(e)
	}
	for turn := range f.bodies {
		r.add(f, rolls[f.inOrder(int32(turn)).index])
	}
}

// showDice moves the dice rolled so far into e, and totals them with its modifiers.
func (r *recorder) showDice(e *result.Event) {
	e.Dice, e.Total = r.rolls, float64(r.rolled)+sumOf(e.Modifiers)
	r.rolls, r.rolled = nil, 0
}

func (r *recorder) add(f *fight, e result.Event) {
	if r.ended {
		r.afterFight(e)
		return
	}
	e.Time = f.shownTime()
	if r.write(e); r.stopped {
		f.Fail(errUnwatched)
		f.over = true
	}
}

// write holds a use back with its rolls, since it may yet be refused.
func (r *recorder) write(e result.Event) {
	if r.see != nil && e.Kind != result.EventCast && e.Kind != result.EventResist {
		r.passOn()
	}
	r.events = append(r.events, e)
}

func (r *recorder) passOn() {
	for _, e := range r.events {
		r.stopped = r.stopped || !r.see(e)
	}
	r.events = r.events[:0]
}

// named evaluates parts, and leaves out those that are 0.
func (f *fight) named(parts []part) (modifiers []result.Modifier) {
	for _, p := range parts {
		if v := f.calc.Shown(f.Eval(p.value)); v != 0 {
			modifiers = append(modifiers, result.Modifier{Name: p.name, Value: v})
		}
	}
	return modifiers
}

func sumOf(modifiers []result.Modifier) (sum float64) {
	for _, m := range modifiers {
		sum += m.Value
	}
	return sum
}

func (r *recorder) checkRolled(f *fight, e result.Event, p rollParts) {
	e.Modifiers, e.DCParts = f.named(p.bonus), f.named(p.dc)
	e.Advantage = append(f.named(p.advantage), e.Advantage...)
	if e.DC = sumOf(e.DCParts); len(e.DCParts) < 2 {
		e.DCParts = nil
	}
	r.showDice(&e)
	r.add(f, e)
}

func (r *recorder) castRolled(f *fight, a *aim, outcome d20.CastOutcome) {
	r.checkRolled(f, result.Event{Kind: result.EventCast, Actor: a.move.actor.seat, Subject: a.move.id, Outcome: outcome.String()}, a.check.cast)
}

// castJudged writes how a cast, rolled with first's modifiers, fares against a's own DC.
func (r *recorder) castJudged(f *fight, first, a *aim, outcome d20.CastOutcome) {
	if a != first { // the same die again
		last := r.events[len(r.events)-1]
		r.rolls, r.rolled = last.Dice, int(last.Total-sumOf(last.Modifiers))
	}
	parts := first.check.cast
	parts.dc = a.check.cast.dc
	r.checkRolled(f, result.Event{Kind: result.EventCast, Actor: a.move.actor.seat, Target: a.target.seat, Subject: a.move.id, Outcome: outcome.String()}, parts)
}

func (r *recorder) resistRolled(f *fight, a *aim, crit bool, outcome d20.ResistOutcome) {
	e := result.Event{Kind: result.EventResist, Actor: a.target.seat, Subject: a.check.save, Outcome: outcome.String()}
	if crit {
		e.Advantage = []result.Modifier{{Name: "crit", Value: -1}}
	}
	r.checkRolled(f, e, a.check.resist)
}

func (r *recorder) amountRolled(f *fight, kind result.EventKind, target *body, a *amount, rolled int, crit bool, s share) {
	e := result.Event{Outcome: a.kind, Modifiers: f.named(a.parts)}
	r.showDice(&e)
	step := func(name string, value float64) { e.Steps = append(e.Steps, result.Modifier{Name: name, Value: value}) }
	if crit && f.crit == doubleTotal {
		step("crit", float64(f.portion(rolled, crit, whole)))
	}
	value := f.portion(rolled, crit, s)
	if s == half {
		step("half", float64(value))
	}
	f.Slots[valueSlot] = int32(value)
	for running, i := float64(value), 0; i < len(a.steps); i++ {
		if v := f.Eval(a.steps[i].value); v != running {
			running = v
			step(a.steps[i].name, f.calc.Shown(v))
		}
	}
	r.hold(kind, target, e)
}

func (r *recorder) hold(kind result.EventKind, target *body, e result.Event) {
	if r.pending == nil {
		r.pending = map[pendingKey]result.Event{}
	}
	r.pending[pendingKey{kind, target}] = e
}

func (r *recorder) pulse(c *borne, p *pulse) {
	clear(r.pending)
	r.hold(damageEvent, c.bearer, result.Event{Outcome: p.kind})
}

func (r *recorder) health(f *fight, kind result.EventKind, source, target *body, cause string, change int32) {
	e := r.pending[pendingKey{kind, target}]
	delete(r.pending, pendingKey{kind, target})
	e.Kind, e.Actor, e.Target, e.Subject, e.Total = kind, source.seat, target.seat, cause, float64(change)
	e.Left, e.Max = float64(f.Slots[target.health]), float64(f.Get(&target.maxHealth))
	r.add(f, e)
}

func (f *fight) shownPlace(b *body) []float64 {
	return []float64{float64(f.Slots[b.x]) / model.Unit, float64(f.Slots[b.y]) / model.Unit}
}

func (f *fight) shownSpan(t moment) float64 { return math.Round(f.units(t)*1e3) / 1e3 }

func shownValue(v model.Value) string {
	switch v.Kind {
	case model.Text:
		return v.Text
	case model.List:
		return strings.Join(v.List, ", ")
	case model.Boolean:
		return strconv.FormatBool(v.Number != 0)
	default:
		return strconv.FormatFloat(float64(v.Number), 'g', -1, 32)
	}
}
