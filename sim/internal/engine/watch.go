package engine

import (
	"math"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/result"
)

// A Watcher is told all that happens in a fight, whose Chance it must be too.
type Watcher interface {
	See(result.Event)
	// Rolled returns the dice that have fallen since it was last asked, and their total.
	Rolled() (rolls []result.Roll, total int)
	// Refuse marks a use as taken back.
	Refuse(actor, action string)
}

// Tell passes an event to the Watcher.
func (f *Fight) Tell(e result.Event) {
	e.Time = f.ShownTime()
	f.Watcher.See(e)
}

// ShownTime returns the round number or the seconds gone.
func (f *Fight) ShownTime() float64 {
	if f.realtime {
		return float64(f.now) / model.Unit
	}
	return float64(f.DurationAt(f.now))
}

func (f *Fight) shownSpan(t moment) float64 { return math.Round(float64(t)/float64(f.Unit)*1e3) / 1e3 }

func (f *Fight) shownPlace(b *Body) []float64 {
	return []float64{float64(*b.At(compile.X)) / model.Unit, float64(*b.At(compile.Y)) / model.Unit}
}

// Named evaluates parts, and leaves out those that are 0.
func (f *Fight) Named(parts []compile.Part) (modifiers []result.Modifier) {
	for _, p := range parts {
		if v := f.Eval(p.Value); v != 0 {
			modifiers = append(modifiers, result.Modifier{Name: p.Name, Value: f.Plan.Calc.Shown(v)})
		}
	}
	return modifiers
}

// Changed describes a change to one of b's states, whose slot held before.
func (f *Fight) Changed(kind result.EventKind, b *Body, s *compile.State, before int32) result.Event {
	e, calc := result.Event{Kind: kind, Target: b.Name, Subject: s.Name}, f.Plan.Calc
	switch after := *b.At(s.Slot); {
	case s.Symbols != nil:
		e.Outcome = shownValue(s.Symbols[after])
	case s.Timer:
		e.Left = f.shownSpan(max(after-f.now, 0))
		e.Total = e.Left - f.shownSpan(max(before%never-f.now, 0))
	default:
		e.Total, e.Left = calc.Shown(f.Read(b, s)-f.Plan.Decode(s, before)), calc.Shown(f.Read(b, s))
	}
	if s.Slot == compile.Health {
		e.Left, e.Max = float64(f.Spare(b)), float64(f.MaxHealth(b))
	}
	return e
}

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

func (f *Fight) tellEntry(b, summoner *Body) {
	e := result.Event{
		Kind: result.EventEnter, Actor: b.Name, Subject: b.Sheet.Name, Position: f.shownPlace(b),
		Left: float64(b.Health()), Max: float64(f.MaxHealth(b)),
	}
	if summoner != nil {
		e.Target = summoner.Name
	}
	f.Tell(e)
}

// tellInitiative follows the rolls of all but summons, which were made as listed.
func (f *Fight) tellInitiative(order []int32) {
	rolls, _ := f.Watcher.Rolled()
	events := make([]result.Event, len(f.Bodies))
	for i, b := range f.Bodies {
		if b.Summoner < 0 {
			bonus := float64(f.Of(b, &b.kind.initiative))
			events[i], rolls = result.Event{Kind: result.EventInitiative, Actor: b.Name, Dice: rolls[:1:1], Total: float64(rolls[0].Faces[0]) + bonus}, rolls[1:]
			if bonus != 0 {
				events[i].Modifiers = []result.Modifier{{Name: "initiative", Value: bonus}}
			}
		}
	}
	for _, index := range order {
		f.Tell(events[index])
	}
}

func (f *Fight) tellUse() {
	e := result.Event{Kind: result.EventUse, Actor: f.actor.Name, Subject: f.action.Name}
	if len(f.targets) > f.first {
		e.Target = f.targets[f.first].Name
	}
	f.Tell(e)
}

func (f *Fight) tellSkip(b *Body) {
	why := "nothing is usable"
	for _, c := range b.kind.conditions {
		if c.PreventsActions && *b.At(c.Stacks) > 0 {
			why = c.ID
		}
	}
	f.Tell(result.Event{Kind: result.EventSkip, Actor: b.Name, Outcome: why})
}

func (f *Fight) tellApplied(source, b *Body, c *condition) {
	e := result.Event{Kind: result.EventApply, Actor: source.Name, Target: b.Name, Subject: c.ID, Left: float64(*b.At(c.Stacks))}
	if expiry := *b.At(c.Expiry); expiry != never {
		e.Lasts = f.shownSpan(expiry - f.now)
	}
	f.Tell(e)
}

// tellDice shows those that no other event does, if any have fallen.
func (f *Fight) tellDice(name string) {
	if rolls, total := f.Watcher.Rolled(); rolls != nil {
		f.Tell(result.Event{Kind: result.EventRoll, Actor: f.actor.Name, Subject: name, Dice: rolls, Total: float64(total)})
	}
}

// tellRoll is tellDice for a formula that has come to a value.
func (f *Fight) tellRoll(name string, value int) {
	if rolls, total := f.Watcher.Rolled(); rolls != nil {
		e := result.Event{Kind: result.EventRoll, Actor: f.actor.Name, Subject: name, Dice: rolls, Total: float64(value)}
		if value != total {
			e.Steps = []result.Modifier{{Name: "formula", Value: e.Total}}
		}
		f.Tell(e)
	}
}

func (f *Fight) tellTest(holds bool) {
	e := result.Event{Kind: result.EventRoll, Actor: f.actor.Name, Subject: f.action.Name, Outcome: "no"}
	rolls, total := f.Watcher.Rolled()
	if e.Dice, e.Total = rolls, float64(total); holds {
		e.Outcome = "yes"
	}
	if rolls != nil {
		f.Tell(e)
	}
}

func (f *Fight) tellDiverted() {
	e := result.Event{Kind: result.EventDivert, Actor: f.actor.Name}
	if f.pending.target != nil {
		e.Target = f.pending.target.Name
	}
	f.Tell(e)
}
