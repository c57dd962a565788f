package rate

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

const (
	mostAnchors = 96 // rated creatures behind a scale
	mostPoints  = 10
)

// printedRatings returns the game's own. If it gives none, levels stand in.
func printedRatings(game *model.Rules) map[string]float64 {
	ratings, levels := map[string]float64{}, map[string]float64{}
	for id, c := range game.Creatures {
		if c.Rating != nil {
			ratings[id] = *c.Rating
		} else if c.Level > 0 {
			levels[id] = float64(c.Level)
		}
	}
	if len(ratings) == 0 {
		return levels
	}
	return ratings
}

// anchorsAmong draws by a hash of the id, so that no rating bears on who is drawn. One is
// spare, for a creature that must be left out of its own scale. Those that are played whole come
// first, as one that lacks its tricks would lift the ratings of all others.
func anchorsAmong(game *model.Rules, printed map[string]float64) []string {
	ids := slices.SortedFunc(maps.Keys(printed), func(a, b string) int {
		x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
		return cmp.Or(min(len(game.Creatures[a].Unplayed), 1)-min(len(game.Creatures[b].Unplayed), 1), slices.Compare(x[:], y[:]))
	})
	return ids[:min(len(ids), mostAnchors+1)]
}

// A scale turns the logarithm of a threat into a rating. Its points rise in both, from a rating above 0, so that the least threats still differ.
type scale []point

type point struct{ threat, rating float64 }

// newScale matches the anchors' threats with their ratings by rank, in groups. It is nil if they make no line.
func newScale(anchors []string, without string, threats, printed map[string]float64) (s scale) {
	anchors = slices.DeleteFunc(slices.Clone(anchors), func(id string) bool { return id == without })
	anchors = anchors[:min(len(anchors), mostAnchors)]
	var xs, ys []float64
	for _, id := range anchors {
		xs, ys = append(xs, threats[id]), append(ys, printed[id])
	}
	slices.Sort(xs)
	slices.Sort(ys)
	groups := min(len(xs), mostPoints)
	for g := range groups {
		from, to := g*len(xs)/groups, (g+1)*len(xs)/groups
		if p := (point{mean(xs[from:to]), mean(ys[from:to])}); s == nil && p.rating > 0 || s != nil && p.threat > s[len(s)-1].threat && p.rating > s[len(s)-1].rating {
			s = append(s, p)
		}
	}
	if len(s) < 2 {
		return nil
	}
	return s
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// at interpolates. Above the last point the line goes on, and below the first a rating shrinks with the threat.
func (s scale) at(threat float64) float64 {
	if threat < s[0].threat {
		return s[0].rating * math.Exp(threat-s[0].threat)
	}
	i, _ := slices.BinarySearchFunc(s, threat, func(p point, threat float64) int { return cmp.Compare(p.threat, threat) })
	i = min(max(i, 1), len(s)-1)
	low, high := s[i-1], s[i]
	return low.rating + float64((high.rating-low.rating)*(threat-low.threat))/(high.threat-low.threat)
}
