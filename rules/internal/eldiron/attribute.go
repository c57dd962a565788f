package eldiron

import (
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

var (
	attributeLists = []string{"primary", "resources", "combat", "progression"}
	roleNames      = []string{"health", "max_health", "level", "experience", "weapon_damage", "armor"}
	// fightNames mean something of their own in a schema 2 formula.
	fightNames = []string{"uses", "cost", "overdraw", "time", "allies", "enemies", "distance", "amount", "value"}
)

// declared returns the attributes that roles, costs and gains may name.
func declared(root *value) catalogue {
	c := newCatalogue("attribute", root.Get("attributes", "defaults").Keys(), root.Get("derived_stats").Keys())
	for _, list := range attributeLists {
		for _, name := range root.get("attributes", list).texts() {
			c.has[name.text()] = true
		}
	}
	return c
}

// attributeName lowers a name that need not be declared, as any character may
// bring attributes of its own. So only a near miss of a declared one is doubted.
func (r *reader) attributeName(v *value) *tree.Node {
	if name := v.text(); name != "" && !r.attributes.has[name] {
		if near := r.attributes.names.Suggest(name); near != "" {
			v.warn("%q is not declared, and is 0 for anyone who lacks it; did you mean %q?", name, near)
		}
	}
	return v.asText()
}

// attributeInAnyCase is attributeName for a name that Eldiron matches whatever its case.
func (r *reader) attributeInAnyCase(v *value) *tree.Node {
	if name := v.text(); !r.attributes.has[name] {
		for _, id := range slices.Sorted(maps.Keys(r.attributes.has)) {
			if fold(id) == fold(name) {
				return v.word(id)
			}
		}
	}
	return r.attributeName(v)
}

func (r *reader) attributeSection(v *value) *tree.Node {
	v.need(tree.Table)
	v.only(append([]string{"roles", "defaults"}, attributeLists...)...)
	fields := []tree.Entry{
		field("roles", r.roles(v.get("roles"))),
		field("defaults", v.get("defaults").each((*value).asAttribute)),
	}
	for _, list := range attributeLists {
		fields = append(fields, field(list, v.get(list).asTexts()))
	}
	return v.table(fields...)
}

func (r *reader) roles(v *value) *tree.Node {
	v.need(tree.Table)
	var fields []tree.Entry
	seen := map[string]bool{}
	for _, role := range v.entries() {
		role.needID()
		role.needText()
		r.attributes.check(role)
		name := fold(role.key)
		if seen[name] {
			role.fail("repeats the role %q; case does not count", name)
		}
		seen[name] = true
		if slices.Contains(roleNames, name) {
			fields = append(fields, field(name, role.asText()))
		} else {
			role.unknown(diag.Hint(name, roleNames))
		}
	}
	return v.table(append(fields, r.pool(v)...)...)
}

// pool gives the roles that Eldiron lacks to the resource that actions cost, if
// there is just one and it is not health.
func (r *reader) pool(roles *value) []tree.Entry {
	var names []string
	for _, action := range r.root.Get("actions").Entries() {
		names = append(names, action.Get("cost").Keys()...)
	}
	if names = slices.Compact(names); len(names) != 1 || names[0] == roles.get("health").text() {
		return nil
	}
	fields := []tree.Entry{field("pool", roles.word(names[0]))}
	if most := "MAX_" + names[0]; r.attributes.has[most] {
		fields = append(fields, field("max_pool", roles.word(most)))
	}
	return fields
}

func (r *reader) derivedStats(v *value) *tree.Node {
	reads := map[string][]string{}
	lowered := v.each(func(stat *value) *tree.Node {
		if !stat.need(tree.Table) {
			return nil
		}
		stat.only("name", "description", "formula", "minimum", "maximum")
		minimum, maximum := stat.bounds()
		text := stat.get("formula")
		if text.needText() == "" {
			return nil
		}
		root, err := validFormula(text.text())
		if err != nil {
			text.fail("%v", err)
			return nil
		}
		reads[stat.key] = root.Names()
		return stat.table(minimum, maximum, field("formula", text.renamed(root, func(name string) string { return r.statName(text, name) })))
	})
	checkCycles(v, reads)
	return lowered
}

// statName returns what a name in the formula of a derived stat is in schema 2.
func (r *reader) statName(text *value, name string) string {
	switch {
	case name == "base" || name == "level":
	case strings.Contains(name, ".") || slices.Contains(fightNames, name) && !r.attributes.has[name]:
		return ""
	case !r.attributes.has[name]:
		text.warn("an undeclared name is 0 for anyone who lacks it, and there is %s", r.attributes.lacks(name))
	}
	return name
}

// checkCycles fails at each derived stat on a cycle. Eldiron follows names in any case.
func checkCycles(stats *value, reads map[string][]string) {
	ids := slices.Sorted(maps.Keys(reads))
	byFolded := map[string]string{}
	for _, id := range slices.Backward(ids) {
		byFolded[fold(id)] = id
	}
	done := map[string]bool{}
	var visit func(trail []string, id string)
	visit = func(trail []string, id string) {
		if at := slices.Index(trail, id); at >= 0 {
			for _, member := range trail[at:] {
				stats.get(member, "formula").fail("depends on itself: %s -> %s", strings.Join(trail[at:], " -> "), id)
			}
			return
		}
		if done[id] {
			return
		}
		for _, name := range reads[id] {
			if next, ok := byFolded[fold(name)]; ok {
				visit(append(trail, id), next)
			}
		}
		done[id] = true
	}
	for _, id := range ids {
		visit(nil, id)
	}
}
