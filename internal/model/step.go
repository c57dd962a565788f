package model

import (
	"maps"
	"slices"
	"strconv"
)

// A Step is one line of what an action, a trigger or a pulse does. It has exactly one
// verb, and of the details those that the verb takes.
type Step struct {
	Damage   *Amount            `toml:"damage" also:"weapon"`
	Heal     *Amount            `toml:"heal"`
	Modify   []Modify           `toml:"modify,single"`
	Apply    string             `toml:"apply" ref:"condition"`
	Remove   string             `toml:"remove" ref:"condition"`
	Move     Formula            `toml:"move,dice"` // tiles away from the other party
	Summon   string             `toml:"summon" ref:"creature"`
	Use      string             `toml:"use" ref:"action" also:"auto_attack"`
	Let      map[string]Formula `toml:"let,dice"`
	If       Formula            `toml:"if,dice"`
	Each     Who                `toml:"each" enum:"self other subject source targets allies other_allies enemies everyone"`
	Check    string             `toml:"check" ref:"check"`
	Change   map[string]Formula `toml:"change,dice" keys:"pending number"`
	Cancel   bool               `toml:"cancel"`
	Redirect Recipient          `toml:"redirect" enum:"target actor"`

	Recipient  Recipient          `toml:"recipient" enum:"target actor"`
	DamageKind string             `toml:"damage_kind" ref:"damage kind"`
	Tags       []string           `toml:"tags,single"`
	Duration   Formula            `toml:"duration,dice"`
	Stacks     Formula            `toml:"stacks,dice"`
	Values     map[string]Formula `toml:"values,dice"`
	Count      Formula            `toml:"count,dice"`
	Most       int                `toml:"most" min:"1" max:"99"` // of one summoner's creatures that stand at once
	Where      Formula            `toml:"where"`
	Focus      Focus              `toml:"focus" enum:"weakest strongest first random"`
	Area       *Area              `toml:"area"`
	RollTerms
	On    map[string][]Step `toml:"on,single"` // by outcome
	Then  []Step            `toml:"then,single"`
	Else  []Step            `toml:"else,single"`
	Steps []Step            `toml:"steps,single"`

	When   Formula `toml:"when,dice"`
	Repeat Formula `toml:"repeat,dice"`
	Once   bool    `toml:"once"` // for the first target alone
}

// stepVerbs gives the details that each verb takes. Every step may have when, repeat and once.
var stepVerbs = map[string]string{
	"damage":   "recipient damage_kind tags",
	"heal":     "recipient tags",
	"modify":   "recipient",
	"apply":    "recipient duration stacks values",
	"remove":   "recipient stacks",
	"move":     "recipient",
	"summon":   "count most duration steps",
	"use":      "recipient",
	"let":      "",
	"if":       "then else",
	"each":     "where count focus area steps",
	"check":    "bonus against advantage tags on",
	"change":   "",
	"cancel":   "",
	"redirect": "",
	"":         "steps", // a group, to share a when or a repeat
}

// Names lists what the step's own formulas read, and not those of the steps inside it.
func (s *Step) Names() (names []string) {
	formulas := []Formula{s.Repeat, s.When, s.If, s.Move, s.Duration, s.Stacks, s.Count, s.Where, s.Bonus, s.Against, s.Advantage}
	for _, named := range []map[string]Formula{s.Let, s.Change, s.Values} {
		formulas = slices.AppendSeq(formulas, maps.Values(named))
	}
	for _, a := range []*Amount{s.Damage, s.Heal} {
		if a != nil {
			formulas = append(formulas, Formula{Root: a.Flat})
		}
	}
	for _, m := range s.Modify {
		if formulas = append(formulas, m.SetTo); m.Add != nil {
			formulas = append(formulas, m.Add.Formula)
		}
	}
	for _, f := range formulas {
		if f.Root != nil {
			names = append(names, f.Root.Names()...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Who names some combatants, as the actor sees them.
type Who string

// The ways to name combatants.
const (
	Oneself     Who = "self"
	Other       Who = "other"   // the other party of an event; its subject when there is none
	Subject     Who = "subject" // the one that an event happened to
	Source      Who = "source"  // who applied the condition that owns a trigger or a pulse
	Targets     Who = "targets" // all of an action's
	Allies      Who = "allies"  // the actor included
	OtherAllies Who = "other_allies"
	Enemies     Who = "enemies"
	Everyone    Who = "everyone"
)

// An Area is a circle around the target, or a cone or a line from the actor towards it.
type Area struct {
	Radius Length    `toml:"radius" min:"0.001"`
	Cone   Length    `toml:"cone" min:"0.001"`
	Line   Length    `toml:"line" min:"0.001"`
	Angle  int       `toml:"angle" min:"1" max:"360"` // of a cone, in degrees; default 90
	Width  Length    `toml:"width" min:"0.001"`       // of a line; default 1
	Around Recipient `toml:"around" enum:"target actor"`
	Hits   Who       `toml:"hits" enum:"allies other_allies enemies everyone"` // default: those who could be aimed at
}

// WalkSteps visits each step and all that are inside it, in the order of play. A path holds only during its visit.
func WalkSteps(steps []Step, path []string, visit func(s *Step, path []string)) {
	const usualDepth = 8
	walkSteps(steps, append(make([]string, 0, len(path)+usualDepth), path...), visit)
}

func walkSteps(steps []Step, path []string, visit func(s *Step, path []string)) {
	for i := range steps {
		s, at := &steps[i], append(path, strconv.Itoa(i)) //nolint:gocritic // Siblings share one array, as a path holds only during its visit.
		visit(s, slices.Clip(at))
		if s.On != nil {
			for _, outcome := range slices.Sorted(maps.Keys(s.On)) {
				walkSteps(s.On[outcome], append(at, "on", outcome), visit)
			}
		}
		walkSteps(s.Then, append(at, "then"), visit)
		walkSteps(s.Else, append(at, "else"), visit)
		walkSteps(s.Steps, append(at, "steps"), visit)
	}
}

// StepsRoll reports whether any of some steps may roll dice.
func StepsRoll(steps []Step) (rolls bool) {
	WalkSteps(steps, nil, func(s *Step, _ []string) {
		formulas := slices.Concat([]Formula{s.Move, s.If, s.Duration, s.Stacks, s.Count, s.When, s.Repeat},
			slices.Collect(maps.Values(s.Let)), slices.Collect(maps.Values(s.Values)))
		for _, m := range s.Modify {
			if formulas = append(formulas, m.SetTo); m.Add != nil {
				formulas = append(formulas, m.Add.Formula)
			}
		}
		for _, a := range []*Amount{s.Damage, s.Heal} {
			rolls = rolls || a != nil && (a.Weapon || a.Dice != nil || a.Flat.Rolls())
		}
		rolls = rolls || s.Check != "" || s.Use != "" || slices.ContainsFunc(formulas, func(f Formula) bool { return f.Root.Rolls() })
	})
	return rolls
}
