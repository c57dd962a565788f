package spoken

import (
	"cmp"
	"strings"

	"github.com/balancelab/balancelab/internal/metric"
)

// familyWords say what a family of metrics counts, if its name does not. @ stands for whose it is.
var familyWords = map[string]string{
	"win":                  "@'s win rate",
	"decided":              "@'s share of the wins",
	"first_mover_wins":     "the first mover wins",
	"comeback":             "the side that is first to lose somebody wins",
	"downed":               "somebody of @ goes down",
	"downed_before_acting": "somebody of @ goes down before acting",
	"downed_from_full":     "somebody of @ goes down from full health at once",
	"reached":              "reaching @",
	"wiped":                "a wipe in @",
	"stalled":              "a stall in @",
	"health":               "health after @",
	"pool":                 "pool after @",
	"standing":             "standing after @",
	"left":                 "left after @",
	"starved":              "@'s time short of pool",
	"starved_items":        "@'s time short of items",
	"held":                 "@'s turns lost",
}

// Metric names a figure, as in "wizard's firebolt: damage" for damage.wizard.firebolt.
func Metric(name string) string {
	if of, _, ok := metric.Percentile(name); ok {
		return strings.TrimSuffix(name, "("+of+")") + " of " + Metric(of)
	}
	family, subject, _ := strings.Cut(name, ".")
	who, what, _ := strings.Cut(subject, ".")
	what = strings.TrimPrefix(what, who+"_")
	if who = ID(who); metric.IsSide(who) && !metric.OfRoom(family) {
		who = "side " + who
	}
	what = ID(strings.ReplaceAll(what, ".", " "))
	switch words := familyWords[family]; {
	case who == "" && strings.Contains(words, "@"):
		return ID(family)
	case who == "":
		return cmp.Or(words, ID(family))
	case what == "":
		return strings.Replace(cmp.Or(words, "@'s "+ID(family)), "@", who, 1)
	case family == "left":
		return what + " left after " + who
	}
	return who + "'s " + what + ": " + ID(family)
}
