package compile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// Tables over uses and over registers cover this much; more is only slower.
const (
	usesSpan  = 48
	localSpan = 128
)

const (
	tagPrefix  = "tag."
	keptPrefix = "kept "
)

// Uses is the prefix of the state that counts an action's uses, which it has only if a formula reads that.
const Uses = "uses of "

// A Scope gives meaning to the names of formulas, for one kind of actor and one of target.
// The resolver has refused unknown names wherever that is an error, so here they are 0.
type Scope struct {
	Action  *program.Action // nil outside one
	Tags    []string        // of the step, beside the action's
	Rolling bool            // the action is under way, and not merely being considered
	Paid    bool            // its price has been paid

	c             *Compiler
	actor, target who
	judging       int32 // while a check is judged, the span of its natural roll
	reads         *bool // if set, it learns whether uses is read, which then gets no slot
}

// Scope returns a scope outside any action.
func (c *Compiler) Scope(actor, target *Kind) Scope {
	return Scope{c: c, actor: who{c, actor, expr.Actor}, target: who{c, target, expr.Target}}
}

// Alone returns a scope for the numbers that are about one kind, in the [expr.Own] frame.
func (c *Compiler) Alone(k *Kind) Scope { return Scope{c: c, actor: who{c, k, expr.Own}}.OnItself() }

// Actor returns the actor's kind.
func (s Scope) Actor() *Kind { return s.actor.Kind }

// Target returns the target's kind.
func (s Scope) Target() *Kind { return s.target.Kind }

// On returns s with another target.
func (s Scope) On(target *Kind) Scope {
	s.target = who{s.c, target, expr.Target}
	return s
}

// OnItself returns s with the actor as its own target, which then needs no frame of its own.
func (s Scope) OnItself() Scope {
	s.target = s.actor
	return s
}

// Recipient returns the kind that an effect lands on.
func (s Scope) Recipient(to model.Recipient) *Kind { return s.recipient(to).Kind }

func (s Scope) recipient(to model.Recipient) who {
	if to == model.ToActor {
		return s.actor
	}
	return s.target
}

// Formula binds f, which holds no dice. An absent one is 0.
func (s Scope) Formula(f model.Formula) *expr.Expr {
	if f.Root == nil {
		return expr.Zero
	}
	return expr.At(f.Place, s.c.Calc.Bind(f.Root, s.name))
}

// Test binds a condition. An absent one holds. A uses that folds away gets no slot, which
// would multiply the states of an exact answer.
func (s Scope) Test(f model.Formula) *expr.Expr {
	if f.Root == nil {
		return expr.One
	}
	trial, readsUses := s, false
	trial.reads = &readsUses
	e := trial.Formula(f)
	if _, constant := e.Constant(); constant || !readsUses {
		return e
	}
	return s.Formula(f)
}

// Guards binds guards. Their predicates are about one recipient.
func (s Scope) Guards(about model.Recipient, lists ...[]program.Guard) (guards []Part) {
	for _, list := range lists {
		for _, g := range list {
			if g.Predicate != nil {
				guards = append(guards, Part{g.Reason, s.recipient(about).predicate(g.Predicate)})
			} else if test := s.Test(g.Test); !test.Is(1) {
				guards = append(guards, Part{g.Reason, test})
			}
		}
	}
	return guards
}

// Attribute returns an effective attribute of the actor's.
func (s Scope) Attribute(name string) *expr.Expr { return s.actor.placed(name) }

// MaxHealth returns the actor's.
func (s Scope) MaxHealth() *expr.Expr { return s.actor.maxHealth() }

// Maximum returns the most that a state of the actor's may hold, or nil if there is no such bound.
func (s Scope) Maximum(state *State) *expr.Expr { return s.actor.maximum(state) }

// Ceiling returns the most that the actor's health or pool may hold, or nil if that cannot fall in play.
func (s Scope) Ceiling(state *State) *expr.Expr {
	limit := s.actor.maximum(state)
	if state.Slot == Health && state.drains && !state.Capped {
		limit = s.c.Calc.If(s.MaxHealth(), expr.Const(expr.Limit), expr.Zero)
	}
	if limit == nil {
		return nil
	}
	if _, constant := limit.Constant(); constant {
		return nil
	}
	return limit
}

// Affords is 1 where the actor has what a cost takes at least.
func (s Scope) Affords(cost program.Cost) *expr.Expr {
	return s.c.Calc.AtLeast(s.actor.stored(cost.State), s.rounded(cost, s.Formula(cost.Least)))
}

// Payment returns what a cost takes.
func (s Scope) Payment(cost program.Cost) *expr.Expr {
	if cost.Local == "" {
		return s.rounded(cost, s.Formula(cost.Least))
	}
	return s.rounded(cost, s.c.Calc.Div(s.c.read(s.c.Register(cost.Local), 0), expr.Const(model.Unit)))
}

func (s Scope) rounded(cost program.Cost, amount *expr.Expr) *expr.Expr {
	if s.actor.states[cost.State].Fraction {
		return amount
	}
	return s.c.Calc.Op(formula.Ceil, amount)
}

// registers are those that files name.
var registers = map[string]Slot{
	"natural": Natural, "margin": Margin, "total": Total, "dc": DC, "amount": Amount, "nth": Nth,
	"dealt": Dealt, "overkill": Overkill, "healed": Healed, "total_dealt": TotalDealt,
	program.Natural: Natural, program.Margin: Margin, program.Nth: Nth,
}

// Kept returns the register of one of an action's Keeps, or 0 if nothing reads that.
func (c *Compiler) Kept(name string) Slot { return c.named[keptPrefix+name] }

// Pending returns the register of a number that a trigger may change.
func Pending(name string) Slot { return registers[name] }

func (s Scope) name(name string) *expr.Expr {
	c := s.c
	if rest, ok := strings.CutPrefix(name, program.Target); ok {
		return s.about(s.target, rest)
	}
	if s.actor.has(name) {
		return s.actor.name(name)
	}
	if s.Action != nil && slices.Contains(s.Action.Keeps, name) {
		c.ReadsRegisters = true
		return c.read(c.Register(keptPrefix+name), localSpan)
	}
	if register, ok := registers[name]; ok {
		return s.register(register, !strings.Contains(name, " ") && register != Amount)
	}
	if rest, ok := strings.CutPrefix(name, "actor."); ok && strings.HasPrefix(rest, tagPrefix) {
		return s.actor.name(rest)
	}
	if local, ok := strings.CutPrefix(name, program.Local); ok {
		return c.read(c.Register(local), localSpan)
	}
	if check, ok := strings.CutPrefix(name, program.Outcomes); ok {
		return s.outcomeOf(check)
	}
	switch family, id, _ := strings.Cut(name, "."); {
	case c.Rules.Symbols.Has("local", name):
		c.ReadsRegisters = true
		return c.read(c.Register(name), localSpan)
	case family == "outcome":
		return s.outcome(id)
	case family == "tag":
		return s.tag(id)
	case name == program.IsActor:
		return s.isActor()
	case name == "time":
		return c.time()
	case name == "distance":
		c.ReadsDistance = true
		return c.Calc.Div(expr.Length(s.actor.frame, s.target.frame, X), expr.Const(model.Unit))
	case slices.Contains([]string{"uses", "cost", "overdraw", "stacks"}, name):
		return s.ofAction(name)
	}
	return s.about(s.actor, name)
}

func (s Scope) register(r Slot, byFile bool) *expr.Expr {
	c, span := s.c, int32(localSpan)
	if s.judging == 0 && (r == Natural || r == Margin || r == Total || r == DC) {
		c.ReadsRoll = true
	}
	if byFile && s.judging == 0 {
		c.ReadsRegisters = true
	}
	if r == Margin {
		return c.Calc.Sub(c.read(r, 2*MarginBias), expr.Const(MarginBias))
	}
	if r == Natural && s.judging > 0 {
		span = s.judging
	}
	return c.read(r, span)
}

func (s Scope) isActor() *expr.Expr {
	if s.actor.Kind != s.target.Kind || !s.actor.peers || s.actor == s.target {
		return expr.Bool(s.actor.Kind == s.target.Kind)
	}
	return s.c.Calc.Op(formula.Equal, s.actor.index(), s.target.index())
}

func (w who) index() *expr.Expr { return expr.Whole(w.frame, Index, 0) }

func (s Scope) ofAction(name string) *expr.Expr {
	a, c := s.Action, s.c
	if a == nil {
		return expr.Zero
	}
	pool := slices.IndexFunc(a.Costs, func(cost program.Cost) bool { return cost.State == c.Rules.Attributes.Roles.Pool })
	switch {
	case name == "stacks":
		return s.Formula(model.Formula{Root: a.Stacks})
	case name == "uses" && s.reads != nil:
		*s.reads = true
		return expr.Whole(expr.Global, Now, 0)
	case name == "uses":
		return s.actor.read(s.actor.Count(Uses+a.ID, usesSpan))
	case pool < 0:
		return expr.Zero
	case name == "cost" && s.Rolling:
		return s.Payment(a.Costs[pool])
	case name == "cost":
		return s.rounded(a.Costs[pool], s.Formula(a.Costs[pool].Least))
	case s.Paid:
		return c.read(Overdrawn, 2)
	}
	return c.Calc.Not(s.Affords(a.Costs[pool]))
}

func (s Scope) outcomeOf(check string) *expr.Expr {
	return s.c.read(s.c.Register(program.Outcomes+check), int32(len(program.OutcomesOf(s.c.Rules, check))+1))
}

// outcome is 1 if the latest roll of some check came out so, or as something that counts as that.
func (s Scope) outcome(name string) *expr.Expr {
	found := expr.Zero
	for _, check := range append(s.c.Rules.Symbols.All("check"), program.Cast, program.Resist) {
		matches := []float64{0}
		for _, o := range program.OutcomesOf(s.c.Rules, check) {
			if matches = append(matches, 0); o.Name == name || o.As == name {
				matches[len(matches)-1] = 1
			}
		}
		if slices.Contains(matches, 1) {
			s.c.ReadsRegisters, s.c.ReadsOutcomes = true, true
			found = s.c.Calc.Max(found, expr.Index(matches, s.outcomeOf(check)))
		}
	}
	return found
}

// tag reads a tag of the action and its step or, in a trigger, of the event.
func (s Scope) tag(tag string) *expr.Expr {
	if s.Action == nil || s.Action.Cause != program.Triggered || s.Tags != nil {
		return expr.Bool(slices.Contains(s.Tags, tag) || s.Action != nil && slices.Contains(s.Action.Tags, tag))
	}
	s.c.ReadsRegisters = true
	return s.c.tags.read(tag)
}

func (c *Compiler) time() *expr.Expr {
	if c.ReadsTime = true; c.Realtime {
		return c.Calc.Fraction(expr.Global, Time)
	}
	return expr.Whole(expr.Global, Time, min(c.Units(int64(c.Setup.Fight.MaxTime))+1, localSpan))
}

// about binds a name that is about one combatant, and may compare it with the actor.
func (s Scope) about(w who, name string) *expr.Expr {
	if id, ok := strings.CutSuffix(strings.TrimPrefix(name, program.Condition), ".mine"); ok && w.Condition(id) != nil {
		mine := s.c.Calc.Op(formula.Equal, expr.Whole(w.frame, w.KeepSource(w.Condition(id)), 0), s.actor.index())
		return s.c.Calc.If(w.stacks(id), mine, expr.Zero)
	}
	return w.name(name)
}

// name binds a name that is about one combatant alone.
func (w who) name(name string) *expr.Expr {
	c := w.c
	switch family, id, _ := strings.Cut(name, "."); {
	case name == "level":
		return w.level()
	case w.has(name):
	case strings.Contains(family, " "):
		return w.lowered(name)
	case name == "allies":
		return c.standing(w.Side)
	case name == "enemies":
		return c.standing(1 - w.Side)
	case family == "trait":
		return expr.Bool(slices.Contains(w.Sheet.Traits, id))
	case family == "tag":
		return w.tag(id)
	case family == "scene":
		return c.scene(id)
	case family == "curve" && c.Rules.Curves[id] != nil:
		return byLevel(w, c.Rules.Curves[id].ByLevel, c.Calc.Widen)
	case family == "cooldown" && c.Rules.Actions[id] != nil:
		return w.read(w.Timer(program.TimerOf(c.Rules, id)))
	case family == "summons":
		return w.read(w.Count(name, headroom))
	case family == "condition" && w.Condition(id) != nil:
		return w.stacks(id)
	case w.states[name] != nil:
		return w.read(w.states[name])
	case family == "item":
		return expr.Const(w.Sheet.Items[id])
	}
	return w.effective(name)
}

// lowered binds a name that only lowering writes.
func (w who) lowered(name string) *expr.Expr {
	d20, whole := &w.c.Rules.D20, func(v int) float64 { return float64(v) }
	switch name {
	case program.IsHeld:
		return expr.Whole(w.frame, Held, headroom)
	case program.Structure:
		return expr.Bool(w.Sheet.Structure)
	case program.Combo:
		return w.read(w.Count(name, int32(len(w.Program.Tool.Blows))))
	case program.ResistMod:
		if len(d20.ResistMod) > 0 {
			return byLevel(w, d20.ResistMod, whole)
		}
		fallthrough
	case program.LevelMod:
		return byLevel(w, d20.LevelMod, whole)
	case program.Unarmed:
		role := w.c.Rules.Attributes.Roles.WeaponDamage
		damage := w.c.Calc.Round(w.stored(role))
		if w.Sheet.Attributes[role].Numeric() {
			return damage
		}
		return w.c.Calc.If(damage, damage, expr.One) // until an action gives it one
	}
	if id, ok := strings.CutPrefix(name, program.Has); ok {
		return expr.Bool(w.has(id))
	} else if id, ok := strings.CutPrefix(name, program.Stored); ok {
		return w.stored(id)
	} else if id, ok := strings.CutPrefix(name, program.IsText); ok {
		return expr.Bool(w.states[id] != nil && w.states[id].Symbols != nil)
	} else if id, ok := strings.CutPrefix(name, program.Immune); ok {
		return expr.Bool(w.Condition(id) == nil)
	} else if s := w.states[name]; s != nil {
		return w.read(s)
	}
	return w.placed(strings.TrimPrefix(name, program.Effective))
}

func byLevel[T any](w who, table []T, value func(T) float64) *expr.Expr {
	level := w.c.Calc.Sub(w.level(), expr.One)
	if at, constant := level.Constant(); constant && len(table) > 0 {
		return expr.Const(value(table[int(math.Min(max(at, 0), float64(len(table)-1)))]))
	}
	list := make([]float64, len(table))
	for i, v := range table {
		list[i] = value(v)
	}
	return expr.Index(list, level)
}

// tag is 1 if the combatant has a tag, or a trait or a condition that does.
func (w who) tag(tag string) *expr.Expr {
	found := expr.Bool(slices.Contains(w.Sheet.Tags, tag) || slices.ContainsFunc(w.Sheet.Traits, func(id string) bool {
		return w.c.Rules.Traits[id] != nil && slices.Contains(w.c.Rules.Traits[id].Tags, tag)
	}))
	for _, b := range w.Conditions {
		if b.ID == tag || slices.Contains(b.Tags, tag) {
			found = w.c.Calc.Op(formula.Or, found, w.stacks(b.ID))
		}
	}
	return found
}

func (c *Compiler) standing(side int) *expr.Expr {
	most := 0
	for _, fight := range c.fights {
		if fight != nil {
			most = max(most, len(fight.Sides[side]))
		}
	}
	return expr.Whole(expr.Global, StandingA+Slot(side), int32(most+1))
}

// scene is a constant, unless it differs between the rooms of a crawl.
func (c *Compiler) scene(word string) *expr.Expr {
	if c.scenes[word] == nil {
		byRoom := make([]float64, len(c.fights))
		for i, fight := range c.fights {
			if slices.Contains(cmp.Or(fight, c.fights[0]).Scene, word) {
				byRoom[i] = 1
			}
		}
		if c.scenes[word] = expr.Const(byRoom[0]); slices.Contains(byRoom, 1-byRoom[0]) {
			c.scenes[word] = expr.Index(byRoom, expr.Whole(expr.Global, Room, int32(len(byRoom))))
		}
	}
	return c.scenes[word]
}
