package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/result"
)

// standing judges a fighter against the field, and compares the tiers of play.
func (h *hearing) standing() {
	if len(h.pool.Fighters) == 1 {
		return
	}
	field, panel, margin := h.pool.field(h.i), h.pool.panel(h.i), h.Result.Limits.ClassMargin
	all := h.career(h.self, bySearch, field...).won()
	wins := h.strict(all)
	var tiers [3]result.Estimate
	for t := range tiers {
		tiers[t] = h.strict(h.career(h.self, tier(t), panel...).won())
	}
	plays := fmt.Sprintf("It wins %s when all play at random, %s by the default lists and %s by searched lists.",
		percent(tiers[atRandom].Value), percent(tiers[byDefault].Value), percent(tiers[bySearch].Value))
	h.compareTiers(tiers, plays)

	// Turn the figures so that more is further out.
	aspect, turn := "strong", func(e result.Estimate) result.Estimate { return e }
	if wins.Value < 0.5 {
		aspect, turn = "weak", mirrored
	}
	d := draft{aspect: aspect, size: math.Abs(wins.Value - 0.5)}
	if d.Severity = past(turn(wins), 0.5+margin); d.Severity == Pass {
		return
	}
	d.Kind, d.Figure = ClassOutOfBand, &wins
	d.Message = fmt.Sprintf("%s %s too %s%s: it wins %s against the field, outside %s.",
		h.self.name, d.Severity.is(), aspect, atLevel(h.self.level), percent(wins.Value), band(margin))
	d.Evidence = measured(wins, all.N) + " " + plays
	d.Command = h.searched(h.self, field...).String()
	h.report(d)
}

// compareTiers reports a tier that is far from the default one and has another verdict.
func (h *hearing) compareTiers(tiers [3]result.Estimate, evidence string) {
	margin := h.Result.Limits.ClassMargin
	verdict := func(e result.Estimate) string {
		switch {
		case e.Value > 0.5+margin:
			return "strong"
		case e.Value < 0.5-margin:
			return "weak"
		}
		return "even"
	}
	usual := tiers[byDefault]
	for _, t := range []tier{bySearch, atRandom} {
		other, how := tiers[t], map[tier]string{bySearch: "by searched lists", atRandom: "when all play at random"}[t]
		gap := max(other.Low-usual.High, usual.Low-other.High)
		if gap <= margin || verdict(other) == verdict(usual) {
			continue
		}
		shown := h.against(h.self, h.pool.panel(h.i)).atRandom()
		if t == bySearch {
			gap++ // it says more about the game than random play does
			shown = h.searched(h.self, h.pool.panel(h.i)...)
		}
		h.report(draft{size: gap, Finding: Finding{
			Kind: TiersDisagree, Severity: Note, Figure: &other, Evidence: evidence, Command: shown.String(),
			Message: fmt.Sprintf("%s%s is %s by the default lists, but %s %s.", h.self.name, atLevel(h.self.level), verdict(usual), verdict(other), how),
		}})
	}
}

// matchups reports the most lopsided of those that the fighter wins.
func (h *hearing) matchups() {
	limit := 0.5 + h.Result.Limits.MatchupMargin
	var found []draft
	var foes []string
	for _, foe := range h.pool.field(h.i) {
		won := h.career(h.self, bySearch, foe).won()
		if won.Mean <= limit || foe == h.self {
			continue
		}
		wins := h.strict(won)
		d := draft{size: wins.Value, Finding: Finding{Kind: MatchupLopsided, Severity: past(wins, limit), Figure: &wins}}
		d.Message = fmt.Sprintf("%s beats %s in %s of fights%s, outside %s.", h.self.name, foe.name, percent(wins.Value), atLevel(h.self.level), band(limit-0.5))
		d.Evidence, d.Command = measured(wins, won.N), h.searched(h.self, foe).String()
		found, foes = append(found, d), append(foes, fmt.Sprintf("%s (%s)", foe.name, percent(wins.Value)))
	}
	h.reportEach(found, foes, " It also beats %s.")
}

// reportEach reports findings about several foes, each with a word on the others. Ranking keeps the worst.
func (h *hearing) reportEach(found []draft, foes []string, also string) {
	for i, d := range found {
		if len(found) > 1 {
			d.Evidence += fmt.Sprintf(also, list(slices.Concat(foes[:i], foes[i+1:]), "and"))
		}
		h.report(d)
	}
}

// stalemates blames a matchup that times out on whichever of the two does so more often overall.
func (h *hearing) stalemates() {
	limit, standings := h.Result.Limits.MaxTimeouts, h.figures.Standings
	var found []draft
	var foes []string
	for j := range h.pool.Fighters {
		foe, own, other := h.pool.entrant(j), standings[h.i].Timeouts, standings[j].Timeouts
		timedOut := h.career(h.self, bySearch, foe).timedOut()
		if timedOut.Mean <= limit || other > own || other == own && j < h.i {
			continue
		}
		share := h.strict(timedOut)
		found = append(found, draft{size: share.Value, Finding: Finding{
			Kind: Stalemate, Severity: past(share, limit), Figure: &share, Command: h.searched(h.self, foe).String(),
			Message:  fmt.Sprintf("%s against %s%s runs out of time in %s of fights; the limit is %s.", h.self.name, foe.name, atLevel(h.self.level), percent(share.Value), percent(limit)),
			Evidence: measured(share, timedOut.N),
		}})
		foes = append(foes, fmt.Sprintf("%s (%s)", foe.name, percent(share.Value)))
	}
	h.reportEach(found, foes, " It also stalls against %s.")
}

// unpicked reports a fighter that loses clearly to the equilibrium mix. The bounds of all its
// matchups hold at once, so they hold for the mix although that was found on the same dice.
func (h *hearing) unpicked() {
	own := h.figures.Standings[h.i]
	if own.Mix > 0 {
		return
	}
	var most float64
	var picked []entrant
	var picks []string
	for j, s := range h.figures.Standings {
		if s.Mix > 0 {
			o := h.career(h.self, bySearch, h.pool.entrant(j))
			lead := float64(o.wins-o.losses) / float64(o.trials)
			spread := float64(o.wins+o.losses)/float64(o.trials) - float64(lead*lead)
			most += float64(s.Mix * (1 + h.strict(stats.Sample{N: o.trials, Mean: lead, Variance: spread, Kind: stats.Difference}).High) / 2)
			picked, picks = append(picked, h.pool.entrant(j)), append(picks, percent(s.Mix)+" "+s.Name)
		}
	}
	if most < 0.5-h.Result.Limits.ClassMargin {
		h.report(draft{size: -own.AgainstMix, Finding: Finding{
			Kind: ClassUnpicked, Severity: Note, Command: h.searched(h.self, picked...).String(),
			Message:  fmt.Sprintf("No rational player picks %s%s: it wins %s against the best mix.", h.self.name, atLevel(h.self.level), percent(own.AgainstMix)),
			Evidence: fmt.Sprintf("The mix that nothing beats is %s.", list(picks, "and")),
		}})
	}
}

func (h *hearing) firstMover() {
	first := h.of(duel{a: h.self, b: h.self, tier: bySearch}).firstMover()
	if wins := h.strict(first); past(wins, 0.5+h.Result.Limits.MatchupMargin) == Fail {
		h.report(draft{size: wins.Value, Finding: Finding{
			Kind: FirstMover, Severity: Note, Figure: &wins, Evidence: measured(wins, first.N),
			Message: fmt.Sprintf("Whoever moves first wins %s of %s's mirror matches%s.", percent(wins.Value), h.self.name, atLevel(h.self.level)),
			Command: h.searched(h.self, h.self).showing("first_mover_wins").String(),
		}})
	}
}

// starvation reports a fighter that often cannot pay. In rounds it must stand idle for it,
// since falling back on something cheaper is ordinary play.
func (h *hearing) starvation() {
	const mostIdle, mostWanting = 0.2, 0.5
	var turns, starved, idle []stats.Sample
	for _, c := range h.career(h.self, bySearch, h.pool.field(h.i)...).conducts {
		turns, starved, idle = append(turns, c.turns), append(starved, c.starved), append(idle, c.idle)
	}
	all, wanting, waiting := h.strict(stats.Pool(turns)), h.strict(stats.Pool(starved)), h.strict(stats.Pool(idle))
	share := ratio(min(wanting.Value, waiting.Value), all.Value)
	d := draft{size: share, Finding: Finding{Kind: Starvation, Severity: Note}}
	shown := h.searched(h.self, h.pool.field(h.i)...)
	switch least := ratio(min(wanting.Low, waiting.Low), all.High); {
	case h.inRounds() && least > mostIdle:
		d.Message = fmt.Sprintf("%s%s can pay for nothing in %s of its turns.", h.self.name, atLevel(h.self.level), percent(share))
		d.Evidence = fmt.Sprintf("Of %.1f turns a fight, it is short of what it wants in %.1f and does nothing in %.1f.", all.Value, wanting.Value, waiting.Value)
		d.Command = shown.showing("turns.a1", "starved*.a1", "idle.a1").String()
	case !h.inRounds() && least > mostWanting && !slices.ContainsFunc(h.pool.Fighters[h.i].Knows, func(k known) bool { return k.Shortfall != "" }):
		d.Message = fmt.Sprintf("%s%s cannot pay for an action that it wants for %s of a fight.", h.self.name, atLevel(h.self.level), percent(share))
		d.Evidence = fmt.Sprintf("It is short for %.1f of the %.1f seconds that it stands.", wanting.Value, all.Value)
		d.Command = shown.showing("time_alive.a1", "starved*.a1").String()
	default:
		return
	}
	h.report(d)
}
