package eldiron

import (
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// findings collects what reading a document turns up.
type findings struct {
	errors, warnings diag.List
	inert, unknown   diag.List // kinds of warnings that callers tell apart; see Lowered
}

func (v *value) diagnose(format string, args ...any) diag.Diagnostic {
	at := v.origin()
	return diag.Diagnostic{Path: v.path().String(), Message: fmt.Sprintf(format, args...), File: at.File, Line: at.Line}
}

// fail reports what Eldiron refuses.
func (v *value) fail(format string, args ...any) {
	v.log.errors = append(v.log.errors, v.diagnose(format, args...))
}

// warn reports what Eldiron accepts, but its author probably did not mean.
func (v *value) warn(format string, args ...any) {
	v.log.warnings = append(v.log.warnings, v.diagnose(format, args...))
}

// ignore warns, if v is there, that it has no effect, and why.
func (v *value) ignore(format string, args ...any) {
	if v.present() {
		d := v.diagnose("Eldiron ignores this: "+format, args...)
		v.log.warnings = append(v.log.warnings, d)
		v.log.inert = append(v.log.inert, d)
	}
}

// only reports whether v is a table, and warns of any key in it but those given.
func (v *value) only(keys ...string) bool {
	for _, key := range v.Keys() {
		if !slices.Contains(keys, key) {
			v.get(key).unknown(diag.Hint(key, keys))
		}
	}
	return v.is(tree.Table)
}

// mostly is only for a table that may hold any key: it warns of near misses alone.
func (v *value) mostly(keys ...string) bool {
	for _, key := range v.Keys() {
		if !slices.Contains(keys, key) && diag.Suggest(key, keys) != "" {
			v.get(key).unknown(diag.Hint(key, keys))
		}
	}
	return v.is(tree.Table)
}

func (v *value) unknown(hint string) {
	v.unusable("Eldiron reads no key %q here%s", v.key, hint)
}

// unusable warns of what the format has no place for.
func (v *value) unusable(format string, args ...any) {
	d := v.diagnose(format, args...)
	v.log.warnings = append(v.log.warnings, d)
	v.log.unknown = append(v.log.unknown, d)
}

// A catalogue is the ids of one kind that a ruleset defines.
type catalogue struct {
	noun string
	has  map[string]bool
}

func newCatalogue(noun string, lists ...[]string) catalogue {
	c := catalogue{noun, map[string]bool{}}
	for _, ids := range lists {
		for _, id := range ids {
			c.has[id] = true
		}
	}
	return c
}

func (c catalogue) lacks(id string) string {
	return diag.Unknown(c.noun, id, slices.Collect(maps.Keys(c.has)))
}

// require fails at v unless id is in the catalogue.
func (c catalogue) require(v *value, id string) {
	if !c.has[id] {
		v.fail("%s", c.lacks(id))
	}
}

// check fails if v names something that is not in the catalogue.
func (c catalogue) check(v *value) {
	if id := v.text(); id != "" {
		c.require(v, id)
	}
}

// doubt is check for a reference that Eldiron lets pass.
func (c catalogue) doubt(v *value) {
	if id := v.text(); id != "" && !c.has[id] {
		v.warn("Eldiron does not check this, but there is %s", c.lacks(id))
	}
}

// checkAll is check for each item of a list.
func (c catalogue) checkAll(list *value) {
	for _, v := range list.items() {
		c.check(v)
	}
}
