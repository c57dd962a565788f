// Package worth splits the figures of some parties of one size into what each member adds,
// and what each pair adds beyond that. It fits them by least squares.
//
// Each worth is a weighted sum of the parties' figures, Σcᵢyᵢ. The parties played the same dice,
// so their errors need not cancel, and its margin is Σ|cᵢ|mᵢ. Unless every possible party is
// there, Student's margin for the choice of parties is added, from the residuals as in White (1980).
package worth

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Party is some members and their figure, which is known to within Margin.
type Party struct {
	Members        []string
	Figure, Margin float64
}

// A Worth is what one member or two add to a party's figure, to within Margin at 95%.
type Worth struct {
	Members       []string
	Value, Margin float64
}

// Of returns, greatest first, what each member adds in place of an average other, and what each
// pair adds beyond its two members. It leaves out whatever the parties are too few to tell apart.
func Of(parties []Party) (members, pairs []Worth) {
	f, ok := newFit(parties)
	if !ok {
		return nil, nil
	}
	n := len(f.names)
	for i, name := range f.names {
		contrast := mat.NewVecDense(n, slices.Repeat([]float64{-1 / float64(n-1)}, n))
		contrast.SetVec(i, 1)
		var weights mat.VecDense
		weights.MulVec(f.solver.T(), contrast)
		if w, ok := f.worth(&weights, f.residuals, n, name); ok {
			members = append(members, w)
		}
		for j := i + 1; j < n; j++ {
			if w, ok := f.pair(i, j); ok {
				pairs = append(pairs, w)
			}
		}
	}
	byValue := func(a, b Worth) int { return cmp.Compare(b.Value, a.Value) }
	slices.SortStableFunc(members, byValue)
	slices.SortStableFunc(pairs, byValue)
	return members, pairs
}

// A fit explains each figure as a sum over the party's members.
type fit struct {
	parties   []Party
	names     []string
	counts    *mat.Dense // by party and name
	solver    mat.Dense  // (XᵀX)⁻¹Xᵀ for the counts X
	residuals *mat.VecDense
	complete  bool // every possible party is there
}

func newFit(parties []Party) (f *fit, ok bool) {
	const worstCondition = 1e10
	f = &fit{parties: parties}
	for _, p := range parties {
		f.names = append(f.names, p.Members...)
	}
	slices.Sort(f.names)
	if f.names = slices.Compact(f.names); len(f.names) < 2 || len(parties) < len(f.names) {
		return nil, false
	}
	f.counts = mat.NewDense(len(parties), len(f.names), nil)
	figures := mat.NewVecDense(len(parties), nil)
	for i, p := range parties {
		for _, member := range p.Members {
			j, _ := slices.BinarySearch(f.names, member)
			f.counts.Set(i, j, f.counts.At(i, j)+1)
		}
		figures.SetVec(i, p.Figure)
	}
	var gram mat.SymDense
	var factors mat.Cholesky
	if gram.SymOuterK(1, f.counts.T()); !factors.Factorize(&gram) || factors.Cond() > worstCondition || factors.SolveTo(&f.solver, f.counts.T()) != nil {
		return nil, false
	}
	places, size := len(f.names), len(parties[0].Members)
	if mat.Max(f.counts) > 1 {
		places += size - 1
	}
	f.residuals, f.complete = f.unexplained(figures), new(big.Int).Binomial(int64(places), int64(size)).Cmp(big.NewInt(int64(len(parties)))) == 0
	return f, true
}

// unexplained returns what is left of a vector once members have explained all that they can.
func (f *fit) unexplained(v *mat.VecDense) *mat.VecDense {
	var each, left mat.VecDense
	each.MulVec(&f.solver, v)
	left.MulVec(f.counts, &each)
	left.SubVec(v, &left)
	return &left
}

// pair adds to the fit whether a party has both of two members. By the theorem of Frisch, Waugh
// and Lovell, the weights are what members do not explain of that, over its squared length.
func (f *fit) pair(i, j int) (Worth, bool) {
	const nothing = 1e-6
	both := mat.NewVecDense(len(f.parties), nil)
	for party := range f.parties {
		both.SetVec(party, min(f.counts.At(party, i), f.counts.At(party, j), 1))
	}
	left := f.unexplained(both)
	length := mat.Dot(left, left)
	if length < nothing {
		return Worth{}, false
	}
	var weights, residuals mat.VecDense
	weights.ScaleVec(1/length, left)
	residuals.AddScaledVec(f.residuals, -mat.Dot(&weights, f.residuals), left)
	return f.worth(&weights, &residuals, len(f.names)+1, f.names[i], f.names[j])
}

func (f *fit) worth(weights, residuals *mat.VecDense, fitted int, members ...string) (Worth, bool) {
	w, variance := Worth{Members: members}, 0.0
	for i, p := range f.parties {
		c := weights.AtVec(i)
		w.Value += c * p.Figure
		w.Margin += math.Abs(c) * p.Margin
		variance += math.Pow(c*residuals.AtVec(i), 2)
	}
	w.Value = math.Round(w.Value*1e9) / 1e9 // so that equals rank alike on every platform
	if f.complete {
		return w, true
	}
	freedom := float64(len(f.parties) - fitted)
	if freedom < 1 {
		return Worth{}, false
	}
	w.Margin += distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) * math.Sqrt(variance*float64(len(f.parties))/freedom)
	return w, true
}
