package replays

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/sim/result"
)

func TestCondenseTellsEachStretchOnce(t *testing.T) {
	move := func(time float64, seat string) result.Event {
		return result.Event{Time: time, Kind: result.EventMove, Actor: seat, Position: []float64{time, 0}}
	}
	regen := func(time, gained float64) result.Event {
		return result.Event{Time: time, Kind: result.EventRegen, Target: "a1", Subject: "MP", Total: gained, Left: time}
	}
	use := result.Event{Time: 4, Kind: result.EventUse, Actor: "a1"}
	got := condense([]result.Event{move(1, "a1"), move(1, "b1"), regen(1, 1), move(2, "a1"), regen(3, 2), use, move(4, "b1")})
	if diff := cmp.Diff([]result.Event{move(1, "b1"), move(2, "a1"), regen(3, 3), use, move(4, "b1")}, got); diff != "" {
		t.Error(diff)
	}
}
