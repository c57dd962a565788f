package sample

import "errors"

// Language uses slices, strings, structs, closures and interfaces.
type Language struct {
	Words  []string
	Shapes []Shape
	Long   []int32
}

// A Shape is one of two types.
type Shape interface{ area(scale int) int }

// A Square is a Shape.
type Square struct{ Side int }

// A Strip is a Shape.
type Strip struct{ Long, Wide int16 }

func (s *Square) area(scale int) int { return s.Side * s.Side * scale }
func (s Strip) area(scale int) int   { return int(s.Long*s.Wide) + scale }

type point struct {
	x, y int32
	near bool
}

func (p *point) mirror() { p.x, p.y = p.y, p.x }

func each(n int, do func(int)) {
	for i := range n {
		do(i)
	}
}

// ErrOdd is a sentinel.
var ErrOdd = errors.New("odd")

func halve(n uint64) (uint64, error) {
	if n%2 == 1 {
		return 0, ErrOdd
	}
	return n / 2, nil
}

func fibonacci(n uint64) uint64 {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

// Do implements [Job].
func (l *Language) Do(b *Box, x, y uint64) {
	word := l.Words[x%uint64(len(l.Words))]
	b.put(bit(word == "parry"), bit(word != l.Words[y%uint64(len(l.Words))]), uint64(word[0]))
	b.put(uint64(l.Shapes[y%uint64(len(l.Shapes))].area(int(x))), fibonacci(x%12))

	half, err := halve(x)
	b.put(half, bit(err != nil))

	p, total := point{int32(x), int32(y), x < y}, y
	q := p
	each(int(y%5), func(i int) { total = total*3 + uint64(i); p.mirror() })
	b.put(total, bit(p == q), uint64(p.x), uint64([...]int{3, 5, 8}[x%3]))

	b.Stack = append(append(b.Stack, l.Long...), int32(x), int32(y))
	copy(b.Stack[x%7:], b.Stack[y%7:][:x%11])
	copy(b.Stack[1:], b.Stack[:9])
	copy(b.Stack[2:], b.Stack[3:90])
	copy(b.Small[5:], b.Stack[y%9:][:3])
	clear(b.Stack[20:][:y%13])
	clear(b.Stack[40:47])
	*b.Far = *b.Far*3 + x
}

// Risky does what is left to Go, for some values of its first input.
type Risky struct {
	Names map[uint64]uint64
	Kept  *uint64
	None  *Square
	Err   error
}

// Risks counts those.
const Risks = 10

// Do implements [Job].
func (r *Risky) Do(b *Box, x, y uint64) {
	switch x {
	case 0:
		b.put(b.Cells[y])
	case 1:
		b.put(x / (y - 8))
	case 2:
		b.put(r.Names[y])
	case 3:
		r.Kept = &y
	case 4:
		b.put(uint64(r.None.Side))
	case 5:
		b.Out = b.Out[:y<<20]
	case 6:
		b.put(uint64(len(make([]byte, y))))
	case 7:
		b.put(*escape(y))
	case 8:
		r.Err = ErrOdd
	case 9:
		b.put(uint64(len(ErrOdd.Error())))
	default:
		b.put(x)
	}
}

func escape(v uint64) *uint64 { return &v }

// Growing appends as many values as its first input says.
type Growing struct{}

// Do implements [Job].
func (*Growing) Do(b *Box, x, y uint64) {
	for range x {
		b.put(y)
	}
}

// Seldom calls a function that is hinted as rare, and one that fails to keep what it is said to if its second input is not 0.
type Seldom struct{}

// Do implements [Job].
func (*Seldom) Do(b *Box, x, y uint64) {
	if b.Cells[7] = 7; x != 0 {
		b.rare()
	}
	b.keep(y)
	b.put(b.Cells[7])
}

func (b *Box) rare() { b.put(1) }

func (b *Box) keep(by uint64) { b.Cells[7] += by }
