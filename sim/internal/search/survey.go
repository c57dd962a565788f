package search

import (
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// A decision is a moment at which the pupil had to choose, and how each choice turned out.
type decision struct {
	pass  float32
	moves []move  // by option, and then as the pupil ranks their targets
	ends  []int32 // of each option's moves
	deeds []deed
}

// A deed is an action at a target. Options that differ only in their tests come to the same ones.
type deed struct {
	score float32
	facts []int32
}

// A move is the place of a deed.
type move int32

func (d *decision) of(option int) []move {
	if option == 0 {
		return d.moves[:d.ends[0]]
	}
	return d.moves[d.ends[option-1]:d.ends[option]]
}

// first returns the place of the move that a rule, which may be nil, would make, or else −1.
func (d *decision) first(r *rule) int {
	if r != nil {
		moves := d.of(r.option)
		for i := range moves {
			if r.admits(d.deeds[moves[i]].facts) {
				return int(d.ends[r.option]) - len(moves) + i
			}
		}
	}
	return -1
}

const (
	mostTargets = 4 // that are tried for one option
	// strayOnceIn decisions the pupil makes any move, and so meets states that its list never leads
	// to. That is how it finds the blow that needs a mark, before it has a reason to mark.
	strayOnceIn = 12
	// habitOnceIn fights it keeps to a rule that the last survey favoured and a race then refuted. Such a
	// rule is good once and bad as a habit, and only the states that it leads to show where it should stop.
	habitOnceIn = 3
)

// A surveyor watches the pupil play, and tries all that it might have done.
type surveyor struct {
	reader
	*pupil
	score   score
	entries map[*compile.Kind][][]*engine.Entry // by option

	before   engine.Snapshot
	open     []engine.Move // of the last decision
	distinct []engine.Move // of those, one for each deed
	targets  []*engine.Body
	seen     [][]int32 // facts, by target
}

// survey returns decisions from fresh fights, for so much work.
func (p *pupil) survey(ring *spar.Ring, stream dice.Stream, work int, score score) (decisions []decision) {
	s := surveyor{
		reader: reader{ring, p.facts, map[[2]*compile.Kind][]*expr.Expr{}}, pupil: p, score: score,
		entries: map[*compile.Kind][][]*engine.Entry{}, seen: make([][]int32, len(ring.Bodies)),
	}
	ring.Use(p.role, p.written(p.list))
	forks, end := uint64(0), ring.Work+work
	fresh := func() dice.Stream { forks++; return stream.Fork(forks) }
	for ring.Work < end && ring.Fault == nil {
		ring.Start(fresh())
		var habit *rule
		if len(p.overshot) > 0 && stream.Roll(habitOnceIn) == 1 {
			habit = p.overshot[stream.Roll(len(p.overshot))-1]
		}
		for b := ring.Next(); b != nil && ring.Work < end; b = ring.Next() {
			if spar.RoleOf(b.Kind) != p.role || stream.Roll(p.sparsity) != 1 {
				ring.Decide(b)
				continue
			}
			ring.Deal(fresh()) // so that no two decisions share their luck
			d := s.weigh(b)
			if ring.Fault != nil {
				break
			}
			if len(d.moves) > 0 {
				decisions = append(decisions, d)
			}
			ring.Deal(fresh())
			if i := d.first(habit); i >= 0 {
				ring.Take(b, s.open[i])
			} else if len(d.moves) > 0 && stream.Roll(strayOnceIn) == 1 {
				ring.Take(b, s.open[stream.Roll(len(s.open))-1])
			} else {
				ring.Decide(b)
			}
		}
	}
	return decisions
}

// weigh tries each move that b has, on the same dice.
func (s *surveyor) weigh(b *engine.Body) decision {
	ring, d := s.ring, decision{ends: make([]int32, len(s.options))}
	if s.entries[b.Kind] == nil {
		for _, option := range s.options {
			s.entries[b.Kind] = append(s.entries[b.Kind], ring.Entries(b, option))
		}
	}
	s.open = s.open[:0]
	for option, entries := range s.entries[b.Kind] {
		if i := slices.IndexFunc(entries, func(e *engine.Entry) bool { return ring.Open(b, e) != nil }); i >= 0 {
			s.targets = ring.Targets(b, entries[i], s.targets[:0])
			for rank, target := range s.targets[:min(len(s.targets), mostTargets)] {
				s.open = append(s.open, engine.Move{Entry: entries[i], Target: target, Aimed: rank > 0})
			}
		}
		d.ends[option] = int32(len(s.open))
	}
	if len(s.open) == 0 {
		return d
	}
	d.moves, s.distinct = make([]move, len(s.open)), s.distinct[:0]
	for i, m := range s.open {
		at := slices.IndexFunc(s.distinct, func(o engine.Move) bool { return o.Entry.Action == m.Entry.Action && o.Target == m.Target })
		if at < 0 {
			at, s.distinct = len(s.distinct), append(s.distinct, m)
		}
		d.moves[i] = move(at)
	}
	d.deeds = s.deeds(b)
	ring.Save(&s.before)
	d.pass = s.try(b, engine.Move{})
	for i, m := range s.distinct {
		d.deeds[i].score = s.try(b, m)
	}
	return d
}

// deeds returns those of the distinct moves, with their facts.
func (s *surveyor) deeds(b *engine.Body) []deed {
	for i := range s.seen {
		s.seen[i] = s.seen[i][:0]
	}
	deeds, room := make([]deed, len(s.distinct)), make([]int32, 0, len(s.distinct)*len(s.pupil.facts))
	for i, m := range s.distinct {
		seen := &s.seen[m.Target.Index]
		if len(*seen) == 0 {
			*seen = s.read(*seen, b, m.Target)
		}
		room = append(room, *seen...)
		deeds[i].facts = room[len(room)-len(*seen):]
		deeds[i].facts[usesFact] = s.ring.Uses(b, m.Entry)
	}
	return deeds
}

// try plays out a move, or a pass if it has no entry, and puts the fight back.
func (s *surveyor) try(b *engine.Body, m engine.Move) float32 {
	if s.ring.Fault != nil {
		return 0
	}
	s.ring.Take(b, m)
	score := s.score(s.ring.PlayOut())
	if s.ring.Fault == nil {
		s.ring.Load(&s.before)
	}
	return float32(score)
}
