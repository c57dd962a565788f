package model

// A Trigger runs effects when something happens to its owner. In its formulas the
// actor is the owner, target is the one it aims at, and amount is the health
// that the event took.
type Trigger struct {
	On        Event         `toml:"on,required" enum:"start hit being_hit crit resist kill down condition_applied condition_removed health_below health_above"`
	Condition string        `toml:"condition" ref:"condition"` // narrows condition_applied and condition_removed
	Threshold float64       `toml:"threshold" min:"0" max:"1"` // share of maximum health, for health_below and health_above
	When      Formula       `toml:"when"`
	Chance    float64       `toml:"chance" default:"1" min:"0" max:"1"`
	Cooldown  Span          `toml:"cooldown"`
	Charges   int           `toml:"charges" min:"0"` // firings in a fight; 0 is unlimited
	Target    TriggerTarget `toml:"target" default:"self" enum:"self other enemies allies"`
	Result    Effects       `toml:"result"`
	Wear      int           `toml:"wear" min:"0" max:"100"` // taken from the condition, of 100, of the item that owns the trigger
	Name      string        `toml:"name"`
	Notes
}

// An Event is something that a trigger can wait for.
type Event string

// The events. Only actions raise hit, being_hit, crit and resist.
const (
	OnStart            Event = "start"
	OnHit              Event = "hit"
	OnBeingHit         Event = "being_hit"
	OnCrit             Event = "crit"
	OnResisting        Event = "resist"
	OnKill             Event = "kill"
	OnDown             Event = "down"
	OnConditionApplied Event = "condition_applied"
	OnConditionRemoved Event = "condition_removed"
	OnHealthBelow      Event = "health_below"
	OnHealthAbove      Event = "health_above"
)

// A TriggerTarget says whom a trigger aims at.
type TriggerTarget string

// The targets of a trigger.
const (
	AtSelf    TriggerTarget = "self"
	AtOther   TriggerTarget = "other" // the other party of the event; the owner when there is none
	AtEnemies TriggerTarget = "enemies"
	AtAllies  TriggerTarget = "allies" // the owner included
)
