package d20_test

import (
	"fmt"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
)

// A caster with +4 against Cast DC 12, and a target with +3 against Resist DC 14.
var firebolt = d20.Check{
	Cast:   d20.Cast{Need: 12 - 4},
	Resist: d20.Resist{Need: 14 - 3, Margin: 3},
}

func ExampleCheck_Odds() {
	odds := firebolt.Odds()
	for _, cast := range []d20.CastOutcome{d20.Landed, d20.Crit} {
		for _, resist := range []d20.ResistOutcome{d20.Partial, d20.Full} {
			fmt.Println(cast, resist, odds[cast][resist])
		}
	}
	// Output:
	// landed partial 0.09
	// landed full 0.21
	// crit partial 0.008625
	// crit full 0.028875
}

func ExampleCheck_Roll() {
	stream := dice.NewStream(1)
	for range 3 {
		fmt.Println(firebolt.Roll(&stream))
	}
	// Output:
	// {fizzle resisted}
	// {landed full}
	// {landed full}
}

func ExampleCast_OutOfCombat() {
	cast := d20.Cast{Need: 8}
	fmt.Println(cast.Odds()[d20.Fizzle], cast.OutOfCombat().Odds()[d20.Fizzle])
	// Output: 0.3 0.15
}

func ExampleSkill() {
	for _, dc := range []int{d20.Easy, d20.Moderate, d20.Hard, d20.Extreme} {
		fmt.Println(dc, d20.Skill{Rank: 3, Stat: 2, DC: dc}.Odds())
	}
	// Output:
	// 8 0.9
	// 12 0.7
	// 16 0.5
	// 20 0.3
}
