package dice

// A Term is a handful of like dice, such as 2d6 or 4d6kh3.
type Term struct {
	Count, Sides int
	Keep         int  // how many of the dice count; 0 keeps all
	Lowest       bool // keep the lowest dice instead of the highest
	Negative     bool // the term is subtracted
}
