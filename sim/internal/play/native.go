package play

import (
	_ "embed"
	"errors"
	"os"
	"slices"
	"sync"

	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/native"
)

// A long run compiles the engine to machine code for its own rules. Whatever that code cannot
// finish is played afresh by the engine as Go built it, so no result depends on which played it.

//go:generate go run ./generate

//go:embed engine.ir
var engineIR []byte

var engineProgram = sync.OnceValues(func() (*native.Program, error) { return native.Decode(engineIR) })

// nativeSwitch names the variable of the environment that is "off" to have Go play every trial.
const nativeSwitch = "BALANCE_MACHINE_CODE"

// Work is counted in actions, as Go plays them.
const (
	workToStart   = 20_000  // compiling what every fight needs
	workForMove   = 4_000   // and one entry of one seat's on one target
	workForRare   = 2_000   // and a rare case, which until then is left to Go
	workToRepay   = 3       // times as much must be played, for all that to pay
	mostMoves     = 250     // past which the code outgrows the processor's caches
	mostWork      = 100_000 // of one trial, which the collector would have to wait for
	trialsToJudge = 32      // how much work a trial is, or how often the code abandons one
	auditEvery    = 512     // trials; those that have just needed more code are audited too
)

var errDisagree = errors.New("the machine code for this fight disagrees with the engine, which is a bug; please report it, and set " +
	nativeSwitch + "=off meanwhile. If you have changed the engine, run go generate ./sim/internal/play")

// An accelerator plays trials in whichever way is quicker.
type accelerator struct {
	*engine.Fight
	eager    bool
	expected int64 // trials
	mayStart bool
	used     []bool // for each entry of each seat, whether the first trials have taken it
	moves    int64  // those entries, times their seats' foes
	machine  *native.Machine
	stale    bool // Go has played since the machine did
	audited  []int64

	inGo, work          int64
	finished, abandoned int64 // by the machine
}

func newAccelerator(f *engine.Fight, eager bool) accelerator {
	entries := 0
	for _, b := range f.Bodies {
		entries += len(b.Entries())
	}
	return accelerator{Fight: f, eager: eager, mayStart: eager || !f.Plan.Plain && os.Getenv(nativeSwitch) != "off", used: make([]bool, entries)}
}

func (a *accelerator) play(seed, trial uint64) error {
	if a.mayStart && (a.eager || a.pays()) {
		a.start()
	}
	finished, extended := false, false
	if a.machine != nil && a.Chance == nil {
		finished, extended = a.run(seed, trial)
	}
	if finished {
		if a.finished++; !extended && a.finished%auditEvery != 0 {
			return nil
		}
		a.audited = append(a.audited[:0], a.Tally...)
	}
	a.ClearFault()
	a.Trial(seed, trial)
	a.stale, a.inGo, a.work = true, a.inGo+1, a.work+int64(a.Work())
	if a.inGo <= trialsToJudge {
		a.noteMoves()
	}
	if finished && (a.Fault != nil || !slices.Equal(a.Tally, a.audited)) {
		return errDisagree
	}
	return a.Fault
}

func (a *accelerator) noteMoves() {
	used := a.used
	for _, b := range a.Bodies {
		for i, e := range b.Entries() {
			if !used[i] && *b.Sample(e.Uses) > 0 {
				used[i], a.moves = true, a.moves+int64(len(a.Sides[1-b.Side]))
			}
		}
		used = used[len(b.Entries()):]
	}
}

// pays takes a run of unknown length to be half over.
func (a *accelerator) pays() bool {
	if a.inGo%trialsToJudge != 0 || a.inGo == 0 || a.moves > mostMoves || a.work/a.inGo > mostWork {
		return false
	}
	return a.work/a.inGo*max(a.expected-a.inGo, a.inGo) >= workToRepay*(workToStart+workForMove*a.moves)
}

// start fails on most platforms, and wherever a program may not run what it has written.
func (a *accelerator) start() {
	a.MakeRoom()
	a.mayStart, a.stale = false, true
	if program, err := engineProgram(); err == nil {
		a.machine, _ = native.New(program, a.Fight)
	}
}

func (a *accelerator) run(seed, trial uint64) (finished, extended bool) {
	var err error
	if a.stale {
		a.Recover()
		a.stale, err = false, a.machine.Refresh()
	}
	for more := true; more && err == nil; extended = true {
		outcome := a.machine.Run(seed, trial)
		if outcome == native.Returned {
			if a.machine.Tune() != nil {
				a.machine = nil
			}
			return true, extended
		}
		if a.Recover(); outcome == native.Abandoned {
			a.abandoned++
			break
		}
		more, err = a.machine.Extend(a.patience())
	}
	if err != nil || a.abandoned > trialsToJudge+a.finished/2 && !a.eager {
		a.machine = nil
	}
	return false, false
}

// patience is how many trials Go can play for the work of compiling a rare case.
func (a *accelerator) patience() int {
	if a.eager {
		return 0
	}
	return int(workForRare * a.inGo / (a.work + 1))
}
