package worth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// threes returns the parties of three from a to h, in which the nth letter is worth n, and b with g 10 more.
func threes(repeats bool) (parties []Party) {
	for n := range 8 * 8 * 8 {
		places := []int{n / 64, n / 8 % 8, n % 8}
		if !slices.IsSorted(places) || !repeats && (places[0] == places[1] || places[1] == places[2]) {
			continue
		}
		p := Party{Margin: 0.5}
		for _, place := range places {
			p.Members, p.Figure = append(p.Members, "abcdefgh"[place:place+1]), p.Figure+float64(place)
		}
		if slices.Contains(p.Members, "b") && slices.Contains(p.Members, "g") {
			p.Figure += 10
		}
		parties = append(parties, p)
	}
	return parties
}

func TestAPlantedPairIsMeasuredExactly(t *testing.T) {
	for _, repeats := range []bool{false, true} {
		if _, pairs := Of(threes(repeats)); len(pairs) != 28 || fmt.Sprint(pairs[0].Members, pairs[0].Value) != "[b g] 10" || pairs[1].Value > 2 {
			t.Errorf("with repeats %v: %v", repeats, pairs)
		}
	}
}

func TestAMemberIsWorthThePartiesWithItLessThoseWithout(t *testing.T) {
	parties := threes(false)
	members, _ := Of(parties)
	for _, m := range members {
		want := 0.0
		for _, p := range parties {
			if slices.Contains(p.Members, m.Members[0]) {
				want += p.Figure / 21
			} else {
				want -= p.Figure / 35
			}
		}
		if math.Abs(m.Value-want) > 1e-8 || math.Abs(m.Margin-2*0.5) > 1e-8 {
			t.Errorf("got %v, want %v ± 1", m, want)
		}
	}
	if len(members) != 8 {
		t.Errorf("got %v", members)
	}
}

func TestTheMarginAllowsForPartiesThatWereLeftOut(t *testing.T) {
	parties, random, missed := threes(true), rand.New(rand.NewPCG(1, 1)), 0
	for i := range parties {
		parties[i].Margin = 0
	}
	all, _ := Of(parties)
	const studies = 50
	for range studies {
		random.Shuffle(len(parties), func(i, j int) { parties[i], parties[j] = parties[j], parties[i] })
		some, _ := Of(parties[:60])
		for _, m := range some {
			if i := slices.IndexFunc(all, func(w Worth) bool { return w.Members[0] == m.Members[0] }); math.Abs(all[i].Value-m.Value) > m.Margin {
				missed++
			}
		}
	}
	if missed > studies*8/20 {
		t.Errorf("%d of %d intervals missed", missed, studies*8)
	}
}

func TestMembersWhoAreNeverApartHaveNoWorth(t *testing.T) {
	var parties []Party
	for _, third := range []string{"c", "d", "e", "c", "d", "e"} {
		parties = append(parties, Party{Members: []string{"a", "b", third}, Figure: 1})
	}
	if members, pairs := Of(parties); members != nil || pairs != nil {
		t.Errorf("got %v and %v", members, pairs)
	}
}
