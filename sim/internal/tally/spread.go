package tally

import (
	"cmp"
	"slices"
)

// A spread counts trials by the first four digits of a sample. That is exact for whole figures
// below 10,000 and within 0.1% for any, in at most 9,000 bins for each power of ten.
type spread struct {
	bins     map[int64]*bin
	greatest example
	recent   [64]struct { // by a hash of their keys, which spares most trials the map
		key int64
		*bin
	}
}

type bin struct {
	Count int64
	Least example // stands for the whole bin
}

// An example is a trial and its sample. Of equal examples the lowest trial is kept,
// so the order of merging does not matter.
type example struct {
	Sample int64 `json:"duration"`
	Trial  int64 `json:"trial"`
}

func newSpread() spread {
	return spread{bins: map[int64]*bin{}, greatest: example{Trial: noTrial}}
}

func (s *spread) add(trial, sample int64) {
	e := example{sample, trial}
	s.addBin(bin{1, e})
	s.addGreatest(e)
}

func (s *spread) addBin(b bin) {
	key := leadingDigits(b.Least.Sample)
	recent := &s.recent[uint64(key)*0x9e3779b97f4a7c15>>58]
	if recent.bin == nil || recent.key != key {
		if s.bins[key] == nil {
			s.bins[key] = &bin{Least: b.Least}
		}
		recent.key, recent.bin = key, s.bins[key]
	}
	known := recent.bin
	known.Count += b.Count
	if e, old := b.Least, known.Least; e.Sample < old.Sample || e.Sample == old.Sample && e.Trial < old.Trial {
		known.Least = e
	}
}

func (s *spread) addGreatest(e example) {
	if old := s.greatest; e.Sample > old.Sample || e.Sample == old.Sample && e.Trial < old.Trial {
		s.greatest = e
	}
}

func leadingDigits(n int64) int64 {
	unit := int64(1)
	for ; n >= 10_000 || n <= -10_000; n /= 10 {
		unit *= 10
	}
	return n * unit
}

func (s *spread) merge(other *spread) {
	for _, b := range other.bins {
		s.addBin(*b)
	}
	s.addGreatest(other.greatest)
}

func (s *spread) sorted() []bin {
	bins := make([]bin, 0, len(s.bins))
	for _, b := range s.bins {
		bins = append(bins, *b)
	}
	slices.SortFunc(bins, func(a, b bin) int { return cmp.Compare(a.Least.Sample, b.Least.Sample) })
	return bins
}
