package engine

import (
	"math"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/plane"
)

// While the sides are far apart and only close in, real time solves for the tick at which anybody may
// arrive, and takes the strides until then without an instant for each.

// An approach holds the distances between which nobody's choices depend on where anybody stands.
type approach struct {
	foes    int64 // must be further apart than this
	friends int64 // and these no further than this
	closing int64 // the most that a distance changes in a tick; 0 if every tick must be played
}

func (b *builder) approach(a *Arena) approach {
	if b.Plain || b.ReadsDistance || b.plan.looped || a.wielders || b.plan.heard.has(onMoved) {
		return approach{}
	}
	found := approach{friends: 3 * plane.Edge}
	for i := range a.seats {
		s := &a.seats[i]
		if s.Sheet.Play == model.Optimal { // which may wait for any tick, as a strategy does by stirring
			return approach{}
		}
		const rounding = 4 // millimetres that a stride may be off by
		found.foes, found.closing = max(found.foes, int64(s.Sheet.KeepDistance)), max(found.closing, 2*(s.Stride+rounding))
		for _, e := range s.kind.entries {
			if e.action == nil || e.aim.Reach == 0 {
				continue
			}
			if e.aim.among&program.Foes != 0 {
				found.foes = max(found.foes, int64(e.aim.Reach))
			}
			if e.aim.among&program.Friends != 0 {
				found.friends = min(found.friends, int64(e.aim.Reach))
			}
		}
	}
	return found
}

// arrival returns the first tick at which the strides of this one may have changed somebody's mind.
func (f *Fight) arrival() moment {
	a, room := &f.approach, int64(math.MaxInt64)
	for i := 0; i < len(f.Bodies) && room > a.closing; i++ {
		if b := f.Bodies[i]; b.Stands() {
			f.takeBearings(b)
			room = min(room, int64(math.Sqrt(float64(b.nearest)))-a.foes, a.friends-int64(math.Sqrt(float64(f.furthestFriend(b)))))
		}
	}
	ticks := max(room/a.closing-1, 1) // less one, as the courses were chosen a stride ago
	return moment(min(int64(f.now)+ticks*int64(f.Period), never))
}

// keepCourses has those who set off in this tick go on, at each tick before a moment. So far from
// their quarries, they have nothing left of a stride.
func (f *Fight) keepCourses(until moment) {
	for f.now += f.Period; f.now < min(until, f.Horizon) && f.Fault == nil; f.now += f.Period {
		for _, b := range f.Bodies {
			if b.setOff {
				b.unspent, b.walks, f.walking = b.Stride, true, append(f.walking, b)
			}
		}
		f.moveTogether()
		f.spend(1)
	}
}
