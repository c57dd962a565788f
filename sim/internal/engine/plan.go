// Package engine plays fights. It is the only place that knows their rules:
// batches, replays, the exact solver and the default priority lists all watch or
// drive it.
//
// Compile turns a cell into an immutable Plan, in which every name has become a
// constant or a slot of one flat state (the compile_*.go files). A Player resets
// that state and plays it to the end:
//
//	clock.go    instants: timers first, then whoever may act
//	choose.go   a priority list yields an action, and target.go its targets
//	act.go      cast, resist and amounts are rolled; the cost is paid; effects land
//	express_*.go  those two again for the common action, in a straight line
//	health.go, condition.go, trigger.go, tool.go, movement.go   what follows from that
//
// All chance passes through chance.go, where a replay records it and the exact
// solver enumerates it.
package engine

import (
	"fmt"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/strategy"
)

// Options change how a cell is compiled.
type Options struct {
	// Plain turns the optimisations off. The samples are the same.
	Plain bool
	// Strategies play the combatants of these names.
	Strategies map[string]strategy.Strategy
}

// A Plan is a compiled cell. It is immutable, so workers share it.
type Plan struct {
	arena   *arena // in a crawl, the party alone
	crawl   *crawl
	metrics []Metric
	notes   []string
}

// A Seat is one combatant of a plan.
type Seat struct {
	Seat, Name string
	Priority   []model.Entry
}

// Compile prepares a cell whose combatants all have their priority lists.
func Compile(setup *model.Setup, options Options) (*Plan, error) {
	if setup.Crawl != nil {
		return compileCrawl(setup, options)
	}
	c := newCompiler(setup.Rules, &setup.Fight, options, nil)
	a, err := c.compile()
	if err != nil {
		return nil, err
	}
	return &Plan{arena: a, metrics: a.metrics, notes: c.notes}, nil
}

// Metrics describes the samples that Play returns.
func (p *Plan) Metrics() []Metric { return p.metrics }

// Notes returns the warnings that are known before play.
func (p *Plan) Notes() []string { return p.notes }

// Clock returns the clock that the plan is played on.
func (p *Plan) Clock() model.Clock { return p.arena.rules.Combat.Clock }

// Seats lists side a, then side b. In a crawl it lists the party.
func (p *Plan) Seats() []Seat {
	seats := make([]Seat, len(p.arena.bodies))
	for i, b := range p.arena.bodies {
		seats[i] = Seat{b.seat, b.sheet.Name, b.sheet.Priority}
	}
	return seats
}

// A Player plays the trials of one plan, one at a time.
type Player struct {
	fight *fight
	crawl *crawler
}

// NewPlayer builds the state that all of a worker's trials reuse.
func (p *Plan) NewPlayer() *Player { return p.newPlayer(nil) }

func (p *Plan) newPlayer(log *recorder) *Player {
	if p.crawl != nil {
		return &Player{crawl: p.newCrawler(log)}
	}
	return &Player{fight: newPlayedFight(p.arena, log)}
}

// Play returns one sample of each metric, valid until the next call. It depends on
// nothing but the plan, the seed and the trial, and does not allocate.
func (p *Player) Play(seed uint64, trial int64) (samples []int64, err error) {
	stream := dice.NewStream(seed).Fork(uint64(trial))
	if p.crawl != nil {
		samples, err = p.crawl.play(stream)
	} else {
		p.fight.reset()
		samples, err = p.fight.play(stream)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (trial %d)", err, trial)
	}
	return samples, nil
}
