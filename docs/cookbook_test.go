package docs

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/exact"
)

func TestEachRecipeGivesItsFigure(t *testing.T) {
	page := strings.Join(readPage(t, "cookbook.md").prose, "\n")
	for _, example := range scenarios.Examples() {
		if !strings.HasPrefix(example.ID, "recipe-") {
			continue
		}
		t.Run(example.ID, func(t *testing.T) {
			row := regexp.MustCompile("(?m)^\\| `" + example.ID + "` .* `(\\S+)` = ([\\d.]+) \\|$").FindStringSubmatch(page)
			if row == nil {
				t.Fatal("it has no row in the cookbook")
			}
			s, err := scenarios.Load(example.ID, scenarios.Options{})
			if err != nil {
				t.Fatal(err)
			}
			r, err := exact.Solve(t.Context(), s, exact.Options{})
			if err != nil {
				t.Fatal(err)
			}
			want, _ := strconv.ParseFloat(row[2], 64)
			if got := r.Cells[0].Metrics.Get(row[1]).Value; math.Abs(got-want) > 1e-5 {
				t.Errorf("%s is %v, but the cookbook says %v", row[1], got, want)
			}
		})
	}
}
