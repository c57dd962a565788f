package search

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// A fact is a number that an entry's when may test.
type fact struct {
	text string
	flag bool // it reads well as true or false
}

// usesFact is the place of the one fact that differs from action to action.
const usesFact = 0

// A test holds if a fact is at least a whole number, or else if it is below it.
type test struct {
	fact  int
	below bool
	bound int32
}

func (t test) holds(facts []int32) bool { return facts[t.fact] < t.bound == t.below }

func (t test) text(facts []fact) string {
	switch f := facts[t.fact]; {
	case f.flag && t.bound == 1 && t.below:
		return "!" + f.text
	case f.flag && t.bound == 1:
		return f.text
	case t.below:
		return fmt.Sprintf("%s < %d", f.text, t.bound)
	default:
		return fmt.Sprintf("%s >= %d", f.text, t.bound)
	}
}

// factsOf lists what can change in a fight, of a kind and of its targets. Of two that
// tell the same, the search takes the earlier.
func factsOf(r *spar.Ring, own *compile.Kind) []fact {
	facts, rules := []fact{usesFact: {text: "uses"}}, r.Plan.Rules
	add := func(text string, flag bool) {
		if f := (fact{text, flag}); !slices.Contains(facts, f) {
			facts = append(facts, f)
		}
	}
	about := func(prefix string, k *compile.Kind) {
		families := [][2]string{{"", "attribute"}, {program.Budget, "budget"}, {program.Charges, "owner of charges"}, {program.Summons, "summon"}}
		if prefix != "" && !r.Plan.Realtime { // in real time, to read a timer is to visit every tick
			families = append(families, [2]string{program.Cooldown, "action"})
		}
		for _, family := range families {
			for _, id := range rules.Symbols.All(family[1]) {
				if s := k.State(family[0] + id); s != nil && s.Symbols == nil {
					add(formula.Spell(prefix+family[0]+id), false)
				}
			}
		}
		for _, c := range k.Conditions {
			if rules.Conditions[c.ID] != nil {
				add(formula.Spell(prefix+program.Condition+c.ID), true)
			}
		}
	}
	about("", own)
	for _, k := range own.Met {
		if k != own || len(r.Sides[own.Side]) > 1 {
			about(program.Target, k)
		}
	}
	roles := rules.Attributes.Roles
	health := formula.Spell(program.Target + roles.Health)
	add(health+" - "+formula.Spell(roles.Health), false)
	if len(r.Bodies) > 2 {
		add("enemies", false)
		add("allies", false)
		if most := formula.Spell(program.Target + roles.MaxHealth); roles.MaxHealth != "" {
			add(most, false) // which tells one kind of target from another
			add(fmt.Sprintf("100 * %s / max(%s, 1)", health, most), false)
		}
	}
	if !r.Plan.Realtime {
		add("time", false)
	}
	return facts
}

// A reader works out the facts of moves in one ring.
type reader struct {
	ring  *spar.Ring
	facts []fact
	bound map[[2]*compile.Kind][]*expr.Expr // by actor and target
}

// read appends the facts of b and a target, with 0 for uses.
func (r *reader) read(values []int32, b, target *engine.Body) []int32 {
	pair := [2]*compile.Kind{b.Kind, target.Kind}
	if r.bound[pair] == nil {
		for _, f := range r.facts {
			formula, e := spar.Formula(f.text), expr.Zero
			// To bind a timer that the target lacks would give it a slot, which the fight has no room for.
			if timer, ok := strings.CutPrefix(formula.Root.Name, program.Target); !ok || !strings.HasPrefix(timer, program.Cooldown) || target.Kind.State(timer) != nil {
				e = r.ring.Compiler.Scope(b.Kind, target.Kind).Formula(formula)
			}
			r.bound[pair] = append(r.bound[pair], e)
		}
	}
	r.ring.Frames[expr.Actor], r.ring.Frames[expr.Target] = b.Frame, target.Frame
	for _, e := range r.bound[pair] {
		values = append(values, int32(math.Floor(r.ring.Eval(e))))
	}
	return values
}
