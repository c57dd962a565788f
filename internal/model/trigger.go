package model

// A Trigger runs effects when something happens to its owner. In its formulas the
// actor is the owner, target is the one it aims at, and amount is the health
// that the event took.
type Trigger struct {
	On        Event         `toml:"on"`
	Condition string        `toml:"condition"` // narrows condition_applied and condition_removed
	Threshold float64       `toml:"threshold"` // share of maximum health, for health_below and health_above
	When      Formula       `toml:"when"`
	Chance    float64       `toml:"chance"` // 0 to 1; default 1
	Cooldown  Span          `toml:"cooldown"`
	Charges   int           `toml:"charges"` // firings in a fight; 0 is unlimited
	Target    TriggerTarget `toml:"target"`  // default self
	Result    Effects       `toml:"result"`
	Wear      int           `toml:"wear"` // taken from the condition, of 100, of the item that owns the trigger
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
