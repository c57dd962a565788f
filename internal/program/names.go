package program

import (
	"strconv"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// Names that only lowering writes. All but the first two are about one combatant, and may follow [Target].
const (
	IsActor   = "is actor" // 1 if the target is the actor
	Nth       = "nth target"
	IsHeld    = "is held" // above 0 under a condition that prevents actions
	Structure = "is structure"
	LevelMod  = "level mod"
	ResistMod = "resist mod"
	Unarmed   = "weapon damage" // the last resort of a weapon attack
	Combo     = "next blow"
	Place     = "its place"
)

// Prefixes of the same. Each is followed by an id.
const (
	Has       = "has "        // 1 if it has an attribute
	IsText    = "is text "    // 1 if it stores text in an attribute
	Immune    = "immune to "  // 1 if it cannot bear a condition
	Effective = "effective "  // an attribute, whatever else has its name
	Stored    = model.Stored  // an attribute as it is saved
	Local     = "local "      // a value that a Let has named
	WearOf    = "wear of "    // the condition of the gear in a slot
	Outcomes  = "outcome of " // 1 more than the index of the latest outcome of a check
)

// Prefixes that files use too.
const (
	Target    = "target."
	Budget    = "budget."
	Charges   = "charges."
	Cooldown  = "cooldown."
	Condition = "condition."
	Items     = "item."
	Summons   = "summons."
)

// The checks of the d20 table.
const (
	Cast   = "cast"
	Resist = "resist"
)

func name(text string) *formula.Node { return formula.Var(text) }

func number[T ~int | ~int64 | ~float64](v T) *formula.Node { return formula.Const(float64(v)) }

func not(n *formula.Node) *formula.Node { return formula.Call(formula.Not, n) }

func equal(a, b *formula.Node) *formula.Node { return formula.Call(formula.Equal, a, b) }

func unplaced(root *formula.Node) Formula { return Formula{Root: root} }

// within returns f with op around it.
func within(op formula.Op, f Formula, more ...*formula.Node) Formula {
	f.Root = formula.Call(op, append([]*formula.Node{f.Root}, more...)...)
	return f
}

// scaled returns a whole number of parts of f.
func scaled(f Formula, parts int) Formula {
	return within(formula.Round, within(formula.Multiply, f, number(parts)))
}

// of returns the prefix of a recipient's names.
func of(r model.Recipient) string {
	if r == model.ToActor {
		return ""
	}
	return Target
}

// ModifierValue names the value in which a condition keeps one number of its nth modifier.
func ModifierValue(nth int, key string) string { return key + " " + strconv.Itoa(nth) }
