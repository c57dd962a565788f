package exact

import (
	"hash/fnv"

	"github.com/balancelab/balancelab/sim/internal/draw"
	"github.com/balancelab/balancelab/sim/internal/play"
)

// The scout goes on for as long as each leg of steps finds enough new states.
const (
	stepsPerLeg = 1 << 14
	newPerLeg   = stepsPerLeg / 8
)

// scout looks for proof that the fight has too many states. Expanding finds a new one
// only in every few dozen branches, but where there are far too many, random fights
// find one at nearly every step. It counts hashes, so it can never count too many.
func (g *graph) scout() error {
	choose, seen := draw.New(0).Below, map[uint64]struct{}{}
	var state play.State                // empty before a fight
	now, hash := int32(0), fnv.New64a() // which is the same in every process, so that a refusal is too
	for before := -newPerLeg; len(seen) >= before+newPerLeg; {
		before = len(seen)
		for range stepsPerLeg {
			b, err := g.stepper.Wander(state, choose)
			if err != nil {
				return err
			}
			if now += b.Elapsed; b.Next == nil || now >= g.stepper.Horizon() {
				state, now = "", 0
				continue
			}
			state = play.State(b.Next)
			hash.Reset()
			hash.Write(b.Next)
			seen[hash.Sum64()] = struct{}{}
		}
		if len(seen) > g.maxStates {
			return g.tooManyStates()
		}
		if err := g.interrupted(); err != nil {
			return err
		}
	}
	return nil
}
