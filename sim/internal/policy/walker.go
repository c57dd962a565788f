package policy

import (
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/plane"
)

// A walker follows a combatant's strategy: it charges, or keeps its distance.
type walker struct {
	entries []*engine.Entry // those that it closes in for; nil for all
}

// Course implements [engine.Policy].
func (w *walker) Course(f *engine.Fight, b *engine.Body, stride int64, again bool) (engine.Course, bool) {
	here, gap := b.Place(), gapKept(b)
	if gap == 0 {
		return w.closeIn(f, b)
	}
	foe := f.NearestFoe(b)
	switch {
	case foe == nil || !here.Minus(foe.Place()).Within(gap-1):
		return w.closeIn(f, b)
	case again:
		return engine.Course{To: here}, false
	}
	threat := foe.Place()
	away := here.Minus(threat)
	length := min(away.Length()+stride, gap)
	if away == (plane.Vector{}) {
		away.X = int64(2*b.Side - 1) // back towards its own side
	}
	return engine.Course{To: threat.Along(away, length)}, false
}

// gapKept returns how far b likes to be from its enemies.
func gapKept(b *engine.Body) int64 {
	if b.Sheet.Strategy != model.KeepDistance {
		return 0
	}
	return int64(b.Sheet.KeepDistance)
}

// closeIn heads for the target of the first entry that lacks nothing but range, and perhaps time.
// A wielder who is out of breath keeps up too.
func (w *walker) closeIn(f *engine.Fight, b *engine.Body) (c engine.Course, settled bool) {
	here, entries := b.Place(), w.entries
	if entries == nil {
		entries = b.Entries()
	}
	if entries = f.Unreached(b, entries); len(entries) == 0 {
		return engine.Course{To: here}, true
	}
	for ; len(entries) > 0; entries = f.Unreached(b, entries[1:]) {
		e := entries[0]
		wants, allowed := f.Lacks(b, e)
		if !allowed || wants != 0 && (wants != engine.LacksCost || !e.Wielded) {
			continue
		}
		target := f.Best(b, e, false)
		if target == nil {
			target = f.Best(b, e, true)
		}
		if target == nil {
			continue
		}
		reach := e.Reach(b, target)
		if reach == 0 || reach < gapKept(b) && target.Side != b.Side {
			continue
		}
		if gap := strikingGap(f, b, e, target, reach); !here.Minus(target.Place()).Within(gap) {
			return engine.Course{Quarry: target, Gap: gap}, false
		}
	}
	return engine.Course{To: here}, false
}

// strikingGap is an entry's reach, less the ground that a target which backs away can give
// during its windup. From the very edge of its reach, a wielder would never hit one.
func strikingGap(f *engine.Fight, b *engine.Body, e *engine.Entry, target *engine.Body, reach int64) int64 {
	if e.Windup == 0 || gapKept(target) == 0 && !target.Kind.Steered {
		return reach
	}
	lead := target.Stride * int64(e.Windup/f.Period+1)
	return max(reach-lead, int64(b.Sheet.Radius+target.Sheet.Radius), gapKept(b))
}
