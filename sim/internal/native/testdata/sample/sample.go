// Package sample is Go of every kind that can be translated. Tests run it both ways.
package sample

// A Box holds what to do, and all that comes of it.
type Box struct {
	Job   Job
	Cells [8]uint64
	Small [8]int32
	Out   []uint64
	Stack []int32
	Far   *uint64
}

// A Job is fixed once it has first been run.
type Job interface{ Do(b *Box, x, y uint64) }

// Run is the root.
func (b *Box) Run(x, y uint64) {
	b.Cells, b.Small, b.Out, b.Stack = [8]uint64{x, y}, [8]int32{int32(x), int32(y)}, b.Out[:0], b.Stack[:0]
	b.Job.Do(b, x, y)
}

func (b *Box) put(values ...uint64) { b.Out = append(b.Out, values...) }

// A Shelf is hinted as fixed in one test, which the next function belies.
type Shelf []uint64

// Shelve is a root.
func (b *Box) Shelve(x, _ uint64) { b.put(Shelf(b.Out).at(x)) }

func (s Shelf) at(i uint64) uint64 { return s[i] }

func bit(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}
