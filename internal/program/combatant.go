package program

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// A Combatant is all that one character can do. What a condition does depends on
// who bears it or applied it, so that is lowered on demand.
type Combatant struct {
	Sheet    *model.Combatant
	Entries  []Entry
	Triggers []*Trigger // all but those of conditions
	Tool     *Tool
	Moving   []Cost // of a stride
	// Rations gives the states that only lowering knows of, such as charges, their first values.
	Rations []Part
	// In a game loop it acts in a Phase, and may take only OneBlowATick.
	Phase        Phase
	OneBlowATick bool

	Notes []string // on what is read but not played
	Err   error

	lowering *lowering
}

type lowering struct {
	*Combatant
	rules        *model.Rules
	actions      map[variant]*Action
	owned        map[string]int // how often each trigger has been lowered
	rests        map[string]*rest
	situationIDs []string
	context
}

// A context is what the steps of one action have in common.
type context struct {
	weapon  *model.Gear
	revives bool
	charges int // if they are few and do not come back
}

// Lower lowers a combatant that has its priority list. If it can gain a level in play,
// what it has yet to unlock is kept.
func Lower(rules *model.Rules, sheet *model.Combatant, canLevel bool) *Combatant {
	c := &Combatant{Sheet: sheet, Entries: make([]Entry, 0, len(sheet.Priority))}
	l := &lowering{Combatant: c, rules: rules, actions: map[variant]*Action{}, owned: map[string]int{}, rests: map[string]*rest{}}
	c.lowering = l
	l.budget()
	for line, e := range sheet.Priority {
		l.entry(line, e, canLevel)
	}
	l.loop()
	for _, owned := range sheet.Triggers {
		t := l.trigger(owned.ID)
		if t.Gear = owned.Gear; t.Wear > 0 && t.Gear == nil {
			l.notef("triggers.%s: its wear does nothing for %s, who has it from no item; list it in an item's triggers", owned.ID, sheet.Name)
		}
		c.Triggers = append(c.Triggers, t)
	}
	return c
}

func (l *lowering) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(l.Notes, note) {
		l.Notes = append(l.Notes, note)
	}
}

func (l *lowering) failf(format string, args ...any) {
	l.Err = cmp.Or(l.Err, fmt.Errorf(format, args...))
}

// Reasons for which an entry is not taken.
const (
	whenFails        = "its when is never true"
	requirementsFail = "its requirements never hold"
	futile           = "it would have no effect on its recipient"
)

func (l *lowering) entry(line int, written model.Entry, canLevel bool) {
	e := Entry{ID: written.Action, Line: line, Overdraw: written.Overdraw && l.rules.D20.Overdraw}
	if e.Unusable = l.whyUnusable(&e, canLevel); e.Unusable != "" {
		l.Entries = append(l.Entries, e)
		return
	}
	e.Guards, e.Targets = split(e.Guards, nil, whenFails, written.When)
	if e.ID == model.UseTool && l.rules.Actions[e.ID] == nil {
		for _, e.Action = range l.swings() {
			l.Entries = append(l.Entries, e)
		}
		return
	}
	for _, e.Action = range l.variants(e.ID, false) {
		l.Entries = append(l.Entries, e)
	}
}

// whyUnusable says why an entry can never be taken, or else guards it until it is unlocked.
func (l *lowering) whyUnusable(e *Entry, canLevel bool) string {
	action := l.rules.Actions[e.ID]
	switch {
	case slices.Contains(l.Sheet.Banned, e.ID):
		return "it is banned"
	case l.Sheet.Structure:
		return "a structure never acts"
	case action == nil && e.ID == model.UseTool && l.rules.Tools[l.Sheet.Tool] == nil:
		return "the combatant holds no tool"
	case e.ID == model.AutoAttack && !canSwing(l.rules) && !l.pressesKey():
		l.notef("auto_attack does nothing, as no action with intent = \"attack\" deals damage")
		return "no action with the attack intent deals damage"
	case action == nil:
		return ""
	case action.Result.Script != "":
		l.notef("actions.%s runs the script hook %q, which cannot run here; only its other effects are played", e.ID, action.Result.Script)
	}
	level, known := KnownFrom(&l.Sheet.Character, action)
	switch {
	case !Playable(action):
		return "it has no target or effect that can be played in a fight"
	case !known:
		return "the combatant never learns it"
	case level > l.Sheet.Level && !canLevel:
		return fmt.Sprintf("it is not unlocked until level %d", level)
	case level > l.Sheet.Level:
		e.Guards = []Guard{{Reason: "the level that unlocks it is never reached", Test: unplaced(atLeast(name("level"), number(level)))}}
	}
	return ""
}

// split adds the pieces between a formula's outermost &&s to the guards of the actor or
// to those of the target. Apart, each can be a small table.
func split(own, target []Guard, reason string, f Formula) (_, _ []Guard) {
	switch {
	case f.Root == nil:
	case f.Root.Op == formula.And:
		for _, piece := range f.Root.Args {
			own, target = split(own, target, reason, Formula{Root: piece, Place: f.Place})
		}
	case ReadsTarget(f.Root):
		target = append(target, Guard{Reason: reason, Test: f})
	default:
		own = append(own, Guard{Reason: reason, Test: f})
	}
	return own, target
}

// budget fills the turn's budget as the fight starts, and as each turn does.
func (l *lowering) budget() {
	turn := &l.rules.Turn
	if len(turn.Budget) == 0 {
		return
	}
	refill := &Modify{To: model.ToActor}
	for _, id := range slices.Sorted(maps.Keys(turn.Budget)) {
		l.Rations = append(l.Rations, Part{Name: Budget + id, Value: unplaced(number(0))})
		refill.Changes = append(refill.Changes, Change{State: Budget + id, Set: within(formula.Floor, wholeNumber(turn.Budget[id]))})
	}
	for _, on := range []model.Event{model.OnStart, model.OnTurnStart} {
		t := upkeep(on, refill)
		t.Refills = true
		t.Rolled = slices.ContainsFunc(refill.Changes, func(c Change) bool { return c.Set.Root.Rolls() })
		l.Triggers = append(l.Triggers, t)
	}
	l.Moving = fixedSpending(turn.Moving)
}

func fixedSpending(spends map[string]int) (costs []Cost) {
	for _, id := range slices.Sorted(maps.Keys(spends)) {
		costs = append(costs, Cost{State: Budget + id, Kind: Ration, Least: unplaced(number(spends[id]))})
	}
	return costs
}
