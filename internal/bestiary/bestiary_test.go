package bestiary_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/bestiary"
	"github.com/balancelab/balancelab/rules"
)

// The creatures of these tests are ours.
const head = `Quarry Beast
Large monstrosity, unaligned
Armor Class 10
Hit Points 55 (10d10)
Speed 30 ft.
STR DEX CON INT WIS CHA
10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0) 10 (+0)
Challenge 3 (700 XP)
`

// With +5 against AC 16, half of all attacks hit, and one in twenty is a crit. Half of all saves against DC 11 fail.
const (
	hit    = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: "
	bite   = "Bite. " + hit + "10 piercing damage."
	claw   = "\nClaw. " + hit + "4 slashing damage."
	strike = "Bite. Melee Attack Roll: +5, reach 5 ft. Hit: "
	acts   = "Actions\n"
	zapped = " must succeed on a DC 11 Wisdom saving throw or take 6 psychic damage."
)

var descriptions = []struct {
	name, text, scenario, metric string
	want                         float64
}{
	{"a crit doubles dice", acts + "Bite. " + hit + "9 (2d6 + 2) piercing damage plus 2 (1d4) fire damage.", "", "damage.a1", 0.5*11.5 + 0.05*9.5},
	{"but not behind a save", acts + "Sting. " + hit + "1 piercing damage, and the target must make a DC 11 Constitution saving throw, taking 3 (1d6) poison damage " +
		"on a failed save, or half as much damage on a successful one.", "", "damage.a1", 0.5 * (1 + (3.5+1.5)/2)},
	{"a shot at arm's length", acts + "Bow. Ranged Weapon Attack: +5 to hit, range 20/60 ft., one target. Hit: 8 piercing damage.", "", "damage.a1", 2},
	{"in range", acts + "Bow. Ranged Attack Roll: +5, range 20/60 ft. Hit: 8 Piercing damage.", "fight.distance = 20", "damage.a1", 4},
	{"and beyond it", acts + "Bow. Ranged Attack Roll: +5, range 20/60 ft. Hit: 8 Piercing damage.", "fight.distance = 21", "damage.a1", 2},
	{"a multiattack", acts + "Multiattack. The beast makes three attacks: one with its bite and two with its claws.\n" + bite + claw, "", "damage.a1", 9},
	{"of any attacks", acts + "Multiattack. The beast makes two attacks, using Bite or Claw in any combination.\n" + bite + claw, "", "damage.a1", 10},
	{"told as how often it attacks", acts + "Multiattack. The beast attacks twice.\n" + bite + claw, "", "damage.a1", 10},
	{"and with what", acts + "Multiattack. The beast attacks three times: once with its bite and twice with its claws.\n" + bite + claw, "", "damage.a1", 9},
	{"dice of several sizes", acts + "Bite. " + hit + "11 (1d8 + 3 + 1d6) piercing damage.", "", "damage.a1", 0.5*11 + 0.05*8},
	{"a sentence after a save's or is sure", acts + bite + " The target" + zapped + " The target also takes 4 fire damage.", "", "damage.a1", 0.5 * (10 + 3 + 4)},
	{"and one after an if", acts + bite + " If the target is prone, it takes an extra 8 damage. The target" + zapped, "", "damage.a1", 0.5 * (10 + 3)},
	{"a success halves only what came before it", acts + "Spit. One creature within 30 feet must make a DC 11 Wisdom saving throw, taking 8 acid damage on a failed save, " +
		"or half as much damage on a successful one. On a failed save it also takes 4 fire damage.", "", "damage.a1", 6 + 2},
	{"with a limit", acts + "Multiattack. The beast makes two attacks, only one of which can be a bite.\n" + bite + claw, "", "damage.a1", 7},
	{"with a replacement", acts + "Multiattack. The beast makes three Claw attacks. It can replace one attack with a use of Bite.\n" + bite + claw, "", "damage.a1", 9},
	{"of the one that reaches", acts + "Multiattack. The beast makes three attacks, using Bite or Bow in any combination.\n" + bite +
		"\nBow. Ranged Attack Roll: +5, range 100/200 ft. Hit: 4 Piercing damage.", "fight.distance = 90", "damage.a1", 6},
	{"rounds counted in words", acts + "Glare (1/Day). One creature within 30 feet must succeed on a DC 11 Wisdom saving throw or be stunned for two rounds.", "fight.max_time = 4", "held.b1", 1},
	{"a touch needs its reach", acts + "Zap. The beast touches a creature, which" + zapped, "fight.distance = 90", "damage.a1", 0},
	{"a cone in ft.", acts + "Spit. It spits in a 30-ft. cone. Each creature there" + zapped, "combatants.post.count = 2", "damage.a1", 6},
	{"a line in feet", acts + "Spit. It spits in a 30' line. Each creature there" + zapped, "combatants.post.count = 2", "damage.a1", 6},
	{"only those of a type", acts + "Spit. Each creature within 20 feet that is undead" + zapped, "", "damage.a1", 0},
	{"all who are near", acts + "Spit. All creatures within 20 feet" + zapped, "combatants.post.count = 2", "damage.a1", 6},
	{"legendary actions counted in words", acts + claw[1:] + "\nLegendary Actions\nIt can take two legendary actions.\nSwipe. The beast makes one claw attack.",
		"combatants.post.count = 3", "uses.a1.quarry_beast_claw", 3},
	{"a bonus action", acts + bite + "\nBonus Actions" + claw, "", "damage.a1", 7},
	{"a legendary one", acts + bite + claw + "\nLegendary Actions\nIt can take 2 legendary actions.\nSwipe. The beast makes one claw attack.", "combatants.post.count = 3", "uses.a1.quarry_beast_claw", 2},
	{"prone gives advantage", acts + "Multiattack. The beast makes two bite attacks.\n" + bite + " If the target is a Medium or smaller creature, it has the Prone condition.", "", "damage.a1", 5 + 6.25},
	{"if it is small enough", acts + "Multiattack. The beast makes two bite attacks.\n" + bite + " If the target is a Small or smaller creature, it has the Prone condition.", "", "damage.a1", 10},
	{"paralysis takes turns until a save", acts + "Glare (1/Day). One creature within 30 feet must succeed on a DC 11 Wisdom saving throw or be paralyzed for 1 minute. " +
		"The target can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success.", "fight.max_time = 3", "held.b1", 0.875},
	{"a stun outlasts the next turn of its source", acts + "Roar (1/Day). Constitution Saving Throw: DC 11, each creature in a 30-foot Cone. Failure: The target has the Stunned " +
		"condition until the end of the beast's next turn.\nBite. " + hit + "1 piercing damage.", "fight.max_time = 3", "damage.a1", 0.625 + 0.5},
	{"an area is rolled once", acts + "Blast. Dexterity Saving Throw: DC 30, each creature in a 30-foot Cone. Failure: 3 (1d6) Fire damage. Success: Half damage.",
		"combatants.post.count = 2\ncombatants.post.attributes.HP = 4", "win.a", 0.5},
	{"a recharge", acts + "Bite (Recharge 5-6). " + hit + "10 piercing damage.", "fight.max_time = 2", "uses.a1.quarry_beast_bite", 1 + 1.0/3},
	{"a charge", "Charge. If the beast moves at least 20 feet straight toward a target and then hits it with a bite attack on the same turn, the target takes an extra 6 damage.\n" +
		acts + bite, "fight.distance = 30", "damage.a1", 8},
	{"needs its run", "Charge. If the beast moves at least 20 feet straight toward a target and then hits it with a bite attack on the same turn, the target takes an extra 6 damage.\n" +
		acts + bite, "fight.distance = 20", "damage.a1", 5},
	{"an aura", "Reek. Any creature that starts its turn within 10 feet of the beast must succeed on a DC 11 Constitution saving throw or take 6 poison damage.", "", "damage.a1", 3},
	{"plain weapons are resisted", acts + bite, "combatants.post.traits = ['resists_nonmagical_piercing']", "damage.a1", 2.5},
	{"and magical ones not", "Magic Weapons. Its weapon attacks are magical.\n" + acts + bite, "combatants.post.traits = ['resists_nonmagical_piercing']", "damage.a1", 5},
	{"a spell takes the best slot, and then the next", "Spellcasting. The beast is a 3rd-level spellcaster (spell save DC 11).\n1st level (1 slot): magic missile\n2nd level (1 slot): knock",
		"fight.max_time = 3", "damage.a1", 3.5 * (4 + 3)},
	{"it walks in for the better action", acts + bite + "\nTail. Melee Weapon Attack: +5 to hit, reach 15 ft., one target. Hit: 2 piercing damage.", "fight.distance = 15", "damage.a1", 5},
	{"and takes a bonus action without walking", acts + bite + "\nBonus Actions\nZap. Wisdom Saving Throw: DC 11, one creature within 60 feet. Failure: 2 Psychic damage.", "", "damage.a1", 6},
	{"rolls in other spellings", acts + "Bite. " + hit + "(1d4) piercing damage plus 1d6 (3) fire damage plus 4 [1d8] cold damage.", "", "damage.a1", 0.55 * 10.5},
	{"an attack in short", acts + "Bite. Melee Attack: +5 to hit, 2d6+2 piercing.", "", "damage.a1", 0.5*9 + 0.05*7},
	{"more damage with advantage", acts + strike + "1 Piercing damage, plus 8 Fire damage if the attack roll had Advantage.", "combatants.post.conditions = ['restrained']", "damage.a1", 0.75 * 9},
	{"and none when that is cancelled", acts + strike + "1 Piercing damage, plus 8 Fire damage if the attack roll had Advantage.",
		"combatants.post.conditions = ['restrained']\ncombatants.hero.conditions = ['poisoned']", "damage.a1", 0.5},
	{"advantage on the hurt", acts + "Bite. Melee Attack Roll: +5 (with Advantage if the target doesn't have all its Hit Points), reach 5 ft. Hit: 8 Piercing damage.",
		"combatants.post.attributes.HP = 50", "damage.a1", 6},
	{"other damage to the bloodied", acts + strike + "2 Piercing damage—or 8 Piercing damage if the target is Bloodied—plus 2 Fire damage.", "combatants.post.attributes.HP = 100", "damage.a1", 5},
	{"a run within a hit", acts + strike + "2 Piercing damage. If the target is a Large or smaller creature and the beast moved 20+ feet straight toward it immediately before the hit, " +
		"the target takes an extra 6 Piercing damage.", "fight.distance = 30\nfight.max_time = 2", "damage.a1", 4 + 1},
	{"a second failure", acts + "Gaze (1/Day). Constitution Saving Throw: DC 11, one creature within 30 feet. First Failure: The target has the Restrained condition and repeats the save " +
		"at the end of its next turn. Second Failure: The target has the Petrified condition instead of the Restrained condition.", "", "win.a", 0.25},
	{"one thing or otherwise another", acts + "Gaze. Wisdom Saving Throw: DC 11, one creature within 30 feet. Failure: If the target has 20 Hit Points or fewer, it dies. " +
		"Otherwise, the target takes 8 Psychic damage.", "", "damage.a1", 4},
	{"a move and an attack", acts + bite + "\nLegendary Actions\nPounce. The beast moves up to half its Speed, and it makes one Bite attack.", "fight.distance = 20\ncombatants.hero.priority = []", "damage.a1", 5},
	{"once in a round", acts + claw[1:] + "\nLegendary Actions\nSwipe. The beast uses Claw. The beast can't take this action again until the start of its next turn.",
		"combatants.post.count = 3", "uses.a1.quarry_beast_claw", 2},
	{"an aura as an emanation", "Heat. At the end of each of the beast's turns, each creature in a 5-foot Emanation originating from the beast takes 6 Fire damage.", "", "damage.a1", 6},
	{"a spell at a higher level, in place of an attack", acts + "Multiattack. The beast makes two Claw attacks. It can replace one attack with a use of Spellcasting to cast Magic Missile." + claw +
		"\nSpellcasting. The beast casts one of the following spells, using Wisdom as the spellcasting ability (spell save DC 11):\nAt Will: Magic Missile (level 3 version)", "", "damage.a1", 3.5*5 + 2},
	{"a spell that recharges", acts + "Darts (Recharge 6). The beast casts Magic Missile, using Wisdom as the spellcasting ability.", "fight.max_time = 2", "damage.a1", 10.5 * 7 / 6},
	{"an innate one takes none", "Innate Spellcasting. The beast can innately cast the following spells (spell save DC 11):\n2/day each: magic missile", "fight.max_time = 3", "damage.a1", 3.5 * 6},
}

func imported(t *testing.T, text string) *bestiary.Result {
	t.Helper()
	r, err := bestiary.Import(bestiary.Source{Name: "f", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func saved(t *testing.T, toml string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bestiary.toml")
	if err := os.WriteFile(path, []byte(toml), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWhatAnEntrySaysIsPlayed(t *testing.T) {
	var text string
	for i, d := range descriptions {
		text += strings.Replace(head, "Quarry", fmt.Sprint("Quarry", i), 1) + d.text + "\n"
	}
	r := imported(t, text)
	if r.Notes != nil {
		t.Errorf("notes:\n%v", r.Notes)
	}
	ruleset := load(t, saved(t, r.TOML))
	for i, d := range descriptions {
		id := fmt.Sprint("quarry", i, "_beast")
		got := solve(t, ruleset, "combatants.hero.creature = '"+id+"'\n"+d.scenario).Get(strings.Replace(d.metric, "quarry_beast", id, 1)).Value
		if math.Abs(got-d.want) > 1e-6 {
			t.Errorf("%s: %s is %v, want %v", d.name, d.metric, got, d.want)
		}
	}
}

func TestNothingIsDroppedInSilence(t *testing.T) {
	for _, c := range []struct{ text, unplayed, note string }{
		{"Mirror Skin. Spells bounce off it.", "Mirror Skin", "not played: Mirror Skin"},
		{"Damage Resistances damage from insults", "resistance to damage from insults", "not played"},
		{acts + bite + " The target forgets its name.", "Bite (in part)", `"forgets its name"`},
		{acts + "Bite. " + hit + "10 piercing damage plus 3 (1d6) fire damage if the moon is full.", "Bite (in part)", `"3 (1d6) fire damage if the moon is full"`},
		{acts + "Multiattack. The beast makes two horn attacks.\n" + bite, "Multiattack", "not played"},
		{"Spellcasting. The beast is a 1st-level spellcaster.\n1st level (2 slots): detect magic, rain of frogs", "rain of frogs", "not played: rain of frogs"},
		{acts + "Bite (Only at Night). " + hit + "10 piercing damage.", "Bite (in part)", "Only at Night"},
		{acts + "Sap. The target must succeed on a DC 11 Wisdom saving throw or be stunned. Its hit point maximum is reduced by an amount equal to the damage taken.", "Sap (in part)", "maximum"},
		{"Leap. Whoever it lands on takes 7 (2d6) fire damage.", "Leap", "not played"},
		{"Mirror skin. The beast reflects spells.", "Mirror skin", "not played"},
		{"Nobody knows why it fears mice", "", "not read: the text from line 9"},
		{acts + bite + " Wisdom Saving Throw: DC 11. Failure: The target is cursed. Success: The target is immune to this curse for 24 hours.", "Bite (in part)", "cursed"},
		{acts + "Zap. Up to three creatures within 30 feet" + zapped, "Zap (in part)", "up to three creatures"},
		{acts + "Zap. Wisdom Saving Throw: DC 11, each creature in a 20-foot Cube. Failure: 6 Psychic damage.", "Zap (in part)", "20-foot cube"},
		{acts + "Sweep. Melee Weapon Attack: +5 to hit, reach 10 ft., all creatures in reach. Hit: 10 slashing damage.", "Sweep (in part)", "all creatures in reach"},
		{acts + "Bite (Recharge 5-6, Bloodied Only). " + hit + "10 piercing damage.", "Bite (in part)", "Bloodied Only"},
		{acts + "Multiattack. The beast makes two bite attacks. In a rage it makes four.\n" + bite, "Multiattack (in part)", "in a rage"},
		{"Pack Tactics. The beast has +2 to hit beside a friend.", "Pack Tactics", "not played"},
		{"Magic Resistance. The beast has advantage on saving throws against spells, and reflects them at the caster.", "Magic Resistance (in part)", "played as the usual"},
		{"Undead Fortitude. At 0 hit points it makes a save with a DC of 10 + the damage taken.", "Undead Fortitude", "not played"},
		{"Brute. Its hits deal an extra 7 (2d6) damage.", "Brute", "not played"},
		{"Agile. The beast has +2 AC against arrows.", "Agile", "not played"},
		{"Reactions\nParry. The beast adds 3 to its AC against one melee attack, and the attacker takes 9 fire damage.", "Parry (in part)", "9 fire damage"},
		{"Heat (1/Day). Any creature that starts its turn within 10 feet of the beast takes 7 fire damage.", "Heat (in part)", "1/Day"},
		{acts + bite + " The target is stunned for 1d4 rounds.", "Bite (in part)", "for 1d4 rounds, which is played as 2"},
		{acts + "Burn. The beast takes 7 (2d6) fire damage.", "Burn", "not played"},
		{acts + "Zap. If the beast has half its hit points or fewer, each creature within 10 feet" + zapped, "Zap (in part)", "half its hit points"},
		{"Lair Actions\nRockfall. The roof falls.", "Rockfall", "not played"},
		{acts + "Bite. " + hit + "9 (2d6 + 3) piercing damage.", "", "2d6+3 is played, which averages 10 and not the printed 9"},
	} {
		r := imported(t, head+c.text)
		if got := strings.Join(r.Creatures[0].Unplayed, ","); got != c.unplayed || !strings.Contains(r.Notes.Error(), c.note) || !strings.Contains(r.TOML, c.unplayed) {
			t.Errorf("%s: unplayed %q, notes %v", c.text, got, r.Notes)
		}
	}
}

func TestARunNamesWhatIsNotPlayed(t *testing.T) {
	ruleset := load(t, saved(t, imported(t, head+"Mirror Skin. Spells bounce off it.").TOML))
	if got := fmt.Sprint(solved(t, ruleset, "combatants.hero.creature = 'quarry_beast'")); !strings.Contains(got, "not played: Mirror Skin") {
		t.Error(got)
	}
}

func TestABundledNameIsReplacedWhole(t *testing.T) {
	r := imported(t, strings.Replace(head, "Quarry Beast", "Ogre", 1)+acts+"Javelin. "+hit+"2 piercing damage.")
	if got := solve(t, load(t, saved(t, r.TOML)), "combatants.hero.creature = 'ogre'").Get("damage.a1").Value; got != 1 || !strings.Contains(r.TOML, `"actions.ogre_javelin"`) {
		t.Errorf("it deals %v:\n%s", got, r.TOML)
	}
}

func TestTwoOfOneNameAreRefused(t *testing.T) {
	if _, err := bestiary.Import(bestiary.Source{Name: "f", Text: head + head}); err == nil || !strings.Contains(err.Error(), "f:9: Quarry Beast: has the id") {
		t.Error(err)
	}
}

// Whatever is imported must load.
func FuzzImport(f *testing.F) {
	for _, d := range descriptions[:2] {
		f.Add(d.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := bestiary.Import(bestiary.Source{Name: "f", Text: head + text}); err == nil {
			if _, err := rules.Parse("f.toml", []byte(r.TOML), rules.Options{}); err != nil {
				t.Errorf("%v\n%s", err, r.TOML)
			}
		}
	})
}
