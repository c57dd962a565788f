package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/result"
)

// A check step rolls, and runs the steps of the outcome.
type check struct {
	*program.Check
	Roll     *compile.Roll
	sides    int // of the natural roll, if that is one plain die; else 0
	sign     int // of the margin, for a total above the DC
	register slot
	dicey    bool // its bonus or its DC takes dice
	waits    bool
	quick    bool // only its outcome matters, unless somebody watches
	swayed   bool // it may have advantage or disadvantage
	stream   uint8
	// Copies of the Roll's, which spare the way to the outcome a load.
	edge     expr.Number
	verdicts expr.Memo
	outcomes []outcome
	next     step // if it is not rolled
	tags     *compile.TagSet
	shared   []*compile.Roll // by the kind of the target, if it is Shared
}

type outcome struct {
	next    step
	check   *check // next, if it is one
	counter compile.Counter
	nth     int32 // from 1
	counts  int32 // 0 without a counter, which spares a branch that nothing could foresee
}

func (s stepper) Check(w *program.Check) step {
	roll := func(s stepper) *compile.Roll {
		return share(s, sharing{piece: w, to: model.ToTarget}, func() *compile.Roll { return s.Roll(w) })
	}
	c := &check{
		next: s.next, Check: w, Roll: roll(s), sign: 1 - 2*int(bit(w.Under)), register: s.Register(program.Outcomes + w.ID),
		tags: s.TagSet(s.action.Tags, w.Tags, []string{w.ID}),
	}
	c.waits, c.dicey = s.waits, c.Roll.Bonus.Dice != nil || c.Roll.Against.Dice != nil
	c.edge, c.verdicts = c.Roll.Edge, c.Roll.Verdicts
	advantage, fixed := c.Roll.Advantage.Flat.Constant()
	c.sides, c.swayed, c.stream = int(c.Roll.Sides), !fixed || advantage != 0, uint8(bit(w.ByTarget))
	for i := range w.Outcomes {
		o := &w.Outcomes[i]
		built := outcome{next: s.under(w, o), nth: int32(i + 1)}
		if !o.Uncounted {
			built.counter = s.counter(o.Name)
		}
		built.counts = bit(built.counter != 0)
		built.check, _ = built.next.(*check)
		c.outcomes = append(c.outcomes, built)
	}
	if w.Shared && !s.action.single {
		c.shared = make([]*compile.Roll, len(s.Kinds))
		for _, target := range s.targets {
			on := s
			on.Scope = s.On(target)
			c.shared[target.Index] = roll(on)
		}
	}
	c.quick = c.Roll.Verdicts != 0 && c.shared == nil && s.plan.heard&rollEvents == 0
	s.checks = append(s.checks, c)
	return c
}

// under builds the steps of an outcome, with its scale.
func (s stepper) under(w *program.Check, o *program.Outcome) step {
	if !w.Inherits {
		s.scale = unscaled
	}
	if o.Dice != 1 || o.Times != model.Unit {
		s.scale = scale{s.dice * int64(o.Dice), s.times * int64(o.Times) / model.Unit, o.Name}
	}
	if most := max(s.dice*model.Unit, s.times); w.Inherits && most > expr.Limit && o.Steps != nil {
		return &failure{expr.PastLimit("checks."+w.ID+".inherits", float64(most)), s.next}
	}
	return s.steps(o.Steps)
}

// A failure stands for steps that cannot be played. It stops the run only if it is reached.
type failure struct {
	err  error
	next step
}

func (s *failure) run(f *Fight) step {
	f.Fail(s.err)
	return s.next
}

// judging is a roll whose natural may still be anything. It sorts naturals by their outcomes.
type judging struct {
	*check
	fight     *Fight
	bonus, dc int
}

// Class implements [Classifier].
func (j *judging) Class(natural int) int {
	return j.fight.judgeRoll(j.check, natural, natural+j.bonus, j.dc)
}

func (f *Fight) judgeRoll(c *check, natural, total, dc int) int {
	*f.global(compile.Natural), *f.global(compile.Total), *f.global(compile.DC) = int32(natural), int32(total), int32(dc)
	*f.global(compile.Margin) = int32((total-dc)*c.sign + compile.MarginBias)
	return f.Get(&c.Roll.Judge)
}

func (c *check) run(f *Fight) (next step) {
	for c != nil {
		var nth int64 // outcome
		switch f.noteDealt(0, 0); {
		case !c.waits && !f.affects(f.target):
			f.note(c.register, 0)
			return c.next
		case !c.quick || f.Chance != nil:
			nth = int64(c.roll(f) + 1)
		default:
			row := f.Get(&c.edge) + compile.Edges/2
			natural := f.rolls[c.stream%2].Roll(int(uint16(c.sides)))
			if c.swayed {
				natural = c.sway(f, natural)
			}
			if uint(row) < compile.Edges {
				nth = *f.Entry(c.verdicts, int32(row*c.sides+natural-1))
			}
			if nth == 0 {
				nth = c.remember(f, natural, row)
			}
		}
		o := prelude.Pick(c.outcomes, int(nth-1))
		f.note(c.register, o.nth)
		*f.actor.Sample(o.counter) += int64(o.counts)
		c, next = o.check, o.next
	}
	return next
}

// remember judges a roll, and keeps the verdict.
func (c *check) remember(f *Fight, natural, row int) int64 {
	nth := int64(f.judgeRoll(c, natural, natural+row-compile.Edges/2, 0) + 1)
	if f.Fault == nil && uint(row) < compile.Edges {
		*f.Entry(c.verdicts, int32(row*c.sides+natural-1)) = nth
	}
	return nth
}

// sway rolls one plain die again with advantage or disadvantage, and keeps the better or the worse.
func (c *check) sway(f *Fight, natural int) int {
	if higher := f.Get(&c.Roll.Advantage.Flat); higher != 0 {
		return keepOne(natural, f.rolls[c.stream%2].Roll(c.sides), higher*c.sign)
	}
	return natural
}

// roll returns the outcome, and leaves the roll in the registers.
func (c *check) roll(f *Fight) int {
	roller, other, s := f.actor, f.target, &f.rolls[c.stream%2]
	if c.ByTarget {
		roller, other = other, roller
	}
	var told *result.Event
	var bonus, dc int
	if f.Watcher == nil && !c.dicey {
		bonus, dc = f.Get(&c.Roll.Bonus.Flat), f.Get(&c.Roll.Against.Flat)
	} else {
		bonus, dc, told = c.rollTerms(f, s)
	}
	unrolled := *s
	natural := c.rollNatural(f, s, bonus, dc)
	if c.dicey && *s == unrolled {
		*s = s.Skip(1) // or the next check would have the same dice beside its own
	}
	index := f.judgeRoll(c, natural, natural+bonus, dc)
	if told != nil {
		c.describe(f, told, roller, natural+bonus)
	}
	if c.shared != nil {
		index = c.judgeEach(f, natural, natural+bonus, dc, told)
	} else if told != nil {
		c.tell(f, *told, index)
	}
	if roller.hearsAny(rollEvents) || other.hearsAny(rollEvents) {
		index = c.answer(f, roller, other, index)
	}
	if f.Gauge != nil {
		index = f.Gauge.Checked(c.Check, c.Roll, index)
	}
	return index
}

// rollTerms works out what is added to the roll and what it is held against. Their dice lie
// apart from those of the natural roll, which so stay as they would be without them.
func (c *check) rollTerms(f *Fight, s *dice.Stream) (bonus, dc int, told *result.Event) {
	f.beside = s.Fork(0)
	if bonus = f.roll(&c.Roll.Bonus, &f.beside); f.Watcher != nil {
		told = &result.Event{Modifiers: f.Named(c.Roll.Bonus.Parts), Advantage: f.Named(c.Roll.Advantage.Parts)}
		told.Dice, _ = f.Watcher.Rolled()
	}
	if dc = f.roll(&c.Roll.Against, &f.beside); told != nil {
		c.describeDC(f, told, c.Roll, dc)
	}
	return bonus, dc, told
}

// rollNatural rolls twice with advantage or disadvantage, and keeps the better or the worse.
func (c *check) rollNatural(f *Fight, s *dice.Stream, bonus, dc int) int {
	if c.sides != 0 && f.Chance == nil {
		return c.sway(f, s.Roll(c.sides))
	}
	higher := f.Get(&c.Roll.Advantage.Flat) * c.sign
	if c.sides == 0 {
		natural := f.roll(&c.Roll.Natural, s)
		if higher != 0 {
			natural = keepOne(natural, f.roll(&c.Roll.Natural, s), higher)
		}
		return natural
	}
	term := dice.Term{Count: 1, Sides: c.sides}
	if higher != 0 {
		term.Count, term.Keep, term.Lowest = 2, 1, higher < 0
	}
	if c.shared != nil || f.Plan.ReadsRoll || f.heard&(1<<beforeRoll|1<<beforeRollAgainst) != 0 {
		return f.Chance.Roll(s, term, nil)
	}
	f.judging = judging{c, f, bonus, dc}
	return f.Chance.Roll(s, term, &f.judging)
}

func keepOne(first, second, higher int) int {
	if higher > 0 {
		return max(first, second)
	}
	return min(first, second)
}

// judgeEach holds one roll against each target's own DC, and keeps those that give the best outcome.
func (c *check) judgeEach(f *Fight, natural, total, firstDC int, told *result.Event) (best int) {
	first, from, alike := f.target, len(f.values), true
	targets := f.targets[f.first:f.last]
	for _, t := range targets {
		f.aimAt(t)
		dc := f.roll(&c.shared[t.Kind.Index].Against, &f.beside)
		index := f.judgeRoll(c, natural, total, dc)
		best, alike, f.values = max(best, index), alike && dc == firstDC, append(f.values, int32(index), int32(dc))
	}
	kept := 0
	for i, t := range targets {
		index, dc := int(f.values[from+2*i]), int(f.values[from+2*i+1])
		if told != nil && (!alike || i == 0) {
			e := *told
			if f.aimAt(t); !alike {
				e.Target = t.Name
			}
			c.describeDC(f, &e, c.shared[t.Kind.Index], dc)
			c.tell(f, e, index)
		}
		if index == best {
			targets[kept] = t
			kept++
		}
	}
	f.values, f.last = f.values[:from], f.first+kept
	f.aimAt(first)
	return best
}

// answer lets triggers change a roll, each in sight of the outcome so far, and returns the final one.
func (c *check) answer(f *Fight, roller, other *Body, index int) int {
	natural, before := *f.global(compile.Natural), [2]int32{*f.global(compile.Total), *f.global(compile.DC)}
	total := before[0]
	f.note(c.register, int32(index+1))
	rejudge := func() {
		if *f.global(compile.Total) == total { // it follows the natural roll, unless it has been set too
			*f.global(compile.Total) += *f.global(compile.Natural) - natural
		}
		natural, total = *f.global(compile.Natural), *f.global(compile.Total)
		index = f.judgeRoll(c, int(natural), int(total), int(*f.global(compile.DC)))
		f.note(c.register, int32(index+1))
	}
	if roller.hearsAny(1 << beforeRoll) {
		f.interruptNow(&happening{event: beforeRoll, subject: roller, other: other, tags: c.tags.ID}, rejudge)
	}
	if other.hearsAny(1 << beforeRollAgainst) {
		f.interruptNow(&happening{event: beforeRollAgainst, subject: other, other: roller, tags: c.tags.ID}, rejudge)
	}
	if total, dc := *f.global(compile.Total), *f.global(compile.DC); f.Watcher != nil && before != [2]int32{total, dc} {
		c.tell(f, result.Event{Actor: roller.Name, Total: float64(total), DC: float64(dc)}, index)
	}
	f.raiseTagged(onRolled, roller, other, 0, c.tags)
	f.raiseTagged(onRolledAgainst, other, roller, 0, c.tags)
	return index
}

func (c *check) describeDC(f *Fight, e *result.Event, roll *compile.Roll, dc int) {
	e.DC, e.DCParts = float64(dc), nil
	rolls, total := f.Watcher.Rolled()
	for _, r := range rolls {
		e.DCParts, total = append(e.DCParts, result.Modifier{Name: fmt.Sprint("from ", r.Dice, " ", r.Faces), Value: float64(total)}), 0
	}
	if e.DCParts = append(f.Named(roll.Against.Parts), e.DCParts...); len(e.DCParts) < 2 && rolls == nil {
		e.DCParts = nil
	}
}

func (c *check) describe(f *Fight, e *result.Event, roller *Body, total int) {
	rolls, _ := f.Watcher.Rolled()
	e.Actor, e.Dice, e.Total = roller.Name, slices.Concat(rolls, e.Dice), float64(total)
	e.Modifiers = append(f.Named(c.Roll.Natural.Parts), e.Modifiers...)
}

func (c *check) tell(f *Fight, e result.Event, index int) {
	e.Kind = cmp.Or(map[string]result.EventKind{program.Cast: result.EventCast, program.Resist: result.EventResist}[c.ID], result.EventCheck)
	e.Subject, e.Outcome = cmp.Or(c.Label, f.action.Name), c.Outcomes[index].Name
	f.Tell(e)
}
