package audit

import (
	"context"
	"fmt"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/search"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// workPerTrial sizes the search for one list by the audit's effort, so that a quick audit searches little.
const workPerTrial = search.UsualWork / usualTrials

// search looks for one list that does better against some foes than the default list for each does.
// It returns nil if none does, or if the rules write the fighter's list.
func (c *cast) search(ctx context.Context, self entrant, foes []entrant, effort int64) ([]model.Entry, error) {
	mirror, err := c.mirror(self)
	if err != nil || leader(mirror).Priority != nil {
		return nil, err
	}
	var fights []model.Fight
	for _, foe := range foes {
		s, err := c.complete(duel{a: self, b: foe})
		if err != nil {
			return nil, err
		}
		fights = append(fights, s.Fight)
	}
	roles := spar.Roles(mirror.Fight, func(c *model.Combatant) bool { return c == leader(mirror) })[:1]
	found, err := search.Improve(ctx, mirror.Rules, fights, roles, int(min(effort*workPerTrial, search.UsualWork)))
	if err != nil {
		return nil, fmt.Errorf("searching for a list for %s: %w", self, err)
	}
	if !found[0].Improved {
		return nil, nil
	}
	return found[0].List, nil
}
