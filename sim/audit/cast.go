package audit

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"weak"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/ledger"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tactics"
	"github.com/balancelab/balancelab/sim/result"
)

// A cast turns duels into plans. It builds each entrant, and searches for its list, once
// and only when asked, so a shard does no more of that than its own duels need.
type cast struct {
	game               *Game
	noun               string
	actions            map[string]actionFacts
	mirrors, completed setups
	plans              sync.Map                                  // of weak pointers, by setup
	searched           map[entrant]func() ([]model.Entry, error) // nil for the default list
}

// setups makes each setup once, and is safe for concurrent use.
type setups struct{ made sync.Map }

func (s *setups) get(key any, build func() (*model.Setup, error)) (*model.Setup, error) {
	once, _ := s.made.LoadOrStore(key, sync.OnceValues(build))
	return once.(func() (*model.Setup, error))()
}

// prepare surveys the game and makes a job of each duel. The job of a duel between searched
// lists notes that of side a.
func (g *Game) prepare(ctx context.Context, o Options) (*design, *ledger.Work[[]result.Entry], error) {
	d, c, err := g.survey(o)
	if err != nil {
		return nil, nil, err
	}
	c.searched = map[entrant]func() ([]model.Entry, error){}
	for _, p := range d.Pools {
		for i := range p.Fighters {
			self := p.entrant(i)
			c.searched[self] = sync.OnceValues(func() ([]model.Entry, error) {
				if d.Result.Play == string(model.ByList) {
					return nil, nil
				}
				return c.search(ctx, self, p.panel(i), d.Effort)
			})
		}
	}
	duels := d.duels()
	work := &ledger.Work[[]result.Entry]{Kind: kind, Header: d, Jobs: make([]runner.Job, len(duels))}
	for i, b := range duels {
		job := runner.Job{Name: b.String(), Seed: b.seed(d.Result.Seed), To: b.trials}
		job.Plan = func() (*play.Plan, error) { return c.plan(b.duel) }
		if b.plain() != b.duel {
			job.Base = func() (*play.Plan, error) { return c.plan(b.plain()) }
		}
		work.Jobs[i] = job
	}
	work.Facts = func(i int, _ *runner.Played) (entries []result.Entry) {
		if duels[i].tier == bySearch {
			list, _ := c.searched[duels[i].a]() // the plan was made of it
			for _, e := range list {
				entries = append(entries, result.Entry{Action: e.Action, When: e.When.Text, Overdraw: e.Overdraw})
			}
		}
		return entries
	}
	work.Inputs, err = g.inputs(d)
	return d, work, err
}

// inputs lists all that shards and checkpoints must agree on.
func (g *Game) inputs(d *design) (map[string]string, error) {
	pools, err := json.Marshal(d.Pools)
	return map[string]string{
		"rules_hash":     d.Result.RulesHash,
		"scenario_hash":  g.stage.Hash(),
		"roster_hash":    fmt.Sprintf("%.8x", sha256.Sum256(pools)),
		"seed":           fmt.Sprint(d.Result.Seed),
		"trials":         fmt.Sprint(d.Result.Trials),
		"play":           d.Result.Play,
		"side_trials":    fmt.Sprint(d.Effort),
		"class_margin":   fmt.Sprint(d.Result.Limits.ClassMargin),
		"matchup_margin": fmt.Sprint(d.Result.Limits.MatchupMargin),
		"max_timeouts":   fmt.Sprint(d.Result.Limits.MaxTimeouts),
	}, err
}

func (c *cast) mirror(e entrant) (*model.Setup, error) {
	return c.mirrors.get(e, func() (*model.Setup, error) { return c.game.mirror(c.noun, e) })
}

// setup seats a duel, and leaves default lists unwritten.
func (c *cast) setup(d duel) (*model.Setup, error) {
	var s model.Setup
	for side, e := range [2]entrant{d.a, d.b} {
		mirror, err := c.mirror(e)
		if err != nil {
			return nil, err
		}
		if side == 0 {
			s = *mirror
		}
		leader := *mirror.Fight.Sides[side][0]
		leader.Random = d.tier == atRandom
		if side == 0 && d.ban != "" {
			leader.Banned = append(slices.Clip(leader.Banned), d.ban)
		}
		if d.tier == bySearch || side == 0 && d.skilled {
			list, err := c.searched[e]()
			if err != nil {
				return nil, err
			}
			if list != nil {
				leader.Priority = list
			}
		}
		s.Fight.Sides[side] = append([]*model.Combatant{&leader}, mirror.Fight.Sides[side][1:]...)
	}
	return &s, nil
}

// complete is setup with every list written. That takes longer than the fights of a small
// study, so it is done once for each plain duel, and a ban that no list would notice is spared it.
func (c *cast) complete(d duel) (*model.Setup, error) {
	write := func() (*model.Setup, error) {
		s, err := c.setup(d)
		if err != nil {
			return nil, err
		}
		s, err = tactics.Complete(s)
		return s, summary.InCell(d.String(), err)
	}
	if d.tier == bySearch || d.skilled {
		s, err := c.setup(d)
		if err != nil {
			return nil, err
		}
		usual, err := c.complete(duel{a: d.a, b: d.b})
		if err != nil {
			return nil, err
		}
		return withLeadersLists(*usual, s), nil
	}
	if d == d.plain() {
		return c.completed.get(d, write)
	}
	if d.placebo != "" {
		s, err := c.complete(d.plain())
		if err != nil {
			return nil, err
		}
		return withPlacebo(*s, c.actions[d.placebo].WorksThrough), nil
	}
	if d.ban != "" {
		s, err := c.complete(d.plain())
		if err != nil || !slices.ContainsFunc(leader(s).Priority, func(e model.Entry) bool { return e.Action == d.ban }) {
			return s, err
		}
	}
	return write()
}

// withLeadersLists returns s with the lists that the leaders of another setup of the duel have, if any.
func withLeadersLists(s model.Setup, other *model.Setup) *model.Setup {
	for side, combatants := range other.Fight.Sides {
		if combatants[0].Priority != nil {
			s.Fight.Sides[side] = append(combatants[:1:1], s.Fight.Sides[side][1:]...)
		}
	}
	return &s
}

func withPlacebo(s model.Setup, conditions []string) *model.Setup {
	s.Rules = new(*s.Rules)
	s.Rules.Conditions = maps.Clone(s.Rules.Conditions)
	for _, id := range conditions {
		bare := *s.Rules.Conditions[id]
		bare.Modifiers, s.Rules.Conditions[id] = nil, &bare
	}
	return &s
}

// plan compiles a duel. The jobs that are paired with one plain duel come in a row, and share its plan while any is open.
func (c *cast) plan(d duel) (*play.Plan, error) {
	s, err := c.complete(d)
	if err != nil {
		return nil, err
	}
	if kept, ok := c.plans.Load(s); ok {
		if plan := kept.(weak.Pointer[play.Plan]).Value(); plan != nil {
			return plan, nil
		}
	}
	plan, err := play.Compile(s, play.Options{})
	if d == d.plain() && d.tier == byDefault {
		c.plans.Store(s, weak.Make(plan))
	}
	return plan, summary.InCell(d.String(), err)
}
