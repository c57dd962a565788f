package engine_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

// A rule is a fight in simtest.Yard whose dice are scripted, so that no seed decides the test.
type rule struct {
	name    string
	changes string // TOML; a line each
	faces   []int
	want    string // METRIC=VALUE, with spaces between
}

func checkRules(t *testing.T, shared string, rules []rule) {
	for _, r := range rules {
		t.Run(r.name, func(t *testing.T) {
			s := simtest.Yard(t, strings.Split(shared+"\n"+r.changes, "\n")...)
			for _, options := range []engine.Options{{}, {Plain: true}} {
				plan := compile(t, s, options)
				played, _, err := plan.PlayScripted(r.faces...)
				if err != nil {
					t.Fatal(err)
				}
				got := map[string]float64{}
				for i, m := range plan.Metrics() {
					got[m.Name] = float64(played[i]) / float64(m.Scale)
				}
				for pair := range strings.FieldsSeq(r.want) {
					name, text, _ := strings.Cut(pair, "=")
					want, err := strconv.ParseFloat(text, 64)
					if value, measured := got[name]; err != nil || !measured || math.Abs(value-want) > 1e-9 {
						t.Errorf("plain %t: %s is %v (measured: %t), want %s", options.Plain, name, value, measured, text)
					}
				}
			}
		})
	}
}
