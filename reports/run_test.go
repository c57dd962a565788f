package reports_test

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim/result"
)

func ExampleRun() {
	r, err := result.Read(strings.NewReader(`{
		"format": 1, "name": "Firebolt DC", "seed": 1, "method": "monte_carlo", "version": "1.0", "rules_hash": "5eed",
		"cells": [{"trials": 1000, "metrics": {"win.a": {"value": 0.53, "low": 0.499, "high": 0.561}}}]}`))
	if err != nil {
		log.Fatal(err)
	}
	report, err := reports.Run(r, reports.RunOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := report.Write(os.Stdout, reports.CSV); err != nil {
		log.Fatal(err)
	}
	// Output:
	// cell,trials,metric,value,low,high
	// 0,1000,win.a,0.53,0.499,0.561
}

// figures returns metrics without doubt, from names and values by turns.
func figures(namesAndValues ...any) result.Metrics {
	var metrics result.Metrics
	for i := 0; i < len(namesAndValues); i += 2 {
		v := namesAndValues[i+1].(float64)
		metrics = append(metrics, result.Metric{Name: namesAndValues[i].(string), Estimate: result.Estimate{Value: v, Low: v, High: v}})
	}
	return metrics
}

// countingMatrix has axes x, y, z of the given lengths, and side a wins i% in cell i.
func countingMatrix(lengths ...int) *result.Result {
	r := &result.Result{Method: result.Exact, Clock: "rounds", Cells: []result.Cell{{}}}
	for i, length := range lengths {
		axis := result.Axis{Name: "xyz"[i : i+1]}
		for value := range int64(length) {
			axis.Values = append(axis.Values, value)
		}
		var cells []result.Cell
		for _, c := range r.Cells {
			for _, value := range axis.Values {
				cells = append(cells, result.Cell{At: append(c.At[:i:i], result.Coordinate{Axis: axis.Name, Value: value})})
			}
		}
		r.Axes, r.Cells = append(r.Axes, axis), cells
	}
	for i := range r.Cells {
		r.Cells[i].Metrics = figures("win.a", float64(i)/100, "win.b", 1-float64(i)/100, "duration", 3.0)
	}
	return r
}

func runReport(t *testing.T, r *result.Result, options reports.RunOptions) *reports.Report {
	t.Helper()
	report, err := reports.Run(r, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// wantInOrder checks that a report holds some texts, whatever its spacing and rules.
func wantInOrder(t *testing.T, report *reports.Report, format reports.Format, texts ...string) {
	t.Helper()
	var b strings.Builder
	if err := report.Write(&b, format); err != nil {
		t.Fatal(err)
	}
	rest := regexp.MustCompile(`[\s─]+`).ReplaceAllString(b.String(), " ")
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", text, b.String())
		}
	}
}

func TestMatrixLayouts(t *testing.T) {
	for _, c := range []struct {
		lengths []int
		want    []string
	}{
		{[]int{3}, []string{"cell x win.a win.b duration 0 0 0.0% 100.0% 3.00 1 1 1.0%", "*2.0%", "the nearest"}},
		{[]int{1, 2}, []string{"cell x y win.a", "1 0 1 *1.0%"}},
		{[]int{2, 3}, []string{`x \ y 0 1 2 0 0.0% 1.0% 2.0% 1 3.0% 4.0% *5.0%`, "cell 5 (x=1, y=2)"}},
		{[]int{2, 30}, []string{`y \ x 0 1 0 0.0% 30.0%`, "14 14.0% 44.0% 15 15.0% *45.0%", "25 25.0% *55.0% 26 26.0% 56.0%"}},
		{[]int{3, 2, 4}, []string{`at y=0 x \ z 0 1 2 3 0 0.0% 1.0% 2.0% 3.0% 1 8.0%`, `at y=1 x \ z 0 1 2 3 0 4.0%`}},
		{[]int{2, 2, 2}, []string{"cell x y z win.a", "6 1 1 0 6.0%"}},
	} {
		t.Run(fmt.Sprint(c.lengths), func(t *testing.T) {
			wantInOrder(t, runReport(t, countingMatrix(c.lengths...), reports.RunOptions{}), reports.Table, c.want...)
		})
	}
}

func TestExpectationsMarkOnlyTheCellsThatTheyCover(t *testing.T) {
	r := countingMatrix(2, 3)
	r.Expectations = []result.Expectation{{Metric: "win.a", AtLeast: new(0.02), Cells: []int{1, 2, 3}}}
	wantInOrder(t, runReport(t, r, reports.RunOptions{}), reports.Table,
		"0 0.0% 1.0% *2.0% 1 *3.0% 4.0% 5.0%", "win.a is at least 2.0%, as expected (2 of the 3 cells")
}

func TestWarningsAreGroupedWithTheGravestFirst(t *testing.T) {
	r := countingMatrix(5)
	for i := range r.Cells {
		r.Cells[i].Warnings = []result.Warning{{Kind: result.WarnUnused, Subject: "uses.a1.x", Message: "x is unused"}}
		if i > 2 {
			r.Cells[i].Warnings = append(r.Cells[i].Warnings, result.Warning{Kind: result.WarnTimeout, Message: fmt.Sprint(i, " time out")})
		}
	}
	wantInOrder(t, runReport(t, r, reports.RunOptions{}), reports.Table,
		"trials. cell", "the nearest. warning: 3 time out That is at x=3; there is such a warning in 2 of 5 cells. warning: x is unused In every cell. Nearest")
}

func TestActionSharesHaveTheRightWholes(t *testing.T) {
	r := countingMatrix()
	r.Cells[0].Seats = []result.Seat{{Seat: "a1", Name: "mage"}}
	// Ten uses, of which eight land on two targets each.
	r.Cells[0].Metrics = figures("uses.a1.nova", 10.0, "misfire.a1.nova", 0.5, "fizzle.a1.nova", 1.5,
		"resisted.a1.nova", 4.0, "partial.a1.nova", 2.0, "full.a1.nova", 10.0)
	report := runReport(t, r, reports.RunOptions{})
	wantInOrder(t, report, reports.Table, "action uses misfire fizzle resisted partial full mage nova 10.00 5.0% 15.0% 25.0% 12.5% 62.5%")
	wantInOrder(t, report, reports.HTML, "full: 50.0%", "partial: 10.0%", "resisted: 20.0%", "fizzle: 15.0%", "misfire: 5.0%")
}

func TestATriggerThatNeverFiredHasNoRowButAnUnusedActionHas(t *testing.T) {
	r := countingMatrix()
	r.Cells[0].Seats = []result.Seat{{Seat: "a1", Name: "mage"}}
	r.Cells[0].Metrics = figures("uses.a1.nova", 0.0, "uses.a1.trigger.ward", 0.0, "uses.a1.trigger.thorns", 0.5)
	wantInOrder(t, runReport(t, r, reports.RunOptions{}), reports.Table, "action uses mage nova 0.00 mage trigger.thorns 0.50")
}

func TestRoomsAverageOverThePartiesThatSurvivedThem(t *testing.T) {
	r := countingMatrix()
	r.Cells[0].Metrics = figures("cleared", 1.0, "reached.gate", 1.0, "wiped.gate", 0.0, "health.gate", 20.0,
		"reached.crypt", 0.5, "wiped.crypt", 0.1, "health.crypt", 6.0, "reached.vault", 0.0, "health.vault", 0.0)
	wantInOrder(t, runReport(t, r, reports.RunOptions{}), reports.Table,
		"room reached wiped of those who enter health gate 100.0% 0.0% 0.0% 20.00 crypt 50.0% 10.0% 20.0% 15.00 vault 0.0% 0.0%")
}

func TestAMatrixOfToolsLeadsWithTheirFigures(t *testing.T) {
	r := countingMatrix(2)
	for i := range r.Cells {
		r.Cells[i].Seats = []result.Seat{{Seat: "a1", Name: "fencer"}}
		r.Cells[i].Metrics = figures("win.a", 0.5, "timeout", 0.5, "duration", 40.0, "dps.a1", 2.5, "time_to_kill.a1", 41.0)
	}
	wantInOrder(t, runReport(t, r, reports.RunOptions{}), reports.HTML,
		"Damage per second (dps.a1)", "Seconds to the first kill (time_to_kill.a1)", "kills nobody counts as max_time")
}

func TestRunOptions(t *testing.T) {
	r := countingMatrix(2)
	r.Axes[0].Name = "value"
	wantInOrder(t, runReport(t, r, reports.RunOptions{Metrics: []string{"win.*", "win.a"}, Cell: new(1)}), reports.CSV,
		"cell,at.value,trials,metric,value,low,high 1,1,0,win.a,0.01,0.01,0.01 1,1,0,win.b,0.99,0.99,0.99")
	for want, options := range map[string]reports.RunOptions{
		`no metric "duraton"; did you mean "duration"?`: {Metrics: []string{"duraton"}},
		"no cell 2; the cells are 0 to 1":               {Cell: new(2)},
	} {
		if _, err := reports.Run(r, options); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestMovedPutsTheGreatestChangeFirst(t *testing.T) {
	changed := countingMatrix(3)
	changed.Cells[0].Metrics = figures("win.a", 0.02, "duration", 3.0)
	changed.Cells[2].Metrics = figures("win.a", 0.3, "duration", 3.0)
	before, after := runReport(t, countingMatrix(3), reports.RunOptions{}), runReport(t, changed, reports.RunOptions{})
	wantInOrder(t, reports.Moved(before, after), reports.Table, "after win.a at x=2 2.0% 30.0% win.a at x=0 0.0% 2.0%")
	wantInOrder(t, reports.Moved(before, before), reports.Table, "Nothing.")
}

func TestAveragesAndSharesOfDecidedFightsAreShown(t *testing.T) {
	r := countingMatrix(2, 3)
	r.Method = result.MonteCarlo
	for i := range r.Cells {
		r.Cells[i].Trials = 10_000
		r.Cells[i].Metrics = result.Metrics{
			{Name: "win.a", Estimate: r.Cells[i].Metrics.Get("win.a")}, {Name: "win.b", Estimate: result.Estimate{Value: 0.06, Low: 0.05, High: 0.07}},
		}
	}
	r.Expectations = []result.Expectation{
		{Metric: "win.a", AtLeast: new(0.02), Over: []string{r.Axes[1].Name}},
		{Metric: "decided.a", AtMost: new(0.3), Cells: []int{2}},
	}
	wantInOrder(t, runReport(t, r, reports.RunOptions{}), reports.Table,
		"win.a over", "1.0% (", "outside: at least 2.0%", "4.0% (", "inside: at least 2.0%", "decided.a at", "25.0% (", "inside: at most 30.0%")
	wantInOrder(t, runReport(t, r, reports.RunOptions{Cell: new(4)}), reports.Table, "win.a over", "4.0% (", "inside: at least 2.0%")
}
