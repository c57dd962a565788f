package serve

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
)

// A state is all that a page shows, but for what is worked out from it. It comes from the
// page, so nothing in it is trusted.
type state struct {
	Game     string      `json:"game"`
	Scenario string      `json:"scenario,omitempty"` // empty for the fight that Sides make
	Sides    [2][]member `json:"sides"`
	Distance int         `json:"distance,omitempty"` // between the sides; 0 for the default
	Edits    []edit      `json:"edits,omitempty"`
	View     string      `json:"view,omitempty"`
	Find     string      `json:"find,omitempty"` // words of the numbers to show

	Cell  int   `json:"cell,omitempty"` // and Trial: of the replay
	Trial int64 `json:"trial,omitempty"`
	Step  *int  `json:"step,omitempty"` // the last that is told; nil for all

	Vary []string `json:"vary,omitempty"` // the paths that tuning may turn
	Band [2]int   `json:"band,omitzero"`  // of side a's wins in a hundred, which it aims for
	// Expected makes tuning and fixing aim for the scenario's expectations instead.
	Expected bool `json:"expected,omitempty"`

	Lock  []string `json:"lock,omitempty"`  // the paths that fixing must leave alone
	Quick bool     `json:"quick,omitempty"` // an audit plays fewer fights
}

// A member is a row of a side.
type member struct {
	ID    string `json:"id"`
	Kind  string `json:"kind"`            // the key that names it in a combatant
	Level int    `json:"level,omitempty"` // 0 for its own
	Count int    `json:"count"`
	Block string `json:"block,omitempty"` // the stat block that it was pasted from
}

func (m member) is(other member) bool { return m.ID == other.ID && m.Kind == other.Kind }

// An edit is a number of the game that the user has changed, and not saved.
type edit struct {
	Path  string `json:"path"`
	Value string `json:"value"` // as it was typed
}

func parseState(text string) (state, error) {
	var s state
	if text == "" {
		return s, nil
	}
	if err := json.Unmarshal([]byte(text), &s); err != nil {
		return state{}, fmt.Errorf("the address is damaged after its #, so the lab has started afresh: %w", err)
	}
	if err := s.checkSize(); err != nil {
		return state{}, err
	}
	return s, nil
}

func (s state) checkSize() error {
	if max(len(s.Edits), len(s.Vary), len(s.Lock)) > maxEdits {
		return fmt.Errorf("the lab holds at most %d changes; save or undo some", maxEdits)
	}
	if max(len(s.Sides[0]), len(s.Sides[1])) > maxMembers {
		return fmt.Errorf("a side has at most %d rows; raise the count of one instead", maxMembers)
	}
	if len(s.String()) > maxState {
		return fmt.Errorf("the stat blocks and changes of a page are limited to %d KiB; make a ruleset of them with balance import", maxState>>10)
	}
	return nil
}

func (s state) String() string {
	text, _ := json.Marshal(s) // it holds only text and whole numbers
	return string(text)
}

func (s state) clone() state {
	s.Sides = [2][]member{slices.Clone(s.Sides[0]), slices.Clone(s.Sides[1])}
	s.Edits, s.Vary, s.Lock = slices.Clone(s.Edits), slices.Clone(s.Vary), slices.Clone(s.Lock)
	return s
}

// names returns what the scenario calls each row of the sides.
func (s state) names() (names [2][]string) {
	for i, side := range s.Sides {
		for _, m := range side {
			name := m.ID
			for n := 2; slices.Contains(names[0], name) || slices.Contains(names[1], name); n++ {
				name = fmt.Sprint(m.ID, "_", n)
			}
			names[i] = append(names[i], name)
		}
	}
	return names
}

// rowOf returns the act that sets a path, if that is the level or the count of a row of the sides.
func (s state) rowOf(text string) (name string, ok bool) {
	path, _ := tree.ParsePath(text) // one that is no path is of no row
	if s.Scenario != "" || len(path) != 3 || path[0] != "combatants" || path[2] != "level" && path[2] != "count" {
		return "", false
	}
	for i, names := range s.names() {
		if row := slices.Index(names, path[1]); row >= 0 {
			return fmt.Sprint(path[2], " ", sideNames[i], " ", row), true
		}
	}
	return "", false
}

func (s state) editOf(path string) int {
	return slices.IndexFunc(s.Edits, func(e edit) bool { return e.Path == path })
}

// value returns a number if that is what was typed, and otherwise the text.
func (e edit) value() any {
	if n, err := tree.ParseValue(tree.Origin{}, e.Value); err == nil && (n.Kind() == tree.Integer || n.Kind() == tree.Float) {
		return n.Value()
	}
	return e.Value
}

// flag returns what --set takes to mean the same.
func (e edit) flag() string {
	text, isText := e.value().(string)
	if _, err := tree.ParseValue(tree.Origin{}, text); isText && (err == nil || strings.IndexAny(text, `[{"'`) == 0) {
		return e.Path + "=" + tree.NewString(tree.Origin{}, text).String()
	}
	return e.Path + "=" + e.Value
}

func settingsOf(edits []edit) []scenarios.Setting {
	settings := make([]scenarios.Setting, len(edits))
	for i, e := range edits {
		settings[i] = scenarios.Setting{Path: e.Path, Value: e.value()}
	}
	return settings
}
