package tactics

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// A test is one piece of an entry's when. It is built as text and as a tree together.
type test = model.Formula

func name(text string) test { return test{Text: formula.Spell(text), Root: formula.Var(text)} }

func number(n int) test { return test{Text: fmt.Sprint(n), Root: formula.Const(float64(n))} }

func not(t test) test { return test{Text: "!" + t.Text, Root: formula.Call(formula.Not, t.Root)} }

func less(x, y test) test {
	return test{Text: x.Text + " < " + y.Text, Root: formula.Call(formula.Less, x.Root, y.Root)}
}

func greater(x, y test) test {
	return test{Text: x.Text + " > " + y.Text, Root: formula.Call(formula.Greater, x.Root, y.Root)}
}

func underHalf(part, whole test) test {
	return less(test{Text: part.Text + " * 2", Root: formula.Call(formula.Multiply, part.Root, formula.Const(2))}, whole)
}

// all joins tests. Of none it makes an absent formula.
func all(tests ...test) (joined model.Formula) {
	var texts []string
	for _, t := range tests {
		if texts = append(texts, t.Text); joined.Root == nil {
			joined.Root = t.Root
		} else {
			joined.Root = formula.Call(formula.And, joined.Root, t.Root)
		}
	}
	joined.Text = strings.Join(texts, " && ")
	return joined
}

// whenLow holds for a target with less than half of its health.
func (a *appraiser) whenLow(seat int) test {
	roles := a.rules.Attributes.Roles
	most := name("target." + roles.MaxHealth)
	if roles.MaxHealth == "" {
		health, _ := a.probe.Health(seat)
		most = number(health)
	}
	return underHalf(name("target."+roles.Health), most)
}

// whenSpent holds once half of the pool is gone.
func (a *appraiser) whenSpent(seat int) test {
	roles := a.rules.Attributes.Roles
	most := name(roles.MaxPool)
	if roles.MaxPool == "" {
		most = number(int(a.probe.Pool(seat)))
	}
	return underHalf(name(roles.Pool), most)
}

// whenLasting holds while a bearer has the health to stand for some time yet.
func (a *appraiser) whenLasting(bearer int, time float64) []test {
	health, _ := a.probe.Health(bearer)
	needed := min(int(math.Round(a.offence(a.foeOf(bearer)).pace*time)), health/2)
	if needed*10 < health { // too little to be worth a test
		return nil
	}
	return []test{greater(name("target."+a.rules.Attributes.Roles.Health), number(needed))}
}

func stacksOf(e model.ConditionEffect) test {
	if e.Recipient == model.ToActor {
		return name("condition." + e.ID)
	}
	return name("target.condition." + e.ID)
}

// whenMissing holds where a condition can be added: it is not there, or has room for a stack.
func (a *appraiser) whenMissing(seat int, e model.ConditionEffect) []test {
	rule, room := a.rules.Conditions[e.ID], not(stacksOf(e))
	if rule.Stacking == model.Stack && rule.MaxStacks > 1 {
		room = less(stacksOf(e), number(rule.MaxStacks))
	}
	if e.Recipient == model.ToActor {
		return []test{room}
	}
	everybody := slices.Concat(a.side(seat), a.side(a.foeOf(seat)))
	return append([]test{room}, a.lacking(everybody, func(trait string) bool { return slices.Contains(rule.ImmuneTraits, trait) })...)
}

// whenHarmed holds for the foes that are not immune to an action's damage.
func (a *appraiser) whenHarmed(seat int, result *model.Effects) model.Formula {
	return all(a.lacking(a.side(a.foeOf(seat)), func(id string) bool {
		trait := a.rules.Traits[id]
		return trait != nil && result.Damage != nil && slices.Contains(trait.Immunities, result.DamageKind)
	})...)
}

// lacking rules out targets by each trait of some seats that gives immunity.
func (a *appraiser) lacking(seats []int, immunises func(trait string) bool) (tests []test) {
	var traits []string
	for _, seat := range seats {
		for _, trait := range a.combatants[seat].Traits {
			if immunises(trait) && !slices.Contains(traits, trait) {
				traits, tests = append(traits, trait), append(tests, not(name("target.trait."+trait)))
			}
		}
	}
	return tests
}
