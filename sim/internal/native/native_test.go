package native_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/balancelab/balancelab/sim/internal/native"
	"github.com/balancelab/balancelab/sim/internal/native/testdata/sample"
	"github.com/balancelab/balancelab/sim/internal/native/translate"
	"github.com/google/go-cmp/cmp"
)

const samplePackage = "github.com/balancelab/balancelab/sim/internal/native/testdata/sample"

var program = sync.OnceValues(func() (*native.Program, error) {
	p, err := translate.Translate(translate.Hints{Package: samplePackage, Root: "sample.Box.Run", Funcs: map[string]translate.Hint{
		"sample.Tree.apart": {Is: translate.Apart, Keys: "t"},
		"sample.fibonacci":  {Is: translate.Apart},
		"sample.Box.rare":   {Is: translate.Rare},
		"sample.Box.keep":   {Is: translate.Apart, Keeps: "b.Cells.7"},
	}})
	if err != nil {
		return nil, err
	}
	encoded, err := native.Encode(p)
	if err != nil {
		return nil, err
	}
	return native.Decode(encoded)
})

// A pair is one job in two boxes, of which Go runs the first.
type pair struct {
	testing.TB
	*native.Machine
	inGo, compiled *sample.Box
}

// far lies in the program's data, which is out of an instruction's reach from the heap.
var far [2]uint64

func newPair(t *testing.T, job sample.Job) pair {
	t.Helper()
	far = [2]uint64{}
	box := func(far *uint64) *sample.Box {
		return &sample.Box{Job: job, Out: make([]uint64, 0, 2000), Stack: make([]int32, 0, 200), Far: far}
	}
	p := pair{TB: t, inGo: box(&far[0]), compiled: box(&far[1])}
	var err error
	if p.Machine, err = native.New(program, p.compiled); errors.Is(err, errors.ErrUnsupported) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return p
}

func (p pair) run(x, y uint64) native.Outcome {
	p.Helper()
	for {
		if _, err := p.Tune(); err != nil {
			p.Fatal(err)
		}
		if outcome := p.Run(x, y); outcome != native.Missing {
			return outcome
		}
		if _, err := p.Extend(0); err != nil {
			p.Fatal(err)
		}
	}
}

func (p pair) agree(x, y uint64) {
	p.Helper()
	if p.inGo.Run(x, y); p.run(x, y) != native.Returned {
		p.Fatalf("with %#x and %#x, the run was abandoned", x, y)
	}
	a, b := p.inGo, p.compiled
	if a.Cells != b.Cells || a.Small != b.Small || *a.Far != *b.Far || !slices.Equal(a.Out, b.Out) || !slices.Equal(a.Stack, b.Stack) {
		p.Fatalf("with %#x and %#x, Go (-) and machine code (+) differ:\n%s", x, y, cmp.Diff(a, b))
	}
}

var edges = []uint64{
	0, 1, 2, 3, 7, 8, 31, 32, 63, 64, 127, 128, 250, 255, 256, 2000, 1<<15 - 1, 1 << 15, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1 << 32, 1<<53 + 1,
	1<<63 - 1, 1 << 63, 1<<64 - 1<<31, 1<<64 - 7, 1<<64 - 2, 1<<64 - 1, 0x9e3779b97f4a7c15,
	math.Float64bits(0.5), math.Float64bits(0.49999999999999994), math.Float64bits(-2.5), math.Float64bits(1<<52 + 1), math.Float64bits(1<<52 - 0.5),
	math.Float64bits(3), math.Float64bits(math.Inf(1)), math.Float64bits(math.NaN()),
}

func TestEveryOperationGivesWhatGoGives(t *testing.T) {
	for _, constant := range edges {
		p := newPair(t, &sample.Numbers{Constant: constant})
		for _, x := range edges {
			for _, y := range edges {
				p.agree(x, y)
			}
		}
	}
}

func number(r *rand.Rand) uint64 {
	if r.IntN(3) == 0 {
		return r.Uint64() >> r.IntN(64)
	}
	return edges[r.IntN(len(edges))]
}

func randomTree(r *rand.Rand, depth int) *sample.Tree {
	if depth == 0 || r.IntN(12) == 0 {
		return &sample.Tree{Op: r.IntN(sample.Leaves), Constant: number(r)}
	}
	t := &sample.Tree{Op: sample.Leaves + r.IntN(sample.Ops-sample.Leaves), Constant: number(r)}
	t.A, t.B, t.C = randomTree(r, min(depth-1, r.IntN(4))), randomTree(r, depth-1), randomTree(r, min(depth-1, 2))
	return t
}

// Deep trees hold more values at once than there are registers.
func FuzzRandomPrograms(f *testing.F) {
	for seed := range uint64(1500) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 1))
		p := newPair(t, randomTree(r, []int{2, 3, 5, 25}[seed%4]))
		for range 100 { // so that some come after the code has been laid out anew
			p.agree(number(r), number(r))
		}
	})
}

func TestTheRestOfTheLanguageGivesWhatGoGives(t *testing.T) {
	job := &sample.Language{Words: []string{"parry", "dodge", "par", strings.Clone("parry")}}
	for i := range 100 {
		job.Long = append(job.Long, int32(i*i))
	}
	for i := range 10 { // more than a look-up tries in turn
		job.Shapes = append(job.Shapes, &sample.Square{Side: i}, &sample.Strip{Long: int16(-i), Wide: 3})
	}
	p, r := newPair(t, job), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		p.agree(r.Uint64(), r.Uint64())
	}
}

func TestWhatWouldPanicOrAllocateIsAbandoned(t *testing.T) {
	p := newPair(t, &sample.Risky{})
	for risk := range uint64(sample.Risks) {
		if p.run(risk, 8) != native.Abandoned {
			t.Errorf("risk %d was taken", risk)
		}
	}
	p.agree(0, 7)
	p.agree(sample.Risks, 8)
}

func TestASliceThatGoHasMovedIsFollowed(t *testing.T) {
	p := newPair(t, &sample.Growing{})
	p.agree(2000, 1)
	if p.run(2001, 2) != native.Abandoned {
		t.Fatal("it appended past the capacity")
	}
	p.compiled.Run(2001, 2)
	runtime.GC()
	if err := p.Refresh(); err != nil {
		t.Fatal(err)
	}
	p.agree(2001, 3)
}

func TestRareCodeWaitsUntilItHasBeenMissedOften(t *testing.T) {
	p := newPair(t, &sample.Seldom{})
	p.agree(0, 0)
	for misses := 1; misses <= 4; misses++ {
		if p.Run(1, 0) != native.Missing {
			t.Fatalf("it was compiled after %d misses", misses-1)
		}
		if extended, err := p.Extend(3); err != nil || extended != (misses == 4) {
			t.Fatalf("miss %d: extended is %v, and the error %v", misses, extended, err)
		}
	}
	p.agree(1, 0)
}

func TestAFunctionThatDoesNotKeepAFieldIsAbandoned(t *testing.T) {
	if newPair(t, &sample.Seldom{}).run(0, 1) != native.Abandoned {
		t.Error("its caller went on with the old value")
	}
}

func TestAHintThatNamesNothingIsRefused(t *testing.T) {
	for want, funcs := range map[string]map[string]translate.Hint{
		`never reaches ["sample.Box.gone"]`:   {"sample.Box.gone": {Is: translate.Apart}},
		"sample.Box.put: b.Gone is no parame": {"sample.Box.put": {Keys: "b.Gone"}},
	} {
		if _, err := translate.Translate(translate.Hints{Package: samplePackage, Root: "sample.Box.Run", Funcs: funcs}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFixedSliceCannotBeMadeOfAnother(t *testing.T) {
	_, err := translate.Translate(translate.Hints{Package: samplePackage, Root: "sample.Box.Shelve", Fixed: []string{"sample.Shelf"}})
	if want := "sample.Box.Shelve: it makes a sample.Shelf"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
