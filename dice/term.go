package dice

import "strconv"

// A Term is a handful of like dice, such as 2d6 or 4d6kh3.
type Term struct {
	Count, Sides int
	Keep         int  // how many of the dice count; 0 keeps all
	Lowest       bool // keep the lowest dice instead of the highest
	Negative     bool // the term is subtracted
}

// String returns the term in dice notation, such as "4d6kh3" or "-1d4".
func (t Term) String() string {
	text := strconv.Itoa(t.Count) + "d" + strconv.Itoa(t.Sides)
	switch {
	case t.Keep > 0 && t.Lowest:
		text += "kl" + strconv.Itoa(t.Keep)
	case t.Keep > 0:
		text += "kh" + strconv.Itoa(t.Keep)
	}
	if t.Negative {
		return "-" + text
	}
	return text
}

// Bounds returns the least and the greatest value of the term.
func (t Term) Bounds() (lo, hi int) {
	lo, hi = t.kept(), t.kept()*t.Sides
	if t.Negative {
		return -hi, -lo
	}
	return lo, hi
}

// Roll draws Count dice from s, one after the other, and returns the value of
// the term. It does not allocate.
func (t Term) Roll(s *Stream) int {
	if t.drops() {
		return t.rollAndDrop(s)
	}
	sum := 0
	for range t.Count {
		sum += s.Roll(t.Sides)
	}
	return t.signed(sum)
}

// rollAndDrop needs no room for the faces, since a stream can roll any of them again.
func (t Term) rollAndDrop(s *Stream) int {
	start := *s
	*s = s.Skip(uint64(t.Count))
	return t.signed(t.sumKept(func(i int) int {
		at := start.Skip(uint64(i))
		return at.Roll(t.Sides)
	}))
}

// Total returns the value of the term when its Count dice show faces.
func (t Term) Total(faces []int) int {
	if t.drops() {
		return t.signed(t.sumKept(func(i int) int { return faces[i] }))
	}
	sum := 0
	for _, face := range faces {
		sum += face
	}
	return t.signed(sum)
}

// sumKept bisects for the cut, the face of the last die kept. The kept dice are
// worth Keep times that, plus however far the dice beyond the cut are beyond it.
func (t Term) sumKept(face func(i int) int) int {
	rank := t.Count - t.Keep + 1 // of the cut, counting from the lowest die
	if t.Lowest {
		rank = t.Keep
	}
	cut, top := 1, t.Sides
	for cut < top {
		middle, atMost := cut+(top-cut)/2, 0
		for i := range t.Count {
			if face(i) <= middle {
				atMost++
			}
		}
		if atMost >= rank {
			top = middle
		} else {
			cut = middle + 1
		}
	}
	sum := t.Keep * cut
	for i := range t.Count {
		if beyond := face(i) - cut; (beyond < 0) == t.Lowest {
			sum += beyond
		}
	}
	return sum
}

func (t Term) drops() bool { return 0 < t.Keep && t.Keep < t.Count }

func (t Term) kept() int {
	if t.drops() {
		return t.Keep
	}
	return t.Count
}

func (t Term) signed(sum int) int {
	if t.Negative {
		return -sum
	}
	return sum
}
