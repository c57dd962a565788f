package audit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/sim/result"
)

func actionPath(id string) string { return tree.Path{"actions", id}.String() }

func (d *design) fighterPath(name string) string {
	switch d.Result.Roster {
	case ofClasses:
		return tree.Path{"classes", name}.String()
	case ofCharacters:
		return characterPath(name)
	}
	return tree.Path{"creatures", name}.String()
}

func atLevel(level int) string {
	if level == 0 {
		return ""
	}
	return fmt.Sprint(" at level ", level)
}

// is claims no more than was shown.
func (s Severity) is() string {
	if s == Undecided {
		return "may be"
	}
	return "is"
}

func percent(share float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0") + "%"
}

func band(margin float64) string { return percent(0.5-margin) + " to " + percent(0.5+margin) }

// measured states the interval of a share, rounded outwards.
func measured(e result.Estimate, fights int64) string {
	return fmt.Sprintf("Over %s fights, the true figure is %s to %s.", printable.Count(fights), percent(math.Floor(1000*e.Low)/1000), percent(math.Ceil(1000*e.High)/1000))
}

// list joins a few items in a sentence, and counts the rest.
func list(items []string, conjunction string) string {
	const most = 6
	last := len(items) - 1
	switch {
	case last == 0:
		return items[0]
	case last >= most:
		return fmt.Sprintf("%s %s %d more", strings.Join(items[:most-1], ", "), conjunction, len(items)-most+1)
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// sentence ends a clause, and gives it a capital if it starts with "it".
func sentence(clause string) string {
	if rest, ok := strings.CutPrefix(clause, "it "); ok {
		clause = "It " + rest
	}
	return clause + "."
}
