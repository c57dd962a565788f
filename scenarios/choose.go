package scenarios

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/tree"
)

// chooseFormat gives an axis every party of one size as its values.
type chooseFormat struct {
	From    []string `toml:"from,required"`
	Size    int      `toml:"size,required" min:"1" limit:"100"`
	Repeats bool     `toml:"repeats"`
	Most    int      `toml:"most" default:"1000" min:"1" limit:"10000"`
}

// maxCandidates is the most names to choose from.
const maxCandidates = 100

// Finish checks that there is a party to choose.
func (f *chooseFormat) Finish(report func(message string, path ...string)) {
	switch {
	case len(f.From) == 0:
		report("needs the names of some combatants", "from")
	case len(f.From) > maxCandidates:
		report(fmt.Sprintf("%d names are past the limit of %d", len(f.From), maxCandidates), "from")
	case len(slices.Compact(slices.Sorted(slices.Values(f.From)))) < len(f.From):
		report("has a name twice; for parties with two of a kind, add repeats = true", "from")
	case f.Size > len(f.From) && !f.Repeats:
		report(fmt.Sprintf("a party of %d cannot be chosen from %d; add names, or repeats = true", f.Size, len(f.From)), "size")
	}
}

// places returns how many things Size are chosen from. A party with repeats is one without
// them from Size − 1 more, less 0 from its first member, 1 from its second, and so on.
func (f *chooseFormat) places() int {
	if f.Repeats {
		return len(f.From) + f.Size - 1
	}
	return len(f.From)
}

// possible returns the number of parties.
func (f *chooseFormat) possible() *big.Int {
	return new(big.Int).Binomial(int64(f.places()), int64(f.Size))
}

func (f *chooseFormat) sampled() bool { return f.possible().Cmp(big.NewInt(int64(f.Most))) > 0 }

// parties returns lists of the names, which are From as it was written, in the order of a dictionary.
func (f *chooseFormat) parties(names *tree.Node) (parties []*tree.Node) {
	choices := f.every
	if f.sampled() {
		choices = f.sample
	}
	for _, chosen := range choices() {
		members := make([]*tree.Node, len(chosen))
		for i, place := range chosen {
			if f.Repeats {
				place -= i
			}
			members[i] = names.Items()[place]
		}
		parties = append(parties, tree.NewArray(names.Origin(), members...))
	}
	return parties
}

func (f *chooseFormat) every() (all [][]int) {
	var extend func(chosen []int, from int)
	extend = func(chosen []int, from int) {
		if len(chosen) == f.Size {
			all = append(all, slices.Clone(chosen))
			return
		}
		for place := from; place+f.Size-len(chosen) <= f.places(); place++ {
			extend(append(chosen, place), place+1)
		}
	}
	extend(nil, 0)
	return all
}

// sample draws Most different choices, each as likely as any other. Its dice are its own,
// so that a scenario has the same cells whatever its seed.
func (f *chooseFormat) sample() [][]int {
	stream, drawn := dice.NewStream(0), map[string][]int{}
	for len(drawn) < f.Most {
		var chosen []int
		for place := 0; len(chosen) < f.Size; place++ {
			if stream.Roll(f.places()-place) <= f.Size-len(chosen) {
				chosen = append(chosen, place)
			}
		}
		drawn[fmt.Sprint(chosen)] = chosen
	}
	return slices.SortedFunc(maps.Values(drawn), slices.Compare)
}
