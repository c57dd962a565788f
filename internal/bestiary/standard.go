package bestiary

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/statblock"
)

// A wording is every way in which either layout puts a trait, from the brackets of its name to its last word.
// One word more or less can turn a trait around, so all are compared, but for [fillers] and punctuation.
type wording struct{ pattern }

func worded(text string) wording { return wording{patternOf(`^(?:` + text + `)$`)} }

var fillers = strings.Fields("a an the it its he him his she her they them their")

// checkWording reports an entry that is played by its name or by some of its words, if the others are not the usual.
func (c *creature) checkWording(e statblock.Entry, usual wording) {
	limits := strings.Join(brackets().FindAllString(e.Name, -1), "")
	text := strings.TrimSpace(c.prose(limits + " " + e.Text))
	words := slices.DeleteFunc(routineWord().FindAllString(strings.ReplaceAll(text, self+"'s", ""), -1), func(word string) bool {
		return word == ":" || slices.Contains(fillers, word)
	})
	if !usual.in(strings.Join(words, " ")) {
		c.Unplayed = addOnce(c.Unplayed, bare(e.Name)+" (in part)")
		c.notef("%s is played as the usual trait, though its words differ: %q", bare(e.Name), quoted(text))
	}
}

const awake = `(?:isn't incapacitated|doesn't have incapacitated condition)`

// standardTraits are those that srd5 has ready, by the name of their entry.
var standardTraits = map[string]struct {
	trait string
	wording
}{
	"aggressive":    {"aggressive", worded(`as bonus action can move up to speed toward (?:hostile creature|enemy) (?:that )?can see`)},
	"ambusher":      {"ambusher", worded(`(?:in first round of combat )?has advantage on attack rolls against any creature has surprised`)},
	"blood_frenzy":  {"blood_frenzy", worded(`has advantage on melee attack rolls against any creature that doesn't have all hit points`)},
	"bloodied_fury": {"bloodied_fury", worded(`while bloodied has advantage on attack rolls|has advantage on attack rolls while is bloodied`)},
	"evasion": {"evasion", worded(`if is subjected to effect that allows to make dexterity saving throw to take only half damage instead takes no damage ` +
		`if succeeds on (?:save|saving throw) and only half damage if fails(?: provided ` + awake + `| can't use this trait if has incapacitated condition)?`)},
	"fey_ancestry":     {"sleepless", worded(`has advantage on saving throws against being charmed and magic can't put to sleep`)},
	"gnome_cunning":    {"gnome_cunning", worded(`has advantage on (?:all )?intelligence wisdom and charisma saving throws against magic`)},
	"grappler":         {"grappler", worded(`has advantage on attack rolls against any creature grappled by`)},
	"invisibility":     {"always_invisible", worded(`is invisible|has invisible condition`)},
	"magic_resistance": {"magic_resistance", worded(`has advantage on saving throws against spells and other magic(?:al)? effects`)},
	"pack_tactics": {"pack_tactics", worded(`has advantage on attack rolls? against creature if at least one of allies is within 5 feet of (?:that )?creature ` +
		`and (?:that )?(?:ally )?` + awake)},
	"reactive": {"reactive", worded(`can take one reaction on every turn (?:in|of) combat`)},
	"reckless": {"reckless", worded(`at start of turn can gain advantage on all melee weapon attack rolls (?:makes )?during that turn ` +
		`but attack rolls against have advantage until start of next turn`)},
	"steadfast": {"immune_frightened", worded(`can't be frightened while can see allied creature within 30 feet of`)},
	"sunlight_sensitivity": {"sunlight_sensitivity", worded(`while in sunlight has disadvantage on ` +
		`(?:attack rolls as well as on wisdom perception checks that rely on sight|ability checks and attack rolls)`)},
	"sunlight_weakness": {"sunlight_weakness", worded(`while in sunlight has disadvantage on (?:attack rolls ability checks and saving throws|d20 tests)`)},
	"undead_fortitude": {"undead_fortitude", worded(`if damage reduces to 0 hit points (?:must make|makes) constitution saving throw (?:with dc of 5|dc 5)(?: plus)? damage taken ` +
		`unless damage is radiant or from critical hit on (?:success|successful save) drops to 1 hit point instead`)},
}

// These are of traits that are known by some of their words, or are not among the traits of srd5.
var (
	usualSwarm = worded(`can occupy another creature's space and vice versa and can move through any opening large enough for [\w ]+? ` +
		`can't regain hit points or gain temporary hit points`)
	usualLegend = worded(`(?:\d+ (?:per )?day (?:or \d+ day in lair )?)?if fails saving throw can choose to succeed instead`)
	usualParry  = worded(`adds \d+ to ac against one melee attack that would hit(?: to do so must see attacker and be wielding melee weapon)?|` +
		`trigger is hit by melee attack roll(?: while holding weapon)? response adds \d+ to ac against that attack possibly causing to miss`)
	usualRelentless = worded(`(?:recharges after (?:short or long |long )?rest |1 day )?if takes \d+ damage or less that would reduce to 0 hit points is reduced to 1 hit point instead`)
	usualSneak      = worded(`(?:1 turn |once per turn )+(?:can deal|deals) extra \d+ \d+d6 damage (?:` +
		`to creature hits with weapon attack if that creature is within 5 feet of ally (?:of )?that ` + awake + `|` +
		`when hits target with weapon attack and has advantage on attack roll or when target is within 5 feet of ally (?:of )?that ` + awake +
		` and doesn't have disadvantage on attack roll)`)
	usualSurprise   = worded(`if surprises creature and hits with attack during first round of combat target takes extra [\dd ]+ damage(?: from attack)?`)
	usualAbsorption = worded(`whenever is subjected to <kind> damage (?:takes no damage and (?:instead )?)?regains number of hit points equal to <kind> damage dealt`)
	usualRampage    = worded(`when reduces creature to 0 hit points with melee attack on turn can take bonus action to move up to half speed and make \w+ attack`)
)
