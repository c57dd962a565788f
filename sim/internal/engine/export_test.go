package engine

import (
	"fmt"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/sim/result"
)

// PlayScripted plays a trial whose dice show the given faces, which must be just those it needs.
func (p *Plan) PlayScripted(faces ...int) ([]int64, []result.Event, error) {
	var misfit error
	log := &recorder{face: func(_ *dice.Stream, sides int) int {
		if len(faces) == 0 || faces[0] > sides {
			misfit = fmt.Errorf("a d%d was rolled when the script had %v left", sides, faces)
			return 1
		}
		face := faces[0]
		faces = faces[1:]
		return face
	}}
	samples, err := p.newPlayer(log).Play(0, 0)
	if misfit == nil && len(faces) > 0 {
		misfit = fmt.Errorf("the faces %v were never rolled", faces)
	}
	if misfit != nil {
		err = misfit
	}
	return samples, log.events, err
}
