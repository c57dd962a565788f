package main

import (
	"fmt"
	"strings"
	"testing"
)

// longDuel is a fight of so many a side in which nobody is ever hurt.
func longDuel(rounds, side int) string {
	return fmt.Sprintf(`
ruleset = "rules.toml"
rules.actions.hit.result.damage = 0
combatants.x.priority = ["hit"]
fight = { a = [%[2]s], b = [%[2]s], max_time = %[1]d }
`, rounds, strings.Repeat(`"x",`, side))
}

func TestALongReplayIsShownInPartsAndSavedWhole(t *testing.T) {
	replay := func(flags string) string {
		t.Helper()
		status, stdout, stderr := runInNewFolder(t, command("replay long.toml %s", flags).with("long.toml", longDuel(10_000, 1)))
		if status != exitDone {
			t.Fatal(stderr)
		}
		return stdout
	}
	events := strings.Count(replay("--format jsonl"), "\n") - 1
	if rows := strings.Count(replay("--format csv"), "\n") - 1; rows != events || events <= 50_000 {
		t.Fatalf("%d rows of %d events", rows, events)
	}
	first, rest := replay("--format markdown"), replay("--format markdown --from 50000")
	for _, c := range [][2]string{
		{first, fmt.Sprintf("The trial has %d events, counted from 0. These are 0 to 49999. For the next, give --from 50000.", events)},
		{first, "time runs out"},
		{rest, fmt.Sprintf("These are 50000 to %d. CSV", events-1)},
		{rest, "a1 x uses hit on b1 x"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("want %q in %.600s", c[1], c[0])
		}
	}
	if told, want := strings.Count(first+rest, " uses hit "), 20_000; told != want {
		t.Errorf("the parts tell %d uses of %d", told, want)
	}
}
