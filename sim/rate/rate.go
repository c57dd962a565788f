// Package rate measures how strong creatures are, by playing each against a reference party.
package rate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/encounter"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/result"
)

// Options say who is rated, and against whom. The zero value rates every creature.
type Options struct {
	Creatures []string
	// Party lists classes or creatures, as in "fighter, 2 cleric". The default is four of the ruleset's classes.
	Party    string
	Seed     *uint64
	Trials   int64 // for each creature at each level of the party; 0 is DefaultTrials
	Workers  int
	Progress func(done, total int64)
}

// DefaultTrials are enough to rank creatures.
const DefaultTrials = 100

// A Result rates creatures on the scale of those that the game has rated.
type Result struct {
	Format    int                `json:"format"`
	Version   string             `json:"version"`
	RulesHash string             `json:"rules_hash"`
	Seed      uint64             `json:"seed"`
	Trials    int64              `json:"trials"`
	Party     []string           `json:"party"`
	Levels    []int              `json:"levels"` // of the party
	Ratings   map[string]float64 `json:"ratings"`
	// Threats are geometric means of the damage that each would deal and take before it fell, over the levels.
	Threats map[string]float64 `json:"threats"`
	// Printed are the game's own ratings, of those that have one.
	Printed  map[string]float64 `json:"printed"`
	Warnings []string           `json:"warnings,omitempty"`
}

// Creatures rates some creatures of a ruleset. A creature's own printed rating plays no part in its result.
func Creatures(ctx context.Context, ruleset *rules.Ruleset, options Options) (*Result, error) {
	if err := misuse.Unmade(ctx, ruleset); err != nil {
		return nil, err
	}
	game := inside.Of(ruleset).Model()
	all, wanted := slices.Sorted(maps.Keys(game.Creatures)), options.Creatures
	if len(wanted) == 0 {
		wanted = all
	}
	for _, id := range wanted {
		if game.Creatures[id] == nil {
			return nil, fmt.Errorf("%s", diag.Unknown("creature", id, all))
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no creatures to rate; write some under [creatures]", ruleset.ID())
	}
	party, err := encounter.ParseSide(game, cmp.Or(options.Party, defaultParty(game)))
	if err != nil {
		return nil, err
	}
	printed := printedRatings(game)
	anchors := anchorsAmong(printed)
	r := &Result{Levels: partyLevels(game, party), Ratings: map[string]float64{}, Threats: map[string]float64{}, Printed: map[string]float64{}}
	threats, err := r.play(ctx, ruleset, party, slices.Compact(slices.Sorted(slices.Values(slices.Concat(wanted, anchors)))), wanted, options)
	if err != nil {
		return nil, err
	}
	for _, id := range wanted {
		r.Threats[id] = rounded(math.Exp(threats[id]))
		if rating, ok := printed[id]; ok {
			r.Printed[id] = rating
		}
		if s := newScale(anchors, id, threats, printed); s != nil {
			r.Ratings[id] = rounded(s.at(threats[id]))
		} else {
			r.Ratings[id] = r.Threats[id]
			r.warn("too few other creatures have a rating or a level to make a scale, so a rating is the threat itself")
		}
	}
	return r, nil
}

func (r *Result) warn(message string) {
	if !slices.Contains(r.Warnings, message) {
		r.Warnings = append(r.Warnings, message)
	}
}

// defaultParty takes four classes, spread over the list of them, or else four creatures.
func defaultParty(game *model.Rules) string {
	const size = 4
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(game.Classes)), func(id string) bool {
		return game.Classes[id].Prestige != nil || slices.Contains(game.Classes[id].Tags, "unrated")
	})
	if len(ids) == 0 {
		ids = slices.Sorted(maps.Keys(game.Creatures))
	}
	party := make([]string, size)
	for i := range party {
		party[i] = ids[i*len(ids)/size]
	}
	return strings.Join(party, ",")
}

// partyLevels are low, middling and high, since the weak never touch a strong party, and the strong crush a weak one.
func partyLevels(game *model.Rules, party []encounter.Member) []int {
	if !slices.ContainsFunc(party, func(m encounter.Member) bool { return m.IsClass }) {
		return []int{1}
	}
	top := cmp.Or(game.Progression.Level.MaxLevel, 20)
	return slices.Compact([]int{1, max(top/4, 1), max(top*11/20, 1)})
}

// play returns the logarithm of the threat of each of some creatures.
func (r *Result) play(ctx context.Context, ruleset *rules.Ruleset, party []encounter.Member, ids, wanted []string, options Options) (map[string]float64, error) {
	const foe = "rated"
	combatants := encounter.Table{foe: encounter.Table{}}
	r.Party = encounter.Seat(combatants, party, 1)
	matrix, levelled := []encounter.Table{{"name": "creature", "path": "combatants." + foe + ".creature", "values": ids}}, []string{}
	for i, name := range r.Party {
		if party[i].IsClass {
			levelled = append(levelled, fmt.Sprintf("combatants.%q.level", name))
		}
	}
	if len(levelled) > 0 {
		matrix = append(matrix, encounter.Table{"name": "level", "path": levelled, "values": r.Levels})
	}
	fight := encounter.Table{"a": []string{foe}, "b": r.Party, "order": "listed", "max_time": maxTime} // going first, even the frail show what they do
	text := encounter.Text(encounter.Table{"combatants": combatants, "fight": fight, "matrix": matrix})
	s, err := scenarios.Parse("rate", text, scenarios.Options{Rules: ruleset})
	if err != nil {
		return nil, err
	}
	r.Trials = cmp.Or(options.Trials, DefaultTrials)
	played, err := batch.Run(ctx, s, batch.Options{Seed: options.Seed, Trials: r.Trials, Workers: options.Workers, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	r.Format, r.Version, r.RulesHash, r.Seed = played.Format, played.Version, played.RulesHash, played.Seed
	threats := map[string]float64{}
	for i, cell := range played.Cells {
		id := ids[i/len(r.Levels)]
		threats[id] += math.Log(threat(cell.Metrics)) / float64(len(r.Levels))
		for _, w := range cell.Warnings {
			if (w.Kind == result.WarnNote || w.Kind == result.WarnInput) && strings.Contains(w.Message, id) && slices.Contains(wanted, id) {
				r.warn(w.Message)
			}
		}
	}
	return threats, nil
}

// maxTime ends a fight that neither side can win, in rounds or seconds.
const maxTime = 60

// threat is the geometric mean of the damage that the creature deals and of that which it takes, both
// for the whole of its health, so it still grows where the party always falls. The bounds keep it
// finite for the harmless and the unhurt.
func threat(m result.Metrics) float64 {
	taken, left := m.Get("damage_taken.a1").Value, m.Get("health_left.a1").Value
	lost := max(taken/max(taken+left, 1), 0.02)
	return math.Sqrt((1 + m.Get("damage_taken.b").Value/lost) * (1 + taken + left))
}

func rounded(v float64) float64 { return math.Round(v*1000) / 1000 }
