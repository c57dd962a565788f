package serve

import (
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/sim/result"
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"describe": describe,
		"download": func(text string) template.URL {
			return template.URL("data:text/plain;charset=utf-8," + url.PathEscape(text))
		},
	}).ParseFS(web, "web/*.tmpl"))
})

// draw returns the HTML of a part of the page.
func draw(part string, data any) string {
	var html strings.Builder
	if err := templates().ExecuteTemplate(&html, part, data); err != nil {
		return template.HTMLEscapeString(err.Error())
	}
	return html.String()
}

// controls returns the parts of the page that do not wait for an answer. While a file is
// broken, the numbers stay as they were.
func (v *visit) controls() map[string]string {
	parts := map[string]string{}
	for _, part := range []string{"fight", "changes", "tabs", "tools", "numbers"} {
		if part != "numbers" || v.broken == nil {
			parts[part] = draw(part, panel{v})
		}
	}
	return parts
}

// A panel is a visit as the templates see it.
type panel struct{ *visit }

// A field is where a value is typed. One that was refused keeps what was typed, and says why.
type field struct{ Name, Value, Fault string }

func (p panel) Field(value any, name ...any) field {
	f := field{Name: strings.TrimSpace(fmt.Sprintln(name...)), Value: fmt.Sprint(value)}
	if refused, ok := p.faults[f.Name]; ok {
		f.Value, f.Fault = refused.Typed, refused.Why
	}
	return f
}

func (p panel) Games() []game        { return p.stock.games }
func (p panel) Title() string        { return p.game.Title() }
func (p panel) Scenarios() []listing { return p.game.Scenarios }
func (p panel) Roster() roster       { return p.roster() }
func (p panel) Views() []view        { return views }
func (p panel) Shown() view          { return p.view() }
func (p panel) Goal() [2]int         { return p.band() }
func (p panel) NextTrial() int64     { return p.Trial + 1 }
func (p panel) Works() bool          { return p.broken == nil }
func (p panel) Varied() []knob       { return p.varied() }
func (p panel) Axes() string         { return strings.Join(p.axes(), ", ") }
func (p panel) Expects() bool        { return len(p.base.Expectations()) > 0 }

// IsListed reports whether the chosen fight is among those on offer.
func (p panel) IsListed() bool {
	return p.Scenario == "" || slices.ContainsFunc(p.game.Scenarios, func(l listing) bool { return l.Source == p.Scenario })
}

// Pastes reports whether the game takes stat blocks.
func (p panel) Pastes() bool { return p.cast != nil && takesStatBlocks(p.cast.Ruleset) }

// Unplayed says what the pasted stat blocks have that is not played.
func (p panel) Unplayed() []string { return p.cast.notes }

// GameThatPastes returns the bundled game that takes stat blocks, if the lab has it.
func (p panel) GameThatPastes() string {
	if p.stock.path != "" {
		return ""
	}
	return bundled(fifthEdition)
}

// CanStart reports whether the view has all that its job needs.
func (p panel) CanStart() bool {
	_, err := p.view().plan(p.visit)
	return err == nil
}

type side struct {
	Name string
	Rows []row
}

type row struct {
	fighter
	Drop         string
	Given, Count field // its level and its count
}

func (p panel) Lineup() (sides []side) {
	for i, members := range p.Sides {
		s := side{Name: sideNames[i]}
		for n, m := range members {
			who, _ := p.roster().of(m)
			s.Rows = append(s.Rows, row{who, fmt.Sprint("drop ", s.Name, " ", n), p.Field(optional(m.Level), "level", s.Name, n), p.Field(m.Count, "count", s.Name, n)})
		}
		sides = append(sides, s)
	}
	return sides
}

// HasRanges reports whether it can matter how far apart the sides start.
func (p panel) HasRanges() bool {
	written := inside.Of(p.cast.Ruleset).Tree()
	return p.Distance != 0 || written.Get("tools") != nil || len(written.Match(tree.Path{"actions", "*", "range"})) > 0
}

// Apart is the field of the distance between the sides.
func (p panel) Apart() field { return p.Field(optional(p.Distance), "distance") }

// optional returns the text of a field that is empty for 0.
func optional(n int) string { return strings.TrimPrefix(fmt.Sprint(n), "0") }

type change struct {
	edit
	Was, Skipped, Note string
}

func (p panel) Changes() (all []change) {
	for _, e := range p.Edits {
		c := change{edit: e, Skipped: causes(p.skipped[e.Path])}
		if p.base != nil {
			k, _ := p.base.knob(e.Path) // else it is skipped
			c.Was, c.Note = k.Was, p.leftBehind(e.Path)
		}
		all = append(all, c)
	}
	return all
}

// leftBehind warns of a maximum that was changed without the value that Eldiron starts a fight at.
func (p panel) leftBehind(path string) string {
	r := inside.Of(p.base.Rules()).Model()
	roles := r.Attributes.Roles
	for _, pair := range [][2]string{{roles.MaxHealth, roles.Health}, {roles.MaxPool, roles.Pool}} {
		if owner, is := strings.CutSuffix(path, "."+pair[0]); is && r.Policy.StartAsStored && p.editOf(owner+"."+pair[1]) < 0 {
			return fmt.Sprintf("A fight starts at %s, so change that too.", pair[1])
		}
	}
	return ""
}

type numbers struct {
	Sheets []sheet
	More   int
}

// Numbers returns the knobs that are in play, or those that were searched for.
func (p panel) Numbers() (n numbers) {
	if strings.TrimSpace(p.Find) == "" {
		n.Sheets = slices.Clone(p.base.inPlay())
	} else {
		n.Sheets = make([]sheet, 1)
		n.Sheets[0].Groups, n.More = p.base.search(p.Find)
	}
	for i := range n.Sheets {
		s := &n.Sheets[i]
		s.Groups = slices.Concat(p.rowToTune(s.Name), s.Groups)
		for j := range s.Groups {
			g := &s.Groups[j]
			g.Knobs = slices.Clone(g.Knobs)
			for l := range g.Knobs {
				k := &g.Knobs[l]
				k.Value, k.Varied = k.Was, p.View == tuneView && slices.Contains(p.Vary, k.Path)
				if at := p.editOf(k.Path); at >= 0 {
					k.Value = p.Edits[at].Value
				}
				if k.Varied || k.Value != k.Was {
					g.Open, s.Open = true, true
				}
			}
		}
	}
	n.Sheets = slices.DeleteFunc(n.Sheets, func(s sheet) bool { return len(s.Groups) == 0 })
	return n
}

// rowToTune returns the count and the level of a row of the sides, while they can be ticked.
func (p panel) rowToTune(name string) []group {
	for i, names := range p.names() {
		if row := slices.Index(names, name); row >= 0 && p.View == tuneView && p.Scenario == "" {
			paths := []string{tree.Path{"combatants", name, "count"}.String(), tree.Path{"combatants", name, "level"}.String()}
			if who, _ := p.roster().of(p.Sides[i][row]); who.Rating != "" {
				paths = paths[:1]
			}
			groups := p.base.grouped(paths)
			for j := range groups {
				groups[j].Title, groups[j].Note, groups[j].Open = inThisFight, "", true
			}
			return groups
		}
	}
	return nil
}

type cellChoice struct {
	Label  string
	Chosen bool
}

// Cells names the cells of a matrix, if there is one.
func (p panel) Cells() []cellChoice {
	axes := p.edited.Axes()
	if len(axes) == 0 {
		return nil
	}
	cells := make([]cellChoice, p.edited.Len())
	for i := range cells {
		words, rest := make([]string, len(axes)), i
		for j, axis := range slices.Backward(axes) {
			words[j], rest = axis.Name+" "+result.Label(axis.Values[rest%len(axis.Values)]), rest/len(axis.Values)
		}
		cells[i] = cellChoice{strings.Join(words, ", "), i == p.cell()}
	}
	return cells
}
