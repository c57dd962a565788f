package eldiron

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// findings collects what reading a document turns up.
type findings struct {
	errors, warnings diag.List
	inert            diag.List // values without effect
	unknown          diag.List // keys that the format lacks
}

func (f *findings) add(more findings) {
	f.errors = append(f.errors, more.errors...)
	f.warnings = append(f.warnings, more.warnings...)
	f.inert = append(f.inert, more.inert...)
	f.unknown = append(f.unknown, more.unknown...)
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
	d := v.diagnose("Eldiron reads no key %q here%s", v.key, hint)
	v.log.warnings = append(v.log.warnings, d)
	v.log.unknown = append(v.log.unknown, d)
}
