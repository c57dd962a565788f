package tune

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/result"
)

// A target is an expectation to aim for.
type target struct {
	scenarios.Expectation
	source string // starts its errors

	ofShare, canBeNegative bool
}

// targetsOf returns those that texts give, or else the scenario's expectations.
func targetsOf(s *scenarios.Scenario, head *result.Result, texts []string, tolerance float64) ([]target, error) {
	var targets []target
	for _, text := range texts {
		e, err := parseTarget(s, head, text, tolerance)
		if err != nil {
			return nil, fmt.Errorf("target %s: %s", text, diag.From(err)[0].Message)
		}
		targets = append(targets, target{Expectation: e, source: "target " + text})
	}
	if len(texts) == 0 {
		for _, e := range s.Expectations() {
			targets = append(targets, target{Expectation: e, source: fmt.Sprintf("%s:%d: expect", e.File, e.Line)})
		}
	}
	if len(targets) == 0 {
		return nil, fmt.Errorf("%s has no [[expect]] to aim for; give a target, as in --target win.a=0.5", s.Source())
	}
	return targets, nil
}

var clauseWord = regexp.MustCompile(`\s+(over|where)\s+`)

// parseTarget reads METRIC=BAND, and after it any of "over AXIS,AXIS" and "where CONDITIONS",
// as the [[expect]] table that says the same.
func parseTarget(s *scenarios.Scenario, head *result.Result, text string, tolerance float64) (scenarios.Expectation, error) {
	parts, words := clauseWord.Split(text, -1), clauseWord.FindAllStringSubmatch(text, -1)
	metric, band, _ := strings.Cut(parts[0], "=")
	metric = strings.TrimSpace(metric)
	table, err := parseBand(strings.TrimSpace(band), tolerance, head.IsShare(metric))
	if err != nil {
		return scenarios.Expectation{}, err
	}
	var over, where []string
	for i, clause := range parts[1:] {
		if words[i][1] == "where" {
			where = append(where, clause)
			continue
		}
		for name := range strings.SplitSeq(clause, ",") {
			over = append(over, strings.TrimSpace(name))
		}
	}
	if table["metric"] = metric; over != nil {
		table["over"] = over
	}
	if where != nil {
		table["where"] = strings.Join(where, " and ")
	}
	if s, err = s.With(scenarios.Setting{Path: "expect", Value: []any{table}}); err != nil {
		return scenarios.Expectation{}, err
	}
	return s.Expectations()[0], nil
}

// parseBand returns the keys of an [[expect]] for VALUE, LOW..HIGH, LOW.. or ..HIGH.
func parseBand(text string, tolerance float64, share bool) (map[string]any, error) {
	from, to, isBand := strings.Cut(text, "..")
	if !isBand {
		to = from
	}
	table := map[string]any{}
	for key, digits := range map[string]string{"at_least": from, "at_most": to} {
		if digits == "" && from+to != "" {
			continue
		}
		x, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		switch {
		case err != nil || !(math.Abs(x) <= 1e15):
			return nil, errors.New("write METRIC=VALUE or METRIC=LOW..HIGH, as in win.a=0.5, win.a=0.45..0.55 or timeout=..0.01")
		case isBand:
		case key == "at_least":
			x = jsonfile.Round(x-tolerance, 12)
		case share && x <= 1:
			x = min(jsonfile.Round(x+tolerance, 12), 1)
		default:
			x = jsonfile.Round(x+tolerance, 12)
		}
		table[key] = x
	}
	return table, nil
}
