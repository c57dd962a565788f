package replays

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

var fight = []result.Event{
	{Kind: result.EventEnter, Actor: "b1", Subject: "ogre", Left: 9, Max: 9},
	{
		Time: 1, Kind: result.EventResist, Actor: "b1", Subject: "reflex", Outcome: "partial", Total: 11, DC: 14,
		Dice:      []result.Roll{{Dice: "2d20kl1", Faces: []int{17, 10}}},
		Modifiers: []result.Modifier{{Name: "level_mod", Value: 3}, {Name: "prone", Value: -2}},
		Advantage: []result.Modifier{{Name: "crit", Value: -1}},
	},
	{
		Time: 1, Kind: result.EventDamage, Target: "b1", Subject: "bolt", Outcome: "fire", Total: 4, Left: 5, Max: 9,
		Dice: []result.Roll{{Dice: "2d6", Faces: []int{3, 5}}}, Steps: []result.Modifier{{Name: "half", Value: 4}},
	},
	{Time: 1, Kind: result.EventApply, Target: "b1", Subject: "burn", Left: 1, Lasts: 1},
	{Time: 2, Kind: result.EventRemove, Target: "b1", Subject: "burn", Outcome: "expired"},
	{Time: 2, Kind: result.EventApply, Target: "b1", Subject: "stun", Outcome: "immune"},
	{Time: 3, Kind: result.EventApply, Target: "b1", Subject: "burn", Left: 1, Lasts: 2},
	{Time: 4, Kind: result.EventApply, Target: "b1", Subject: "burn", Left: 2, Lasts: 2},
	{Time: 4, Kind: result.EventRoll, Actor: "b1", Subject: "n", Total: 9, Dice: []result.Roll{{Dice: "1d6", Faces: []int{4}}}, Steps: []result.Modifier{{Name: "formula", Value: 9}}},
	{Time: 4, Kind: "newer", Actor: "b1"},
	{Time: 5, Kind: result.EventEnd, Outcome: "timeout"},
}

func TestNarrator(t *testing.T) {
	want := []string{
		"b1 ogre enters",
		"· b1 resists with reflex: 2d20kl1 [17 10] + 3 level_mod - 2 prone = 11 against DC 14, disadvantage from crit: partial",
		"· b1 takes 4 fire damage from bolt: 2d6 [3 5] → 4 (half)",
		"· b1 gains burn for 1 round",
		"· b1 loses burn: expired",
		"· b1 does not gain stun: immune",
		"· b1 gains burn for 2 rounds",
		"· b1 gains burn for 2 rounds, 2 stacks",
		"· b1 rolls for n: 1d6 [4] → 9 (formula)",
		"· newer b1",
		"time runs out",
	}
	n := newNarrator(&result.Replay{Clock: "rounds"})
	var got []string
	for _, e := range fight {
		got = append(got, n.tell(e))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTimeline(t *testing.T) {
	want := document.Timeline{
		TimeAxis: "round", Measure: "health", End: 5,
		Tracks: []document.Track{{Name: "b1 ogre", Steps: []document.Step{{Level: 9}, {Time: 1, Level: 5}}}},
		Lanes:  []document.Lane{{Name: "b1 burn", Spans: []document.Span{{From: 1, To: 2}, {From: 3, To: 5}}}},
	}
	if diff := cmp.Diff(want, timeline(fight, "round")); diff != "" {
		t.Error(diff)
	}
}
