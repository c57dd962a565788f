package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"slices"

	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/scenarios"
)

// A visit is the reply to one question.
type visit struct {
	stock stock
	send  func(message)
	state
	loaded

	faults  map[string]fault // by the name of a field
	notice  string           // of something that was done, or could not be
	started bool             // the user has asked for a long job
}

// loaded is what a state comes to.
type loaded struct {
	game    game
	cast    *cast               // nil for a scenario, or if the rules are broken
	base    *fight              // nil if broken is set
	edited  *scenarios.Scenario // base with the edits that are played; nil until they are applied
	played  []edit
	skipped map[string]error // why each other edit is not, by path
	broken  error
}

// A fault is a value that was refused.
type fault struct{ Typed, Why string }

// A message changes a part of the page.
type message struct {
	State   string            `json:"state,omitempty"` // set in the first, with View and Edition
	View    string            `json:"view,omitempty"`
	Edition int               `json:"edition,omitempty"`
	Parts   map[string]string `json:"parts,omitempty"`  // HTML, by the id of what holds it
	Report  string            `json:"report,omitempty"` // a whole page, as a command writes it
}

func newVisit(shelf *shelf, text string, send func(message)) *visit {
	v := &visit{stock: shelf.stock(), send: send, faults: map[string]fault{}}
	var err error
	if v.state, err = parseState(text); err != nil {
		v.notice = causes(err)
	}
	if i := slices.IndexFunc(v.stock.games, func(g game) bool { return g.Ruleset == v.Game }); i < 0 && v.Game != "" {
		v.notice = fmt.Sprintf("This lab has no game %q, so it has opened its first.", v.Game)
		v.open(v.stock.games[0])
	} else if i < 0 || text == "" {
		v.open(v.stock.games[0])
	}
	v.load()
	return v
}

// reply does what the user did, and sends the controls and then the answer.
func (v *visit) reply(ctx context.Context, q question) {
	for _, a := range q.Acts {
		delete(v.faults, a.Name)
		before, was := v.clone(), v.loaded
		if err := v.do(a); err != nil {
			v.state, v.loaded, v.faults[a.Name] = before, was, fault{a.Value, causes(err)}
		}
	}
	v.applyEdits()
	first := message{State: v.String(), View: v.view().ID, Edition: v.stock.edition, Parts: v.controls()}
	for _, name := range []string{"game", "adopt", "save"} { // whose buttons may be gone
		v.notice = cmp.Or(v.faults[name].Why, v.notice)
	}
	if v.notice != "" || len(q.Acts) > 0 { // it outlasts the redraw that a saved file brings
		first.Parts["notice"] = template.HTMLEscapeString(v.notice)
	}
	if q.Quiet {
		v.send(first)
		return
	}
	v.answer(ctx, first)
}

// open turns to a game: to its first scenario if it is the user's own, and otherwise to a duel.
func (v *visit) open(g game) {
	v.state = state{Game: g.Ruleset, View: v.View}
	if len(g.Scenarios) > 0 && v.stock.path != "" && v.stock.path != g.Ruleset {
		v.Scenario = g.Scenarios[0].Source
	}
}

// load works out what the state comes to, but for its edits.
func (v *visit) load() {
	v.loaded = loaded{game: v.stock.games[max(0, slices.IndexFunc(v.stock.games, func(g game) bool { return g.Ruleset == v.Game }))]}
	switch {
	case v.Scenario == "":
		if v.cast, v.broken = v.stock.cast(v.game, v.state); v.broken != nil {
			return
		}
		if v.Sides[0] == nil && v.Sides[1] == nil {
			v.Sides = v.cast.roster.firstSides()
		}
		v.base, v.broken = v.stock.ownFight(v.game, v.state, v.cast)
	case slices.ContainsFunc(v.game.Scenarios, func(l listing) bool { return l.Source == v.Scenario }):
		v.base, v.broken = v.stock.scenario(v.Scenario)
	default:
		v.broken = fmt.Errorf("%s is not a scenario of this game; choose another fight", v.Scenario)
	}
}

func (l loaded) roster() roster {
	if l.cast == nil {
		return nil
	}
	return l.cast.roster
}

// applyEdits plays all the edits that suit this fight. The others are kept, for another fight or until a file is mended.
// It reads the whole ruleset anew, so it waits until it is needed.
func (v *visit) applyEdits() {
	if v.broken != nil || v.edited != nil {
		return
	}
	v.edited, v.played, v.skipped = v.base.Scenario, nil, map[string]error{}
	for _, e := range v.Edits {
		if _, err := v.base.knob(e.Path); err != nil {
			v.skipped[e.Path] = errors.New("this fight has no such number")
		} else {
			v.played = append(v.played, e)
		}
	}
	if v.played == nil {
		return
	}
	if all, err := v.base.With(settingsOf(v.played)...); err == nil {
		v.edited = all
		return
	}
	v.played = slices.DeleteFunc(v.played, func(e edit) bool {
		next, err := v.edited.With(settingsOf([]edit{e})...)
		if err != nil {
			v.skipped[e.Path] = err
			return true
		}
		v.edited = next
		return false
	})
}

// arguments returns what follows a command's name to load the edited fight.
func (v *visit) arguments() string {
	return shell.Word(v.base.Source()) + shell.Flag("--base", v.stock.bases...) + shell.Flag("--set", setFlags(v.played)...)
}

func setFlags(edits []edit) (all []string) {
	for _, e := range edits {
		all = append(all, e.flag())
	}
	return all
}
