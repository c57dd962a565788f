package compile

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A State is a value of a combatant's that has a slot: an integer, the bits of a float, or a moment.
type State struct {
	Name     string // in replays
	Slot     Slot
	Fraction bool
	Timer    bool          // it is a moment, which formulas read as the time left
	Capped   bool          // it is health or pool, and never passes its maximum
	Symbols  []model.Value // if it is not a number, the slot indexes these
	Of       *Condition    // that it belongs to, if any

	attribute bool
	empty     bool  // it is a ration that starts at 0, and that no step changes
	drains    bool  // it is health or pool, and its maximum starts above 0 and may come to nothing
	span      int32 // see expr.Whole
}

// Encode returns what the slot holds for a value.
func (s *State) Encode(v float64) int32 {
	if s.Fraction {
		return int32(math.Float32bits(float32(v)))
	}
	return int32(v)
}

// Decode undoes Encode.
func (p *Plan) Decode(s *State, v int32) float64 {
	if s.Fraction {
		return p.Calc.Widen(math.Float32frombits(uint32(v)))
	}
	return float64(v)
}

func (s *State) symbol(v model.Value) int {
	return slices.IndexFunc(s.Symbols, func(known model.Value) bool { return reflect.DeepEqual(known, v) })
}

// Tables over a value with no known maximum cover this much more than it starts with.
const headroom = 16

// wearSpan is the range of an item's condition.
const wearSpan = 101

// State returns a state of k's by its name in the program, or nil if it has no slot.
func (k *Kind) State(name string) *State { return k.states[name] }

// Timer returns the state of a cooldown, which it adds if need be.
func (k *Kind) Timer(name string) *State {
	if k.states[name] == nil {
		k.Cooldowns = append(k.Cooldowns, k.Variable(0))
		k.states[name] = &State{Name: name, Slot: k.Cooldowns[len(k.Cooldowns)-1], Timer: true}
	}
	return k.states[name]
}

// Count returns a state that starts at 0, which it adds if need be.
func (k *Kind) Count(name string, span int32) *State {
	if k.states[name] == nil {
		k.states[name] = &State{Name: name, Slot: k.Variable(0), span: span}
	}
	return k.states[name]
}

func (k *Kind) carry(key string, s *State) {
	k.states[key], k.Carried = s, append(k.Carried, s.Slot)
}

// layOut gives a slot to all that the survey found.
func (c *Compiler) layOut(k *Kind) {
	for range 1 + len(k.Conditions) { // from Applied on
		k.Variable(0)
	}
	if c.Plain {
		for name, v := range k.Sheet.Attributes {
			if v.Numeric() {
				k.mark(name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(k.written)) {
		switch family, id, _ := strings.Cut(name, "."); {
		case c.Rules.Symbols.Has("attribute", name):
			c.layOutAttribute(k, name)
		case family+"." == program.Items:
			count := int32(c.limited(k, id, float64(k.Sheet.Items[id])))
			k.carry(name, &State{Name: id, Slot: k.Variable(count), span: count + headroom})
		case family+"." == program.Cooldown:
			k.states[name] = k.Timer(program.TimerOf(c.Rules, id))
		case !slices.Contains([]string{program.Budget, program.Charges, program.Condition}, family+"."):
			c.layOutAttribute(k, name) // schema 1 need not declare it
		}
	}
	for _, gear := range k.Sheet.Worn {
		if k.Program.WearsOut(gear) {
			k.carry(program.WearOf+gear.Slot, &State{Name: gear.ID, Slot: k.Variable(int32(gear.Condition)), span: wearSpan})
		}
	}
	c.layOutConditions(k)
	for _, ration := range k.Program.Rations {
		if s := k.Count(ration.Name, headroom); k.InParty && program.Lasts(c.Rules, ration.Name) {
			k.carry(ration.Name, s)
		}
	}
	c.fillUp(k)
	for _, ration := range k.Program.Rations {
		s := k.states[ration.Name]
		k.Initial[s.Slot] = int32(c.atStart(c.Scope(k, k).Formula(ration.Value), k, k))
		s.span = max(k.Initial[s.Slot]+1, s.span)
		if w := k.written[ration.Name]; !c.Plain && k.Initial[s.Slot] == 0 {
			s.empty = w == nil || !w.changed
		}
		if k.InParty {
			k.inCamp[s.Slot] = k.Initial[s.Slot]
		}
	}
	k.Triggers = slices.Concat(k.Program.Triggers, k.Triggers)
}

func (c *Compiler) layOutAttribute(k *Kind, name string) {
	start, w, roles := k.Sheet.Attributes[name], k.written[name], c.Rules.Attributes.Roles
	s := &State{Name: name, attribute: true}
	if name != roles.Health {
		s.Slot = k.Variable(0)
	}
	k.carry(name, s)
	values := append([]model.Value{start}, w.sets...)
	counted := name == roles.Health || name == roles.Level
	if slices.ContainsFunc(values, func(v model.Value) bool { return v.Kind != model.Missing && !v.Numeric() }) {
		if s.Symbols = values; counted || name == roles.Pool {
			c.Failf("combatants.%s: %s has a role and so must stay a number; remove what gives it text", k.Sheet.Name, name)
		}
		return
	}
	s.Fraction = !counted && (start.Kind == model.Missing && w.fraction ||
		slices.ContainsFunc(values, func(v model.Value) bool { return v.Kind == model.Real }))
	if k.Initial[s.Slot] = s.Encode(c.limited(k, name, float64(start.Number))); !s.Fraction {
		k.Initial[s.Slot] = int32(math.Round(float64(start.Number)))
	}
}

func (c *Compiler) layOutConditions(k *Kind) {
	slices.SortFunc(k.Conditions, func(x, y *Condition) int { return cmp.Compare(x.ID, y.ID) })
	for i, b := range k.Conditions {
		b.Index, b.Stacks, b.Expiry, b.Most = int32(i), k.Variable(0), k.Deadline(), 1
		if b.Stacking == model.Stack {
			b.Most = int32(b.MaxStacks)
		}
		if b.PreventsActions && !slices.Contains(k.Varying, Held) {
			k.Varying = append(k.Varying, Held)
		}
		if p := b.Periodic; p != nil && p.On == "" {
			b.NextPulse, b.Interval = k.Deadline(), max(c.Units(int64(p.Interval)), 1)
			b.Delay = c.Units(int64(*cmp.Or(p.InitialDelay, &p.Interval)))
		}
		if b.Periodic != nil || b.EndsWith != "" {
			k.KeepSource(b)
		}
		prefix := program.Condition + b.ID + "."
		keep := func(name string, fraction bool) {
			s := &State{Name: b.ID + "." + name, Slot: k.Variable(0), Fraction: fraction, Of: b, span: localSpan}
			b.Values, k.states[prefix+name] = append(b.Values, s), s
		}
		for _, name := range slices.Sorted(maps.Keys(b.Condition.Values)) {
			keep(name, false)
		}
		for _, value := range b.ModifierValues() {
			keep(value.Name, true)
		}
		k.states[prefix+"remaining"] = &State{Name: b.ID + ".remaining", Slot: b.Expiry, Timer: true, Of: b}
	}
}

// fillUp starts health and pool at their effective maxima where the sheet leaves
// them out. With starting values known, it can say what span each slot will keep to.
func (c *Compiler) fillUp(k *Kind) {
	for _, id := range k.Sheet.Conditions {
		if b := k.Condition(id); b != nil {
			k.Initial[b.Stacks] = min(k.Initial[b.Stacks]+1, b.Most)
			for _, v := range b.ModifierValues() {
				if s := k.states[program.Condition+id+"."+v.Name]; !v.Value.Root.Rolls() {
					k.Initial[s.Slot] = s.Encode(c.atStart(c.Scope(k, k).Formula(v.Value), k, k))
				}
			}
		}
	}
	roles, own := c.Rules.Attributes.Roles, who{c, k, expr.Actor}
	limits := map[string]float64{}
	health, pool := [2]string{roles.Health, roles.MaxHealth}, [2]string{roles.Pool, roles.MaxPool}
	for _, pair := range [][2]string{health, pool, health} { // either maximum may read the other's value
		if name, limit := pair[0], pair[1]; name != "" && limit != "" {
			s := k.states[name]
			limits[name] = c.limited(k, limit, c.atStart(c.Calc.Round(own.effective(limit)), k, k))
			if _, set := k.Sheet.Attributes[name]; !set && !c.Rules.Policy.StartAsStored {
				k.Initial[s.Slot] = s.Encode(max(limits[name], 0))
			}
			s.drains = !c.Rules.Policy.PassesMaxima && limits[name] > 0
			s.Capped = s.drains && c.atStart(own.stored(name), k, k) <= limits[name]
		}
	}
	if k.InParty {
		k.inCamp = slices.Clone(k.Initial)
	}
	for _, b := range k.Conditions {
		k.Initial[b.Stacks] = 0
		for _, s := range b.Values {
			k.Initial[s.Slot] = 0
		}
	}
	if k.Initial[Health] <= 0 {
		c.Failf("combatants.%s: it starts with no health; give it some, as in attributes = { %s = 20 }", k.Sheet.Name, cmp.Or(roles.MaxHealth, roles.Health))
	}
	for name, s := range k.states {
		if limit, ok := limits[name]; ok {
			s.span = max(k.Initial[s.Slot], int32(limit)) + 1
		} else if s.span == 0 && !s.Timer {
			s.span = max(k.Initial[s.Slot], 0) + headroom
		}
	}
	clear(k.effective[expr.Actor]) // they were built without spans
	clear(k.effective[expr.Target])
}

// Place names a value of k's in an error.
func (k *Kind) Place(name string) string { return "combatants." + k.Sheet.Name + ": " + name }

// limited returns a value of k's, and refuses the fight if that is past the limit.
func (c *Compiler) limited(k *Kind, name string, v float64) float64 {
	if math.Abs(v) <= expr.Limit {
		return v
	}
	c.err = cmp.Or(c.err, expr.PastLimit(k.Place(name), v))
	return 1
}

// atStart evaluates e in the initial state. What fails there fails again, with
// its place, if play comes to need it.
func (c *Compiler) atStart(e *expr.Expr, actor, target *Kind) float64 {
	if v, constant := e.Constant(); constant || !c.Tables.Fits(e) {
		return v
	}
	s := &c.scratch
	s.Slots = append(append(append(s.Slots[:0], make([]int32, c.Globals)...), actor.Initial...), target.Initial...)
	s.Frames[expr.Actor], s.Frames[expr.Target] = c.Globals, c.Globals+Slot(len(actor.Initial))
	v, _ := e.Eval(s)
	return v
}
