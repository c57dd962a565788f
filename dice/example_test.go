package dice_test

import (
	"fmt"
	"log"

	"github.com/balancelab/balancelab/dice"
)

func ExampleParse() {
	e, err := dice.Parse("2D6 - d4 + 3 + (INT/2)")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.Dice, e.Flat, e.Bonuses[0].Text)
	// Output: [2d6 -1d4] 3 (INT/2)
}

func ExampleDistributionOf() {
	d, err := dice.DistributionOf([]dice.Term{{Count: 4, Sides: 6, Keep: 3}}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d to %d, mean %.2f, median %d\n", d.Min, d.Max(), d.Mean(), d.Percentile(50))
	fmt.Printf("15 or more: %.1f%%\n", 100*d.AtLeast(15))
	// Output:
	// 3 to 18, mean 12.24, median 12
	// 15 or more: 23.1%
}

// A fork for each trial lets any trial be rolled again alone.
func ExampleStream_Fork() {
	damage := dice.Term{Count: 8, Sides: 6}
	for _, trial := range []uint64{0, 1, 2, 1} {
		stream := dice.NewStream(1).Fork(trial)
		fmt.Println(trial, damage.Roll(&stream))
	}
	// Output:
	// 0 28
	// 1 34
	// 2 30
	// 1 34
}
