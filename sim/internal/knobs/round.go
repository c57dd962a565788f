package knobs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Round returns a knob with the values that a designer would write in place of a number or a
// roll: up to ten times as much, with the same sign. Its Distances are shares of
// the greater of the two values. It reports false for any other value.
func Round(path string, current any) (Knob, bool) {
	now, ok := size(current)
	if !ok {
		return Knob{}, false
	}
	k := Knob{Path: path, Current: current, Values: []any{current}}
	if roll, isRoll := current.(string); isRoll {
		k.Values = append(k.Values, roundRolls(roll)...)
	} else {
		k.Values = append(k.Values, roundNumbers(path, current, now)...)
	}
	// Of those that are as large, the first is the least unlike the current value.
	slices.SortStableFunc(k.Values, bySize)
	k.Values = slices.CompactFunc(k.Values, func(a, b any) bool { return bySize(a, b) == 0 })
	for _, value := range k.Values {
		x, _ := size(value)
		k.Distances = append(k.Distances, math.Abs(x-now)/max(math.Abs(x), math.Abs(now), 1))
	}
	return k, true
}

func roundNumbers(path string, current any, now float64) (values []any) {
	const hardestDC = 30
	most, finest := max(math.Abs(now)*10, 10), 1.0
	if now != math.Trunc(now) {
		most, finest = math.Abs(now)*10, roundStep(math.Abs(now)/10)
	} else if _, decimal := current.(float64); decimal && math.Abs(now) <= 5 {
		finest = 0.1
	}
	if strings.HasSuffix(path, "_dc") {
		most = max(now, hardestDC)
	}
	for x := finest; x <= most; {
		values = append(values, like(current, math.Copysign(x, now)))
		step := max(roundStep(x/20), finest)
		x = float64(math.Floor(x/step+1e-9)+1) * step
	}
	return values
}

// roundRolls changes the flat part of a roll, or else the count and the sides of its first dice.
func roundRolls(roll string) (values []any) {
	const mostAdded = 5
	flat := 0
	if m := flatPart().FindStringSubmatch(roll); m != nil {
		flat, _ = strconv.Atoi(m[1] + m[2])
	}
	var flats []any
	for to := min(flat, -1); to <= max(flat, 0)+mostAdded && to <= 100; to++ {
		flats = append(flats, plus(roll, float64(to-flat)))
	}
	at := firstDie().FindStringSubmatchIndex(roll)
	if at == nil {
		return flats
	}
	count, _ := strconv.Atoi(roll[at[2] : at[3]-1])
	for _, faces := range []int{sides(roll), 6, 8, 4, 10, 12} {
		for n := 1; n <= min(4*cmp.Or(count, 1)+4, 100); n++ {
			values = append(values, fmt.Sprintf("%s%dd%d%s", roll[:at[0]], n, faces, roll[at[1]:]))
		}
	}
	// To change one part of a roll is less than to change two.
	unlike := func(value any) int {
		m := firstDie().FindStringSubmatch(value.(string))
		n, _ := strconv.Atoi(m[1][:len(m[1])-1])
		if sides(value) == sides(roll) || n == cmp.Or(count, 1) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(values, func(a, b any) int { return unlike(a) - unlike(b) })
	alike := slices.IndexFunc(values, func(value any) bool { return unlike(value) > 0 })
	return slices.Concat(values[:alike], flats, values[alike:])
}
