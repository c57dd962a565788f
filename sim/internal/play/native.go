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

// Work is counted in actions, as Go plays them. Compiling a byte of code takes about one.
const (
	workToStart   = 40_000    // compiling what every fight needs
	workForStep   = 250       // and one step of one seat's on one target
	workForRare   = 2_000     // and a rare case, which until then is left to Go
	workToRepay   = 4         // times as much must be played, for all that to pay
	mostToCompile = 1_000_000 // past which the code outgrows the processor's caches
	longestTrial  = 100_000   // which the collector would have to wait for
	trialsToJudge = 32        // how much work a trial is, or how often the code abandons one
	auditEvery    = 512       // trials, beside the first of each new code
)

var errDisagree = errors.New("the machine code for this fight disagrees with the engine, which is a bug; please report it, and set " +
	nativeSwitch + "=off meanwhile. If you have changed the engine, run go generate ./sim/internal/play")

var errAbandons = errors.New("the machine code abandons too many trials")

// An accelerator plays trials in whichever way is quicker.
type accelerator struct {
	*engine.Fight
	plan *Plan

	mayStart   bool
	expected   int64  // trials
	inGo, work int64  // so far
	used       []bool // for each entry of each seat, whether the first trials have taken it
	toCompile  int64  // the work of those

	machine             *native.Machine
	gaveUp              error         // why there is none
	auditor             *engine.Fight // whose tables only Go has filled
	stale               bool          // Go has played since the machine did
	unaudited           bool          // the code has changed since a trial was
	finished, abandoned int64
}

func (p *Plan) newAccelerator(f *engine.Fight) accelerator {
	entries := 0
	for _, b := range f.Bodies {
		entries += len(b.Entries())
	}
	return accelerator{Fight: f, plan: p, mayStart: p.native || !f.Plan.Plain && os.Getenv(nativeSwitch) != "off", used: make([]bool, entries)}
}

func (a *accelerator) play(seed, trial uint64) error {
	if a.mayStart && (a.plan.native || a.pays()) {
		a.start()
	}
	if a.machine != nil && a.Chance == nil && a.run(seed, trial) {
		return a.audit(seed, trial)
	}
	a.ClearFault()
	a.Trial(seed, trial)
	if a.stale, a.inGo, a.work = true, a.inGo+1, a.work+int64(a.Work()); a.inGo <= trialsToJudge {
		a.noteEntries()
	}
	return a.Fault
}

func (a *accelerator) noteEntries() {
	used := a.used
	for _, b := range a.Bodies {
		for i, e := range b.Entries() {
			if !used[i] && e.Usable() && *b.Sample(e.Uses) > 0 {
				used[i], a.toCompile = true, a.toCompile+int64(workForStep*e.Steps()*len(a.Sides[1-b.Side]))
			}
		}
		used = used[len(b.Entries()):]
	}
}

// pays takes a run of unknown length to be half over.
func (a *accelerator) pays() bool {
	if a.inGo%trialsToJudge != 0 || a.inGo == 0 || a.toCompile > mostToCompile || a.work/a.inGo > longestTrial {
		return false
	}
	return a.work/a.inGo*max(a.expected-a.inGo, a.inGo) >= workToRepay*(workToStart+a.toCompile)
}

// start fails on most platforms, and wherever a program may not run what it has written.
func (a *accelerator) start() {
	a.mayStart, a.stale = false, true
	a.MakeRoom()
	if a.machine, a.gaveUp = native.New(engineProgram, a.Fight); a.gaveUp == nil {
		a.auditor = a.plan.newFight()
	}
}

// run reports whether the machine has finished a trial.
func (a *accelerator) run(seed, trial uint64) (finished bool) {
	if a.stale {
		a.Recover()
		a.stale, a.gaveUp = false, a.machine.Refresh()
	}
	changed := false
	if a.gaveUp == nil {
		changed, a.gaveUp = a.machine.Tune()
	}
	for again := true; again && a.gaveUp == nil; changed = changed || again {
		switch a.machine.Run(seed, trial) {
		case native.Returned:
			a.finished, finished, again = a.finished+1, true, false
		case native.Missing:
			a.Recover()
			again, a.gaveUp = a.machine.Extend(a.patience())
		case native.Abandoned:
			a.Recover()
			if a.abandoned, again = a.abandoned+1, false; a.abandoned > trialsToJudge+a.finished/2 && !a.plan.native {
				a.gaveUp = errAbandons
			}
		}
	}
	if a.unaudited = a.unaudited || changed; a.gaveUp != nil {
		a.machine = nil
	}
	return finished
}

// patience is how many trials Go can play for the work of compiling a rare case.
func (a *accelerator) patience() int {
	if a.plan.native {
		return 0
	}
	return int(workForRare * a.inGo / (a.work + 1))
}

// audit has Go play a trial again, now and then.
func (a *accelerator) audit(seed, trial uint64) error {
	if !a.unaudited && a.finished%auditEvery != 0 {
		return nil
	}
	a.unaudited = false
	a.auditor.ClearFault()
	if a.auditor.Trial(seed, trial); a.auditor.Fault != nil || !slices.Equal(a.auditor.Tally, a.Tally) {
		return errDisagree
	}
	return nil
}
