package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/jsonfile"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

// A target is a band for a metric in some cells.
type target struct {
	source    string // starts its errors
	metric    string
	low, high float64 // infinite on a side that is open
	covers    func(cell int) bool
	over      []string // the axes that it is averaged over
}

// targetsOf returns those that texts give, or else the scenario's expectations.
func targetsOf(s *scenarios.Scenario, axes []result.Axis, texts []string, tolerance float64) ([]target, error) {
	var targets []target
	for _, text := range texts {
		t, err := parseTarget(text, axes, tolerance)
		if t.source = "target " + text; err != nil {
			return nil, fmt.Errorf("%s: %w", t.source, err)
		}
		targets = append(targets, t)
	}
	if len(texts) == 0 {
		for _, e := range s.Expectations() {
			source := fmt.Sprintf("%s:%d: expect", e.File, e.Line)
			targets = append(targets, target{source: source, metric: e.Metric, low: e.Low, high: e.High, covers: e.Covers})
		}
	}
	if len(targets) == 0 {
		return nil, fmt.Errorf("%s has no [[expect]] to aim for; give a target, as in --target win.a=0.5", s.Source())
	}
	return targets, nil
}

var clauseWord = regexp.MustCompile(`\s+(over|where|and)\s+`)

// parseTarget reads METRIC=BAND, and after it any of "over AXIS,AXIS" and "where CONDITION".
func parseTarget(text string, axes []result.Axis, tolerance float64) (t target, err error) {
	parts, words := clauseWord.Split(text, -1), clauseWord.FindAllStringSubmatch(text, -1)
	metric, band, _ := strings.Cut(parts[0], "=")
	t.metric = strings.TrimSpace(metric)
	if t.low, t.high, err = parseBand(strings.TrimSpace(band), tolerance); err != nil {
		return t, err
	}
	var conditions []func(result.At) bool
	for i, clause := range parts[1:] {
		if words[i][1] != "over" {
			holds, err := parseCondition(clause, axes)
			if err != nil {
				return t, err
			}
			conditions = append(conditions, holds)
			continue
		}
		for _, name := range commaList(clause) {
			if _, err := axisIndex(axes, name); err != nil {
				return t, err
			}
			t.over = append(t.over, name)
		}
	}
	t.covers = func(cell int) bool {
		at := summary.At(axes, cell)
		return !slices.ContainsFunc(conditions, func(holds func(result.At) bool) bool { return !holds(at) })
	}
	return t, nil
}

func parseBand(text string, tolerance float64) (low, high float64, err error) {
	read := func(digits string, open float64) float64 {
		x, bad := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		if digits == "" && text != "" && text != ".." {
			return open
		} else if bad != nil || !(math.Abs(x) <= 1e15) {
			err = errors.New("write METRIC=VALUE or METRIC=LOW..HIGH, as in win.a=0.5, win.a=0.45..0.55 or timeout=..0.01")
		}
		return x
	}
	from, to, isBand := strings.Cut(text, "..")
	if low, high = read(from, math.Inf(-1)), read(to, math.Inf(1)); !isBand {
		low, high = jsonfile.Round(low-tolerance, 12), jsonfile.Round(low+tolerance, 12)
	}
	if err == nil && low > high {
		err = errors.New("the lower bound is above the upper one")
	}
	return low, high, err
}

// parseCondition reads AXIS=VALUE,VALUE or AXIS!=VALUE,VALUE. The name of another axis
// stands for its value, so that class!=foe leaves out mirror matches.
func parseCondition(text string, axes []result.Axis) (func(result.At) bool, error) {
	left, right, ok := strings.Cut(text, "=")
	if !ok {
		return nil, fmt.Errorf("%q is not a condition; write where AXIS=VALUE,VALUE or where AXIS!=VALUE", text)
	}
	name, negated := strings.CutSuffix(left, "!")
	axis, err := axisIndex(axes, strings.TrimSpace(name))
	if err != nil {
		return nil, err
	}
	var labels []string
	for _, value := range axes[axis].Values {
		labels = append(labels, result.Label(value))
	}
	wanted := commaList(right)
	if other, err := axisIndex(axes, wanted[0]); err == nil && len(wanted) == 1 && !slices.Contains(labels, wanted[0]) {
		return func(at result.At) bool {
			return (result.Label(at[axis].Value) == result.Label(at[other].Value)) != negated
		}, nil
	}
	for _, label := range wanted {
		if !slices.Contains(labels, label) {
			return nil, fmt.Errorf("axis %s is never %q%s", axes[axis].Name, label, diag.Hint(label, labels))
		}
	}
	return func(at result.At) bool { return slices.Contains(wanted, result.Label(at[axis].Value)) != negated }, nil
}

func commaList(text string) []string {
	items := strings.Split(text, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

func axisIndex(axes []result.Axis, name string) (int, error) {
	var names []string
	for _, axis := range axes {
		names = append(names, axis.Name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("no axis %q%s", name, cmp.Or(diag.Hint(name, names), "; the scenario's [[matrix]] tables name them"))
}

// goals returns one for each cell that the target covers, or each group that it averages.
func (t target) goals(axes []result.Axis, cells int) ([]goal, error) {
	if t.high < 0 {
		return nil, fmt.Errorf("%s: %s is never below 0", t.source, t.metric)
	}
	if isShare(t.metric) && t.low > 1 {
		return nil, fmt.Errorf("%s: %s is a share from 0 to 1; for 50%% write 0.5", t.source, t.metric)
	}
	var goals []goal
	byPlace := map[string]int{}
	for cell := range cells {
		if !t.covers(cell) {
			continue
		}
		at := slices.DeleteFunc(summary.At(axes, cell), func(c result.Coordinate) bool { return slices.Contains(t.over, c.Axis) })
		i, known := byPlace[at.String()]
		if !known {
			i, goals = len(goals), append(goals, newGoal(t, at))
			byPlace[at.String()] = i
		}
		goals[i].cells = append(goals[i].cells, cell)
	}
	if len(goals) == 0 {
		return nil, fmt.Errorf("%s: no cell meets all its conditions", t.source)
	}
	return goals, nil
}
