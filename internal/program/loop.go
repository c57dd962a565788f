package program

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// This file lowers a [model.GameLoop].

// A Phase is when a combatant acts in an instant of a game loop, whatever its place in fight order.
type Phase uint8

// A frame takes commands, then moves those who follow and swing, and then lands all their blows.
// A press of the attack key goes through a script, and so comes too late for one who has just fallen.
const (
	Commands Phase = iota
	Swings
	AfterBlows
)

func (l *lowering) flag(attribute string) bool { return l.Sheet.Attributes[attribute].Number != 0 }

func (l *lowering) pressesKey() bool { return l.rules.Combat.Looped() && l.flag("player") }

// loop settles how a combatant takes part in the game loop, once it has its entries.
func (l *lowering) loop() {
	if !l.rules.Combat.Looped() {
		return
	}
	l.OneBlowATick = !l.flag("autodamage")
	swings := func(e Entry) bool { return e.ID == model.AutoAttack && e.Action != nil }
	if !slices.ContainsFunc(l.Entries, func(e Entry) bool { return e.Action != nil && !swings(e) }) {
		if l.Phase = Swings; l.pressesKey() {
			l.Phase = AfterBlows
		}
	}
	if !l.pressesKey() && slices.ContainsFunc(l.Entries, swings) { // a new target has a new timer
		tick := unplaced(number(float64(l.rules.Combat.Tick) / model.Unit))
		retarget := upkeep(model.OnDown, &Modify{To: model.ToActor, Changes: []Change{{State: Cooldown + model.AutoAttack, Set: tick}}})
		retarget.Of, l.Triggers = Foes, append(l.Triggers, retarget)
	}
}

// ticked returns how long a timer takes that counts the ticks of a span, and some more.
func (l *lowering) ticked(written model.Span, more float64) model.Span {
	const longest = 1e9
	ticks := 0.0
	if written > 0 {
		ticks = max(math.Round(float64(written)*l.rules.Combat.Loop.TicksPerSecond/model.Unit), 1)
	}
	return model.Span(min(float64((ticks+more)*float64(l.rules.Combat.Tick)), longest))
}

// onTicks gives a follow-attack its timer in the game loop. For a player it returns the attack
// key instead, which rolls the weapon, has the timer and the reach of the attack action, and waits one tick more.
func (l *lowering) onTicks(swing *model.Action) *model.Action {
	loop := l.rules.Combat.Loop
	if !l.pressesKey() {
		swing.Cooldown.Fixed = l.ticked(swing.Cooldown.Fixed, 0)
		return swing
	}
	key := &model.Action{
		Targets: swing.Targets, Target: model.Hostile, WithWeapon: true, Range: model.Range{Distance: 2 * model.Unit},
		Result: model.Effects{Damage: &model.Amount{Weapon: true}},
	}
	wait := swing.Cooldown.Fixed
	if named := l.rules.Actions[l.rules.AttackAction]; named != nil {
		wait, key.Range = named.Cooldown.Fixed, named.Range
	}
	if key.Cooldown.Fixed = l.ticked(*cmp.Or(loop.KeyCooldown, &wait), 1); loop.KeyRange != nil {
		key.Range = model.Range{Distance: *loop.KeyRange}
	}
	return key
}
