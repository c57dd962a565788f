package audit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
)

func summaries(r *audit.Result) (lines []string) {
	for _, f := range r.Findings {
		lines = append(lines, fmt.Sprint(f.Severity, " ", f.Kind, " ", f.Subject))
	}
	return lines
}

func TestASoundRulesetPasses(t *testing.T) {
	if r := run(t, flawed(), audit.Options{Trials: 2000}); r.Verdict != audit.Pass || len(r.Findings) > 0 {
		t.Errorf("the verdict is %s, with %q", r.Verdict, summaries(r))
	}
}

// Each file of flaws names, in its comments, the findings that it must cause. No action
// but one that it names may be blamed.
func TestPlantedFlawsAreFound(t *testing.T) {
	files, err := filepath.Glob("testdata/flaws/*.toml")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no flaws", err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".toml")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			r := run(t, flawed(name), audit.Options{Trials: 1000, Levels: []int{1, 4}})
			wanted := regexp.MustCompile(`(?m)^# ((fail|note) .*?)\r?$`).FindAllStringSubmatch(string(text), -1)
			if len(wanted) == 0 {
				t.Error("it names no finding")
			}
			for _, want := range wanted {
				if !slices.Contains(summaries(r), want[1]) || want[2] == "fail" && r.Verdict != audit.Fail {
					t.Errorf("want %q; the verdict is %s, with %q", want[1], r.Verdict, summaries(r))
				}
			}
			for _, f := range r.Findings {
				if strings.HasPrefix(f.Subject, "actions.") && !strings.Contains(string(text), f.Subject) {
					t.Errorf("an innocent action is blamed: %s", f.Message)
				}
			}
		})
	}
}

func TestWhatIsMendedIsNoLongerFound(t *testing.T) {
	for _, c := range []struct{ flaw, mend, gone string }{
		{"unread", `actions.jab.result.damage = "1d8 + POWER + FLAIR"`, "action_no_effect"},
		{"unread", `derived_stats.POWER.formula = "base + FLAIR"`, "field_inert"},
		{"unread", `d20.situations.sharp = { when = "condition.focused", cast = 2 }`, "action_no_effect"},
		{"orphan", `creatures.witch.abilities = ["hex"]`, "action_not_unlocked"},
		{"reagent", `classes.Rogue.starting_loadout.inventory = ["powder"]`, "action_unaffordable"},
		{"costly", `classes.Mage.attributes.MAX_POOL = 5`, "action_unaffordable"},
		{"races", `races.Ogre.attributes.POWER = 1`, "race_no_effect"},
		{"forgotten", `actions.stab.result.apply_condition = "dazed"`, "field_inert"},
	} {
		game := edited(t, flawed(c.flaw), c.mend)
		if found := strings.Join(summaries(run(t, game, audit.Options{Trials: 100, Levels: []int{2}})), "\n"); strings.Contains(found, c.gone) {
			t.Errorf("with %s:\n%s", c.mend, found)
		}
	}
}

func TestAnActionOfLevelsNotPlayedIsOnlyNoted(t *testing.T) {
	r := run(t, flawed("dominated"), audit.Options{Trials: 1000, Levels: []int{4}})
	if !slices.Contains(summaries(r), "note action_dominated actions.spark") {
		t.Errorf("found %q", summaries(r))
	}
}

func TestAFigureWithinNoiseOfItsLimitIsUndecided(t *testing.T) {
	options := audit.Options{Trials: 200, Levels: []int{1}, Roster: []string{"Knight", "Mage"}}
	options.Limits.ClassMargin = run(t, flawed("strong"), options).Levels[0].Standings[0].Wins.Value - 0.51
	options.Limits.MatchupMargin = 0.5
	if r := run(t, flawed("strong"), options); r.Verdict != audit.Undecided {
		t.Errorf("the verdict is %s, with %q", r.Verdict, summaries(r))
	}
}

func TestEldironsOfficialRuleset(t *testing.T) {
	const official = "../../../shared/eldiron/official"
	if _, err := os.Stat(official); err != nil {
		t.Skip("Eldiron's ruleset is not beside the checkout")
	}
	options := audit.Options{Trials: 100, Levels: []int{10}}
	found := summaries(run(t, scenarios.Options{Ruleset: official}, options))
	const focus = "fail action_no_effect actions.hunter_focus"
	for _, want := range []string{
		focus,
		"fail action_not_unlocked actions.fire_spark",
		"fail action_unaffordable actions.holy_light",
		"note field_inert combat.critical_multiplier",
		"note race_no_effect classes.Warrior",
	} {
		if !slices.Contains(found, want) {
			t.Errorf("%q is not among %q", want, found)
		}
	}
	mended := edited(t, scenarios.Options{Ruleset: official}, `combat.kinds.physical.damage.attacker_bonus_attribute = "DMG"`)
	if found := strings.Join(summaries(run(t, mended, options)), "\n"); strings.Contains(found, "hunter_focus") || strings.Contains(found, "DMG") {
		t.Errorf("once physical damage reads DMG:\n%s", found)
	}
}
