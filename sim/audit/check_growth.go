package audit

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/sim/result"
)

// cliffHeight is how much more often a level must win than the fighter's median level does.
const cliffHeight = 0.2

// growth judges what a fighter is made of, which it does once, in the top pool.
func (h *hearing) growth() {
	if h.pool.Level == h.top().Level {
		h.cliffs()
		h.races()
	}
}

// cliffs reports a level that is worth far more than the others, or less than nothing.
func (h *hearing) cliffs() {
	steps, _ := h.ladder(h.pool.Fighters[h.i])
	if len(steps) == 0 {
		return
	}
	var wins []result.Estimate
	var values, highs []float64
	for i, step := range steps {
		wins = append(wins, h.strict(h.of(step).won()))
		values, highs = append(values, wins[i].Value), append(highs, wins[i].High)
	}
	for i, step := range steps {
		d := draft{Finding: Finding{Kind: LevelCliff, Severity: Note, Levels: []int{step.a.level}, Figure: &wins[i]}}
		switch e := wins[i]; {
		case e.Low > median(highs)+cliffHeight:
			d.aspect, d.size = "rise", e.Value-median(values)
			d.Message = fmt.Sprintf("%s leaps at level %d: it beats level %d in %s of fights.", h.self.name, step.a.level, step.b.level, percent(e.Value))
		case e.High < 0.5-h.Result.Limits.ClassMargin:
			d.aspect, d.size = "fall", 1-e.Value
			d.Message = fmt.Sprintf("%s gets weaker at level %d: it beats level %d in only %s of fights.", h.self.name, step.a.level, step.b.level, percent(e.Value))
		default:
			continue
		}
		d.Evidence = fmt.Sprintf("%s Its median level wins %s against the one before.", measured(wins[i], h.of(step).won().N), percent(median(values)))
		d.Command = h.fight(step.a, step.b).String()
		h.report(d)
	}
}

// median returns the middle value, or the greater of two.
func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// races reports a class whose fights go just the same whatever its race.
func (h *hearing) races() {
	duels, races := h.raceDuels(h.i), h.Races[h.self.name]
	if len(duels) == 0 || slices.ContainsFunc(duels, func(d duel) bool { return !h.of(d).unchanged }) {
		return
	}
	h.report(draft{Finding: Finding{
		Kind: RaceNoEffect, Severity: Note,
		Message: fmt.Sprintf("Race makes no difference to %s.", h.self.name),
		Evidence: fmt.Sprintf("As %s%s, all of %s fights went just as they did for its usual race on the same dice.",
			list(races, "or"), atLevel(h.self.level), printable.Count(int64(len(duels))*alikeTrials)),
		Command: h.fight(h.self, h.pool.panel(h.i)[0]).acrossRaces(races).String(),
	}})
}
