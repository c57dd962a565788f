// Package mentions finds which names the rules of a fight read, and so which values
// can change nothing. Where it cannot tell, it takes a name to be read.
package mentions

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// An Index holds what one ruleset mentions.
type Index struct {
	rules *model.Rules
	read  map[string]bool    // attributes and conditions that something looks at
	named map[[2]string]bool // the noun and id of each reference
	// watchesAll is set if a trigger waits for any condition to come or go.
	watchesAll bool
	// byLevel is set if a rule gives a number that depends on the level.
	byLevel bool
}

// In indexes a ruleset.
func In(rules *model.Rules) *Index {
	x := &Index{rules: rules, read: map[string]bool{}, named: map[[2]string]bool{}}
	x.walk(reflect.ValueOf(rules), "")
	role := rules.Attributes.Roles.Level
	x.byLevel = x.byLevel || x.read["level"] || role != "" && x.read[role] || len(rules.D20.LevelMod) > 1 || len(rules.D20.ResistMod) > 1
	x.markRead(role)
	return x
}

// ReadsLevel reports whether level can matter to a fight, apart from growth and unlocks.
func (x *Index) ReadsLevel() bool { return x.byLevel }

// Reads reports whether the value of an attribute can matter to a fight.
func (x *Index) Reads(attribute string) bool { return x.read[attribute] }

// Names reports whether something gives an "ability" or a "spell", names a "condition", or has a step that is the "use" of an action.
func (x *Index) Names(noun, id string) bool { return x.named[[2]string{noun, id}] }

// walk visits a part of the rules. Its strings are ids of the noun, if there is one.
func (x *Index) walk(v reflect.Value, noun string) {
	if v.Kind() == reflect.Pointer && v.IsNil() || !v.CanInterface() || x.special(v.Interface()) {
		return
	}
	switch v.Kind() {
	case reflect.String:
		if x.named[[2]string{noun, v.String()}] = true; noun == "attribute" {
			x.markRead(v.String())
		}
	case reflect.Pointer:
		x.walk(v.Elem(), noun)
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			x.walk(item, noun)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.Name != "PrimaryAttributes" { // those only grow
				x.walk(v.Field(i), field.Tag.Get("ref"))
			}
		}
	default:
	}
}

// walkEach visits the formulas of a value that writes an attribute.
func (x *Index) walkEach(parts ...any) {
	for _, part := range parts {
		x.walk(reflect.ValueOf(part), "")
	}
}

// special notes what tags do not tell, and reports whether that is all there is to a value.
func (x *Index) special(value any) (done bool) {
	switch v := value.(type) {
	case *tree.Node, *model.Symbols, map[string]*model.Layer, model.ResourceGain:
		return true // these describe or write
	case map[string]*model.DerivedStat:
		return true // a formula is read once its stat is
	case *formula.Node:
		x.markFormula(v)
		return true
	case model.Modify:
		x.markRead(v.MaximumAttribute)
		x.walkEach(v.Add, v.SetTo)
		return true
	case model.Modifier:
		x.walkEach(v.Add, v.Percent, v.Multiply)
		return true
	case model.Pulse:
		x.walkEach(v.Damage, v.Healing, v.Add)
		return true
	case model.Step:
		x.named[[2]string{"use", v.Use}] = true
	case model.Condition:
		x.markRead("condition." + v.EndsWith)
	case model.Roles:
		x.markRead(v.Health, v.MaxHealth, v.Pool, v.MaxPool, v.Stamina, v.Experience)
		if x.rules.Combat.UnarmedDamage == nil {
			x.markRead(v.WeaponDamage)
		}
		return true
	case map[int]*model.Grants:
		for level, grants := range v {
			if limit := x.rules.Progression.Level.MaxLevel; limit == 0 || level <= limit {
				x.walk(reflect.ValueOf(grants), "")
			}
		}
		return true
	case map[string]model.Value:
		x.markGiven("ability", v["abilities"])
		x.markGiven("spell", v["spells"])
		return true
	case map[string]*model.Regen:
		for resource := range v {
			x.markRead("MAX_" + resource)
		}
	case model.DamageGrowth:
		x.byLevel = x.byLevel || x.rules.Combat.UnarmedDamage == nil
	case model.Price:
		x.markRead(slices.Collect(maps.Keys(v.Cost))...)
	case model.Predicate:
		x.markRead("condition." + v.Contains + v.NotContains)
	case model.Trigger:
		x.markRead("condition." + v.Condition)
		x.watchesAll = x.watchesAll || v.Condition == "" && (v.On == model.OnConditionApplied || v.On == model.OnConditionRemoved || v.On == model.BeforeCondition)
	}
	return false
}

func (x *Index) markGiven(noun string, ids model.Value) {
	for _, id := range slices.Concat(ids.List, strings.Split(ids.Text, ",")) {
		x.named[[2]string{noun, strings.TrimSpace(id)}] = true
	}
}

// markFormula takes each ending of a name as read, since any may follow an owner such as target,
// and likewise each condition that is a part of one.
func (x *Index) markFormula(root *formula.Node) {
	if root == nil {
		return
	}
	for _, name := range root.Names() {
		x.byLevel = x.byLevel || strings.Contains(name, "curve.")
		for more := true; more; _, name, more = strings.Cut(name, ".") {
			part, _, _ := strings.Cut(name, ".")
			x.markRead(name, "condition."+part)
		}
	}
}

func (x *Index) markRead(names ...string) {
	for _, name := range names {
		if x.read[name] {
			continue
		}
		x.read[name] = true
		if id, _ := x.rules.Mirrors(name); id != "" {
			x.read["condition."+id] = true
		}
		if stat := x.rules.DerivedStats[name]; stat != nil {
			x.markFormula(stat.Formula.Root)
		}
	}
}
