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
