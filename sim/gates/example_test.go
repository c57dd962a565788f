package gates_test

import (
	"context"
	"fmt"
	"log"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/gates"
)

func ExampleSuite_Check() {
	suite, err := gates.Load([]string{"testdata"}, scenarios.Options{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := suite.Check(context.Background(), gates.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range report.Scenarios {
		for _, gate := range s.Gates {
			fmt.Println(s.Name, gate.Metric, gate.Verdict)
		}
	}
	// Output: One throw win.a pass
}
