package model

// A Trigger runs effects when something happens to its owner. In its formulas the
// actor is the owner, target is the one it aims at, and amount is the health
// that the event took.
type Trigger struct {
	On        Event   `toml:"on,required" enum:"start round_start round_end turn_start turn_end used rolled rolled_against hit being_hit crit resist dealt damaged healed modified kill down revived condition_applied condition_removed pulse health_below health_above moved summoned before_action before_targeted before_roll before_roll_against before_dealing before_damage before_healing before_condition"`
	Of        Who     `toml:"of" default:"self" enum:"self allies other_allies enemies everyone"` // whose events it answers
	Condition string  `toml:"condition" ref:"condition"`                                          // narrows the events that are about one
	Threshold float64 `toml:"threshold" min:"0" max:"1"`                                          // share of maximum health, for health_below and health_above

	WhileDown bool `toml:"while_down"` // it answers, and can work on its owner, though that is down

	When   Formula           `toml:"when"`
	Chance Variable[float64] `toml:"chance" default:"1" min:"0" max:"1" formula:"chance"`
	Price

	Target Who     `toml:"target" default:"self" enum:"self other subject source allies other_allies enemies everyone"`
	Result Effects `toml:"result"`
	Steps  []Step  `toml:"steps,single"`
	Wear   int     `toml:"wear" min:"0" max:"100"` // taken from the condition, of 100, of the item that owns the trigger

	Name string `toml:"name"`
	Notes
}

// An Event is something that a trigger can wait for.
type Event string

// The events that are raised once something has happened. Only actions and tools raise hit and being_hit.
const (
	OnStart            Event = "start"
	OnRoundStart       Event = "round_start"
	OnRoundEnd         Event = "round_end"
	OnTurnStart        Event = "turn_start"
	OnTurnEnd          Event = "turn_end"
	OnUsed             Event = "used"
	OnRolled           Event = "rolled"
	OnRolledAgainst    Event = "rolled_against"
	OnHit              Event = "hit"
	OnBeingHit         Event = "being_hit"
	OnCrit             Event = "crit"
	OnResisting        Event = "resist"
	OnDealt            Event = "dealt"
	OnDamaged          Event = "damaged"
	OnHealed           Event = "healed"
	OnModified         Event = "modified"
	OnKill             Event = "kill"
	OnDown             Event = "down"
	OnRevived          Event = "revived"
	OnConditionApplied Event = "condition_applied"
	OnConditionRemoved Event = "condition_removed"
	OnPulse            Event = "pulse"
	OnHealthBelow      Event = "health_below"
	OnHealthAbove      Event = "health_above"
	OnMoved            Event = "moved"
	OnSummoned         Event = "summoned"
)

// The events that are raised before something is final.
const (
	BeforeAction      Event = "before_action"
	BeforeTargeted    Event = "before_targeted"
	BeforeRoll        Event = "before_roll"
	BeforeRollAgainst Event = "before_roll_against"
	BeforeDealing     Event = "before_dealing"
	BeforeDamage      Event = "before_damage"
	BeforeHealing     Event = "before_healing"
	BeforeCondition   Event = "before_condition"
)

// Pending lists what a trigger on each such event may do: cancel, redirect, or change a number.
var Pending = map[Event][]string{
	BeforeAction:      {"cancel"},
	BeforeTargeted:    {"cancel", "redirect"},
	BeforeRoll:        {"natural", "total", "dc"},
	BeforeRollAgainst: {"natural", "total", "dc"},
	BeforeDealing:     {"cancel", "amount"},
	BeforeDamage:      {"cancel", "amount"},
	BeforeHealing:     {"cancel", "amount"},
	BeforeCondition:   {"cancel"},
}
