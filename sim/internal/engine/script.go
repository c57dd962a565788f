package engine

import (
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/result"
)

// PlayScripted plays a trial in which face says how every die falls, from 1 to its
// sides. It returns a sample of each metric, and all that happened.
func (p *Plan) PlayScripted(face func(sides int) int) ([]int64, []result.Event, error) {
	log := &recorder{face: func(_ *dice.Stream, sides int) int { return face(sides) }}
	samples, err := p.newPlayer(log).Play(0, 0)
	return samples, log.events, err
}
