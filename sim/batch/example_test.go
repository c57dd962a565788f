package batch_test

import (
	"context"
	"fmt"
	"log"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
)

func ExampleRun() {
	s, err := scenarios.Load("testdata/duel.toml", scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	r, err := batch.Run(context.Background(), s, batch.Options{Precision: 0.005})
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range r.Cells {
		fmt.Printf("%s: side a wins %.1f\n", cell.At, cell.Metrics.Get("win.a").Value)
	}
	// Output:
	// life=2: side a wins 0.0
	// life=12: side a wins 0.7
	// life=20: side a wins 0.9
}
