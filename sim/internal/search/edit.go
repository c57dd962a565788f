package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/spar"
)

// A rule is an entry as the search sees it: one of the pupil's options, and some more tests.
type rule struct {
	option int
	tests  []test
}

const (
	mostTests = 3
	mostRules = 24 // beyond those that it started with
)

func (r *rule) admits(facts []int32) bool {
	for _, t := range r.tests {
		if !t.holds(facts) {
			return false
		}
	}
	return true
}

// loosened returns the rule without each of its tests in turn, and without the when that it came with.
func (r *rule) loosened(bare []int) (rules []*rule) {
	for i := range r.tests {
		rules = append(rules, &rule{r.option, slices.Delete(slices.Clone(r.tests), i, i+1)})
	}
	if bare[r.option] != r.option {
		rules = append(rules, &rule{bare[r.option], r.tests})
	}
	return rules
}

// A choice is the place of the rule that a list takes in a decision, and its score.
type choice struct {
	place int32
	score float32
}

// choose takes the first rule from a place on that admits a move, or else passes.
func choose(list []*rule, from int, d *decision) choice {
	for place := from; place < len(list); place++ {
		if i := d.first(list[place]); i >= 0 {
			return choice{int32(place), d.deeds[d.moves[i]].score}
		}
	}
	return choice{int32(len(list)), d.pass}
}

// An edit takes one rule out of a list, puts one in, or both.
type edit struct {
	out, in *rule
	before  *rule   // nil is the end of the list
	merit   float64 // its gain over all decisions, less an allowance for luck
}

func byMerit(x, y edit) int { return cmp.Compare(x.merit, y.merit) }

// apply returns the edited list, or false if earlier edits have taken a rule that it names.
func (e edit) apply(list []*rule) ([]*rule, bool) {
	if e.out != nil && !slices.Contains(list, e.out) || e.before != nil && !slices.Contains(list, e.before) {
		return nil, false
	}
	if at := slices.Index(list, e.before); e.in != nil && at >= 0 {
		list = slices.Insert(slices.Clone(list), at, e.in)
	} else if e.in != nil {
		list = append(slices.Clone(list), e.in)
	}
	return without(list, e.out), true
}

func without(list []*rule, r *rule) []*rule {
	return slices.DeleteFunc(slices.Clone(list), func(other *rule) bool { return other == r })
}

// gainOf compares two lists over some decisions.
func gainOf(decisions []decision, from, to []*rule) (g spar.Gain) {
	for i := range decisions {
		g.Add(float64(choose(to, 0, &decisions[i]).score - choose(from, 0, &decisions[i]).score))
	}
	return g
}

// A sum holds differences of score, and their squares.
type sum struct{ gain, squares float32 }

func (s *sum) add(t sum) { s.gain, s.squares = s.gain+t.gain, s.squares+t.squares }

func (s sum) negated() sum { return sum{-s.gain, -s.squares} }

// merit takes off so many standard errors.
func (s sum) merit(doubt float64) float64 {
	return float64(s.gain) - float64(doubt*math.Sqrt(float64(max(s.squares, 0))))
}

// The values of a fact fall into so many bins at most, between which a test may cut.
const (
	binBits = 6
	bins    = 1 << binBits
)

// A scale sorts the values of a fact that varies into bins.
type scale struct {
	fact, shift int
	least       int32
	bins        int
}

func (s *scale) bin(facts []int32) uint8 { return uint8((facts[s.fact] - s.least) >> s.shift) }

// A row is a move of some option. The editor keeps those of each side by side, as it reads them many times.
type row struct {
	decision, deed int32   // the deed among those of all decisions
	gain           float32 // over the move that the list takes
}

// A histogram holds what a rule would gain in each bin of a fact, for tests that take the bins
// from some one up and for those that take the bins below. Most decisions count for both.
type histogram struct{ both, up, down [bins]sum }

// An editor finds, without playing, the edits that would have done best in some decisions. One
// pass over them weighs a rule at every place in the list and with every test that could be added.
type editor struct {
	decisions []decision
	list      []*rule
	taken     []choice // by the list, in each decision
	next      []choice // without the rule that it takes
	scales    []scale
	rows      [][]row   // by option
	facts     [][]int32 // by deed
	bins      []uint8   // by deed and then by scale
	doubt     float64   // the standard errors that an edit must gain; more for each test that it brings

	// The list without the rule that is being reconsidered.
	out       *rule
	rest      []*rule
	restTaken []choice
	restGain  sum

	plain      []sum       // by the place that it takes decisions from
	histograms []histogram // by that place and then by scale
	low, high  []uint8     // by scale, the bins of a decision's targets so far,
	ranged     bool        // once it has had two
}

func newEditor(decisions []decision, list []*rule, options, facts int, doubt float64) *editor {
	e := &editor{decisions: decisions, list: list, doubt: doubt, rows: make([][]row, options)}
	e.taken, e.next, e.restTaken = make([]choice, len(decisions)), make([]choice, len(decisions)), make([]choice, len(decisions))
	least, most := slices.Repeat([]int32{math.MaxInt32}, facts), slices.Repeat([]int32{math.MinInt32}, facts)
	for i := range decisions {
		e.taken[i] = choose(list, 0, &decisions[i])
		e.next[i] = choose(list, int(e.taken[i].place)+1, &decisions[i])
		d := &decisions[i]
		for option := range options {
			for _, m := range d.of(option) {
				e.rows[option] = append(e.rows[option], row{int32(i), int32(len(e.facts)) + int32(m), d.deeds[m].score - e.taken[i].score})
			}
		}
		for _, deed := range d.deeds {
			e.facts = append(e.facts, deed.facts)
			for f, v := range deed.facts {
				least[f], most[f] = min(least[f], v), max(most[f], v)
			}
		}
	}
	for f := range facts {
		if most[f] > least[f] {
			shift := max(bits.Len32(uint32(most[f]-least[f]))-binBits, 0)
			e.scales = append(e.scales, scale{f, shift, least[f], int((most[f]-least[f])>>shift) + 1})
		}
	}
	e.bins = make([]uint8, 0, len(e.facts)*len(e.scales))
	for _, facts := range e.facts {
		for f := range e.scales {
			e.bins = append(e.bins, e.scales[f].bin(facts))
		}
	}
	e.plain, e.histograms = make([]sum, len(list)+1), make([]histogram, (len(list)+1)*len(e.scales))
	return e
}

// edits returns those that promise a gain, the best first. The fresh options may come in as new
// rules, and bare gives each option without the when that it came with.
func (e *editor) edits(fresh []int, bare []int) (edits []edit) {
	e.takeOut(nil)
	for _, option := range fresh {
		plain, tested := e.place(&rule{option: option})
		if edits = append(edits, plain, tested); tested.merit > 0 {
			if _, finer := e.place(tested.in); finer.merit > tested.merit {
				edits = append(edits, finer)
			}
		}
	}
	for _, r := range e.list {
		e.takeOut(r)
		best := edit{out: r, merit: e.restGain.merit(e.doubt / 2)}
		for _, v := range append([]*rule{r}, r.loosened(bare)...) {
			plain, tested := e.place(v)
			best = slices.MaxFunc([]edit{best, plain, tested}, byMerit)
		}
		edits = append(edits, best)
	}
	const dust = 1e-3 // left by rounding, where an edit changes nothing
	edits = slices.DeleteFunc(edits, func(e edit) bool { return e.merit <= dust })
	slices.SortStableFunc(edits, func(x, y edit) int { return byMerit(y, x) })
	return edits
}

func (e *editor) takeOut(r *rule) {
	e.out, e.rest, e.restGain = r, without(e.list, r), sum{}
	gap := int32(slices.Index(e.list, r))
	for i, c := range e.taken {
		if c.place == gap {
			d := e.next[i].score - c.score
			c = e.next[i]
			e.restGain.add(sum{d, float32(d * d)})
		}
		if gap >= 0 && c.place > gap {
			c.place--
		}
		e.restTaken[i] = c
	}
}

// place returns the best ways to put a rule into the rest of the list: as it is, and with one more test.
func (e *editor) place(r *rule) (plain, tested edit) {
	scales := e.scales
	if len(r.tests) == mostTests {
		scales = nil
	}
	e.count(r, scales)
	plain = edit{out: e.out, in: &rule{r.option, r.tests}}
	tested = plain
	var added test
	for at := len(e.rest); at >= 0; at-- { // from here the rule takes the decisions of all later places
		beats := func(best *edit, s sum, doubt float64) bool {
			if s.add(e.restGain); float64(s.gain) <= best.merit || s.merit(doubt) <= best.merit {
				return false
			}
			if best.merit, best.before = s.merit(doubt), nil; at < len(e.rest) {
				best.before = e.rest[at]
			}
			return true
		}
		if at < len(e.rest) {
			e.plain[at].add(e.plain[at+1])
		}
		beats(&plain, e.plain[at], e.doubt/2)
		for i, s := range scales {
			h := &e.histograms[at*len(scales)+i]
			if at < len(e.rest) {
				h.add(&e.histograms[(at+1)*len(scales)+i], s.bins)
			}
			var up, down sum
			for cut := 1; cut < s.bins; cut++ {
				down.add(h.both[cut-1])
				if down.add(h.down[cut-1]); beats(&tested, down, e.doubt) {
					added = test{s.fact, true, s.least + int32(cut)<<s.shift}
				}
				up.add(h.both[s.bins-cut])
				if up.add(h.up[s.bins-cut]); beats(&tested, up, e.doubt) {
					added = test{s.fact, false, s.least + int32(s.bins-cut)<<s.shift}
				}
			}
		}
	}
	looser := func(t test) bool { return t.fact == added.fact && t.below == added.below }
	tested.in = &rule{r.option, append(slices.DeleteFunc(slices.Clone(r.tests), looser), added)}
	return plain, tested
}

func (h *histogram) add(other *histogram, n int) {
	for i := range n {
		h.both[i].add(other.both[i])
		h.up[i].add(other.up[i])
		h.down[i].add(other.down[i])
	}
}

// count fills the histograms with what a rule would gain over the rest of the list.
func (e *editor) count(r *rule, scales []scale) {
	clear(e.plain)
	clear(e.histograms)
	last, opened := int32(-1), []uint8(nil) // the decision of the last row that was admitted, and the bins of its first such row
	for _, row := range e.rows[r.option] {
		if len(r.tests) > 0 && !r.admits(e.facts[row.deed]) {
			continue
		}
		rest := e.restTaken[row.decision]
		was := rest.score - e.taken[row.decision].score
		gain := sum{row.gain - was, float32(row.gain*row.gain) - float32(was*was)}
		histograms, rowBins := e.histograms[int(rest.place)*len(scales):][:len(scales)], e.bins[int(row.deed)*len(e.scales):][:len(scales)]
		if row.decision == last {
			e.countLater(histograms, opened, rowBins, gain)
			continue
		}
		if last, opened, e.ranged = row.decision, rowBins, false; gain.gain == 0 {
			continue
		}
		e.plain[rest.place].add(gain)
		for f, bin := range rowBins {
			histograms[f].both[bin%bins].add(gain)
		}
	}
}

// countLater counts a target after the first, which is taken only by the tests that pass it and fail all before it.
func (e *editor) countLater(histograms []histogram, first, rowBins []uint8, gain sum) {
	if !e.ranged {
		e.low, e.high, e.ranged = append(e.low[:0], first...), append(e.high[:0], first...), true
	}
	for f, bin := range rowBins {
		if h := &histograms[f]; bin > e.high[f] {
			h.up[bin].add(gain)
			h.up[e.high[f]].add(gain.negated())
			e.high[f] = bin
		} else if bin < e.low[f] {
			h.down[bin].add(gain)
			h.down[e.low[f]].add(gain.negated())
			e.low[f] = bin
		}
	}
}
