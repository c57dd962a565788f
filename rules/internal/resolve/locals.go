package resolve

import (
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A script is the steps of one action, trigger or pulse, and the result that comes before them.
type script struct {
	path    tree.Path
	result  model.Effects
	steps   []model.Step
	borrows bool // it runs in sight of what another has named
}

func (l *linker) scripts() (scripts []script) {
	for id, t := range l.rules.Triggers {
		scripts = append(scripts, script{tree.Path{"triggers", id}, t.Result, t.Steps, true})
	}
	for id, c := range l.rules.Conditions {
		if p := c.Periodic; p != nil {
			scripts = append(scripts, script{path: tree.Path{"conditions", id, "periodic"}, steps: p.Steps, borrows: p.On == model.OnUsed || p.On == model.OnBeingHit})
		}
	}
	used := map[string]bool{}
	note := func(s *model.Step, _ []string) { used[s.Use] = true }
	for _, s := range scripts {
		model.WalkSteps(s.steps, nil, note)
	}
	for _, a := range l.rules.Actions {
		model.WalkSteps(a.Steps, nil, note)
	}
	for id, a := range l.rules.Actions {
		scripts = append(scripts, script{tree.Path{"actions", id}, a.Result, a.Steps, used[id]})
	}
	return scripts
}

// locals refuses a name that is read where no let can have given it yet, as it would count as 0.
func (l *linker) locals() {
	if len(l.rules.Symbols.All("local")) == 0 {
		return
	}
	scripts, givers := l.scripts(), map[string]map[int]bool{}
	for i, script := range scripts {
		model.WalkSteps(script.steps, nil, func(s *model.Step, _ []string) {
			for name := range s.Let {
				if givers[name] == nil {
					givers[name] = map[int]bool{}
				}
				givers[name][i] = true
			}
		})
	}
	for i, script := range scripts {
		given := map[string]bool{}
		visit := func(s *model.Step, keys []string) {
			for _, name := range s.Names() {
				if by := givers[name]; by != nil && !given[name] && (!script.borrows || by[i] && len(by) == 1) {
					l.doubt(l.written(keys), "reads %s before any step here has named it; put { let.%[1]s = ... } first", name)
				}
			}
			for name := range s.Let {
				given[name] = true
			}
		}
		r := script.result
		visit(&model.Step{Damage: r.Damage, Heal: r.Healing, Modify: r.Modify}, script.path.Child("result"))
		model.WalkSteps(script.steps, script.path.Child("steps"), visit)
	}
}
