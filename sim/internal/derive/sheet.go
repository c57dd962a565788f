// Package derive works out the metrics that follow from a trial's samples: totals over the
// seats of a side or a combatant, the designer's formulas, and percentiles. It knows no rule
// of a fight, and serves sampling and exact answers alike.
//
// A total of one part is only another name for that part, so a duel pays nothing for its totals.
package derive

import (
	"fmt"
	"slices"
	"sync"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tally"
)

// A Sheet is every metric of a plan. Its columns are the plan's samples, and then those that it adds.
// It is immutable, so workers share it.
type Sheet struct {
	Columns []tally.Metric
	Views   []tally.View

	sums     []sum
	formulas []column // each after those that it reads
	sampled  []bool   // by column: only sampling can give it
}

// A builder adds to a sheet as names are asked for.
type builder struct {
	*Sheet
	byName map[string]int // the column of each name that has a mean
	groups []group
	played int // the plan's own columns
	err    error
}

// Of returns the sheet of a plan. If nothing is wanted it has the plan's samples alone.
func Of(plan *play.Plan, wanted *metric.Wanted) (*Sheet, error) {
	metrics := plan.Metrics()
	b := builder{Sheet: &Sheet{}, byName: make(map[string]int, 2*len(metrics)), groups: groupsOf(plan.Seats()), played: len(metrics)}
	for _, m := range metrics {
		b.add(tally.Metric{Name: m.Name, Share: m.Share, Scale: m.Scale}, m.Paced)
	}
	if wanted == nil {
		return b.Sheet, nil
	}
	b.addUsualTotals()
	for _, d := range wanted.Defined {
		if d.Root == nil {
			b.addPercentile(d.Name, d.Text)
		} else {
			b.addFormula(d)
		}
	}
	for _, name := range wanted.Named {
		if _, _, ok := metric.Percentile(name); ok {
			b.addPercentile(name, name)
		} else if _, ok := b.find(name); !ok {
			b.addMatching(name)
		}
	}
	return b.Sheet, b.err
}

func (b *builder) add(m tally.Metric, sampled bool) int {
	m.Name, b.byName[m.Name] = shared(m.Name), len(b.Columns)
	b.Columns, b.sampled = append(b.Columns, m), append(b.sampled, sampled)
	return len(b.Columns) - 1
}

// shared returns one copy of a name for all cells, as results keep them.
func shared(name string) string {
	known, ok := names.Load(name)
	if !ok {
		known, _ = names.LoadOrStore(name, name)
	}
	return known.(string)
}

var names sync.Map

func (b *builder) addPercentile(name, text string) {
	of, percent, _ := metric.Percentile(text)
	if column, ok := b.find(of); ok && !slices.ContainsFunc(b.Views, func(v tally.View) bool { return v.Name == name }) {
		b.Views = append(b.Views, tally.View{Name: name, Of: column, Percent: percent})
	}
}

// Figures returns each column as a view of itself, and then the views.
func (s *Sheet) Figures() []tally.View {
	figures := make([]tally.View, len(s.Columns), len(s.Columns)+len(s.Views))
	for i, m := range s.Columns {
		figures[i] = tally.View{Name: m.Name, Of: i}
	}
	return append(figures, s.Views...)
}

// NeedsSampling reports whether a column depends on what an exact answer forgets.
func (s *Sheet) NeedsSampling(column int) bool { return s.sampled[column] }

// NewTally returns an empty tally of the sheet's figures.
func (s *Sheet) NewTally() *tally.Tally { return tally.New(s.Columns, s.Views...) }

// A Player plays trials as a plan's does, and returns a sample of each column.
type Player interface {
	Play(seed uint64, trial int64) (samples []int64, err error)
}

// NewPlayer returns a player of the plan that the sheet is of, for about so many trials.
func (s *Sheet) NewPlayer(plan *play.Plan, trials int64) Player {
	player := plan.NewPlayer()
	if player.Expect(trials); len(s.sums)+len(s.formulas) == 0 {
		return player
	}
	return &deriving{s, player, make([]int64, len(s.Columns))}
}

type deriving struct {
	*Sheet
	player *play.Player
	row    []int64
}

func (d *deriving) Play(seed uint64, trial int64) ([]int64, error) {
	samples, err := d.player.Play(seed, trial)
	if err != nil {
		return nil, err
	}
	copy(d.row, samples)
	AddUp(d.Sheet, d.row)
	for i := range d.formulas {
		if err := d.formulas[i].evaluate(d.row); err != nil {
			return nil, fmt.Errorf("%w (trial %d)", err, trial)
		}
	}
	return d.row, nil
}
