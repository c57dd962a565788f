package statblock

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// A monster is a record of the 5e-database project.
type monster struct {
	Index, Name, Size, Type, Subtype string

	Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma int

	Armor []struct {
		Type  string
		Value int
	} `json:"armor_class"`
	HP            int    `json:"hit_points"`
	HitDice       string `json:"hit_points_roll"`
	Speed, Senses map[string]any
	Proficiencies []struct {
		Value       int
		Proficiency struct{ Index string }
	}
	Vulnerabilities []string                 `json:"damage_vulnerabilities"`
	Resistances     []string                 `json:"damage_resistances"`
	Immunities      []string                 `json:"damage_immunities"`
	Conditions      []struct{ Index string } `json:"condition_immunities"`
	Rating          *float64                 `json:"challenge_rating"`

	Traits             []feature `json:"special_abilities"`
	Actions, Reactions []feature
	BonusActions       []feature `json:"bonus_actions"`
	LegendaryActions   []feature `json:"legendary_actions"`
}

// A feature's rules are in its text, of which the record's other keys are an incomplete digest.
type feature struct {
	Name, Desc string
	Usage      struct {
		Type  string
		Times int
		Least int `json:"min_value"`
	}
	Damage []struct {
		Dice string `json:"damage_dice"`
	}
}

func readJSON(file, text string) (blocks []*Block, err error) {
	doc, err := tree.ParseJSON(file, []byte(text))
	if err != nil {
		return nil, err
	}
	records := doc.Items()
	if doc.Kind() == tree.Table {
		records = []*tree.Node{doc}
	}
	if len(records) == 0 {
		return nil, diag.List{{File: file, Line: 1, Message: "the list holds no monster"}}
	}
	var faults diag.List
	for _, record := range records {
		var m monster
		data, err := json.Marshal(record.Value())
		if err == nil {
			err = json.Unmarshal(data, &m)
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			path := tree.Path(strings.Split(strings.ToLower(wrong.Field), "."))
			faults = append(faults, record.Nearest(path...).Diagnose(path, "cannot be a %s; write it as the 5e-database project does", wrong.Value))
		} else if err != nil || m.Name == "" {
			faults = append(faults, record.Diagnose(nil, "this is no monster of the 5e-database project, which has a name, an armor_class and hit_points"))
		} else {
			blocks = append(blocks, m.block(record.Origin()))
		}
	}
	return blocks, faults.Err()
}

func (m *monster) block(at tree.Origin) *Block {
	list := func(items []string) string { return strings.ToLower(strings.Join(items, "; ")) }
	b := &Block{
		File: at.File, Line: at.Line, ID: ID(cmp.Or(m.Index, m.Name)), Name: plain(m.Name), HP: m.HP, HitDice: m.HitDice, Rating: m.Rating,
		Size: 1 + slices.Index(Sizes, strings.ToLower(m.Size)), Type: strings.ToLower(m.Type + " " + m.Subtype),
		Speed: bestSpeed(fmt.Sprint(m.Speed)), Senses: fmt.Sprint(m.Senses),
		Scores:          [6]int{m.Strength, m.Dexterity, m.Constitution, m.Intelligence, m.Wisdom, m.Charisma},
		Vulnerabilities: list(m.Vulnerabilities), Resistances: list(m.Resistances), Immunities: list(m.Immunities),
	}
	for i, armor := range m.Armor {
		if i == 0 || armor.Type == "armor" { // a shield, and not a spell or a posture
			b.AC = armor.Value
		}
	}
	for _, c := range m.Conditions {
		b.Immunities += "; " + c.Index
	}
	for _, p := range m.Proficiencies {
		for i, ability := range Abilities {
			if p.Proficiency.Index == "saving-throw-"+ability[:3] {
				b.Saves[i] = &p.Value
			}
		}
	}
	for section, features := range [][]feature{Traits: m.Traits, Actions: m.Actions, BonusActions: m.BonusActions, Reactions: m.Reactions, LegendaryActions: m.LegendaryActions} {
		for _, f := range features {
			b.Entries = append(b.Entries, f.entries(Section(section))...)
		}
	}
	return b
}

// entries returns the feature as it is printed, and after it each of its options that has a name.
func (f *feature) entries(section Section) []Entry {
	e := Entry{Section: section, Name: plain(f.Name)}
	switch f.Usage.Type {
	case "per day":
		e.Name += fmt.Sprintf(" (%d/Day)", f.Usage.Times)
	case "recharge on roll":
		e.Name += fmt.Sprintf(" (Recharge %d-6)", f.Usage.Least)
	case "recharge after rest":
		e.Name += " (Recharges after a Rest)"
	}
	for _, d := range f.Damage {
		if d.Dice != "" {
			e.Dice = append(e.Dice, d.Dice)
		}
	}
	entries := []Entry{e}
	for _, l := range linesOf(f.Desc) {
		if name, text, ok := cutName(l.text); ok && strings.Contains(entries[0].Text, "one of the following") {
			entries = append(entries, Entry{Section: section, Name: name, Text: text})
		} else {
			last := &entries[len(entries)-1]
			last.Text = strings.TrimSpace(last.Text + " " + l.text)
		}
	}
	return entries
}
