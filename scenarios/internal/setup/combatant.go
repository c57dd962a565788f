package setup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/character"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Combatant is a table under [combatants].
type Combatant struct {
	Character string `toml:"character"` // a project's character, or a file
	character.Spec
	Count      int      `toml:"count" default:"1" min:"0" limit:"100"` // that each mention of it stands for
	Conditions []string `toml:"conditions,single" ref:"condition"`
	Companions bool     `toml:"companions" default:"true"`

	Priority []model.Entry `toml:"priority,single"`
	Banned   []string      `toml:"banned,single" ref:"action" also:"auto_attack tool"`
	Random   bool          `toml:"random"`
	Play     model.Play    `toml:"play" enum:"list random searched optimal"`
	Focus    model.Focus   `toml:"focus" enum:"weakest strongest first random"`
	Reaction model.Span    `toml:"reaction"`

	Position     *model.Point   `toml:"position"`
	Facing       *model.Point   `toml:"facing"`
	Radius       model.Length   `toml:"radius" min:"0"`
	Speed        *model.Length  `toml:"speed" min:"0"`
	Strategy     model.Strategy `toml:"strategy" default:"charge" enum:"charge hold keep_distance"`
	KeepDistance model.Length   `toml:"keep_distance" min:"0"`
	Aim          model.Aim      `toml:"aim" default:"fixed" enum:"fixed track"`
	Tool         string         `toml:"tool" ref:"tool"`
	Wielder      string         `toml:"wielder" default:"ai" enum:"human ai"`
	Structure    bool           `toml:"structure"`
}

// Finish checks the keys that depend on one another.
func (c *Combatant) Finish(report func(message string, path ...string)) {
	if c.Facing != nil && *c.Facing == (model.Point{}) {
		report("[0, 0] is no direction; [1, 0] faces along x", "facing")
	}
	if c.Random && c.Play != "" && c.Play != model.AtRandom {
		report("cannot go with random = true, which means play = \"random\"; remove that", "play")
	}
	if c.Strategy == model.KeepDistance && c.KeepDistance == 0 {
		report("needs keep_distance as well: the gap to hold, in tiles", "strategy")
	}
}

// A group is what one mention of a combatant stands for. It is empty after a fault.
type group struct{ listed, companions []*model.Combatant }

// read decodes a combatant, and returns nil after a fault.
func (b *builder) read(name string) *Combatant {
	c, at, before := new(Combatant), tree.Path{"combatants", name}, len(b.faults)
	b.decode(c, at...)
	for _, attribute := range b.scenario.Get("combatants", name, "attributes").Keys() {
		b.checkAttribute(at.Child("attributes", attribute), c.Attributes[attribute])
	}
	c.Priority = b.resolveEntries(at, c.Priority)
	if c.Character != "" {
		own, template := c.Attributes, b.Characters.Get(c.Character)
		if template == nil {
			b.fail(at.Child("character"), "no character %q", c.Character)
			return nil
		}
		b.decodeNode(&c.Attributes, template, "attributes")
		maps.Copy(c.Attributes, own)
	}
	if len(b.faults) > before {
		return nil
	}
	return c
}

func (b *builder) checkAttribute(path tree.Path, v model.Value) {
	switch name := path[len(path)-1]; {
	case v.Kind != model.Missing && !v.Numeric() && b.Rules.HoldsNumber(name):
		b.fail(path, "must be a number, not %s", b.scenario.Get(path...))
	case !b.hasAttribute(name):
		b.fail(path, "%s", b.Rules.Symbols.Unknown("attribute", name))
	case name == b.Rules.Attributes.Roles.Level && v.Number > model.MaxLevel:
		b.fail(path, "%v is past the limit of %d for a level", v.Number, model.MaxLevel)
	}
}

func (b *builder) hasAttribute(name string) bool {
	if b.Rules.Symbols.Has("attribute", name) || slices.Contains(character.LoadoutKeys, name) {
		return true
	}
	if skill, ok := strings.CutPrefix(name, "skill_"); ok && b.Mentions(skill) {
		return true
	}
	return b.Rules.Policy.StartAsStored && (slices.Contains(character.TemplateKeys, name) || b.Mentions(name))
}

// resolveEntries returns a priority list with each invocation phrase replaced by its action.
func (b *builder) resolveEntries(at tree.Path, written []model.Entry) []model.Entry {
	entries := slices.Clone(written)
	for i, e := range entries {
		if e.Action == model.AutoAttack || e.Action == model.UseTool || b.Rules.Actions[e.Action] != nil {
			continue
		}
		var ok bool
		if entries[i].Action, ok = b.Rules.Invoked(e.Action); !ok {
			path := at.Child("priority")
			others := append(b.phrases(), model.AutoAttack, model.UseTool)
			b.faults = append(b.faults, b.scenario.Nearest(path.Index(i)...).Diagnose(path, "%s", b.Rules.Symbols.Unknown("action", e.Action, others...)))
		}
	}
	return entries
}

func (b *builder) phrases() (phrases []string) {
	for _, id := range b.Rules.InvokedActions {
		for _, bound := range b.Rules.Actions[id].Invocations {
			phrases = append(phrases, strings.Join(bound.Sequence, " "))
		}
	}
	return phrases
}

func (b *builder) group(name string) group {
	g, ok := b.groups[name]
	if !ok {
		g = b.buildGroup(name)
		b.groups[name] = g
	}
	return g
}

func (b *builder) buildGroup(name string) group {
	at, c := tree.Path{"combatants", name}, b.read(name)
	if c == nil {
		return group{}
	}
	leader, companions := b.build(at, name, c)
	if leader == nil {
		return group{}
	}
	g := group{listed: slices.Repeat([]*model.Combatant{leader}, c.Count)}
	if !c.Companions {
		return g
	}
	for _, id := range companions {
		follower := &Combatant{Position: c.Position, Strategy: model.Charge, Aim: model.AimFixed}
		follower.Creature, follower.Level = id, cmp.Or(b.Rules.Creatures[id].Level, leader.Level)
		if built, _ := b.build(at.Child("companions", id), id, follower); built != nil {
			built.Companion = true
			g.companions = append(g.companions, built)
		}
	}
	g.companions = slices.Repeat(g.companions, c.Count)
	return g
}

// isBeyond reports whether an entry of a class's list is for a level that a combatant neither has nor can reach.
func (b *builder) isBeyond(c *model.Combatant, e model.Entry) bool {
	action := b.Rules.Actions[e.Action]
	if action == nil || b.scenario.Get("crawl") != nil && c.KillXP.Root != nil {
		return false
	}
	level, _ := program.KnownFrom(&c.Character, action)
	return level > c.Level
}

// build returns a combatant and the creatures that come with it, or nil after a fault.
func (b *builder) build(at tree.Path, name string, c *Combatant) (*model.Combatant, []string) {
	b.specs[name] = c.Spec
	sheet, err := character.Build(b.Rules, c.Spec)
	if err != nil {
		for _, d := range diag.From(err) {
			b.fail(at.Child(d.Path), "%s", d.Message)
		}
		return nil, nil
	}
	for _, d := range sheet.Warnings {
		b.warnings = append(b.warnings, at.Child(d.Path).String()+": "+d.Message)
	}
	template := cmp.Or(b.Rules.Creatures[c.Creature], &model.Creature{})
	built := &model.Combatant{
		Name: name, Character: sheet.Character, Tags: template.Tags,
		Conditions: slices.Concat(template.Conditions, c.Conditions),
		Priority:   c.Priority, Banned: c.Banned, Random: c.Random || c.Play == model.AtRandom, Play: c.Play,
		Focus: cmp.Or(c.Focus, template.Focus, model.Weakest), Reaction: c.Reaction,
		Position: c.Position, Facing: c.Facing, Radius: c.Radius, Speed: *cmp.Or(c.Speed, template.Speed, &sheet.Speed),
		Strategy: c.Strategy, KeepDistance: c.KeepDistance, Aim: c.Aim,
		Tool: cmp.Or(c.Tool, template.Tool), Human: c.Wielder == "human", Structure: c.Structure,
	}
	class := cmp.Or(b.Rules.Classes[sheet.Class], &model.Class{})
	built.Tags = slices.Concat(built.Tags, class.Tags)
	if lacks := slices.Concat(template.Unplayed, sheet.Unplayed); len(lacks) > 0 {
		b.warnings = append(b.warnings, at.String()+": not played: "+strings.Join(lacks, "; "))
	}
	if race := b.Rules.Races[sheet.Race]; race != nil {
		built.Tags = slices.Concat(built.Tags, race.Tags)
	}
	if c.Priority == nil {
		built.Priority = b.resolveEntries(at, template.Priority)
	}
	if built.Priority == nil {
		built.Priority = slices.DeleteFunc(b.resolveEntries(at, class.Priority), func(e model.Entry) bool { return b.isBeyond(built, e) })
	}
	built.Stock = c.Priority == nil && built.Priority != nil && (template.Priority == nil || template.Rating != nil)
	if built.Tool == "" && slices.ContainsFunc(built.Priority, func(e model.Entry) bool { return e.Action == model.UseTool }) {
		b.fail(at.Child("priority"), "lists %q, but the combatant holds none; give it tool = ID", model.UseTool)
	}
	return built, sheet.Companions
}
