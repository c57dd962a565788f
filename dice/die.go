package dice

import (
	"errors"
	"math"
	"strconv"
)

// maxExplosions is how often one die can explode. The roll after that stands,
// whatever it shows. No die gets so far once in 30 billion rolls.
const maxExplosions = 60

// rules say what befalls each die of a term, in the order of these fields.
type rules struct {
	has              ruleSet
	reroll, explode  span
	least, most      int16
	success, failure span
}

type ruleSet uint16

const (
	fudges ruleSet = 1 << iota
	rerolls
	rerollsOnce
	explodes  // on the highest face, unless the rules have a span for it
	compounds // successes are judged on the sum of a die's rolls
	raises
	caps
	counts
	deducts
)

// A span is a run of faces. Its zero value holds none.
type span struct{ from, to int16 }

// upwards ends a span that has no upper end.
const upwards = math.MaxInt16

func (s span) holds(n int) bool { return int(s.from) <= n && min(n, upwards) <= int(s.to) }

// within returns the part of s that t holds too.
func (s span) within(t span) span { return span{max(s.from, t.from), min(s.to, t.to)} }

// among returns how many faces of a die s holds.
func (s span) among(sides int) int {
	last := int(s.to)
	if s.to == upwards {
		last = sides
	}
	return max(min(last, sides)-max(int(s.from), 1)+1, 0)
}

// after writes the span as the argument of a rule.
func (s span) after(rule string) (text string) {
	switch {
	case s == span{}:
		return ""
	case s.to == upwards:
		return rule + ">=" + strconv.Itoa(int(s.from))
	case s.from == 1 && s.to != 1:
		return rule + "<=" + strconv.Itoa(int(s.to))
	}
	if rule == "cs" {
		rule += "=" // which tells it from the mark of a crit
	}
	for face := s.from; face <= s.to; face++ {
		text += rule + strconv.Itoa(int(face))
	}
	return text
}

// A die is one die of a term. Its value ranks it among the others, and if it
// is kept, the score of that value goes into the total.
type die struct {
	rules
	sides int
}

func (r *rules) does(rule ruleSet) bool { return r.has&rule != 0 }

// String writes what comes between the "d" and any keeping.
func (d die) String() string {
	if d.does(fudges) {
		return "F"
	}
	text, reroll, explode := strconv.Itoa(d.sides), "r", "!"
	if d.does(rerollsOnce) {
		reroll = "ro"
	}
	if d.does(compounds) {
		explode = "!!"
	}
	text += d.reroll.after(reroll) + d.explode.after(explode)
	if d.does(explodes) && d.explode == (span{}) {
		text += explode
	}
	if d.does(raises) {
		text += "min" + strconv.Itoa(int(d.least))
	}
	if d.does(caps) {
		text += "max" + strconv.Itoa(int(d.most))
	}
	return text
}

// roll returns the value of the die.
func (d *die) roll(draw func(sides int) int) int {
	for value, explosions := 0, 0; ; explosions++ {
		face := draw(d.sides)
		if d.reroll.holds(face) {
			face = draw(d.sides)
			for d.neverStands(face) {
				face = draw(d.sides)
			}
		}
		value += d.worth(face)
		if !d.explodesOn(face) || explosions == maxExplosions {
			return value
		}
	}
}

// neverStands reports whether face is rolled again however often it comes up.
// A die with no other face, which check refuses, is rolled again only once.
func (d *die) neverStands(face int) bool {
	return !d.does(rerollsOnce) && d.reroll.holds(face) && d.reroll.among(d.sides) < d.sides
}

func (d *die) explodesOn(face int) bool {
	if d.explode == (span{}) {
		return d.does(explodes) && face == d.sides
	}
	return d.explode.holds(face)
}

// faceChance returns the chance that a roll and its rerolls end on face.
func (d *die) faceChance(face int) float64 {
	sides, again := float64(d.sides), float64(d.reroll.among(d.sides))
	switch {
	case d.neverStands(face):
		return 0
	case d.reroll.holds(face):
		return again / sides / sides
	case d.does(rerollsOnce):
		return (sides + again) / sides / sides
	}
	return 1 / (sides - again)
}

// worth returns what a roll that ends on face adds to the value of the die.
func (d *die) worth(face int) int {
	if d.does(fudges) {
		return face - 2
	}
	face = max(face, int(d.least))
	if d.does(caps) {
		face = min(face, int(d.most))
	}
	if d.countsEachRoll() {
		return d.successes(face)
	}
	return face
}

// countsEachRoll reports whether an explosion adds a die that can succeed by itself.
func (d *die) countsEachRoll() bool { return d.has&(counts|explodes|compounds) == counts|explodes }

func (d *die) score(value int) int {
	if d.does(counts) && !d.countsEachRoll() {
		return d.successes(value)
	}
	return value
}

func (d *die) successes(n int) int {
	switch {
	case d.success.holds(n):
		return 1
	case d.failure.holds(n):
		return -1
	}
	return 0
}

// valueRange returns limits that no value passes, without looking at each face.
func (d *die) valueRange() (lo, hi int) {
	if d.has == 0 {
		return 1, d.sides
	}
	lo, hi = -1, max(d.sides, int(d.least))
	if d.does(explodes) {
		return lo * (maxExplosions + 1), hi * (maxExplosions + 1)
	}
	return lo, hi
}

// scoreBounds returns the least and the greatest score.
func (d die) scoreBounds() (lo, hi int) {
	switch {
	case d.has == 0:
		return 1, d.sides
	case d.does(compounds) && d.does(deducts):
		return -1, 1
	case d.does(compounds) && d.does(counts):
		return 0, 1
	}
	return -d.greatest(-1), d.greatest(1)
}

// greatest returns the most that sign times the score can be.
func (d *die) greatest(sign int) int {
	const none = math.MinInt32 / (2 * maxExplosions)
	stopping, exploding := none, none
	for face := 1; face <= d.sides; face++ {
		switch score := sign * d.score(d.worth(face)); {
		case d.neverStands(face):
		case d.explodesOn(face):
			exploding = max(exploding, score)
		default:
			stopping = max(stopping, score)
		}
	}
	return max(stopping, maxExplosions*exploding+max(stopping, exploding))
}

var (
	errEndlessRerolls = errors.New("every face is rolled again; leave one that stands")
	errTooExplosive   = errors.New("a die may explode on at most two rolls in three; let fewer faces explode")
)

func (d die) check() error {
	if d.does(rerolls) && d.reroll.among(d.sides) == d.sides {
		return errEndlessRerolls
	}
	if !d.does(explodes) {
		return nil
	}
	chance := 0.0
	for face := 1; face <= d.sides; face++ {
		if d.explodesOn(face) {
			chance += d.faceChance(face)
		}
	}
	if chance > 0.66667 {
		return errTooExplosive
	}
	return nil
}
