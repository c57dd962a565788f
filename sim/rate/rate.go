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

// band is how many of a creature fight together. Alone, a frail one would fall before its tricks could tell.
const band = 3

// A Result rates creatures on the scale of those that the game has rated.
type Result struct {
	Format    int                `json:"format"`
	Version   string             `json:"version"`
	RulesHash string             `json:"rules_hash"`
	Seed      uint64             `json:"seed"`
	Trials    int64              `json:"trials"`
	Party     []string           `json:"party"`
	Band      int                `json:"band"`   // how many of each creature fought together
	Levels    []int              `json:"levels"` // of the party
	Ratings   map[string]float64 `json:"ratings"`
	// Threats are geometric means of each one's health and of the harm that it would do before it fell, over the levels.
	Threats map[string]float64 `json:"threats"`
	// Printed are the game's own ratings, of those that have one.
	Printed map[string]float64 `json:"printed"`
	// RankCorrelation is Spearman's, of the ratings with the printed ones. It is nil if those are too few or all alike.
	RankCorrelation *float64 `json:"rank_correlation,omitempty"`
	Warnings        []string `json:"warnings,omitempty"`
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
	anchors := anchorsAmong(game, printed)
	r := &Result{Band: band, Levels: partyLevels(game, party), Ratings: map[string]float64{}, Threats: map[string]float64{}, Printed: map[string]float64{}}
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
	r.RankCorrelation = rankCorrelation(r.Printed, r.Ratings)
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
	return slices.Compact([]int{1, max(top*2/5, 1), top})
}

// play returns the logarithm of the threat of each of some creatures.
func (r *Result) play(ctx context.Context, ruleset *rules.Ruleset, party []encounter.Member, ids, wanted []string, options Options) (map[string]float64, error) {
	combatants := encounter.Table{foe: encounter.Table{"count": band}}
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
	// Going first, and from within a move, even the frail and the slow show what they do.
	fight := encounter.Ground(inside.Of(ruleset).Model())
	maps.Copy(fight, encounter.Table{"a": []string{foe}, "b": r.Party, "order": "listed", "max_time": maxTime, "distance": fight["spacing"]})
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
		threats[id] += math.Log(threat(cell)) / float64(len(r.Levels))
		for _, w := range cell.Warnings {
			if (w.Kind == result.WarnNote || w.Kind == result.WarnInput) && strings.Contains(w.Message, id) && slices.Contains(wanted, id) {
				r.warn(w.Message)
			}
		}
	}
	return threats, nil
}

const (
	foe     = "rated"
	maxTime = 60 // ends a fight that neither side can win, in rounds or seconds
)

// threat is the geometric mean of one creature's health and of the harm that it does for the whole of that, so it
// still grows where the party always falls. The bounds keep it finite for the harmless and the unhurt.
func threat(cell result.Cell) float64 {
	sum := func(metric, side string) (total float64) {
		for _, seat := range cell.Seats {
			if strings.HasPrefix(seat.Seat, side) {
				total += cell.Metrics.Get(metric + "." + seat.Seat).Value
			}
		}
		return total
	}
	taken, left := cell.Metrics.Get("damage_taken."+foe).Value, cell.Metrics.Get("health_left."+foe).Value
	// A turn that the party loses is worth what it deals in one that it has.
	held := sum("held", "b")
	harm := sum("damage_taken", "b") + sum("overkill", "a") + float64(held*taken)/max(sum("turns", "b")-held, 1)
	lost := max(taken/max(taken+left, 1), 0.02)
	return math.Sqrt((1 + harm/lost/band) * (1 + (taken+left)/band))
}

func rounded(v float64) float64 { return math.Round(v*1000) / 1000 }
