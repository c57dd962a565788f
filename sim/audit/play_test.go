package audit_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/sim/audit"
)

// The knight is only as bad as its default list, which never gives up a blow that fades.
func TestTheVerdictIsOfSearchedPlay(t *testing.T) {
	options := audit.Options{Trials: 2000, Levels: []int{1}}
	searched := run(t, flawed("misplayed"), options)
	options.Play = "list"
	listed := run(t, flawed("misplayed"), options)
	const weak = "fail class_out_of_band classes.Knight"
	if slices.Contains(summaries(searched), weak) || !slices.Contains(summaries(listed), weak) {
		t.Errorf("searched play found %q, and default lists %q", summaries(searched), summaries(listed))
	}
	knight, before := searched.Levels[0].Standings[0], listed.Levels[0].Standings[0]
	if gain := knight.Wins.Value - before.Wins.Value; knight.Priority == nil || gain < 0.1 || math.Abs(knight.Skill.Value-gain) > 0.06 {
		t.Errorf("by %v the knight gains %v, and its skill is %+v", knight.Priority, gain, knight.Skill)
	}
	if before.Priority != nil || before.Skill.Value != 0 {
		t.Errorf("without search the knight has %+v", before)
	}
}

func TestHousesArePlayedAtTheLevelOfEachPerk(t *testing.T) {
	r := run(t, edited(t, flawed(),
		`houses.Oak = { classes = ["Mage"], max_level = 3, perks.sap = { level = 3, attributes.POWER = 5 }, perks.crown = { level = 4, attributes.POWER = 1 } }`,
		`houses.Elm = { classes = ["Rogue"], perks.motto.level = 1, clans.Root.perks.song.level = 2 }`), audit.Options{Trials: 1000, Play: "list"})
	var got []string
	for _, h := range r.Houses {
		got = append(got, fmt.Sprintf("%s/%s %s %d %v %v", h.House, h.Clan, h.Class, h.Level, h.Perks, h.Gain.Low > 0))
	}
	want := []string{
		"Elm/ Rogue 1 [motto] false", "Elm/Root Rogue 2 [song] false", "Oak/ Mage 3 [sap] true",
		"note house_no_effect houses.Elm", "note field_inert houses.Oak.perks.crown",
	}
	if diff := cmp.Diff(want, append(got, summaries(r)...)); diff != "" {
		t.Error(diff)
	}
}

func TestABaselineAcceptsWhatItHolds(t *testing.T) {
	audited := func(seed uint64, flaws ...string) *audit.Result {
		return run(t, flawed(flaws...), audit.Options{Seed: &seed, Trials: 500, Levels: []int{1}, Play: "list"})
	}
	saved := audited(1, "strong")
	for name, c := range map[string]struct {
		now  *audit.Result
		want audit.Severity
	}{
		"the same flaw on other dice": {audited(2, "strong"), audit.Pass},
		"a new finding":               {audited(1, "strong", "orphan"), audit.Fail},
		"win rates that have moved":   {audited(1), audit.Fail},
	} {
		if err := c.now.SetBaseline(saved, "saved.json"); err != nil || c.now.Review.Baseline != c.want {
			t.Errorf("%s: %v, %+v", name, err, c.now.Review)
		}
	}
}
