package knobs

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/result"
)

// A Knob is a path of a scenario and the values that it may be given.
type Knob struct {
	Path    string
	Current any   // nil if the scenario has none
	Values  []any // ascending, if they have an order
	// Distances says how far each value is from Current, as a share of the whole range.
	Distances []float64
}

// Nearest returns the index of the value that is nearest to the current one.
func (k Knob) Nearest() int { return slices.Index(k.Distances, slices.Min(k.Distances)) }

// Changes reports whether the value with an index differs from the current one.
func (k Knob) Changes(i int) bool { return k.Distances[i] != 0 }

// Parse returns the knobs of a scenario that specs name, each as PATTERN or
// PATTERN=VALUES. Of two specs for one path, the later holds.
func Parse(s *scenarios.Scenario, specs []string) ([]Knob, error) {
	var all []Knob
	for _, spec := range specs {
		found, err := parse(s, spec)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", spec, err)
		}
		for _, k := range found {
			if i := slices.IndexFunc(all, func(old Knob) bool { return old.Path == k.Path }); i >= 0 {
				all[i] = k
			} else {
				all = append(all, k)
			}
		}
	}
	return all, nil
}

func parse(s *scenarios.Scenario, spec string) ([]Knob, error) {
	pattern, text, _ := strings.Cut(spec, "=")
	values, err := parseLadder(strings.TrimSpace(text))
	if err != nil {
		return nil, err
	}
	paths, err := s.Match(strings.TrimSpace(pattern))
	if err != nil {
		return nil, err
	}
	var found []Knob
	var unfit error // a pattern passes over the values that its ladder does not suit
	for _, path := range paths {
		if part, _, _ := strings.Cut(path, "."); !slices.Contains([]string{"rules", "layers", "combatants", "fight", "crawl"}, part) {
			unfit = fmt.Errorf("%s is not a value of the rules, a combatant or a fight", path)
			continue
		}
		k := Knob{Path: path}
		k.Current, _ = s.Value(path)
		if k.Values, err = values.around(k.Current); err != nil {
			unfit = fmt.Errorf("%s %w", path, err)
			continue
		}
		k.roundDCs()
		if err := k.check(s, values); err != nil {
			return nil, err
		}
		k.measure()
		found = append(found, k)
	}
	if len(found) == 0 {
		return nil, unfit
	}
	return found, nil
}

// roundDCs gives a DC the values that it plays as, since a fraction would promise what it cannot do.
func (k *Knob) roundDCs() {
	if !strings.HasSuffix(k.Path, ".cast_dc") && !strings.HasSuffix(k.Path, ".resist_dc") {
		return
	}
	k.Values = slices.Clone(k.Values)
	for i, value := range k.Values {
		x, isNumber := number(value)
		if now, ok := number(k.Current); isNumber && ok && math.Floor(x) == math.Floor(now) {
			k.Values[i] = k.Current
		} else if isNumber {
			k.Values[i] = int64(math.Floor(x))
		}
	}
	k.Values = slices.CompactFunc(k.Values, same)
}

// check tries a list's every value and a range's ends and first step. It cuts a range around the
// current value down to what the rules allow; values that were spelt out must all do.
func (k *Knob) check(s *scenarios.Scenario, values ladder) error {
	try := func(value any) error {
		_, err := s.With(scenarios.Setting{Path: k.Path, Value: value})
		return err
	}
	tried := k.Values
	switch values.(type) {
	case reach:
		for len(k.Values) > 1 && try(k.Values[0]) != nil {
			k.Values = k.Values[1:]
		}
		for len(k.Values) > 1 && try(k.Values[len(k.Values)-1]) != nil {
			k.Values = k.Values[:len(k.Values)-1]
		}
		return nil
	case span:
		tried = []any{k.Values[0], k.Values[len(k.Values)-1], k.Values[min(1, len(k.Values)-1)]}
	}
	for _, value := range tried {
		if err := try(value); err != nil {
			return fmt.Errorf("cannot be %s: %w", result.Label(value), err)
		}
	}
	return nil
}

// measure sets Distances. Values without a size are all 1 from the current one.
func (k *Knob) measure() {
	const leastChange = 0.001 // for rolls of the same size
	current, sized := size(k.Current)
	sizes := make([]float64, len(k.Values))
	for i, value := range k.Values {
		var ok bool
		sizes[i], ok = size(value)
		sized = sized && ok
	}
	width := max(slices.Max(sizes), current) - min(slices.Min(sizes), current)
	k.Distances = make([]float64, len(k.Values))
	for i, value := range k.Values {
		switch {
		case same(value, k.Current):
		case sized && width > 0:
			k.Distances[i] = max(math.Abs(sizes[i]-current)/width, leastChange)
		default:
			k.Distances[i] = 1
		}
	}
}

// same takes 2 and 2.0 to be alike.
func same(a, b any) bool {
	x, aIsNumber := number(a)
	y, bIsNumber := number(b)
	return aIsNumber && bIsNumber && x == y || reflect.DeepEqual(a, b)
}
