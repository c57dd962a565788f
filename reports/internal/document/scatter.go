package document

// A Scatter sets two measures of the same things against each other, with the line on which they agree.
// Neither is below 0, and both axes give small figures more room.
type Scatter struct {
	Subject, XAxis, YAxis string
	Spots                 []Spot
}

// A Spot is one thing in a Scatter.
type Spot struct {
	Name   string
	X, Y   float64
	Marked bool
}

// Numbers returns a row for each spot.
func (s Scatter) Numbers() Table {
	t := Table{Header: []string{s.Subject, s.XAxis, s.YAxis}}
	for _, spot := range s.Spots {
		t.Add(Text(spot.Name), Number(spot.X), Amount.Cell(spot.Y))
	}
	return t
}
