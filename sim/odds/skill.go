package odds

import (
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/sim/result"
)

// SkillOptions describe checks of 1d20 + rank + stat against a DC.
type SkillOptions struct {
	Ranks     []int // by default 0 to 5
	Stat      int
	DCs       []int // by default those from [d20.Easy] to [d20.Extreme]
	Advantage int   // advantages less disadvantages; only the sign counts
}

// A SkillResult holds the chance of passing for each rank and DC.
type SkillResult struct {
	Format    int         `json:"format"`
	Stat      int         `json:"stat"`
	Advantage int         `json:"advantage"`
	Ranks     []int       `json:"ranks"`
	DCs       []int       `json:"dcs"`
	Chances   [][]float64 `json:"chances"` // by rank, then by DC
}

// Skills returns the odds of skill checks.
func Skills(options SkillOptions) *SkillResult {
	r := &SkillResult{Format: result.Format, Stat: options.Stat, Advantage: options.Advantage, Ranks: slices.Clone(options.Ranks), DCs: slices.Clone(options.DCs)}
	if len(r.Ranks) == 0 {
		r.Ranks = []int{0, 1, 2, 3, 4, 5}
	}
	if len(r.DCs) == 0 {
		r.DCs = []int{d20.Easy, d20.Moderate, d20.Hard, d20.Extreme}
	}
	for _, rank := range r.Ranks {
		var chances []float64
		for _, dc := range r.DCs {
			chances = append(chances, d20.Skill{Rank: rank, Stat: r.Stat, DC: dc, Advantage: r.Advantage}.Odds())
		}
		r.Chances = append(r.Chances, chances)
	}
	return r
}
