package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A linker works out and checks what depends on more than one definition. It
// writes only to the top level of rules, as all below may be shared.
type linker struct {
	root  *tree.Node
	rules *model.Rules

	doubts, warnings diag.List
}

func (l *linker) link() {
	l.actions()
	l.steps()
	l.locals()
	l.derivedCycles()
	l.prestige()
	l.priorities()
	l.thresholds()
	l.textForNumbers()
	l.modifiers()
	if !l.rules.Policy.StartAsStored { // Eldiron's reader has warnings of its own
		l.unplayed()
	}
}

func (l *linker) doubt(path tree.Path, format string, args ...any) {
	l.doubts = append(l.doubts, l.root.Nearest(path...).Diagnose(path, format, args...))
}

func (l *linker) reference(path tree.Path, noun, id string) {
	if !l.rules.Symbols.Has(noun, id) {
		l.doubt(path, "%s", l.rules.Symbols.Unknown(noun, id))
	}
}

func (l *linker) actions() {
	var attacks, invoked []string
	for id, action := range l.rules.Actions {
		if id == model.AutoAttack || id == model.UseTool {
			l.doubt(tree.Path{"actions", id}, "is the name of a built-in priority entry; choose another")
		}
		if strings.EqualFold(action.Intent, "attack") {
			attacks = append(attacks, id)
		}
		if len(action.Invocations) > 0 {
			invoked = append(invoked, id)
		}
	}
	slices.Sort(attacks)
	l.rules.AttackAction = ""
	for i, id := range attacks {
		if l.rules.AttackAction = attacks[0]; i > 0 {
			l.doubt(tree.Path{"actions", id, "intent"}, "%s already has the attack intent", attacks[0])
		}
	}
	slices.Sort(invoked)
	l.rules.InvokedActions = invoked
	l.invocations(invoked)
}

func (l *linker) invocations(actions []string) {
	owners := map[[2]string]string{}
	for _, id := range actions {
		for i, bound := range l.rules.Actions[id].Invocations {
			scheme := l.rules.InvocationSchemes[bound.Scheme]
			if scheme == nil {
				continue
			}
			path := tree.Path{"actions", id, "invocations"}.Index(i).Child("sequence")
			l.sequence(path, scheme, bound.Sequence)
			phrase := [2]string{bound.Scheme, strings.Join(bound.Sequence, " ")}
			if !scheme.CaseSensitive {
				phrase[1] = strings.ToLower(phrase[1])
			}
			if owner, taken := owners[phrase]; taken {
				l.doubt(path, "this phrase already stands for %s", owner)
			}
			owners[phrase] = id
		}
	}
}

func (l *linker) sequence(path tree.Path, scheme *model.InvocationScheme, tokens []string) {
	if len(tokens) == 0 {
		l.doubt(path, "needs at least one token")
	}
	if scheme.MaxTokens > 0 && len(tokens) > scheme.MaxTokens {
		l.doubt(path, "has more than the scheme's max_tokens, %d", scheme.MaxTokens)
	}
	for _, token := range tokens {
		if !slices.ContainsFunc(scheme.Tokens, func(known string) bool { return scheme.Same(known, token) }) {
			l.doubt(path, "%s", diag.Unknown("token", token, scheme.Tokens))
		}
	}
}

// attributeNames refuses attributes that no formula could read.
func (l *linker) attributeNames() {
	for _, name := range []string{"amount", "cost", "distance", "overdraw", "time", "uses"} {
		if l.rules.Symbols.Has("attribute", name) {
			l.doubt(tree.Path{"attributes"}, "%q has a meaning of its own in formulas; give the attribute another name", name)
		}
	}
}

// A dependence is a formula that is worked out whenever an attribute is read.
type dependence struct {
	path    tree.Path
	formula model.Formula
	cure    string
}

func (l *linker) dependences() map[string][]dependence {
	all := map[string][]dependence{}
	for name, stat := range l.rules.DerivedStats {
		if stat != nil && stat.Formula.Root != nil {
			all[name] = []dependence{{tree.Path{"derived_stats", name, "formula"}, stat.Formula, "its own stored value is named base"}}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(l.rules.Traits)) {
		for i, m := range l.rules.Traits[id].Modifiers {
			for _, v := range []*model.Variable[float32]{&m.Add, &m.Percent, m.Multiply} {
				if v != nil && v.Varies() {
					all[m.Attribute] = append(all[m.Attribute], dependence{
						tree.Path{"traits", id, "modifiers"}.Index(i), v.Formula, "use percent, or a condition, whose modifiers are worked out once",
					})
				}
			}
		}
	}
	return all
}

func (l *linker) derivedCycles() {
	all, done := l.dependences(), map[string]bool{}
	var visit func(chain []string, taken []dependence, name string)
	visit = func(chain []string, taken []dependence, name string) {
		if done[name] {
			return
		}
		if i := slices.Index(chain, name); i >= 0 {
			l.doubt(taken[i].path, "depends on itself: %s -> %s; %s", strings.Join(chain[i:], " -> "), name, taken[i].cure)
			return
		}
		for _, d := range all[name] {
			for _, next := range d.formula.Root.Names() {
				visit(append(chain, name), append(taken, d), next)
			}
		}
		done[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		visit(nil, nil, name)
	}
}

func (l *linker) prestige() {
	for id, class := range l.rules.Classes {
		if class.Prestige == nil {
			continue
		}
		if base := l.rules.Classes[class.Prestige.Of]; base != nil && base.Prestige != nil {
			l.doubt(tree.Path{"classes", id, "prestige", "of"}, "%s is itself a prestige class; name a base class", class.Prestige.Of)
		}
	}
}

func (l *linker) priorities() {
	check := func(entries []model.Entry, section, id string) {
		for i, entry := range entries {
			if l.rules.Actions[entry.Action] != nil || entry.Action == model.AutoAttack || entry.Action == model.UseTool {
				continue
			}
			if _, ok := l.rules.Invoked(entry.Action); !ok && entry.Action != "" {
				l.reference(tree.Path{section, id, "priority"}.Index(i), "action", entry.Action)
			}
		}
	}
	for id, creature := range l.rules.Creatures {
		check(creature.Priority, "creatures", id)
	}
	for id, class := range l.rules.Classes {
		check(class.Priority, "classes", id)
	}
}
