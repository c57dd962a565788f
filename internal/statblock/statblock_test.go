package statblock

import (
	"reflect"
	"strings"
	"testing"
)

// The Slate Hound is ours.
const hound2014 = `Slate Hound
Large monstrosity, unaligned
Armor Class 15 (natural armor)
Hit Points 51 (6d10 + 18)
Speed 40 ft., fly 50 ft.
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 16 (+3) 4 (−3) 10 (+0) 7 (−2)
Saving Throws Str +6, Con +5
Damage Immunities fire
Condition Immunities poisoned
Senses blindsight 30 ft., passive Perception 10
Challenge 1/2 (100 XP)
Flinty Hide. Sparks ﬂy from it.
Actions
Bite. Melee Weapon Attack: +6 to hit, reach 5
ft., one target. Hit: 11 (2d6 + 4) pierc-
ing damage.
Howl (Recharge 5–6). Each creature within 20 ft.
Hears it.
`

func hound() *Block {
	return &Block{
		ID: "slate_hound", Name: "Slate Hound", Size: 4, Type: "monstrosity", AC: 15, HP: 51, HitDice: "6d10 + 18", Speed: 50,
		Scores: [6]int{18, 12, 16, 4, 10, 7}, Rating: new(0.5),
	}
}

var layouts = map[string]string{
	"a PDF":           hound2014,
	"Windows":         strings.ReplaceAll(hound2014, "\n", " \r\n"),
	"unbroken spaces": strings.ReplaceAll(hound2014, " ", "\u00a0"),
	"double spacing":  strings.Replace(hound2014, "\n", "\n\n", 14),
	"a web page": strings.Replace(hound2014, "STR DEX CON INT WIS CHA\n18 (+4) 12 (+1) 16 (+3) 4 (−3) 10 (+0) 7 (−2)",
		"STR\n18 (+4)\nDEX\n12 (+1)\nCON\n16 (+3)\nINT\n4 (-3)\nWIS\n10 (+0)\nCHA\n7 (-2)", 1),
	"rows of a table": strings.Replace(hound2014, "18 (+4) 12 (+1) 16 (+3) 4 (−3) 10 (+0) 7 (−2)", "18\t12\t16\t4\t10\t7\n+4\t+1\t+3\t-3\t+0\t-2", 1),
	"labels with colons": strings.NewReplacer("Class ", "Class: ", "Points ", "Points: ", "Speed ", "Speed: ", "Throws ", "Throws: ", "Immunities ", "Immunities: ",
		"Senses ", "Senses: ", "Challenge ", "Challenge Rating: ", "Actions", "ACTIONS:", "Bite.", "Bite:").Replace(hound2014),
	"labels over their values": strings.NewReplacer("Class ", "Class\n", "Points ", "Points\n", "Challenge ", "Challenge\n").Replace(hound2014),
	"hit points first, under a source": strings.Replace(hound2014, "\nLarge monstrosity, unaligned\nArmor Class 15 (natural armor)\nHit Points 51 (6d10 + 18)",
		"\nQB p12\nLarge monstrosity, unaligned\nHP\n51 (6d10 + 18)\nAC\n15 (natural armor)", 1),
	"figures in a row":              strings.NewReplacer("Armor Class 15 (natural armor)\nHit Points", "AC 15, HP", ")\nSpeed", "), Speed").Replace(hound2014),
	"glued scores, spaced capitals": strings.NewReplacer("STR DEX CON INT WIS CHA", "STRDEXCONINTWISCHA", ") 1", ")1", "Actions", "A CTIONS").Replace(hound2014),
	"no heading, and a catalogue":   strings.Replace(hound2014, "Actions\n", "", 1) + "Habitat: Hills\nTreasure: None",
	"a rating beside the name":      strings.NewReplacer("Slate Hound", "Slate Hound (CR 1/2)", "Challenge 1/2 (100 XP)\n", "").Replace(hound2014),
	"names with colons":             strings.NewReplacer("Hide.", "Hide:", "Bite.", "Bite:", "6).", "6):").Replace(hound2014),
	"names with dashes":             strings.NewReplacer("Hide.", "Hide —", "Bite.", "Bite –", "6).", "6) -").Replace(hound2014),
	"names as headings":             strings.NewReplacer("Flinty Hide. ", "#### Flinty Hide\n", "Bite. ", "**Bite**\n").Replace(hound2014) + "## Imps",
	"a page's foot":                 strings.NewReplacer("reach 5\n", "reach 5\nSystem Reference Document 5.1 301\n", "Howl", "302\nHowl").Replace(hound2014),
	"one line":                      strings.NewReplacer("-\n", "", "\n", " ").Replace(hound2014),
	"HTML": strings.NewReplacer("Slate Hound\n", "<h2>Slate Hound</h2>", "Actions\n", "<h3>Actions</h3>", "Bite.", "<p><b><i>Bite</i></b>.", "damage.\n", "damage.</p>",
		"Hit Points", "<strong>Hit Points</strong>", "unaligned\n", "unaligned<br>").Replace(hound2014),
	"notes with links": "> [!note]\n![a hound](hound.png)\n" + strings.NewReplacer("poisoned", "[[rules|poisoned]]", "2d6 + 4", "`2d6 + 4`").Replace(hound2014),
	"quoted Markdown": `___
> ## Slate Hound
>*Large monstrosity, unaligned*
> ___
> - **Armor Class** 15 (natural armor)
> - **Hit Points** 51 (6d10 + 18)
> - **Speed** 40 ft., fly 50 ft.
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|18 (+4)|12 (+1)|16 (+3)|4 (&minus;3)|10 (+0)|7 (-2)|
> - **Saving Throws** Str +6, Con +5
> - **Damage Immunities** fire
> - **Condition Immunities** [poisoned](conditions.md)
> - **Challenge** ½ (100 XP)
>
> ***Flinty Hide.*** Sparks fly from it.
> ### Actions
> **Bite**. _Melee Weapon Attack:_ +6 to hit, reach 5 ft., one target. _Hit:_ 11 (2d6 + 4) piercing damage.
>
> ***Howl (Recharge 5-6).*** Each creature within 20 ft. Hears it.`,
	"2024": `Slate Hound
Large Monstrosity, Unaligned
AC 15 Initiative +1 (11)
HP 51 (6d10 + 18)
Speed 40 ft., Fly 50 ft.
MOD SAVE
Str 18 +4 +6
Dex 12 +1 +1
Con 16 +3 +5
MOD SAVE
Int 4 −3 −3 Wis 10 +0 +0 Cha 7 −2 −2
Immunities Fire; Poisoned
CR 1/2 (XP 100; PB +2)
Traits
` + strings.SplitAfter(hound2014, "(100 XP)\n")[1],
	"JSON": `{"name": "Slate Hound", "size": "Large", "type": "monstrosity", "armor_class": [{"value": 15}], "hit_points": 51, "hit_points_roll": "6d10 + 18",
"speed": {"walk": "40 ft.", "fly": "50 ft."}, "strength": 18, "dexterity": 12, "constitution": 16, "intelligence": 4, "wisdom": 10, "charisma": 7,
"proficiencies": [{"value": 6, "proficiency": {"index": "saving-throw-str"}}, {"value": 5, "proficiency": {"index": "saving-throw-con"}}],
"damage_immunities": ["fire"], "condition_immunities": [{"index": "poisoned"}], "challenge_rating": 0.5,
"special_abilities": [{"name": "Flinty Hide", "desc": "Sparks fly from it."}],
"actions": [{"name": "Bite", "desc": "<em>Melee Weapon Attack:</em> **+6** to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage."},
{"name": "Howl", "desc": "Each creature within 20 ft.\nHears it.", "usage": {"type": "recharge on roll", "min_value": 5}}]}`,
}

func TestEveryLayoutGivesTheSameCreature(t *testing.T) {
	entries := []Entry{
		{Section: Traits, Name: "Flinty Hide", Text: "Sparks fly from it."},
		{Section: Actions, Name: "Bite", Text: "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage."},
		{Section: Actions, Name: "Howl (Recharge 5-6)", Text: "Each creature within 20 ft. Hears it."},
	}
	for name, text := range layouts {
		t.Run(name, func(t *testing.T) {
			blocks, notes, err := Read("f", text)
			if err != nil || notes != nil || len(blocks) != 1 {
				t.Fatalf("%d blocks, notes %v, error %v", len(blocks), notes, err)
			}
			b := blocks[0]
			got := &Block{
				ID: b.ID, Name: b.Name, Size: b.Size, Type: strings.TrimSpace(b.Type), AC: b.AC, HP: b.HP, HitDice: b.HitDice, Speed: b.Speed,
				Scores: b.Scores, Rating: b.Rating, Doubts: b.Doubts,
			}
			if !reflect.DeepEqual(got, hound()) || !reflect.DeepEqual(b.Entries, entries) {
				t.Errorf("read %+v", b)
			}
			if b.Saves[0] == nil || *b.Saves[0] != 6 || b.Saves[2] == nil || *b.Saves[2] != 5 || strings.Trim(b.Immunities, "; ") != "fire; poisoned" {
				t.Errorf("saves %v, immunities %q", b.Saves, b.Immunities)
			}
		})
	}
}

func TestALineMayBreakAnywhere(t *testing.T) {
	head, _, _ := strings.Cut(hound2014, "Flinty")
	paragraphs := []string{
		"Spellcasting. The hound is a 1st-level spellcaster. 1st level (2 slots): magic missile",
		"Speed Burst. It takes the Dash action as a Bonus Action.",
		"Actions",
		"Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 3 (2d6 - 4) piercing damage plus 4 (1d4 + 2) fire damage.",
		"Gravel Breath (Recharges after a Short or Long Rest). Dexterity Saving Throw: DC 12, each creature in a 15-foot-long, 5-foot-wide Line. Failure: The target is Prone. Success: Half damage.",
	}
	want, _, err := Read("f", head+strings.Join(paragraphs, "\n"))
	if err != nil || len(want[0].Entries) != 4 {
		t.Fatalf("%+v, %v", want, err)
	}
	for width := 24; width < 90; width++ {
		text := head
		for _, p := range paragraphs {
			for len(p) > width {
				at := 1 + strings.LastIndexAny(p[:width], " -")
				text, p = text+p[:at]+"\n", p[at:]
			}
			text += p + "\n"
		}
		if got, _, err := Read("f", text); err != nil || !reflect.DeepEqual(got[0], want[0]) {
			t.Errorf("%s\ngives %+v, %v", text, got[0], err)
		}
	}
}

func TestSeveralBlocksAndWhatLiesBetween(t *testing.T) {
	blocks, notes, err := Read("f", "Chapter 3\n"+hound2014+"\nThey haunt old quarries\n"+strings.Replace(layouts["2024"], "Slate", "Flint", 1))
	if err != nil || len(blocks) != 2 || blocks[1].ID != "flint_hound" || blocks[1].Line != 23 || len(blocks[0].Entries) != 3 {
		t.Fatalf("%+v, %v", blocks, err)
	}
	if !strings.HasPrefix(notes.Error(), "f:1: not read") || !strings.Contains(strings.Join(blocks[0].Doubts, ""), "line 22") {
		t.Errorf("notes %v, doubts %v", notes, blocks[0].Doubts)
	}
}

func TestMetresAreNotTakenForFeetInSilence(t *testing.T) {
	blocks, _, err := Read("f", strings.Replace(hound2014, "40 ft., fly 50 ft.", "12 m", 1))
	if err != nil || !strings.Contains(strings.Join(blocks[0].Doubts, ""), "metres") {
		t.Errorf("%+v, %v", blocks, err)
	}
}

func TestFaultsHaveTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "f:1: this is no stat block",
		"\n\nDear diary,\nrain.": "f:3: this is no stat block",
		"\n" + strings.Replace(hound2014, " 7 (−2)", "", 1): "f:2: Slate Hound: needs six ability scores",
		strings.Replace(hound2014, "51 (", "0 (", 1):        "f:1: Slate Hound: needs hit points",
		hound2014 + strings.Repeat("Kick. Ow.\n", 300):      "past the limit",
		"[\n{\"name\": \"X\",\n\"hit_points\": \"many\"}]":  "f:3: hit_points: cannot be a string",
		hound2014 + "Pup\nArmuor 9\nHit Points 3 (1d6)":     "f:1: Slate Hound: line 22 has figures",
		"[{\"colour\": 3}]": "f:1: this is no monster",
		"[{\"name\": 3,}]":  "f:1: invalid character",
	} {
		if _, _, err := Read("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range layouts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		blocks, _, err := Read("f", text)
		if (err == nil) == (len(blocks) == 0) {
			t.Fatalf("%d blocks, and the error %v", len(blocks), err)
		}
		for _, b := range blocks {
			if b.Line < 1 || b.ID != ID(b.ID) {
				t.Errorf("%+v", b)
			}
		}
	})
}
