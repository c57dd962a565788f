package audit

import "github.com/balancelab/balancelab/sim/result"

// A Result is a whole audit. Win rates are shares of the fights that somebody won, and
// their intervals are 95% intervals; a rate without such a fight runs from 0 to 1.
type Result struct {
	Format    int    `json:"format"`
	Kind      string `json:"kind"` // always "audit"
	Name      string `json:"name"`
	Seed      uint64 `json:"seed"`
	Version   string `json:"version"`
	RulesHash string `json:"rules_hash"`
	Clock     string `json:"clock"`
	Roster    string `json:"roster"` // who fights: "class", "creature" or "character"
	Trials    int64  `json:"trials"` // for each matchup
	Limits    Limits `json:"limits"`
	// Play is what win rates are judged by: "searched", or the default lists if it is "list" or empty.
	Play string `json:"play,omitempty"`

	Verdict  Severity  `json:"verdict,omitzero"`  // Fail, Undecided or Pass
	Findings []Finding `json:"findings,omitzero"` // worst first
	Levels   []Level   `json:"levels,omitzero"`
	Growth   []Growth  `json:"growth,omitempty"` // of each fighter
	// Gaps is the level-gap curve of all fighters together.
	Gaps   []Gap   `json:"gaps,omitempty"`
	Houses []House `json:"houses,omitempty"`
	// Review is set by [Compare] and [Result.SetBaseline].
	Review *Review `json:"review,omitempty"`
}

// Limits say how uneven a ruleset may be. One that is 0 takes its default.
type Limits struct {
	ClassMargin   float64 `json:"class_margin"`   // how far from even against the field; default 0.05
	MatchupMargin float64 `json:"matchup_margin"` // how far from even in one matchup; default 0.2
	MaxTimeouts   float64 `json:"max_timeouts"`   // the share of a matchup's fights; default 0.01
}

// A Finding is one thing that is wrong, or worth knowing.
type Finding struct {
	Kind     Kind     `json:"kind"`
	Severity Severity `json:"severity"`
	Subject  string   `json:"subject"`          // a dotted rules path
	Levels   []int    `json:"levels,omitempty"` // where it holds; the texts are about the worst of them
	Message  string   `json:"message"`
	Evidence string   `json:"evidence"`
	// Figure is what was measured, if anything. Its interval spends of the audit's error budget.
	Figure  *result.Estimate `json:"figure,omitempty"`
	Command string           `json:"command"` // shows the same on other dice
}

// A Severity says what a finding does to the verdict.
type Severity string

// The severities, worst first.
const (
	Fail      Severity = "fail"
	Undecided Severity = "undecided" // past a limit, but by less than noise
	Note      Severity = "note"      // leaves the verdict alone
	Pass      Severity = "pass"      // the verdict if there are only notes
)

// A Kind is a sort of finding.
type Kind string

// The kinds, which docs/reference/balancing.md defines.
const (
	Stalemate          Kind = "stalemate"
	ClassOutOfBand     Kind = "class_out_of_band"
	ActionOverpowering Kind = "action_overpowering"
	MatchupLopsided    Kind = "matchup_lopsided"
	ActionNoEffect     Kind = "action_no_effect"
	ActionUnaffordable Kind = "action_unaffordable"
	ActionNotUnlocked  Kind = "action_not_unlocked"
	ActionDominated    Kind = "action_dominated"
	Starvation         Kind = "starvation"
	LevelCliff         Kind = "level_cliff"
	ClassUnpicked      Kind = "class_unpicked"
	FirstMover         Kind = "first_mover"
	TiersDisagree      Kind = "tiers_disagree"
	RaceNoEffect       Kind = "race_no_effect"
	HouseNoEffect      Kind = "house_no_effect"
	FieldInert         Kind = "field_inert"
	ActionUntested     Kind = "action_untested"
	Warning            Kind = "warning"
	CharacterStanding  Kind = "character_standing"
)

// A Level is the round robin at one level, which is 0 if fighters keep their own.
type Level struct {
	Level     int             `json:"level"`
	SeatA     result.Estimate `json:"seat_a"` // how often side a wins, over both seatings of all matchups
	Standings []Standing      `json:"standings"`
	Matchups  []Matchup       `json:"matchups"` // each pair once
	Actions   []Action        `json:"actions"`
}

// A Standing is how one class or creature fares at one level.
type Standing struct {
	Name       string          `json:"name"`
	Wins       result.Estimate `json:"wins"` // against the field, by the audit's Play
	Tiers      Tiers           `json:"tiers"`
	FirstMover result.Estimate `json:"first_mover"` // how often whoever starts wins its mirror match
	Timeouts   float64         `json:"timeouts"`
	Duration   float64         `json:"duration"`
	// Mix is how often a rational player picks it, and AgainstMix how it fares against
	// such a player. Here a fight that nobody wins counts as half.
	Mix        float64 `json:"mix"`
	AgainstMix float64 `json:"against_mix"`
	// Skill is what its searched list adds to the share of all fights won against default lists, on the same dice.
	Skill result.Estimate `json:"skill,omitzero"`
	// Priority is the list that search found, if it found one better than the default.
	Priority []result.Entry `json:"priority,omitempty"`
}

// Tiers are a fighter's win rates when everybody plays in the same way. In a large
// roster they are against a sample of the field.
type Tiers struct {
	Random   result.Estimate `json:"random"`
	Default  result.Estimate `json:"default"`
	Searched result.Estimate `json:"searched"`
}

// A Matchup is the fights of two fighters, half of them with seats swapped.
type Matchup struct {
	A        string          `json:"a"`
	B        string          `json:"b"`
	Wins     result.Estimate `json:"wins"` // of A
	Timeouts float64         `json:"timeouts"`
	Duration float64         `json:"duration"`
}

// An Action is what one action does for one fighter against the field.
type Action struct {
	Fighter string  `json:"fighter"`
	Action  string  `json:"action"`
	Share   float64 `json:"share"` // of all that it does in the round robin
	// PerUse is the health that a use takes or gives, its conditions' pulses and triggers
	// included. If the round robin never sees the action, it comes from random play.
	PerUse       float64 `json:"per_use"`
	PerPoolPoint float64 `json:"per_pool_point,omitempty"` // 0 if it is free, or its cost is a formula
	// Banned is the change in the share of all fights won without it, by default lists on the same dice.
	Banned result.Estimate `json:"banned"`
}

// A House is what a house, or a clan with its house, is worth to one class at a level that brings perks.
type House struct {
	House string   `json:"house"`
	Clan  string   `json:"clan,omitempty"`
	Class string   `json:"class"`
	Level int      `json:"level"`
	Perks []string `json:"perks"` // that are new at the level
	// Gain is what all its perks so far add to the share of fights won against its like without
	// a house, by default lists on the same dice.
	Gain result.Estimate `json:"gain"`
}

// Growth is what levels are worth to one fighter, in fights against itself.
type Growth struct {
	Name  string `json:"name"`
	Steps []Gap  `json:"steps"` // each level against the one before
	Gaps  []Gap  `json:"gaps"`  // nearby levels against the middle one
}

// A Gap is how often one level beats another.
type Gap struct {
	Level   int             `json:"level"`
	Against int             `json:"against"`
	Wins    result.Estimate `json:"wins"`
}
