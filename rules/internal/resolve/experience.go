package resolve

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// maxExperience is the most that a level may need. Levels past it cannot be earned.
const maxExperience = 1e9

// thresholds lists the experience that reaches each level, for as long as the
// table or the formula gives it.
func (l *linker) thresholds() {
	p := &l.rules.Progression
	top := cmp.Or(p.Level.MaxLevel, model.MaxLevel)
	p.Thresholds = nil
	for level, before := 2, 0; level <= top; level++ {
		xp, path := l.threshold(level)
		if path == nil {
			break
		}
		if xp < before {
			l.doubt(path, "level %d needs %d, less than the %d of the level before; give running totals", level, xp, before)
			return
		}
		p.Thresholds, before = append(p.Thresholds, xp), xp
	}
	for level := range p.XPTable {
		if level > top {
			l.doubt(xpRow(level), "is above max_level, %d", top)
		} else if missing := len(p.Thresholds) + 2; level > missing {
			l.doubt(xpRow(level), "cannot be reached, as level_%d is missing", missing)
		}
	}
}

func xpRow(level int) tree.Path {
	return tree.Path{"progression", "xp_table", fmt.Sprint("level_", level)}
}

var xpFormula = tree.Path{"progression", "level", "xp_for_level"}

// threshold returns the experience for a level and where it is given, or a nil path.
func (l *linker) threshold(level int) (int, tree.Path) {
	p := &l.rules.Progression
	if xp, ok := p.XPTable[level]; ok {
		return xp, xpRow(level)
	}
	if p.Level.XPForLevel.Root == nil {
		return 0, nil
	}
	arithmetic := l.rules.Policy.Arithmetic
	xp, err := p.Level.XPForLevel.Root.Eval(arithmetic, func(name string) float64 {
		id, isCurve := strings.CutPrefix(name, "curve.")
		switch curve := l.rules.Curves[id]; {
		case name == "level":
			return float64(level)
		case isCurve && curve != nil && len(curve.ByLevel) > 0:
			return arithmetic.Widen(curve.At(level))
		}
		return 0
	})
	if err != nil {
		l.doubt(xpFormula, "at level %d: %v", level, err)
	}
	if err != nil || math.Abs(xp) > maxExperience {
		return 0, nil
	}
	return int(math.Round(arithmetic.Shown(xp))), xpFormula
}
