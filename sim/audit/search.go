package audit

import (
	"context"
	"fmt"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/search"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

const (
	// workPerTrial sizes the search for one list by the audit's effort, so that a quick audit searches little.
	workPerTrial = 150
	// partnerWork is the least that is worth spending on one foe.
	partnerWork  = 400_000
	mostPartners = 3
	// fieldDoubt is the standard errors by which a list must beat the best so far against all foes.
	fieldDoubt = 1.5
)

// search looks for one list that does better against some foes than the default list for each does.
// It spars with a few of them in turn, and keeps what it learns from one only if that gains against
// all, on fresh dice. It returns nil if nothing does, or if the rules write the fighter's list.
func (c *cast) search(ctx context.Context, self entrant, foes []entrant, effort int64) (best []model.Entry, err error) {
	mirror, err := c.mirror(self)
	if err != nil || leader(mirror).Priority != nil {
		return nil, err
	}
	role := spar.Roles(mirror.Fight, func(*model.Combatant) bool { return true })[0]
	var fights []model.Fight
	for _, foe := range foes {
		s, err := c.complete(duel{a: self, b: foe})
		if err != nil {
			return nil, err
		}
		fights = append(fights, s.Fight)
	}
	work := int(min(effort*workPerTrial, search.UsualWork))
	partners := min(max(work/partnerWork, 1), mostPartners, len(foes))
	for i := range partners {
		fight := withList(fights[i*len(fights)/partners], role, best)
		found, err := search.Improve(ctx, mirror.Rules, fight, []spar.Role{role}, work/partners)
		if err != nil {
			return nil, fmt.Errorf("searching for a list for %s: %w", self, err)
		}
		if found[0].Wins == found[0].Before && found[0].StandardError == 0 {
			continue
		}
		gain, err := gainOver(mirror.Rules, fights, role, best, found[0].List, dice.NewStream(uint64(i)), int(min(effort, usualTrials)/4))
		if err != nil {
			return nil, fmt.Errorf("searching for a list for %s: %w", self, err)
		}
		if gain.Beyond(fieldDoubt) {
			best = found[0].List
		}
	}
	return best, nil
}

// withList gives a role a list. The nil list leaves it the one that it has.
func withList(fight model.Fight, role spar.Role, list []model.Entry) model.Fight {
	if list == nil {
		return fight
	}
	return spar.Lists{role: list}.Given(fight)
}

// gainOver returns the gain in wins from one list to another, over so many paired trials of all fights together.
func gainOver(rules *model.Rules, fights []model.Fight, role spar.Role, from, to []model.Entry, stream dice.Stream, trials int) (gain spar.Gain, err error) {
	for i, fight := range fights {
		old := role.In(withList(fight, role, from)).Priority
		ring, err := spar.New(rules, fight, spar.Lists{role: spar.Menu(old, to)})
		if err != nil {
			return gain, err
		}
		race := spar.Race{Ring: ring, Role: role, Dice: stream.Fork(uint64(i)), Score: func(r spar.Result) float64 { return r.Won }, Best: old}
		g := race.Try(to, max(trials/len(fights), 1), nil)
		if ring.Fault != nil {
			return gain, ring.Fault
		}
		gain = spar.Gain{N: gain.N + g.N, Sum: gain.Sum + g.Sum, Squares: gain.Squares + g.Squares}
	}
	return gain, nil
}
