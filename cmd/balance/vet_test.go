package main

import (
	"context"
	"strings"
	"testing"
	"time"
)

// Each of these asks for hours of play, so only a fault that is found first is found at all.
func TestFaultsAreFoundBeforeTheFirstFight(t *testing.T) {
	t.Chdir(t.TempDir())
	const expect = "expect = [{ metric = 'win.a', at_least = 0.5 }]\n"
	save(t, "rules.toml", smallRules)
	save(t, "fight.toml", smallDuel+expect)
	// Each value is sound beside the other axis' first, which is all that loading tries.
	save(t, "corner.toml", smallDuel+expect+`
rules.derived_stats.MAX_HP.formula = "4 - MIGHT * LEVEL"
matrix = [{ path = "combatants.x.level", values = [1, 2] }, { path = "combatants.x.attributes.MIGHT", values = [1, 2] }]`)
	const long = " --trials 9000000000 --workers 1"
	for line, want := range map[string]string{
		"run fight.toml --metric win.c" + long:                                     `no metric "win.c"`,
		"run fight.toml --metric win.a --metric uses.*.kick" + long:                `no metric "uses.*.kick"`,
		"run fight.toml --metric win.c --shard 0/2" + long:                         `no metric "win.c"`,
		"run fight.toml --metric dps.a1 --exact --set rules.combat.clock=realtime": "leave out --exact",
		"run fight.toml --cell 1" + long:                                           "no cell 1",
		"run fight.toml --out rules.toml" + long:                                   "is an input",
		"run fight.toml --out no/such.json" + long:                                 "there is no folder",
		"diff fight.toml --metric win.c" + long:                                    `no metric "win.c"`,
		"diff fight.toml --out rules.toml" + long:                                  "is an input",
		"diff fight.toml --set rules.combat.clock=realtime" + long:                 "clock",
		"sensitivity fight.toml --metric win.c" + long:                             `"win.c"`,
		"check fight.toml --out rules.toml" + long:                                 "is an input",
		"check fight.toml --update --baseline b.json --out b.json" + long:          "is an input",
		"check fight.toml --baseline rules.toml/b --update" + long:                 "not a directory",
		"run corner.toml" + long:                                                   "cell 3",
		"run corner.toml --shard 0/1" + long:                                       "cell 3",
		"diff corner.toml" + long:                                                  "cell 3",
		"check corner.toml" + long:                                                 "cell 3",
		"sensitivity corner.toml" + long:                                           "cell 3",
		"tune corner.toml --vary combatants.y.level=1..2" + long:                   "cell 3",
	} {
		ctx, giveUp := context.WithTimeout(t.Context(), 20*time.Second)
		var printed strings.Builder
		if status := balance(ctx, strings.Fields(line), &printed, &printed); status != exitBadInput || !strings.Contains(printed.String(), want) {
			t.Errorf("%s: %v: %s", line, status, &printed)
		}
		giveUp()
	}
}

func TestRunWarnsOfAnExpectationThatNoFightCouldDecide(t *testing.T) {
	status, _, stderr := runInNewFolder(t, overridden("expect = [{ metric = 'win.c', at_least = 0.5 }]"))
	if want := `warning: change.toml:1: expect: no metric "win.c"`; status != exitDone || !strings.Contains(stderr, want) {
		t.Errorf("%v: %s", status, stderr)
	}
}

func TestAMetricOfOneCellOrOneVersionMayBeAskedFor(t *testing.T) {
	const kick = "rules.actions.kick.result.damage = 1\n"
	late := kick + "matrix = [{ path = 'combatants.x.priority', values = [['hit'], ['kick']] }]"
	for _, run := range []trialRun{
		command("run late.toml --metric uses.a1.kick").with("late.toml", smallDuel+late),
		command("diff early.toml --metric uses.a1.hit --set combatants.x.priority=kick").with("early.toml", smallDuel+kick),
	} {
		if status, _, stderr := runInNewFolder(t, run); status != exitDone {
			t.Errorf("%v: %s", run.args, stderr)
		}
	}
}
