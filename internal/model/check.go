package model

// A CheckRule is a roll that a ruleset defines, and the ways that it can come out.
type CheckRule struct {
	Name  string    `toml:"name"`
	Roll  Formula   `toml:"roll,required,dice"` // what formulas read as natural
	By    Recipient `toml:"by" default:"actor" enum:"actor target"`
	Under bool      `toml:"under"` // a lower total is better
	RollTerms
	Degree   Formula   `toml:"degree"` // a name for what several outcomes test
	Outcomes []Outcome `toml:"outcomes,required" formula:"outcome"`
	// Inherits keeps the dice and times of the outcome that the check is made under.
	Inherits bool `toml:"inherits"`
	Notes
}

// RollTerms are what a check, a step, a trait or a condition adds to a roll. All add up.
type RollTerms struct {
	Bonus     Formula `toml:"bonus,dice"`
	Against   Formula `toml:"against,dice"`
	Advantage Formula `toml:"advantage"`
}

// An Outcome is one way that a check comes out. The first whose When holds is the one.
type Outcome struct {
	Name  string   `toml:"name,required,short"`
	When  Formula  `toml:"when"`                       // absent: always
	As    string   `toml:"as"`                         // another outcome that it also counts as
	Dice  int      `toml:"dice" min:"1" max:"10"`      // multiplies the dice of damage and healing
	Times *float64 `toml:"times" min:"0" limit:"1000"` // multiplies their totals
}

// A RollModifier is what a trait or a condition does to rolls. In its formulas plain
// names are the bearer's, and target is the other party of the roll.
type RollModifier struct {
	Check string  `toml:"check" ref:"check" also:"cast resist"` // empty: every check
	When  Formula `toml:"when"`
	RollTerms
}

// Influence is what a trait or a condition does to its bearer for as long as it has it.
type Influence struct {
	Modifiers       []Modifier         `toml:"modifiers"`
	Immunities      []string           `toml:"immunities" ref:"damage kind"`               // damage kinds that deal nothing
	Vulnerabilities map[string]float32 `toml:"vulnerabilities" keys:"damage kind" min:"0"` // damage kind to factor; below 1 resists
	Rolls           []RollModifier     `toml:"rolls,single" formula:"action"`              // on those that it makes
	RollsAgainst    []RollModifier     `toml:"rolls_against,single" formula:"action"`      // on those that others make against it
	Triggers        []string           `toml:"triggers" ref:"trigger"`
}
