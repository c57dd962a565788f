package checks

import (
	"fmt"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/gates"
	"github.com/balancelab/balancelab/sim/result"
)

// troubled returns a report with so many gates of each verdict.
func troubled(each int) *gates.Report {
	s := gates.Scenario{Source: "duel.toml"}
	for i := range 3 * each {
		s.Gates = append(s.Gates, gates.Gate{
			Verdict: []gates.Verdict{gates.Pass, gates.Undecided, gates.Fail}[i%3], Metric: "win.a", Cells: []int{i},
			Figure: result.Estimate{Value: 0.4, Low: 0.3, High: 0.6}, AtLeast: new(0.5), File: "duel.toml", Line: 7,
			Replay: fmt.Sprint("balance replay duel.toml --cell ", i),
		})
	}
	return &gates.Report{Verdict: gates.Fail, Scenarios: []gates.Scenario{s}}
}

func TestGitHubGetsTenAnnotationsOfALevelAndTheRestInItsSummary(t *testing.T) {
	var log, page strings.Builder
	if err := WriteGitHub(&log, troubled(25)); err != nil {
		t.Fatal(err)
	}
	if err := WriteJobSummary(&page, troubled(25)); err != nil {
		t.Fatal(err)
	}
	all := log.String() + page.String()
	for part, want := range map[string]int{"::error ": 10, "::warning ": 10, "::notice::30 more": 1, "**FAIL:**": 25, "**UNDECIDED:**": 25} {
		if got := strings.Count(all, part); got != want {
			t.Errorf("%q is there %d times, want %d", part, got, want)
		}
	}
}

func TestALongJobSummaryFitsAndCountsWhatItLeavesOut(t *testing.T) {
	r := troubled(50)
	for i := range r.Scenarios[0].Gates {
		r.Scenarios[0].Gates[i].Replay = strings.Repeat("x", 20_000)
	}
	var page strings.Builder
	if err := WriteJobSummary(&page, r); err != nil {
		t.Fatal(err)
	}
	shown := strings.Count(page.String(), "\n- **")
	if page.Len() > 1<<20 || shown < 25 || !strings.Contains(page.String(), fmt.Sprintf("And %d more", 100-shown)) {
		t.Errorf("%d bytes explain %d gates, and end in %q", page.Len(), shown, page.String()[page.Len()-60:])
	}
}
