package result

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// sample sets every field, so that one which the writer forgets fails the round trip.
func sample() *Result {
	low := 0.45
	gear := map[string]any{"hand": "<b>&\"é", "weights": []any{int64(1), 2.5, true}}
	cell := func(zone any) Cell {
		return Cell{
			At:        At{{"zone", zone}, {"gear", gear}},
			Trials:    1 << 33,
			Seats:     []Seat{{"a1", "mage", []Entry{{"mend", "HP * 3 < MAX_HP", true}}}},
			Metrics:   Metrics{{"win.a", Estimate{0.5312, 0.5281, 0.5343}}, {"draw", Estimate{0, 0, 3.8e-7}}, {`uses.a1."é"`, Estimate{2, 2, 2}}},
			Durations: &Durations{1, 2, 3, 4, 5, 6, 7, Histogram{1, 5, []float64{0.75, 0.25}}},
			Notable:   []Notable{{Upset, 3, 4.5}},
			Warnings:  []Warning{{WarnStarved, "starved.a1", "a1 starves"}},
		}
	}
	return &Result{
		Format: Format, Name: "Duel", Seed: math.MaxUint64, Method: MonteCarlo, Version: "1.2.3", RulesHash: "abc",
		Clock: "rounds", Precision: 0.005, MaxTrials: 1 << 34, Changes: []string{"dc=3"},
		Axes:         []Axis{{"zone", []any{int64(1<<53 + 1), 0.5}}, {"gear", []any{gear}}},
		Expectations: []Expectation{{Metric: "win.a", AtLeast: &low, Cells: []int{1}}},
		Warnings:     []Warning{{WarnInput, "a.b", "ignored"}},
		Rules:        map[string]string{"b": "2", "a": `"1d6"`},
		Cells:        []Cell{cell(int64(1<<53 + 1)), cell(0.5)},
	}
}

func written(t *testing.T, r *Result) string {
	t.Helper()
	var text strings.Builder
	if err := r.WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestRoundTrip(t *testing.T) {
	text := written(t, sample())
	marshalled, err := json.Marshal(sample())
	if err != nil {
		t.Fatal(err)
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"as written":      text,
		"by json.Marshal": string(marshalled),
		"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":          utf16,
	} {
		got, err := Read(strings.NewReader(file))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(sample(), got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestEachMetricHasItsOwnLine(t *testing.T) {
	const want = `
      "metrics": {
        "win.a": {"value": 0.5312, "low": 0.5281, "high": 0.5343},
        "draw": {"value": 0, "low": 0, "high": 0.00000038},
`
	if text := written(t, sample()); !strings.Contains(text, want) || !strings.Contains(text, "HP * 3 < MAX_HP") {
		t.Error(text)
	}
}

func TestReadRefusals(t *testing.T) {
	text := written(t, sample())
	edit := func(old, with string) string { return strings.Replace(text, old, with, 1) }
	for _, c := range []struct{ file, want string }{
		{"", "is empty"},
		{"name = \"duel\"\n", "not a result file"},
		{"[1, 2]", "not a result file"},
		{`{"name": "package"}`, "not a result file"},
		{`{"format": 1, "findings": []}`, "not a result file"},
		{`{"format": 1, "cells": 45, "effects": []}`, "not a result file"},
		{`{"format": 1, "shard": {}}`, "balance merge"},
		{`{"format": 3, "cells": "new"}`, "has format 3"},
		{`{"format": 2, "cells": []}`, "has format 2"},
		{text + text, "text follows its end"},
		{edit(`"win.a": {`, "<<<<<<< HEAD\n"), "damaged near byte"},
		{edit(`"Duel"`, "7"), "damaged"},
		{edit(`"low": 0.5281`, `"low": 0.6`), "cell 0 has win.a outside its own interval"},
		{edit(`,0.5]`, `]`), "2 cells, but its axes make 1"},
		{edit(`"cells":[1]`, `"cells":[2]`), "cell 2 out of place"},
	} {
		if _, err := Read(strings.NewReader(c.file)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestEveryTruncationIsNamed(t *testing.T) {
	text := strings.TrimSpace(written(t, sample()))
	for n := 1; n < len(text); n++ {
		if _, err := Read(strings.NewReader(text[:n])); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Fatalf("cut at %d: %v", n, err)
		}
	}
}

func TestNothingIsWrittenOfAResultThatIsNotFinite(t *testing.T) {
	r := sample()
	r.Cells[1].Metrics[0].High = math.Inf(1)
	var text bytes.Buffer
	if err := r.WriteJSON(&text); err == nil || text.Len() > 0 {
		t.Errorf("wrote %d bytes, error %v", text.Len(), err)
	}
}

func TestRounded(t *testing.T) {
	e := Estimate{Value: 2.0 / 3, Low: math.Copysign(0, -1), High: 1234567.891234}
	for method, want := range map[Method]string{
		MonteCarlo: "{0.6666667 0 1.234568e+06}",
		Exact:      "{0.6666666667 0 1.234567891e+06}",
	} {
		if got := fmt.Sprint(e.Rounded(method)); got != want {
			t.Errorf("%s: got %s, want %s", method, got, want)
		}
	}
}

func BenchmarkWriteJSON(b *testing.B) {
	r := sample()
	r.Cells = r.Cells[:1]
	for i := range 300 {
		r.Cells[0].Metrics = append(r.Cells[0].Metrics, Metric{fmt.Sprint("uses.a1.spell_", i), Estimate{5.8418, 5.811234, 5.872366}})
	}
	for b.Loop() {
		if err := r.WriteJSON(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
