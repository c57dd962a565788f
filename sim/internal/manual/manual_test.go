// Package manual_test holds play to the manual, rule by rule. Each case is a change to
// a small fight, the faces that its dice show, and figures that were worked out by hand.
// Nothing here knows the engine. Package features_test plays longer fights with tools,
// triggers, strategies and crawls in batches.
package manual_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

// In the yard hero goes before post, for one round, and nobody does anything. The
// numbers are round and nothing has a bonus. An action with a cooldown of 1000 is used once.
var yard = simtest.Case{
	Rules: `
ruleset.schema_version = "2"
combat = { clock = "rounds", kinds = { physical.reduction.attribute = "ARMOR", fire = {} } }
d20.saves = { reflex = "DEX", will = "WIT" }

[attributes]
roles = { health = "HP", max_health = "MAX_HP", pool = "MP", max_pool = "MAX_MP", level = "LEVEL", experience = "XP" }
resources = ["HP", "MP"]
defaults = { MAX_HP = 100, MAX_MP = 10, LEVEL = 1, XP = 0, STR = 0, DEX = 0, WIT = 0, ARMOR = 0 }

[actions]
poke.result.damage = 1
hit.result.damage = 10
slay.result.damage = 100
swing.result.damage = "weapon"
jab = { d20.cast_dc = 11, result.damage = 1 }
bolt = { cost.MP = 4, d20 = { cast_dc = 11, resist_dc = 11, save = "reflex" }, result.damage = "2d6+3" }
mend.result.healing = 10
aid = { target = "self", cooldown = 1000 }
hex = { target = "hostile_entity", cooldown = 1000 }
torch = { target = "hostile_entity", cooldown = 1000, result.apply_condition = "burning" }
daze = { target = "hostile_entity", cooldown = 1000, result.apply_condition = "stunned" }

[conditions]
burning = { duration = 4, periodic = { interval = 1, effects = [{ damage = 2, damage_kind = "fire" }] } }
stunned = { duration = 1, prevents_actions = true }
marked = {}

[equipment]
weapon_slots = ["hand", "off_hand"]
armor_slots = ["body", "head"]
weapon_categories.blade = {}
armor_categories.mail = {}

[items]
weapons.sword = { category = "blade", slot = "hand", damage = 40, attributes.EDGE = 3 }
weapons.dagger = { category = "blade", slot = "off_hand", damage = 4, attributes.EDGE = 1 }
armor.coat = { category = "mail", slot = "body", attributes.PLATE = 3 }
armor.helm = { category = "mail", slot = "head", attributes = { PLATE = 1, EDGE = 5 } }
supplies = { herb = {}, arrow = {} }
`,
	Scenario: cast + `fight = { a = ["hero"], b = ["post"], order = "listed", max_time = 1 }`,
}

const cast = "combatants = { hero.priority = [], ally.priority = [], post.priority = [], foe.priority = [] }\n"

// Changes that many cases share.
const (
	realtime  = "combat.clock = 'realtime';"
	revives   = "combat.healing_revives = true;"
	twoAllies = "fight.a = ['hero', 'ally'];"
	twoFoes   = "fight.b = ['post', 'foe'];"
	postFirst = "fight.ambush = 'b';"
)

// A rule is one case.
type rule struct {
	name string
	// changes are TOML, with semicolons or new lines between. Keys leave out their
	// leading "rules." or "combatants.".
	changes string
	faces   faces
	// want has spaces between its parts, each of which is one of:
	//
	//	win.a=1                  a metric; "absent" if it must not be measured
	//	@use.actor=a1,b1         a field of every event of a kind, in order
	//	@regen|damage.kind=      or of several kinds; here there must be none
	//
	// Or all of it is "fails: " or "warns: ", and words of the message.
	want string
}

type faces []int

// check plays each rule in the yard, after the shared changes.
func check(t *testing.T, shared string, rules []rule) { checkIn(t, yard, shared, rules) }

// checkBothClocks is check for rules that hold in rounds and in real time. There a tick
// is a second, and an action takes as long.
func checkBothClocks(t *testing.T, shared string, rules []rule) {
	t.Run("rounds", func(t *testing.T) { check(t, shared, rules) })
	t.Run("realtime", func(t *testing.T) {
		check(t, realtime+"combat.tick = 1; hero.reaction = 1; ally.reaction = 1; post.reaction = 1; foe.reaction = 1;"+shared, rules)
	})
}

func checkIn(t *testing.T, base simtest.Case, shared string, rules []rule) {
	for _, r := range rules {
		t.Run(r.name, func(t *testing.T) {
			trial := simtest.Scripted(t, base.With(t, spellOut(shared+";"+r.changes)...).Load(t), r.faces...)
			for _, fault := range judge(trial, r.want) {
				t.Error(fault)
			}
		})
	}
}

func spellOut(changes string) (full []string) {
	for change := range strings.FieldsFuncSeq(changes, func(r rune) bool { return r == ';' || r == '\n' }) {
		if change = strings.TrimSpace(change); change == "" {
			continue
		}
		switch change[:strings.IndexAny(change, ". ")] {
		case "fight", "crawl":
		case "hero", "ally", "post", "foe":
			change = "combatants." + change
		default:
			change = "rules." + change
		}
		full = append(full, change)
	}
	return full
}

func judge(trial simtest.Trial, want string) (faults []string) {
	said := map[string]any{"fails": trial.Err, "warns": trial.Notes}
	if way, words, ok := strings.Cut(want, ": "); ok {
		if !strings.Contains(fmt.Sprint(said[way]), words) {
			return []string{fmt.Sprintf("got %v, want %q", said[way], words)}
		}
		return nil
	}
	if trial.Err != nil {
		return []string{trial.Err.Error()}
	}
	for _, part := range strings.Split(want, " ") {
		name, value, ok := strings.Cut(part, "=")
		if got := look(trial, name); !ok || got != value {
			faults = append(faults, fmt.Sprintf("%s is %s, want %s", name, got, value))
		}
	}
	return faults
}

// look writes a metric to the thousandth, or a field of events.
func look(trial simtest.Trial, name string) string {
	events, ok := strings.CutPrefix(name, "@")
	if !ok {
		value, measured := trial.Metrics[name]
		if !measured {
			return "absent"
		}
		return strconv.FormatFloat(math.Round(value*1000)/1000, 'f', -1, 64)
	}
	kinds, field, _ := strings.Cut(events, ".")
	var values []string
	for _, e := range trial.Events {
		if slices.Contains(strings.Split(kinds, "|"), string(e.Kind)) {
			values = append(values, cmp.Or(fieldOf(e, field), "-"))
		}
	}
	return strings.Join(values, ",")
}

// fieldOf goes by the names in a replay's JSON. A position is written as [1/2].
func fieldOf(e result.Event, name string) string {
	var fields map[string]json.RawMessage
	if text, err := json.Marshal(e); err != nil || json.Unmarshal(text, &fields) != nil {
		return "unreadable"
	}
	return strings.NewReplacer(`"`, "", ",", "/").Replace(string(fields[name]))
}

// reads is a rule that a formula has a whole value, from 0 to 100, when hero acts.
func reads(name, changes, formula string, value int) rule {
	return rule{name, "hero.priority = ['hit']; actions.hit.result.damage = '" + formula + "';" + changes, nil, fmt.Sprint("damage.a1.hit=", value)}
}

// yardWith is the yard with its fight written anew.
func yardWith(fight string) simtest.Case {
	return simtest.Case{Rules: yard.Rules, Scenario: cast + fight}
}
