package manual_test

import (
	"math"
	"testing"

	"github.com/balancelab/balancelab/sim/exact"
)

// These are mechanics of card battlers, tactics games and MMOs that no recipe shows. The numbers are ours.
func TestMechanicsOfOtherGames(t *testing.T) {
	checkBothClocks(t, usesX, []rule{
		{"a poison that deals its stacks and then loses one: 4 + 3 + 2 + 1", `
			fight.max_time = 7; actions.x.charges = 1
			conditions.venom = { stacking = 'stack', periodic = { on = 'turn_start', steps = [{ damage = 'stacks' }, { remove = 'venom', stacks = 1 }] } }
			actions.x.steps = { apply = 'venom', stacks = 4 }`, nil, "damage_taken.b1=10"},
		{"a bubble that stops one blow, and that 0 does not burst", `
			post.conditions = ['bubble']; conditions.bubble.triggers = ['burst']
			triggers.burst = { on = 'before_damage', when = 'amount > 0', steps = [{ cancel = true }, { remove = 'bubble' }] }
			actions.x.steps = [{ damage = 0 }, { damage = 30 }, { damage = 7 }]`, nil, "damage_taken.b1=7"},
		{"trample: what a blocker of 4 cannot take of 10 goes on", twoFoes + `
			post.attributes.HP = 4
			actions.x.steps = [{ damage = 10 }, { let.rest = 'overkill' }, { each = 'enemies', count = 1, steps = { damage = 'rest' } }]`, nil, "damage_taken.b2=6"},
		{"a card that spends all energy, for a hit of 3 with each of 10", `
			fight.max_time = 2; actions.x.cost.MP = 'max(MP, 1)'
			actions.x.steps = { repeat = 'cost', damage = 3 }`, nil, "damage_taken.b1=30 uses.a1.x=1"},
		{"a creature that leaves two of 1 damage when it dies", `
			fight.max_time = 1; actions.poke.cooldown = 1; creatures.grub.priority = ['poke']; post.triggers = ['hatch']
			triggers.hatch = { on = 'down', charges = 1, steps = { summon = 'grub', count = 2 } }
			actions.x.steps = { damage = 100 }`, nil, "timeout=1 damage_taken.a1=2"},
		{"a counter that strikes first, and so stops the blow that it kills", `
			hero.attributes.HP = 10; post.triggers = ['vantage']
			triggers.vantage = { on = 'before_targeted', target = 'other', charges = 1, steps = { use = 'hit', recipient = 'target' } }
			actions.x.steps = { damage = 50 }`, nil, "win.b=1 damage_taken.b1=0"},
		{"overwatch: a shot at whoever comes within 6, once", `
			fight = { distance = 12, max_time = 3 }; actions.x.range = 1; post.triggers = ['watch']
			triggers.watch = { on = 'moved', of = 'enemies', target = 'subject', when = 'distance <= 6', charges = 1, steps = { damage = 9 } }
			actions.x.steps = { damage = 1 }`, nil, "damage_taken.a1=9"},
		{"a shove that hurts both when it ends on another", twoFoes + `
			hero.position = [0, 0]; post.position = [1, 0]; foe.position = [3, 0]
			actions.x.steps = [{ move = 2 }, { each = 'enemies', area.radius = 0.5, steps = { damage = 4 } }]`, nil, "damage_taken.b1=4 damage_taken.b2=4"},
		{"lightning that jumps to the next foe for half: 20, 10, 5", `
			fight.b = ['post', 'post', 'post', 'post']; conditions.struck.duration = 1
			actions.x.steps = [{ let.power = 20 }, { repeat = 3, each = 'enemies', count = 1, where = '!target.condition.struck', steps = [{ damage = 'power' }, { apply = 'struck' }, { let.power = 'power / 2' }] }]`,
			nil, "@damage.total=20,10,5 damage_taken.b4=0"},
		{"combo points: three builders of 2, and a finisher of 5 for each", `
			fight.max_time = 4; conditions.combo = { stacking = 'stack', max_stacks = 5 }; hero.priority = [{ action = 'finish', when = 'condition.combo >= 3' }, 'x']
			actions.finish.steps = [{ damage = '5 * condition.combo' }, { remove = 'combo', recipient = 'actor' }]
			actions.x.steps = [{ damage = 2 }, { apply = 'combo', recipient = 'actor' }]`, nil, "damage_taken.b1=21"},
		{"stagger: of a blow of 40, half lands at once and half over four pulses", `
			fight.max_time = 6; actions.x.charges = 1; post.triggers = ['stagger']
			conditions.reeling = { duration = 4, values.owed = 0, periodic = { interval = 1, steps = { damage = 'target.condition.reeling.owed / 4' } } }
			triggers.stagger = { on = 'before_damage', when = '!tag.reeling', steps = [{ apply = 'reeling', values.owed = 'amount / 2' }, { change.amount = 'amount / 2' }] }
			actions.x.steps = { damage = 40 }`, nil, "@damage.total=20,5,5,5,5"},
		{"diminishing returns: stuns of 4, 2 and 1, and then none", `
			fight.max_time = 20; actions.x.cooldown = 5; conditions.wary.stacking = 'stack'
			actions.x.steps = [{ let.n = 'target.condition.wary' }, { apply = 'stunned', duration = 'if(n < 3, max(4 - 2 * n, 1), 0)' }, { apply = 'wary' }]`,
			nil, "uptime.b1.stunned=7"},
		{"a beacon that gets half of the 10 that another is healed", twoAllies + `
			hero = { priority = ['mend'], attributes.HP = 50, triggers = ['beacon'] }; ally.attributes.HP = 20
			triggers.beacon = { on = 'healed', of = 'other_allies', steps = { heal = 'amount / 2' } }`, nil, "health_left.a2=30 health_left.a1=55"},
		{"a kill that resets the cooldown", `
			fight = { b = ['foe', 'foe', 'post'], max_time = 5 }; foe.attributes.HP = 10; actions.x.cooldown = 9
			actions.x.steps = [{ damage = 10 }, { when = 'target.HP == 0', modify = { state = 'cooldown.x', set = 0 }, recipient = 'actor' }]`, nil, "uses.a1.x=3"},
	})
}

func TestMechanicsOfChanceFromOtherGames(t *testing.T) {
	for _, c := range []struct {
		name, changes string
		want          float64
	}{
		// The mean of two d100s is at most 70 unless they add up to 142 or more, in 59 × 60 / 2 ways.
		{"a shown 70% that is the mean of two rolls", `
			checks.aim = { roll = '2d100 / 2', under = true, against = 70, outcomes = [{ name = 'hit', when = 'margin >= 0' }, 'miss'] }
			actions.x.steps = { check = 'aim', on.hit = { damage = 1 } }`, 1 - 1770.0/10000},
		// The three attempts have chances of 1/4; 1/4 × 1/4 + 3/4 × 2/4; and 7/16 × 1/4 + 3/16 × 2/4 + 6/16 × 3/4.
		{"a chance that grows by a quarter with each failure", `
			fight.max_time = 3; conditions.due.stacking = 'stack'
			actions.x.steps = { if = '(1d4) <= 1 + condition.due', then = [{ damage = 1 }, { remove = 'due', recipient = 'actor' }], else = { apply = 'due', recipient = 'actor' } }`,
			1.0/4 + 7.0/16 + 31.0/64},
		// The post of 1 health is missed by all three with a chance of 1/8.
		{"three missiles, each at a random foe who stands", twoFoes + `
			post.attributes.HP = 1
			actions.x.steps = { repeat = 3, each = 'enemies', count = 1, focus = 'random', steps = { damage = 1 } }`, 7.0 / 8},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, err := exact.Solve(t.Context(), yard.With(t, spellOut(usesX+c.changes)...).Load(t), exact.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := r.Cells[0].Metrics.Get("damage_taken.b1"); math.Abs(got.Value-c.want) > 1e-6 {
				t.Errorf("got %v, want %v", got.Value, c.want)
			}
		})
	}
}
