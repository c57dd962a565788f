package spoken

import (
	"strings"
	"testing"
)

func say(g Glossary, text string) string {
	var all strings.Builder
	for words := range g.Say(text) {
		all.WriteString(words)
	}
	return all.String()
}

func TestPaths(t *testing.T) {
	words := map[string]string{
		"rules.actions.fire_bolt.d20.cast_dc":                 "Fire bolt's cast DC",
		"rules.actions.fire_bolt.cost.MANA":                   "Fire bolt's MANA cost",
		"rules.actions.bite.steps.1.bonus":                    "Bite's roll bonus",
		"rules.actions.bite.steps.on.hit.0.damage":            "Bite's damage on hit (1)",
		"rules.actions.bite.steps.on.hit.1.damage":            "Bite's damage on hit (2)",
		"rules.classes.Mage.unlocks.level_4.attributes.WITS":  "Mage's WITS at level 4",
		`rules.classes."O'Neil & Co.".attributes.MAX_HP`:      "O'Neil & Co.'s MAX HP",
		"rules.items.weapons.axe.damage":                      "Axe's damage",
		"rules.attributes.defaults.MAX_HP":                    "the default MAX HP",
		"rules.d20.partial_margin":                            "d20 partial margin",
		"rules.creatures.ogre.attributes.AC":                  "Ogre's AC (creature)",
		"combatants.ogre.attributes.AC":                       "Ogre's AC (combatant)",
		"rules.conditions.poison.periodic.effects.0.damage":   "Poison's periodic damage",
		"rules.conditions.raging.vulnerabilities.bludgeoning": "Raging's damage taken from bludgeoning",
		"fight.max_time":                                      "max time",
	}
	var paths []string
	for path := range words {
		paths = append(paths, path, path)
	}
	g := Glossary{}
	g.AddPaths(paths...)
	for path, want := range words {
		if got := say(g, "Set "+path+"."); got != "Set "+want+"." {
			t.Errorf("%s: %q, want %q", path, got, want)
		}
	}
}

func TestMetrics(t *testing.T) {
	for name, want := range map[string]string{
		"win.a":                       "side a's win rate",
		"health_left.cave_rat":        "cave rat's health left",
		"damage.wizard.arcane_dart":   "wizard's arcane dart: damage",
		"uses.a1.trigger.death_save":  "a1's trigger death save: uses",
		"p99.9(damage_taken.b)":       "p99.9 of side b's damage taken",
		"left.great_hall.item.potion": "item potion left after great hall",
		"wiped.a":                     "a wipe in a",
		"close_call":                  "close call",
	} {
		g := Glossary{}
		if g.AddMetric(name); say(g, name+" falls") != want+" falls" {
			t.Errorf("%s: %q, want %q", name, say(g, name), want)
		}
	}
}

func TestOnlyWholeNamesThatAreKnownAreSaid(t *testing.T) {
	g := Glossary{}
	g.AddMetric("win.a")
	g.AddIDs("cave_rat")
	for _, text := range []string{"darwin.a", "win.a1", "cave_rat.toml", "games/cave_rat", "max_time", "Clear rate (win.a)"} {
		if got := say(g, text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}
