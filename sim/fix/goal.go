package fix

import "math"

// A goal is a figure that should lie in a band. The search knows it as a weighted sum of the
// metrics of some cells, and takes from that sum only how the figure moves.
type goal struct {
	terms     []term
	low, high float64 // infinite where no figure can be outside
	judged    float64 // the figure at the last verdict
	known     bool    // the judge gave it well; otherwise the sum stands for it
	failing   bool    // it is outside the band, or not surely inside
	scale     float64 // makes misses comparable: a point of a share counts as a hundredth of an amount
	margin    float64 // how far inside the band to aim, so that luck does not undo it

	// A wish steers the search, but the game can pass without it.
	wish bool
	// spare is set for a wish to keep something as it is, which is dropped if it is not so.
	spare bool
	// about holds the id of an action, if only that action's own numbers are to be turned for it.
	about string
	name  string // is the same from verdict to verdict
	says  func(figure float64) string
}

// A term is one metric of one cell.
type term struct {
	cell   int
	metric string
	weight float64
}

// miss returns how far a figure is outside the band once that is narrowed by inset.
func (g *goal) miss(figure, inset float64) float64 {
	return max(g.low+inset-figure, figure-(g.high-inset), 0) / g.scale
}

// shortfall returns how far a figure has yet to go, from the side that the goal is missed on,
// to be well inside the band. It is negative once the figure is past that.
func (g *goal) shortfall(missed, figure float64) float64 {
	inset := min(1.5*g.margin, (g.high-g.low)/2)
	if missed > g.high-inset {
		return (figure - (g.high - inset)) / g.scale
	}
	return (g.low + inset - figure) / g.scale
}

var open = math.Inf(1)
