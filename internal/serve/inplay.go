package serve

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/internal/tree"
)

// A sheet is the numbers of one combatant, or those that a search has found.
type sheet struct {
	Name   string // in the scenario; empty for a search
	Title  string
	Side   string
	Groups []group
	Open   bool
}

// inThisFight is the title of what a scenario gives a combatant.
const inThisFight = "In this fight"

// A player is a combatant as one cell has it.
type player struct {
	*model.Combatant
	side    string
	rules   *model.Rules
	written *tree.Node // the cell's scenario
}

// players returns those of the last cell and the first, which between them span an axis of levels.
func (f *fight) players() (all []player) {
	for _, index := range slices.Compact([]int{f.Len() - 1, 0}) {
		cell, err := f.Cell(index)
		if err != nil {
			continue // playing reports it
		}
		setup := inside.Of(cell).Setup()
		for i, side := range setup.Sides() {
			for _, who := range side {
				if !slices.ContainsFunc(all, func(p player) bool { return p.Name == who.Name }) {
					all = append(all, player{who, sideNames[i], setup.Rules, inside.Of(cell).Written()})
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b player) int { return strings.Compare(a.side, b.side) })
	return all
}

// findInPlay returns a sheet for each combatant. What several share is on the first one's.
func (f *fight) findInPlay() (sheets []sheet) {
	seen := map[string]bool{}
	for _, p := range f.players() {
		s := sheet{Name: p.Name, Title: spoken.Capital(spoken.ID(p.Name)), Side: p.side}
		for _, owner := range p.owners() {
			if !seen[owner.String()] && (f.text == "" || owner[0] == "rules") {
				seen[owner.String()] = true
				s.Groups = append(s.Groups, f.grouped(slices.DeleteFunc(f.below(owner), p.isSideIssue))...)
			}
		}
		room := 13 // for knobs that show at first
		for i := range s.Groups {
			g := &s.Groups[i]
			g.Title = spoken.Capital(strings.TrimPrefix(g.Title, s.Title+" "))
			if g.Note == "combatant" {
				g.Title, g.Note = inThisFight, ""
			}
			if g.Open = len(g.Knobs) <= room; g.Open {
				room -= len(g.Knobs)
			}
		}
		sheets = append(sheets, s)
	}
	foe := slices.IndexFunc(sheets, func(s sheet) bool { return s.Side == sideNames[1] })
	for i := range sheets {
		sheets[i].Open = len(sheets) <= 2 || i == foe
	}
	return sheets
}

// owners returns the paths of a player's stats, actions and gear, and of all that those name in turn.
func (p player) owners() (all []tree.Path) {
	add := func(owner ...string) {
		if p.written.Get(owner...) != nil && !slices.ContainsFunc(all, func(old tree.Path) bool { return slices.Equal(old, owner) }) {
			all = append(all, owner)
		}
	}
	creature, _ := p.written.Get("combatants", p.Name, "creature").Text()
	if p.Companion || p.Summoner != 0 {
		creature = p.Name
	}
	add("rules", "creatures", creature)
	entries := p.Priority
	if entries == nil {
		entries = program.Repertoire(p.rules, p.Combatant)
	}
	for _, entry := range entries {
		add("rules", "actions", entry.Action)
	}
	if slices.ContainsFunc(entries, func(e model.Entry) bool { return e.Action == model.AutoAttack }) {
		if add("rules", "actions", p.rules.AttackAction); p.Weapon == nil {
			add("rules", "combat", "unarmed_damage")
		}
	}
	add("rules", "tools", p.Tool)
	for _, gear := range p.Worn {
		_, kind := p.rules.Item(gear.ID)
		add("rules", "items", kind, gear.ID)
	}
	add("rules", "classes", p.Class)
	add("combatants", p.Name)
	for i := 0; i < len(all); i++ {
		owner := p.written.Get(all[i]...)
		for _, path := range owner.Match(tree.Path{"**"}) {
			id, isText := owner.Get(path...).Text()
			if !isText || p.isForLater(path) || slices.Contains(path, "priority") {
				continue
			}
			if path[len(path)-1] == "use" {
				add("rules", "actions", id)
			}
			for _, section := range []string{"abilities", "spells", "conditions", "triggers"} {
				add("rules", section, id)
			}
		}
	}
	return all
}

func (p player) isForLater(path tree.Path) bool {
	return slices.ContainsFunc(path, func(key string) bool {
		level, isLevel := strings.CutPrefix(key, "level_")
		n, _ := strconv.Atoi(level)
		return isLevel && n > p.Level
	})
}

var (
	// plumbing are the keys that say when and how a thing is done, or how it looks, and not how strong it is.
	plumbing = []string{"when", "where", "if", "requires", "spends", "priority", "rating", "ui", "fx", "audio"}
	logic    = regexp.MustCompile(`[<>=&|]|\pL\.\pL`)
	diceTerm = regexp.MustCompile(`(^|[\d) ])d\d`)
)

// isSideIssue reports whether a value is one that a designer would have to search for.
func (p player) isSideIssue(text string) bool {
	path, _ := tree.ParsePath(text) // Match wrote it
	keys, value := path[len(spoken.Owner(path)):], p.written.Get(path...)
	formula, _ := value.Text()
	switch {
	case p.isForLater(keys), slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(plumbing, key) }):
		return true
	case path.HasPrefix("combatants"):
		return value == nil && keys[0] == "attributes" // its class has it
	case path.HasPrefix("rules", "items") && keys[0] != "attributes":
		return keys[0] != "damage"
	}
	return logic.MatchString(formula) && !diceTerm.MatchString(formula) || p.isLooks(keys)
}

// isLooks reports whether an attribute is one of those that Eldiron has for colours, prices and the like. It writes its stats in capitals.
func (p player) isLooks(keys tree.Path) bool {
	if p.rules.Policy == (model.Policy{}) || len(keys) < 2 || keys[0] != "attributes" || keys[1] != strings.ToLower(keys[1]) {
		return false
	}
	a := p.rules.Attributes
	return !slices.Contains(slices.Concat(a.Primary, a.Resources, a.Combat, []string{"range", "attack_cooldown"}), keys[1])
}
