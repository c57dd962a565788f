package model

// A Price is what an action or a trigger takes each time, and so how often it can be had.
type Price struct {
	Cost     map[string]Variable[float32] `toml:"cost" keys:"attribute" min:"0" formula:"cost"`
	Spends   map[string]Variable[int]     `toml:"spends" keys:"budget" min:"0" formula:"cost"` // nil: for an action, the turn's default
	Cooldown Variable[Span]               `toml:"cooldown"`
	Charges  Variable[int]                `toml:"charges" min:"0" formula:"actor"` // uses in a fight; 0 is unlimited
	Recharge *Recharge                    `toml:"recharge"`
}

// A Recharge gives charges back: all of them on an event, or one after each span of time.
type Recharge struct {
	On     Event   `toml:"on,short" enum:"turn_start turn_end round_start round_end hit being_hit crit kill damaged used"`
	Every  Span    `toml:"every" min:"0.001"`
	When   Formula `toml:"when,dice" formula:"actor"`
	Amount Formula `toml:"amount,dice" formula:"actor"`
}

// Turn says what a combatant can do in one turn. Without a budget that is one action, or one stride.
type Turn struct {
	Budget map[string]Variable[int] `toml:"budget" min:"0" formula:"actor"`
	Spends map[string]int           `toml:"spends" keys:"budget" min:"0"`           // by an action that does not say
	Moving map[string]int           `toml:"moving" keys:"budget" min:"0"`           // by a stride, in rounds
	Length Span                     `toml:"length,seconds" default:"1" min:"0.001"` // of a round, in real time
}
