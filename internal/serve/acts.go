package serve

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim"
)

// An act is a field that was changed or a button that was pressed. Its name is a verb,
// and then after a space what the verb is done to.
type act struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// do changes the state. If it fails, the caller puts the state back.
func (v *visit) do(a act) (err error) {
	verb, object, _ := strings.Cut(a.Name, " ")
	value := strings.TrimSpace(a.Value)
	v.started = false
	switch verb {
	case "game":
		i := slices.IndexFunc(v.stock.games, func(g game) bool { return g.Ruleset == a.Value })
		if i < 0 {
			return fmt.Errorf("this lab has no game %q", a.Value)
		}
		if len(v.Edits) > 0 {
			v.notice = fmt.Sprintf("Your changes to %s are left behind. The browser's Back button returns to them.", v.game.Title())
		}
		v.open(v.stock.games[i])
		if v.load(); len(v.roster()) < 2 && len(v.game.Scenarios) > 0 { // it has nobody to make a fight of
			v.Scenario = v.game.Scenarios[0].Source
			v.load()
		}
	case "scenario":
		v.Scenario, v.Cell, v.Step, v.Expected = a.Value, 0, nil, false
		v.load()
	case "add", "paste", "drop", "level", "count":
		return v.changeSide(verb, object, value)
	case "distance":
		if v.Distance = 0; value != "" {
			v.Distance, err = whole(value, 1, 1000)
		}
		v.load()
	case "set":
		return v.set(edit{object, value})
	case "adopt":
		return v.adopt(value)
	case "undo":
		v.Edits = slices.DeleteFunc(v.Edits, func(e edit) bool { return object == "" || e.Path == object })
		v.load()
	case "save":
		return v.save(value)
	case "find":
		v.Find = a.Value
		return v.checkSize()
	case "view":
		v.View = value
	case "start":
		v.started = true
	case "cell":
		v.Step = nil
		v.Cell, err = whole(value, 0, maxCells)
	case "trial":
		var trial int
		trial, err = whole(value, 0, math.MaxInt32)
		v.View, v.Trial, v.Step = replayView, int64(trial), nil
	case "step":
		v.Step = new(0)
		*v.Step, err = whole(value, 0, math.MaxInt32)
	case "vary":
		v.Vary = ticked(v.Vary, object, value != "")
		return v.checkSize()
	case "lock":
		v.Lock, v.started = ticked(v.Lock, object, value != ""), value != ""
		return v.checkSize()
	case "quick":
		v.Quick = value != ""
	case "least", "most":
		v.Band = v.band()
		v.Band[slices.Index([]string{"least", "most"}, verb)], err = whole(value, 0, 100)
	case "expected":
		v.Expected = value != ""
	default:
		return fmt.Errorf("the lab cannot %q", verb)
	}
	return err
}

// ticked returns a list with or without a path.
func ticked(paths []string, path string, with bool) []string {
	if paths = slices.DeleteFunc(paths, func(old string) bool { return old == path }); with {
		return append(paths, path)
	}
	return paths
}

func whole(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("give a whole number from %d to %d", least, most)
	}
	return n, nil
}

// changeSide acts on a side, as "a", or on a row of one, as "a 0".
func (v *visit) changeSide(verb, object, value string) error {
	name, index, _ := strings.Cut(object, " ")
	i := slices.Index(sideNames[:], name)
	if i < 0 {
		return fmt.Errorf("there is no side %q", name)
	}
	side := &v.Sides[i]
	row, err := whole(index, 0, len(*side)-1)
	switch {
	case verb == "paste":
		err = v.paste(i, value)
	case verb == "add":
		var m member
		m, err = v.roster().find(value)
		for _, old := range *side {
			if m.Kind == "class" && old.Kind == m.Kind {
				m.Level = old.Level // a party is mostly of one level
			}
		}
		if known := slices.IndexFunc(*side, func(old member) bool { return old.is(m) && old.Level == m.Level }); known >= 0 {
			(*side)[known].Count++
		} else {
			*side = append(*side, m)
		}
	case err != nil:
	case verb == "drop":
		*side = slices.Delete(*side, row, row+1)
	case verb == "count":
		(*side)[row].Count, err = whole(value, 1, 100)
	case value == "":
		(*side)[row].Level = 0
	default:
		(*side)[row].Level, err = whole(value, 1, model.MaxLevel)
	}
	if err := errors.Join(err, v.checkSize()); err != nil {
		return err
	}
	worked := v.broken == nil || isHint(v.broken)
	if v.load(); worked && verb != "drop" && !isHint(v.broken) {
		return v.broken
	}
	return nil
}

func isHint(err error) bool {
	_, ok := errors.AsType[hint](err)
	return ok
}

// set makes an edit that this fight can play.
func (v *visit) set(e edit) error {
	// Whether anybody is left without health shows only in compiling, which is too slow for every edit.
	n, err := strconv.ParseFloat(e.Value, 64)
	doubtful := err == nil && n <= 0 && v.broken == nil && v.checkStart() == nil
	if err := v.record(e); err != nil {
		return err
	}
	if v.applyEdits(); doubtful && v.skipped[e.Path] == nil {
		return v.checkStart()
	}
	return v.skipped[e.Path]
}

// checkStart returns why the edited fight cannot start, in the cell that is shown.
func (v *visit) checkStart() error {
	v.applyEdits()
	cell, err := v.edited.Cell(v.cell())
	if err != nil {
		return err
	}
	setup := inside.Of(cell).Setup()
	sides := setup.Sides()
	for _, who := range slices.Concat(sides[:]...) {
		if err := setup.Rules.CheckMaximum(&who.Character); err != nil {
			return fmt.Errorf("%s's %w", who.Name, err)
		}
	}
	_, _, err = sim.Watch(v.edited, sim.ReplayOptions{Cell: v.cell()})
	return err
}

// record lists edits. One that gives a knob the value in its file undoes any other.
func (v *visit) record(edits ...edit) error {
	if v.broken != nil {
		return errors.New("nothing can be changed until the fight can be played")
	}
	for _, e := range edits {
		if name, ok := v.rowOf(e.Path); ok {
			if err := v.do(act{name, e.Value}); err != nil {
				return err
			}
			continue
		}
		k, err := v.base.knob(e.Path)
		if err != nil {
			return err
		}
		switch i := v.editOf(e.Path); {
		case e.Value == "":
			return fmt.Errorf("give a value; it was %s", k.Was)
		case e.Value == k.Was:
			v.Edits = slices.DeleteFunc(v.Edits, func(old edit) bool { return old.Path == e.Path })
		case i >= 0:
			v.Edits[i] = e
		default:
			v.Edits = append(v.Edits, e)
		}
	}
	if err := v.checkSize(); err != nil {
		return err
	}
	v.edited = nil
	return nil
}

// adopt makes the edits that a job has proposed, and turns to what they do: to this fight if it was tuned, and otherwise to the files.
func (v *visit) adopt(proposal string) error {
	var edits []edit
	if err := json.Unmarshal([]byte(proposal), &edits); err != nil {
		return err
	}
	if v.View == tuneView {
		v.View = runView
	} else {
		v.View = saveView
	}
	return v.record(edits...)
}

// band returns the least and the most that tuning lets side a win, in a hundred.
func (s state) band() [2]int {
	if s.Band == [2]int{} {
		return [2]int{45, 55}
	}
	return s.Band
}
