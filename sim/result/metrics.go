package result

import (
	"encoding/json"
	"slices"
	"strconv"
	"unique"

	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/internal/misuse"
)

// An Estimate is a figure and the interval around it.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Rounded returns e to the digits that a result of this method keeps: seven
// significant digits if sampled, ten if exact.
func (e Estimate) Rounded(method Method) Estimate {
	digits := 7
	if method == Exact {
		digits = 10
	}
	return Estimate{jsonfile.Round(e.Value, digits), jsonfile.Round(e.Low, digits), jsonfile.Round(e.High, digits)}
}

// A Metric is a named figure, such as win.a.
type Metric struct {
	Name string
	Estimate
}

// IsShare reports whether the built-in metric of this name is a share of trials, from 0 to 1.
func IsShare(name string) bool { return metric.IsShare(name) }

// IsShare is the function [IsShare] for the result's own definitions too.
func (r *Result) IsShare(name string) bool {
	return IsShare(name) || r != nil && slices.ContainsFunc(r.Definitions, func(d Definition) bool { return d.Name == name && d.Share })
}

// A Definition is a metric that the scenario defines.
type Definition struct {
	Name    string `json:"name"`
	Formula string `json:"formula"`
	Share   bool   `json:"share,omitempty"`  // every trial gives 0 or 1
	Signed  bool   `json:"signed,omitempty"` // a trial may give less than 0
}

// Metrics is the figures of a cell, outcomes first. In JSON it is an object in the
// same order. A metric that cannot occur in a cell is absent, and counts as 0.
type Metrics []Metric

// Get returns the named figure, or zero if it is absent.
func (m Metrics) Get(name string) Estimate {
	e, _ := m.Lookup(name)
	return e
}

// Lookup returns the named figure and whether it is present. It scans the list.
func (m Metrics) Lookup(name string) (Estimate, bool) {
	for i := range m {
		if m[i].Name == name {
			return m[i].Estimate, true
		}
	}
	return Estimate{}, false
}

// MarshalJSON implements [json.Marshaler].
func (m Metrics) MarshalJSON() ([]byte, error) {
	b := []byte{'{'}
	for i := range m {
		if i > 0 {
			b = append(b, ',')
		}
		b = m[i].appendJSON(b)
	}
	return append(b, '}'), nil
}

// appendJSON avoids reflection, as a large result holds millions of metrics.
func (m Metric) appendJSON(b []byte) []byte {
	b = jsonfile.AppendString(b, m.Name)
	b = strconv.AppendFloat(append(b, `: {"value": `...), m.Value, 'f', -1, 64)
	b = strconv.AppendFloat(append(b, `, "low": `...), m.Low, 'f', -1, 64)
	b = strconv.AppendFloat(append(b, `, "high": `...), m.High, 'f', -1, 64)
	return append(b, '}')
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Metrics) UnmarshalJSON(data []byte) error {
	if err := misuse.Nil(m); err != nil {
		return err
	}
	var all Metrics
	err := jsonfile.Members(jsonfile.NewDecoder(data), func(name string, d *json.Decoder) error {
		all = append(all, Metric{Name: unique.Make(name).Value()})
		return d.Decode(&all[len(all)-1].Estimate)
	})
	*m = slices.Clone(all)
	return err
}
