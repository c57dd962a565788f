package bestiary_test

import (
	"strings"
	"testing"
)

// Each trait is in its usual words, which are Wizards of the Coast's (SRD 5.1 and 5.2, CC BY 4.0), and then with one thing changed.
func TestATwistOfAStandardTraitIsNamed(t *testing.T) {
	const (
		pack    = "Pack Tactics. The beast has advantage on an attack roll against a creature if at least one of the beast's allies is within 5 ft. of the creature and the ally "
		magic   = "Magic Resistance. The beast has advantage on saving throws against spells and other magical effects."
		legend  = "Legendary Resistance (3/Day, or 4/Day in Lair). If the beast fails a saving throw, it can choose to succeed instead."
		parry   = "Reactions\nParry. Trigger: The beast is hit by a melee attack roll while holding a weapon. Response: The beast adds 2 to its AC against that attack, possibly causing it to miss."
		boar    = "Relentless (Recharges after a Short or Long Rest). If the beast takes 7 damage or less that would reduce it to 0 hit points, it is reduced to 1 hit point instead."
		corpse  = "Undead Fortitude. If damage reduces the beast to 0 Hit Points, it makes a Constitution saving throw (DC 5 plus the damage taken) unless the damage is Radiant or from a Critical Hit. On a successful save, the beast drops to 1 Hit Point instead."
		martial = "Martial Advantage. Once per turn, the beast can deal an extra 7 (2d6) damage to a creature it hits with a weapon attack if that creature is within 5 feet of an ally of the beast that isn't incapacitated."
	)
	for _, c := range [][3]string{
		{pack + "isn't incapacitated.", "advantage", "disadvantage"},
		{pack + "doesn't have the Incapacitated condition.", "doesn't have", "has"},
		{pack + "isn't incapacitated.", "at least one", "none"},
		{pack + "isn't incapacitated.", "5 ft.", "30 ft."},
		{pack + "isn't incapacitated.", "Tactics", "Tactics (1/Day)"},
		{magic, "advantage", "disadvantage"},
		{magic, "saving throws", "Wisdom saving throws"},
		{magic, "The beast", "The target"},
		{"Magic Resistance. She has advantage on saving throws against spells and other magical effects.", "has", "has no"},
		{corpse, "Constitution", "Wisdom"},
		{corpse, "Radiant", "Fire"},
		{corpse, "unless", "if"},
		{"Bloodied Fury. While Bloodied, the beast has Advantage on attack rolls.", "attack rolls", "saving throws"},
		{"Sunlight Sensitivity. While in sunlight, the beast has Disadvantage on ability checks and attack rolls.", "Disadvantage", "Advantage"},
		{"Invisibility. The beast has the Invisible condition.", "condition", "condition until it attacks"},
		{legend, "a saving throw,", "a saving throw, it takes damage. If it fails a saving throw,"},
		{legend, "If", "While bloodied, if"},
		{parry, "melee", "ranged"},
		{parry, "to miss.", "to miss. On a miss, it makes one attack."},
		{boar, "Recharges after a Short or Long Rest", "3/Day"},
		{boar, "it is reduced to 1 hit point", "it explodes"},
		{martial, "Once per turn, the", "The"},
		{martial, "a weapon attack", "a spell attack"},
		{"Fire Absorption. Whenever the beast is subjected to Fire damage, it regains a number of Hit Points equal to the Fire damage dealt.", "equal to", "equal to half"},
		{"Surprise Attack. If the beast surprises a creature and hits it with an attack during the first round of combat, the target takes an extra 7 (2d6) damage from the attack.", "an attack", "a ranged attack"},
		{"Swarm. The beast can occupy another creature's space and vice versa, and the beast can move through any opening large enough for a Tiny rat. It can't regain hit points or gain temporary hit points.", "can't", "can"},
		{"Brave. The beast has advantage on saving throws against being frightened.", "on", "on attack rolls and"},
		{"Heated Body. A creature that touches the beast or hits it with a melee attack while within 5 feet of it takes 3 fire damage.", "A creature", "At night, a creature"},
		{"Flyby. The beast provokes no opportunity attacks when it flies.", "flies", "flies, and has advantage on its next attack"},
	} {
		if r := imported(t, head+c[0]); r.Notes != nil {
			t.Errorf("%s: %v", c[0], r.Notes)
		}
		twisted := strings.Replace(c[0], c[1], c[2], 1)
		if r := imported(t, head+twisted); len(r.Creatures[0].Unplayed) != 1 || r.Notes == nil {
			t.Errorf("%s: unplayed %q, notes %v", twisted, r.Creatures[0].Unplayed, r.Notes)
		}
	}
}
