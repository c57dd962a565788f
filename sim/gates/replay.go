package gates

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/sim/result"
)

// replayCommand returns a command that shows a trial of a gate's cell: the longest if
// the gate is on timeouts, and otherwise one of median length.
func (s *subject) replayCommand(seed uint64, metric string, cell int, notable []result.Notable) string {
	kind := result.Median
	if metric == "timeout" {
		kind = result.Longest
	}
	var trial int64
	if i := slices.IndexFunc(notable, func(n result.Notable) bool { return n.Kind == kind }); i >= 0 {
		trial = notable[i].Trial
	}
	source, flags := "SCENARIO", "" // a result holds no path
	if s.saved == nil {
		source, flags = shell.Word(s.source), inside.Of(s.scenario).Flags()
	}
	return fmt.Sprintf("balance replay %s --seed %d --cell %d --trial %d%s", source, seed, cell, trial, flags)
}
