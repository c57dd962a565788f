package gates

import (
	"fmt"
	"slices"
	"strings"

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
	source := shell.Word(s.source)
	if s.saved != nil {
		source = "SCENARIO" // a result holds no path
	}
	var command strings.Builder
	fmt.Fprintf(&command, "balance replay %s --seed %d --cell %d --trial %d", source, seed, cell, trial)
	flags := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				fmt.Fprintf(&command, " --%s %s", name, shell.Word(value))
			}
		}
	}
	flags("base", s.options.Bases...)
	flags("ruleset", s.options.Ruleset)
	flags("override", s.options.Overrides...)
	flags("set", s.options.Set...)
	return command.String()
}
