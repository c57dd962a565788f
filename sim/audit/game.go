package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit/internal/mentions"
)

// stageName is the bundled scenario in which all fights take place.
const stageName = "duel"

// unrated is the tag of a class or creature that is not meant to be a match for the others.
const unrated = "unrated"

// The kinds of roster, which are also the keys that name a combatant's.
const (
	ofClasses    = "class"
	ofCreatures  = "creature"
	ofCharacters = "character"
)

// A Game is a ruleset that is ready to audit. It is safe for concurrent use.
type Game struct {
	stage     *scenarios.Scenario
	rules     *model.Rules // with the stage's layers
	arguments string       // what follows a command's name to load the stage
}

// Load loads the ruleset that options name into the bundled scenario "duel", to which
// their overrides and settings apply: they may change the rules, the layers or the fight.
func Load(options scenarios.Options) (*Game, error) {
	if options.Ruleset == "" && options.Rules == nil {
		return nil, errors.New("there is no ruleset to audit; give Ruleset or Rules")
	}
	stage, err := loadStage(options)
	if err != nil {
		return nil, err
	}
	if err := checkSeatsAreFree(stage); err != nil {
		return nil, err
	}
	cell, err := stage.Cell(0)
	if err != nil {
		return nil, err
	}
	if len(stage.Axes()) > 0 || inside.Of(cell).Setup().Crawl != nil {
		return nil, errors.New("an audit stages its own duels, so an override may not give it a matrix or a crawl")
	}
	arguments := stageName + inside.Of(stage).Flags()
	if options.Rules != nil {
		arguments += " --ruleset RULESET"
	}
	return &Game{stage, inside.Of(cell).Setup().Rules, arguments}, nil
}

// loadStage does not go by name, for then a file in the current folder could stand in for it.
func loadStage(options scenarios.Options) (*scenarios.Scenario, error) {
	examples := scenarios.Examples()
	stage := examples[slices.IndexFunc(examples, func(e scenarios.Example) bool { return e.ID == stageName })]
	return scenarios.Parse(stageName, stage.TOML, options)
}

// checkSeatsAreFree refuses a change to who fights, which would hold in one seating and not in the other.
func checkSeatsAreFree(stage *scenarios.Scenario) error {
	bare, err := loadStage(scenarios.Options{Rules: stage.Rules()})
	if err != nil {
		return err
	}
	for _, change := range stage.ChangesFrom(bare) {
		if path, _, _ := strings.Cut(change, ": "); strings.HasPrefix(path, "combatants.") || path == "fight.a" || path == "fight.b" {
			return fmt.Errorf("%s: an audit chooses who fights; change the class or the creature in the rules instead", path)
		}
	}
	return nil
}

// Files returns the files on disk that the game was read from.
func (g *Game) Files() []string {
	if misuse.Unmade(g) != nil {
		return nil
	}
	return g.stage.Files()
}

// roster returns who fights, in order, and whether they are classes or creatures.
func (g *Game) roster(chosen []string) (noun string, names []string, err error) {
	classes, creatures := slices.Sorted(maps.Keys(g.rules.Classes)), slices.Sorted(maps.Keys(g.rules.Creatures))
	if len(chosen) == 0 {
		chosen = slices.DeleteFunc(slices.Clone(classes), func(id string) bool {
			return g.rules.Classes[id].Prestige != nil || slices.Contains(g.rules.Classes[id].Tags, unrated)
		})
	}
	if len(chosen) == 0 {
		chosen = slices.DeleteFunc(slices.Clone(creatures), func(id string) bool { return slices.Contains(g.rules.Creatures[id].Tags, unrated) })
	}
	if len(chosen) == 0 {
		chosen = g.characters()
	}
	if len(chosen) == 0 {
		return "", nil, errors.New("the ruleset has nobody to fight; give it [classes.NAME] or [creatures.NAME] tables")
	}
	names = slices.Compact(slices.Sorted(slices.Values(chosen)))
	stranger := func(among []string) int {
		return slices.IndexFunc(names, func(id string) bool { return !slices.Contains(among, id) })
	}
	everybody := slices.Concat(classes, creatures, g.characters())
	switch {
	case stranger(classes) < 0:
		return ofClasses, names, nil
	case stranger(creatures) < 0:
		return ofCreatures, names, nil
	case stranger(g.characters()) < 0:
		return ofCharacters, names, nil
	case stranger(everybody) < 0 && len(creatures) == 0:
		return "", nil, errors.New("roster: it holds both classes and characters; audit each by themselves")
	case stranger(everybody) < 0:
		return "", nil, errors.New("roster: it holds both classes and creatures; audit each by themselves")
	}
	return "", nil, fmt.Errorf("roster: %s", diag.Unknown("class or creature", names[stranger(everybody)], everybody))
}

// levels returns the levels to play at, in order. The level 0 leaves a fighter its own.
func (g *Game) levels(noun string, names []string, chosen []int) ([]int, error) {
	for _, level := range chosen {
		if level < 1 || level > g.levelCap() {
			return nil, fmt.Errorf("levels: there is no level %d; the ruleset's run from 1 to %d", level, g.levelCap())
		}
	}
	if len(chosen) > 0 {
		return slices.Compact(slices.Sorted(slices.Values(chosen))), nil
	}
	if noun != ofClasses || !g.rules.Modules.Levels {
		return []int{0}, nil
	}
	const usualTop = 10
	top := 1
	if g.rules.Progression.Level.MaxLevel > 0 || mentions.In(g.rules).ReadsLevel() {
		top = usualTop
	}
	for _, name := range names {
		class := g.rules.Classes[name]
		if growth := class.Progression.Level; len(growth.ResourceGains) > 0 || growth.PrimaryAttributeGain != 0 {
			top = max(top, usualTop)
		}
		for level := range class.Unlocks {
			top = max(top, level)
		}
		top = max(top, g.opensAt(noun, name))
	}
	top = min(top, g.levelCap())
	return slices.Compact([]int{1, (top + 1) / 2, top}), nil
}

func (g *Game) levelCap() int {
	if limit := g.rules.Progression.Level.MaxLevel; limit > 0 {
		return limit
	}
	return model.MaxLevel
}

// opensAt returns the first level that a fighter can have, or 0 if it can have any.
func (g *Game) opensAt(noun, name string) int {
	if noun == ofClasses && g.rules.Classes[name].Prestige != nil {
		return g.rules.Classes[name].Prestige.Level
	}
	return 0
}

// races returns those that a class admits.
func (g *Game) races(class string) []string {
	gates := []*model.Class{g.rules.Classes[class]}
	if prestige := gates[0].Prestige; prestige != nil {
		gates = append(gates, g.rules.Classes[prestige.Of])
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(g.rules.Races)), func(race string) bool {
		return slices.ContainsFunc(gates, func(c *model.Class) bool { return len(c.Races) > 0 && !slices.Contains(c.Races, race) })
	})
}

// mirror stages an entrant against itself, companions included.
func (g *Game) mirror(noun string, e entrant) (*model.Setup, error) {
	cell, err := g.mirrorCell(noun, e)
	if err != nil {
		return nil, err
	}
	return inside.Of(cell).Setup(), nil
}

func (g *Game) mirrorCell(noun string, e entrant) (*scenarios.Cell, error) {
	var settings []scenarios.Setting
	for _, seat := range seatNames {
		settings = append(settings, scenarios.Setting{Path: "combatants." + seat, Value: e.keys(noun)})
	}
	s, err := g.stage.With(settings...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e, err)
	}
	cell, err := s.Cell(0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e, err)
	}
	return cell, nil
}
