package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/character"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A resident is a character of an Eldiron project. Monsters are not meant to be even, so
// it is measured against the classes at its level, and held to no band.
type resident struct {
	Name  string `json:"name"`
	Level int    `json:"level"`
	Visit visit  `json:"visit"`
}

// A visit is how a resident plays.
type visit int

const (
	notVisiting visit = iota
	choosing          // from all that it knows
	following         // its script follows a foe and swings
)

func (r resident) entrant() entrant { return entrant{name: r.Name, visit: r.Visit} }

// hosts returns the classes that a resident meets.
func (d *design) hosts(r resident) (classes []entrant) {
	for _, f := range d.top().Fighters {
		if f.OpensAt <= r.Level {
			classes = append(classes, entrant{name: f.Name, level: r.Level})
		}
	}
	return classes
}

func (g *Game) characters() []string { return inside.Of(g.stage.Rules()).Characters() }

// surveyProject reports what Eldiron's rules warn of, and builds a project's characters.
func (g *Game) surveyProject(d *design, chosen []string) error {
	rules := g.stage.Rules()
	anybody := d.fight(d.top().entrant(0), d.top().entrant(0)).String()
	for _, w := range inside.Of(rules).Cautions() {
		if !slices.Contains(rules.Inert(), w) { // which has a finding of its own
			d.warn(cmp.Or(w.Path, "project"), w.Message, "It is in "+w.File+".", anybody)
		}
	}
	for _, name := range g.characters() {
		if len(chosen) > 0 && !slices.Contains(chosen, name) {
			continue
		}
		r := resident{Name: name, Visit: choosing}
		cell, err := g.mirrorCell(ofCharacters, r.entrant())
		if err != nil {
			return err
		}
		sheet := leader(inside.Of(cell).Setup())
		if r.Level = min(sheet.Level, g.levelCap()); sheet.Attributes[character.FollowSpeed].Kind != model.Missing && sheet.Attributes["player"].Number == 0 {
			r.Visit = following
		}
		for _, w := range cell.Warnings {
			if key, ok := strings.CutPrefix(w, "combatants.a."); ok {
				d.warn(characterPath(name), name+"'s "+key, "Its fights are played so.", d.fight(r.entrant(), r.entrant()).String())
			}
		}
		if d.Result.Roster != ofCharacters {
			d.Residents = append(d.Residents, r)
		}
	}
	return nil
}

func characterPath(name string) string { return tree.Path{"characters", name}.String() }

func (d *design) warn(subject, message, evidence, command string) {
	d.Result.Findings = append(d.Result.Findings, Finding{
		Kind: Warning, Severity: Note, Subject: subject, Message: sentence(message), Evidence: evidence, Command: command,
	})
}

// residentStandings tells how each resident fares.
func (b *book) residentStandings() (found []draft) {
	for _, r := range b.Residents {
		hosts := b.hosts(r)
		if len(hosts) == 0 {
			continue
		}
		var each []string
		for _, class := range hosts {
			c := b.career(r.entrant(), byDefault, class)
			each = append(each, fmt.Sprintf("%s against %s", percent(float64(c.wins)/float64(c.trials)), class.name))
		}
		all := b.career(r.entrant(), byDefault, hosts...)
		share := float64(all.wins) / float64(all.trials)
		found = append(found, draft{size: share, Finding: Finding{
			Kind: CharacterStanding, Severity: Note, Subject: characterPath(r.Name), Command: b.against(r.entrant(), hosts).String(),
			Message:  fmt.Sprintf("%s%s wins %s.", r.Name, atLevel(r.Level), list(each, "and")),
			Evidence: fmt.Sprintf("That is of %d fights with each, draws and timeouts included.", all.trials/int64(len(hosts))),
		}})
	}
	return found
}
