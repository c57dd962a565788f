package knobs

import (
	"slices"
	"testing"
)

func TestRoundValues(t *testing.T) {
	for _, c := range []struct {
		path       string
		current    any
		has, lacks []any
	}{
		{"health", int64(300), []any{int64(30), int64(52), int64(300), int64(3000)}, []any{int64(0), int64(301), int64(153)}},
		{"health", int64(57), []any{int64(56), int64(57), int64(58)}, []any{int64(59)}},
		{"add", int64(-2), []any{int64(-1), int64(-5)}, []any{int64(0), int64(2)}},
		{"cost", int64(0), []any{int64(0), int64(1), int64(10)}, []any{int64(-1)}},
		{"d20.cast_dc", int64(12), []any{int64(1), int64(30)}, []any{int64(31)}},
		{"cooldown", 1.5, []any{0.2, 1.4, 1.6, 15.0}, []any{1.55}},
		{"damage", "4d6+POWER", []any{"1d6+POWER", "5d6+POWER", "4d8+POWER", "4d6+POWER+1"}, []any{"4d6"}},
		{"damage", "d8+3", []any{"d8+3", "1d6+3", "d8", "2d8+3"}, []any{"1d8+3"}},
	} {
		k, _ := Round(c.path, c.current)
		if k.Values[k.Nearest()] != c.current || !slices.IsSortedFunc(k.Values, bySize) ||
			slices.ContainsFunc(c.has, func(v any) bool { return !slices.Contains(k.Values, v) }) ||
			slices.ContainsFunc(c.lacks, func(v any) bool { return slices.Contains(k.Values, v) }) {
			t.Errorf("%s of %v has the values %v", c.path, c.current, k.Values)
		}
	}
	if _, ok := Round("damage", "weapon"); ok {
		t.Error("a word has round values")
	}
}
