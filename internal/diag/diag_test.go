package diag

import (
	"fmt"
	"testing"
)

func TestListIsSortedWithoutRepeats(t *testing.T) {
	late := Diagnostic{File: "a.toml", Line: 10, Path: "x.y", Message: "late"}
	err := List{late, {File: "a.toml", Line: 9, Message: "early"}, late, {Message: "nowhere"}}.Err()
	if got, want := From(fmt.Errorf("wrapped: %w", err)).Error(), "nowhere\na.toml:9: early\na.toml:10: x.y: late"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHint(t *testing.T) {
	for word, want := range map[string]string{
		"firebolr": `; did you mean "firebolt"?`,
		"mned":     `; did you mean "mend"?`,
		"hp":       `; did you mean "HP"?`,
		"XP":       `; did you mean "HP"?`,
		"teleport": "; choose from HP, MP, firebolt, mend",
	} {
		if got := Hint(word, []string{"mend", "MP", "firebolt", "HP"}); got != want {
			t.Errorf("Hint(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestNamesFindASlipAnywhereAmongMany(t *testing.T) {
	list := []string{"Quagmire", "quagmire"}
	for i := range 5000 {
		list = append(list, fmt.Sprintf("blight_%d_ward", i))
	}
	names := NewNames(list)
	for word, want := range map[string]string{
		"lbight_2718_ward": "blight_2718_ward", "blight_2718_wrad": "blight_2718_ward", "BLIGHT_2718_WARD": "blight_2718_ward",
		"zuagmire": "Quagmire", "quamgire": "Quagmire", "teleport": "",
	} {
		if got := names.Suggest(word); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
		if compared := len(names.Near(word)); compared > 4*reach {
			t.Errorf("%s is compared with %d names", word, compared)
		}
	}
}
