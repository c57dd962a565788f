package tactics

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/play"
)

// An appraiser values the actions of one fight in points of health: dealt, given or
// spared. Its times are in rounds or seconds.
type appraiser struct {
	rules      *model.Rules
	probe      play.Estimator
	combatants []*model.Combatant // by seat, each with a list
	firstOfB   int
	length     float64 // a guess at how long the fight will last

	openings   map[use]opening
	offences   map[int]offence // by seat
	conditions map[bearing]float64
}

// A use is a seat's action on a target.
type use struct {
	seat   int
	action string
	target int
}

// An opening is what a use would do at the start of the fight.
type opening struct {
	play.Appraisal
	failed bool
}

// An offence is how a seat deals damage when it does nothing else.
type offence struct {
	pace    float64 // damage in a round or a second
	rate    float64 // attacks in a round or a second
	typical string  // the attack nearest to the mean, which stands for them all
}

// Bounds on the guess at a fight's length, and the length that offence is measured over.
const shortest, usual, longest = 2, 8, 30

func newAppraiser(rules *model.Rules, probe play.Estimator, fight *model.Fight) *appraiser {
	a := &appraiser{
		rules: rules, probe: probe, combatants: slices.Concat(fight.Sides[:]...), firstOfB: len(fight.Sides[0]),
		openings: map[use]opening{}, offences: map[int]offence{}, conditions: map[bearing]float64{},
	}
	a.length = min(longest, float64(fight.MaxTime)/model.Unit)
	for _, seat := range []int{0, a.firstOfB} {
		health := 0
		for _, foe := range a.side(a.foeOf(seat)) {
			left, _ := a.probe.Health(foe)
			health += left
		}
		if pace := a.sidePace(seat); pace > 0 {
			a.length = min(a.length, float64(health)/pace)
		}
	}
	a.length = max(a.length, shortest)
	return a
}

func (a *appraiser) inRounds() bool { return a.rules.Combat.Clock == model.Rounds }

// turn returns the time that acting takes from a seat. It is 0 if actions do not compete.
func (a *appraiser) turn(seat int) float64 {
	if a.inRounds() {
		return 1
	}
	return span(a.combatants[seat].Reaction)
}

func span(s model.Span) float64 { return float64(s) / model.Unit }

// foeOf returns the first seat of the other side.
func (a *appraiser) foeOf(seat int) int {
	if seat < a.firstOfB {
		return a.firstOfB
	}
	return 0
}

func (a *appraiser) allied(x, y int) bool { return a.foeOf(x) == a.foeOf(y) }

// side returns the seats of a seat's side.
func (a *appraiser) side(seat int) (seats []int) {
	for other := range a.combatants {
		if a.allied(seat, other) {
			seats = append(seats, other)
		}
	}
	return seats
}

// firstLike returns the first seat on a seat's side that has its name.
func (a *appraiser) firstLike(seat int) int {
	for other, c := range a.combatants[:seat] {
		if c.Name == a.combatants[seat].Name && a.allied(seat, other) {
			return other
		}
	}
	return seat
}

// targetsOf returns those on whom an action is judged: a few different foes if it can
// aim at foes, or else the seat itself, or else an ally.
func (a *appraiser) targetsOf(seat int, action string) (targets []int) {
	const enough = 3
	for _, foe := range a.side(a.foeOf(seat)) {
		if len(targets) < enough && a.firstLike(foe) == foe && a.probe.Aims(seat, action, foe) {
			targets = append(targets, foe)
		}
	}
	for _, friend := range append([]int{seat}, a.side(seat)...) {
		if targets == nil && a.probe.Aims(seat, action, friend) {
			targets = []int{friend}
		}
	}
	return targets
}

// reached returns how many of a target's side one use lands on.
func (a *appraiser) reached(u use) float64 {
	if action := a.rules.Actions[u.action]; action != nil && action.Target != model.Self {
		return float64(min(max(action.Targets.Fixed, 1), len(a.side(u.target))))
	}
	return 1
}

// appraise asks what a use would do in the probe's present state.
func (a *appraiser) appraise(u use) opening {
	appraisal, err := a.probe.Appraise(u.seat, u.action, u.target)
	if err != nil {
		return opening{failed: true}
	}
	return opening{Appraisal: appraisal}
}

// opening is appraise for the state at the start, remembered.
func (a *appraiser) opening(u use) opening {
	known, ok := a.openings[u]
	if !ok {
		known = a.appraise(u)
		a.openings[u] = known
	}
	return known
}

func (a *appraiser) sidePace(seat int) (pace float64) {
	for _, ally := range a.side(seat) {
		pace += a.offence(ally).pace
	}
	return pace
}

// offence rehearses a seat's attacks, hardest first, on its first foe.
func (a *appraiser) offence(seat int) offence {
	seat = a.firstLike(seat)
	if known, ok := a.offences[seat]; ok {
		return known
	}
	stage := a.newStage(seat, usual)
	var attacks []*candidate
	for _, e := range a.combatants[seat].Priority {
		u := use{seat, e.Action, a.foeOf(seat)}
		if action := a.rules.Actions[e.Action]; (action == nil || action.Result.Damage != nil) && a.probe.Permits(seat, e.Action, u.target) {
			c := a.newCandidate(stage, u)
			c.direct = float64(a.opening(u).Damage * a.reached(u))
			attacks = append(attacks, &c)
		}
	}
	sortByWorth(attacks)
	var o offence
	const measured = usual + 0.5 // an attack at time 0 counts in full
	o.pace = stage.rehearse(attacks) / measured
	for _, c := range attacks {
		o.rate += c.used / measured
	}
	nearest := math.Inf(1)
	for _, c := range attacks {
		if gap := math.Abs(float64(c.direct*o.rate) - o.pace); c.used > 0 && gap < nearest {
			o.typical, nearest = c.entry.Action, gap
		}
	}
	a.offences[seat] = o
	return o
}
