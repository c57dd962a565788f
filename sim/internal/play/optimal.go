package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/policy"
)

// Optimal play is found by backward induction. A state forgets when it was reached, so that its
// ways on are enumerated once; its worth is then worked out for each round or tick in which it is met.

// The limits of one solution.
const (
	maxPositions = 500_000
	maxBranches  = 5_000_000
	maxWorths    = 20_000_000
	maxDepth     = 100_000
)

// haste is the most that a quick win or a narrow loss adds to a chance. It only settles ties,
// or whoever could not lose, or could not win, would stand idle.
const haste = 1e-9

// A solution is the best move in every state that a side can come to.
type solution struct {
	chance    float64
	codec     *engine.Codec
	byState   map[string]int32
	positions []*position // the first is before the fight begins
}

type position struct {
	state   string   // after a byte that says whether it is a decision
	choices []choice // for a decision, its [policy.Options]; for any other, one
	left    float32  // the share of the other side's health
	first   int32    // the round or tick of worths[0]
	worths  []worth
}

type choice struct {
	edges      []edge
	wins, left float64 // where the fight ends at once: the chance of a win, and the mean of position.left
}

type edge struct {
	to, elapsed int32
	chance      float64
}

type worth struct {
	chance  float64
	best    int32
	started bool
	known   bool
}

func playsOptimally(k *compile.Kind) bool { return k.Sheet.Play == model.Optimal && !k.Steered }

// Optimise solves the fight for those who play "optimal", if any do. They must have all their choices listed, and
// until then they play by that list. It belongs to compiling, and so comes before the plan is shared.
func (p *Plan) Optimise() error {
	first := slices.IndexFunc(p.engine.Kinds, playsOptimally)
	if first < 0 {
		return nil
	}
	who := p.engine.Kinds[first]
	var err error
	switch {
	case p.crawl != nil:
		err = tooLarge("a crawl cannot be solved exactly")
	case slices.ContainsFunc(p.engine.Kinds, func(k *compile.Kind) bool { return playsOptimally(k) && k.Side != who.Side }):
		err = errors.New(`optimal play is the best answer to play that is fixed, so only one side can have it; give the other play = "searched"`)
	default:
		p.solution, err = newSolver(p.newFight(), who.Side).solve()
	}
	if err != nil {
		return fmt.Errorf("combatants.%s.play: %w", who.Sheet.Name, err)
	}
	return nil
}

// OptimalChance returns the chance that the side which plays "optimal" wins. One must.
func (p *Plan) OptimalChance() float64 { return min(max(p.solution.chance, 0), 1) }

func tooLarge(format string, args ...any) error {
	return fmt.Errorf(format+`; use play = "searched" instead`, args...)
}

// key returns that of the fight's position, and leaves the fight unfit to go on.
func (s *solution) key(room []byte, f *engine.Fight, now int32, decision bool) []byte {
	if room = append(room[:0], 0); decision {
		room[0] = 1
	}
	return s.codec.Capture(f, now, room)
}

// policy returns one for a fight of the solved plan.
func (s *solution) policy() engine.Policy {
	key, before := []byte(nil), new(engine.Snapshot)
	return &policy.Optimal{Best: func(f *engine.Fight) (int, bool) {
		f.Save(before)
		key = s.key(key, f, f.Now(), true)
		id, known := s.byState[string(key)]
		f.Load(before)
		p := s.positions[id]
		if at := int(f.Now()/f.Period - p.first); known && at >= 0 && at < len(p.worths) {
			return int(p.worths[at].best), p.worths[at].known
		}
		return 0, false
	}}
}

type solver struct {
	solution
	room    []byte // for a key
	fight   *engine.Fight
	ways    *enumerator
	options policy.Options
	side    int
	whole   float64 // the other side's health at the start

	expanded, branches, worths, depth int
	err                               error
}

func newSolver(f *engine.Fight, side int) *solver {
	s := &solver{fight: f, ways: newEnumerator(f), side: side}
	s.solution = solution{codec: f.NewCodec(false), byState: map[string]int32{}, positions: []*position{{}}}
	s.whole = 1
	s.whole = s.left()
	return s
}

func (s *solver) solve() (*solution, error) {
	if s.chance = s.worth(0, 0); s.err != nil {
		return nil, s.err
	}
	for _, p := range s.positions {
		p.choices = nil
	}
	return new(s.solution), nil
}

func (s *solver) left() (share float64) {
	for _, b := range s.fight.Sides[1-s.side] {
		share += float64(max(b.Health(), 0))
	}
	return min(share/s.whole, 1)
}

// worth returns the chance to win from a position at a moment.
func (s *solver) worth(id, now int32) float64 {
	p, horizon := s.positions[id], s.fight.Horizon
	if now >= horizon {
		return float64(-haste * float64(p.left))
	}
	if w := s.worthAt(p, now); w.known || s.err != nil {
		return w.chance
	} else if w.started {
		s.err = tooLarge("somebody can act without end and change nothing, which cannot be solved exactly")
	} else if w.started = true; s.depth > maxDepth {
		s.err = tooLarge("a fight can take more than the limit of %d steps to solve exactly", maxDepth)
	} else if p.choices == nil {
		s.expand(p)
	}
	s.depth++
	found := worth{chance: -1, known: true}
	for i := 0; i < len(p.choices) && s.err == nil; i++ {
		c := &p.choices[i]
		chance := float64(c.wins*(1-haste*float64(now)/float64(horizon))) - float64(haste*c.left)
		for _, e := range c.edges {
			chance += float64(e.chance * s.worth(e.to, now+e.elapsed))
		}
		if chance > found.chance+haste*1e-5 { // by more than rounding
			found.chance, found.best = chance, int32(i)
		}
	}
	s.depth--
	*s.worthAt(p, now) = found
	return found.chance
}

func (s *solver) worthAt(p *position, now int32) *worth {
	at, had := now/s.fight.Period, len(p.worths)
	switch {
	case had == 0:
		p.first, p.worths = at, make([]worth, 1)
	case at < p.first:
		p.first, p.worths = at, slices.Insert(p.worths, 0, make([]worth, p.first-at)...)
	case int(at-p.first) >= had:
		p.worths = append(p.worths, make([]worth, int(at-p.first)+1-had)...)
	}
	if s.worths += len(p.worths) - had; s.worths > maxWorths && s.err == nil {
		s.err = tooLarge("the fight's states, each in every round or tick, pass the limit of %d to solve exactly; lower fight.max_time", maxWorths)
	}
	return &p.worths[at-p.first]
}

// expand enumerates the ways on from a position.
func (s *solver) expand(p *position) {
	f := s.fight
	if s.expanded++; p.state == "" {
		p.choices = []choice{s.enumerate("", func() bool { f.Reset(f.Arena); f.Begin(dice.Stream{}); return false })}
		return
	}
	state := State(p.state[1:])
	if p.state[0] == 0 {
		p.choices = []choice{s.enumerate(state, s.step)}
		return
	}
	s.codec.Restore(f, state)
	b := f.Advance() // which has nothing left to do but name it
	for _, m := range s.options.Of(f, b) {
		p.choices = append(p.choices, s.enumerate(state, func() bool { policy.Take(f, b, m); return false }))
	}
}

// step is [Stepper.play], but stops short of a decision of the side's, and reports that.
func (s *solver) step() bool {
	for f, start := s.fight, s.fight.Now(); f.Now() == start && !f.Over() && f.Fault == nil; {
		if b := f.Advance(); b != nil && playsOptimally(b.Kind) {
			return true
		} else if b != nil && f.Decide(b) {
			break
		}
	}
	return false
}

func (s *solver) enumerate(from State, play func() (decision bool)) (c choice) {
	f, places := s.fight, map[[2]int32]int{}
	s.ways.each(func() bool {
		if s.err != nil {
			return false
		}
		if from != "" {
			s.codec.Restore(f, from)
		}
		start := f.Now()
		decision := play()
		end, chance := min(f.Now(), start+f.Horizon), s.ways.weight
		switch s.branches++; {
		case f.Fault != nil:
			s.err = fmt.Errorf(`%w (play = "optimal" tries every move; "searched" tries fewer)`, f.Fault)
		case s.branches > maxBranches || s.hopeless():
			s.err = tooLarge("the fight's dice can fall in more than the limit of %d ways to solve exactly", maxBranches)
		case !f.Over():
			to := [2]int32{s.intern(end, decision), end - start}
			at, known := places[to]
			if !known {
				at, places[to], c.edges = len(c.edges), len(c.edges), append(c.edges, edge{to: to[0], elapsed: to[1]})
			}
			c.edges[at].chance += chance
		case f.Outcome() == compile.WinA+s.side:
			c.wins += chance
		default:
			c.left += float64(chance * s.left())
		}
		return true
	})
	return c
}

// hopeless reports whether the positions that are known to be waiting would, at the usual rate, pass the limit twice over.
func (s *solver) hopeless() bool {
	const enough = 100 // to know that rate
	return s.expanded > enough && s.branches/s.expanded*len(s.positions) > 2*maxBranches
}

func (s *solver) intern(now int32, decision bool) int32 {
	s.room = s.key(s.room, s.fight, now, decision)
	id, known := s.byState[string(s.room)]
	if !known {
		p := &position{state: string(s.room), left: float32(s.left())}
		id, s.positions = int32(len(s.positions)), append(s.positions, p)
		if s.byState[p.state] = id; id > maxPositions {
			s.err = tooLarge("the fight has more than the limit of %d states to solve exactly", maxPositions)
		}
	}
	return id
}
