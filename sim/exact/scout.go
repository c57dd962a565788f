package exact

import (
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
	var state play.State // nil before a fight
	now := int32(0)
	for before := -newPerLeg; len(seen) >= before+newPerLeg; {
		before = len(seen)
		for range stepsPerLeg {
			b, err := g.stepper.Wander(state, choose)
			if err != nil {
				return err
			}
			if now += b.Elapsed; b.Next == nil || now >= g.stepper.Horizon() {
				state, now = nil, 0
				continue
			}
			state = g.state
			copy(state, b.Next)
			seen[hash(state)] = struct{}{}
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

// hash is the same in every process, so that a refusal is too.
func hash(state play.State) (h uint64) {
	const odd = 0x9e3779b97f4a7c15
	for ; len(state) > 1; state = state[2:] {
		h = (h>>29 ^ h ^ (uint64(uint32(state[0])) | uint64(state[1])<<32)) * odd
	}
	if len(state) > 0 {
		h ^= uint64(state[0])
	}
	return (h>>29 ^ h) * odd
}
