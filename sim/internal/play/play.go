// Package play drives the engine, with a policy for each combatant. Sampling (this file),
// replays, the steps of the exact solver and the odds of one use are all drivers of the same
// rules, and differ only in where their dice come from.
package play

import (
	"fmt"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/policy"
	"github.com/balancelab/balancelab/sim/strategy"
)

// Options change how a cell is compiled.
type Options struct {
	// Plain turns the optimisations off. The samples are the same.
	Plain bool
	// Native compiles to machine code from the first trial, whatever else says not to. It is for tests.
	Native bool
	// Strategies play the combatants of these names.
	Strategies map[string]strategy.Strategy
}

// A Metric is one figure that each trial yields a sample of.
type Metric = compile.Metric

// Duration is the place of that metric in every plan.
const Duration = compile.Duration

// A Plan is a compiled cell. It is immutable, so workers share it.
type Plan struct {
	engine     *engine.Plan
	crawl      *crawl // nil for a single fight
	metrics    []Metric
	strategies map[string]strategy.Strategy
	attributes policy.Attributes
	native     bool
	solution   *solution // nil unless somebody plays "optimal"
}

// A Seat is one combatant of a plan.
type Seat struct {
	Seat, Name string
	Priority   []model.Entry
	Summoned   bool
	Stock      bool // its list is not the scenario's own, and serves in every fight
}

// Compile prepares a cell whose combatants all have their priority lists.
func Compile(setup *model.Setup, options Options) (*Plan, error) {
	c, err := compile.New(setup, options.Plain)
	if err != nil {
		return nil, err
	}
	return build(c, options)
}

func build(c *compile.Compiler, options Options) (p *Plan, err error) {
	p = &Plan{strategies: options.Strategies, native: options.Native}
	if len(options.Strategies) > 0 {
		p.attributes = policy.BindAttributes(c)
		for _, k := range c.Kinds {
			k.Steered = options.Strategies[k.Sheet.Name] != nil
		}
	}
	if c.Setup.Crawl != nil {
		p.crawl = newCrawl(c)
	}
	if p.engine, err = engine.Build(c); err != nil {
		return nil, err
	}
	if p.metrics = p.engine.Lineups[0].Metrics(); p.crawl != nil {
		p.metrics = p.crawl.measure(p.engine, p.metrics)
	}
	return p, nil
}

// Metrics describes the samples that Play returns.
func (p *Plan) Metrics() []Metric { return p.metrics }

// Notes returns the warnings that are known before play.
func (p *Plan) Notes() []string { return p.engine.Notes }

// Clock returns the clock that the plan is played on.
func (p *Plan) Clock() model.Clock { return p.engine.Rules.Combat.Clock }

// Seats lists side a, then side b. In a crawl it lists the party.
func (p *Plan) Seats() (seats []Seat) {
	for _, s := range p.engine.Lineups[0].Seats {
		seats = append(seats, Seat{s.Name, s.Sheet.Name, s.Sheet.Priority, s.Summoner >= 0, s.Sheet.Stock})
	}
	return seats
}

func (p *Plan) newFight() *engine.Fight {
	var policies []engine.Policy
	for _, k := range p.engine.Kinds {
		var plays engine.Policy = &policy.List{}
		switch {
		case k.Steered:
			plays = policy.NewSteered(p.strategies[k.Sheet.Name], p.attributes)
		case playsOptimally(k) && p.solution != nil:
			plays = p.solution.policy()
		case k.Sheet.Random:
			plays = &policy.Random{}
		}
		policies = append(policies, plays)
	}
	return p.engine.NewFight(policies)
}

// A Player plays the trials of one plan, one at a time.
type Player struct {
	*engine.Fight
	crawler     *crawler
	accelerator accelerator // unless it has a crawler
}

// NewPlayer builds the state that all of a worker's trials reuse.
func (p *Plan) NewPlayer() *Player {
	player := &Player{Fight: p.newFight()}
	if p.crawl != nil {
		player.crawler = p.newCrawler(player.Fight)
	} else {
		player.accelerator = p.newAccelerator(player.Fight)
	}
	return player
}

// Expect says how many trials the player is likely to be asked for. That bears only on its speed.
func (p *Player) Expect(trials int64) { p.accelerator.expected = trials }

// Play returns one sample of each metric, valid until the next call. It depends on nothing
// but the plan, the seed and the trial, and allocates only when it compiles machine code.
func (p *Player) Play(seed uint64, trial int64) (samples []int64, err error) {
	if p.crawler != nil {
		p.Reset(p.Plan.Arenas[0])
		samples = p.crawler.play(engine.DiceOf(seed, uint64(trial)))
		err = p.Fault
	} else {
		samples, err = p.Tally, p.accelerator.play(seed, uint64(trial))
	}
	if err != nil {
		return nil, fmt.Errorf("%w (trial %d)", err, trial)
	}
	return samples, nil
}
