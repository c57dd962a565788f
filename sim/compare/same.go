package compare

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/tactics"
)

// An original is the cell that changed versions are set against. It is safe for concurrent use.
type original struct {
	scenario *scenarios.Scenario
	cell     int

	once        sync.Once
	fingerprint fingerprint
	err         error
}

// markAlike notes whether a changed version is sure to agree with o on any dice.
func (o *original) markAlike(played *runner.Played, changed *scenarios.Scenario) error {
	if !played.Paired.Agreed() || !reflect.DeepEqual(inside.Of(o.scenario).Strategies(), inside.Of(changed).Strategies()) {
		return nil
	}
	o.once.Do(func() { o.fingerprint, o.err = fingerprintOf(o.scenario, o.cell, played.Base) })
	is, err := fingerprintOf(changed, o.cell, played.Plan)
	played.Paired.Alike = o.fingerprint == is
	return cmp.Or(o.err, err)
}

// A fingerprint stands for all that can bear on the fights of a cell. Trials cannot show
// that a change never matters, but two versions with one fingerprint agree on any dice.
type fingerprint [sha256.Size]byte

// fingerprintOf leaves out only what is sure not to matter: what went into making the
// combatants, who are there themselves, and the rules whose ids nothing in play mentions.
func fingerprintOf(s *scenarios.Scenario, index int, plan *play.Plan) (fingerprint, error) {
	cell, err := s.Cell(index)
	if err != nil {
		return fingerprint{}, err
	}
	setup := new(*inside.Of(cell).Setup())
	if setup.Crawl != nil { // the plan tells only the party's priority lists
		if setup, err = tactics.Complete(setup); err != nil {
			return fingerprint{}, err
		}
	}
	rules := *setup.Rules
	byID := slices.Concat(take(&rules.Actions), take(&rules.Conditions), take(&rules.Triggers), take(&rules.Tools), take(&rules.Projectiles))
	rules.Manifest, rules.Classes, rules.Races, rules.Houses, rules.Creatures = model.Manifest{}, nil, nil, nil, nil
	rules.Abilities, rules.Spells, rules.AbilityTables, rules.Items, rules.Sets, rules.Layers = nil, nil, nil, nil, nil, nil
	rules.OutOfCombat, rules.Symbols = model.OutOfCombat{}, nil
	attributes := setup.Rules.Symbols.All("attribute")
	setup.Rules = &rules

	var t transcript
	t.write(reflect.ValueOf([]any{setup, attributes, plan.Seats()}))
	for read := 0; read < t.mentions.Len(); {
		mentions := t.mentions.String()[read:]
		read += len(mentions)
		byID = slices.DeleteFunc(byID, func(r rule) bool {
			mentioned := strings.Contains(mentions, r.id)
			if mentioned {
				t.write(reflect.ValueOf(r))
			}
			return mentioned
		})
	}
	return sha256.Sum256(t.text), nil
}

// A rule is one entry of a table such as actions.
type rule struct {
	id   string
	body any
}

// take empties a table, and returns its entries in order.
func take[T any](table *map[string]*T) (rules []rule) {
	for id, body := range *table {
		rules = append(rules, rule{id, body})
	}
	*table = nil
	slices.SortFunc(rules, func(a, b rule) int { return strings.Compare(a.id, b.id) })
	return rules
}

// A transcript spells out parts of the model, but for their notes and where they were written.
type transcript struct {
	text     []byte
	mentions strings.Builder // its strings
}

func (t *transcript) write(v reflect.Value) {
	t.text = append(t.text, '(')
	switch v.Kind() {
	case reflect.Invalid:
	case reflect.Pointer, reflect.Interface:
		t.write(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() { // most are
				t.writeField(v.Type().Field(i).Name, field)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			t.write(v.Index(i))
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int {
			if a.Kind() == reflect.String {
				return strings.Compare(a.String(), b.String())
			}
			return strings.Compare(fmt.Sprint(a), fmt.Sprint(b))
		})
		for _, key := range keys {
			t.write(key)
			t.write(v.MapIndex(key))
		}
	case reflect.String:
		t.mentions.WriteString(v.String() + "\n")
		t.text = strconv.AppendQuote(t.text, v.String())
	default:
		t.text = fmt.Appendf(t.text, "%#v", v)
	}
	t.text = append(t.text, ')')
}

func (t *transcript) writeField(name string, v reflect.Value) {
	switch name {
	case "Place":
	case "Notes":
		if tags := v.FieldByName("Tags"); tags.Len() > 0 { // which formulas can read
			t.write(tags)
		}
	case "Abilities", "Spells": // to know an action is not to use it
		t.text = fmt.Append(t.text, name, v)
	default:
		t.text = append(t.text, name...)
		t.write(v)
	}
}
