package compile

import (
	"strconv"

	"github.com/balancelab/balancelab/internal/model"
)

// A Moment is a time in a fight: milliseconds in real time, and in rounds the
// number of turns gone, so that a round is as long as the list of seats.
type Moment = int32

// A Lineup is the seats of one fight. Its state is the globals, each seat's frame, and then fight order.
type Lineup struct {
	*model.Fight
	Seats   []Seat // side a, then side b
	Initial []int32
	Order   Slot
	Samples int

	Period  Moment // one tick or one round
	Unit    Moment // one second or one round
	Stretch Moment // one of Plan.Units
	Horizon Moment // the first that is not played
}

// A Seat is one combatant of a fight.
type Seat struct {
	Kind     *Kind
	Sheet    *model.Combatant
	Name     string // such as a1
	Index    int
	Side     int
	Frame    Slot
	Counters int32  // added to a Counter, it gives the place of the sample
	DiceKey  uint64 // depends on the seat alone, so other seats may come and go
	Summoner int    // the index of its seat, or −1
}

// sheetAt returns the combatant in a seat.
func sheetAt(fight *model.Fight, seat int) *model.Combatant {
	if seat < len(fight.Sides[0]) {
		return fight.Sides[0][seat]
	}
	return fight.Sides[1][seat-len(fight.Sides[0])]
}

// summonerOf returns the seat that may summon another, or −1.
func summonerOf(fight *model.Fight, seat int) int {
	nth := sheetAt(fight, seat).Summoner
	if nth > 0 && seat >= len(fight.Sides[0]) {
		nth += len(fight.Sides[0])
	}
	return nth - 1
}

func (c *Compiler) lineUp(fight *model.Fight, kinds []*Kind) *Lineup {
	l := &Lineup{Fight: fight, Seats: make([]Seat, len(kinds)), Initial: make([]int32, c.Globals), Samples: firstOfSeats}
	l.Period, l.Unit, l.Stretch = Moment(len(kinds)), Moment(len(kinds)), Moment(len(kinds))
	if c.Realtime {
		l.Period, l.Unit, l.Stretch = Moment(c.Rules.Combat.Tick), model.Unit, 1
	} else {
		l.Initial[Time] = 1
	}
	l.Initial[Margin] = MarginBias
	l.Horizon, l.Initial[Unit] = c.Units(int64(fight.MaxTime))*l.Stretch, l.Unit
	for i, k := range kinds {
		nth := i - k.Side*len(fight.Sides[0])
		s := Seat{
			Kind: k, Sheet: sheetAt(fight, i), Name: "ab"[k.Side:k.Side+1] + strconv.Itoa(nth+1), Index: i, Side: k.Side,
			Frame: Slot(len(l.Initial)), Counters: int32(l.Samples - 1), DiceKey: uint64(k.Side<<16 | nth), Summoner: summonerOf(fight, i),
		}
		l.Seats[i], l.Initial, l.Samples = s, append(l.Initial, k.Initial...), l.Samples+len(k.Metrics)
		frame := l.Initial[s.Frame:]
		if fight == c.fights[0] {
			copy(frame, k.inCamp)
		}
		frame[Index], frame[X] = int32(i), int32(k.Side)*int32(fight.Distance)
		if p := s.Sheet.Position; p != nil {
			frame[X], frame[Y] = int32(p[0]), int32(p[1])
		}
		if s.Summoner >= 0 {
			frame[Health] = 0
			copy(frame[X:Y+1], l.Initial[l.Seats[s.Summoner].Frame+X:])
		}
	}
	l.Order = Slot(len(l.Initial))
	l.Initial = append(l.Initial, make([]int32, len(kinds))...)
	return l
}

// Each returns where some slots of each seat lie in the state.
func (l *Lineup) Each(of func(*Kind) []Slot) (all []Slot) {
	for _, seat := range l.Seats {
		for _, s := range of(seat.Kind) {
			all = append(all, seat.Frame+s)
		}
	}
	return all
}
