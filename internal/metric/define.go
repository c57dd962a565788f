package metric

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// Wanted is what a scenario measures beyond the metrics that every result has.
type Wanted struct {
	Defined []Definition // each after those that it reads
	Named   []string     // names or patterns, of which percentiles and rarer totals are measured only if they are here
}

// A Definition is a key of [metrics].
type Definition struct {
	Name, Text string
	Root       *formula.Node   // nil if Text is a percentile
	Share      bool            // every trial gives 0 or 1
	Signed     bool            // a trial may give less than 0
	Place      diag.Diagnostic // without a message
}

// Fault returns an error at the definition's place.
func (d Definition) Fault(format string, args ...any) diag.Diagnostic {
	d.Place.Message = fmt.Sprintf(format, args...)
	return d.Place
}

// Reads returns the names of the metrics that the definition is made from.
func (d Definition) Reads() []string {
	if of, _, ok := Percentile(d.Text); ok {
		return []string{of}
	}
	return d.Root.Names()
}

// Lookup returns the definition of a name, or the zero one.
func (w Wanted) Lookup(name string) (Definition, bool) {
	if i := slices.IndexFunc(w.Defined, func(d Definition) bool { return d.Name == name }); i >= 0 {
		return w.Defined[i], true
	}
	return Definition{}, false
}

// IsPercentile reports whether a name is one, or is defined as one.
func (w Wanted) IsPercentile(name string) bool {
	d, defined := w.Lookup(name)
	_, _, is := Percentile(name)
	return is || defined && d.Root == nil
}

// MaxDefinitions is the most keys in [metrics].
const MaxDefinitions = 1000

// Define reads the [metrics] table. Whether the built-in names in it exist depends on the fights.
func Define(table *tree.Node) ([]Definition, error) {
	if table.Len() > MaxDefinitions {
		return nil, table.Diagnose(tree.Path{"metrics"}, "%d metrics are past the limit of %d", table.Len(), MaxDefinitions)
	}
	d := definer{table: table, seen: map[string]bool{}}
	for _, name := range slices.Sorted(slices.Values(table.Keys())) { // the order of lines must not reach a result
		d.define(name, nil)
	}
	return d.Defined, d.faults.Err()
}

type definer struct {
	Wanted
	table  *tree.Node
	seen   map[string]bool
	faults diag.List
}

// define adds a definition after those that it reads. The trail holds those that wait for it.
func (r *definer) define(name string, trail []string) {
	n := r.table.Get(name)
	d := Definition{Name: name, Place: n.Diagnose(tree.Path{"metrics", name}, "")}
	if from := slices.Index(trail, name); from >= 0 {
		r.faults = append(r.faults, d.Fault("is made from itself: %s -> %s", strings.Join(trail[from:], " -> "), name))
	}
	if r.seen[name] {
		return
	}
	r.seen[name] = true
	if err := d.parse(n); err != nil {
		r.faults = append(r.faults, d.Fault("%v", err))
		return
	}
	for _, read := range d.Reads() {
		if r.table.Get(read) != nil {
			r.define(read, append(trail, name))
		}
		if r.IsPercentile(read) {
			r.faults = append(r.faults, d.Fault("%s is a percentile, which no single trial has; read the metric that it is taken of", read))
		}
	}
	if d.Root != nil {
		d.Share, d.Signed = r.isShare(d.Root), r.isSigned(d.Root)
	} else if of, ok := r.Lookup(d.Reads()[0]); ok {
		d.Signed = of.Signed
	}
	r.Defined = append(r.Defined, d)
}

var (
	word           = lazy.Regexp(`^[\pL_][\pL\pN\pM_]*$`)
	percentileCall = lazy.Regexp(`\bp[\d.]+\s*\(`)
)

func (d *Definition) parse(n *tree.Node) error {
	text, isText := n.Text()
	switch {
	case IsSeat(d.Name) || IsSide(d.Name):
		return fmt.Errorf("%s is the name of a seat or a side; choose another", d.Name)
	case d.Name == "duration" || IsShare(d.Name):
		return fmt.Errorf("%s is the name of a built-in metric; choose another", d.Name)
	case !word().MatchString(d.Name) || n.Kind() == tree.Table:
		return errors.New("the name of a metric is one word of letters, digits and _, without dots")
	case !isText:
		return fmt.Errorf(`must be a formula in quotes, such as "win.a * (damage_taken.a == 0)", not %s`, n)
	}
	d.Text = strings.TrimSpace(text)
	if of, _, ok := Percentile(d.Text); ok && !strings.ContainsAny(of, "()*/+<>=") {
		return nil
	}
	if percentileCall().MatchString(text) {
		return errors.New("a percentile stands alone, and is of one metric, as in p95(duration); give the formula a name of its own")
	}
	parsed, err := formula.ParseDice(text) // which also has if and mod
	if err == nil && (parsed.Root.Rolls() || len(parsed.Kinds) > 0 || parsed.Average != nil) {
		return errors.New("a metric is worked out from the figures of a trial, so it holds no dice and no labels")
	}
	d.Root = parsed.Root
	return err
}

// isShare reports whether a formula is sure to give 0 or 1.
func (w Wanted) isShare(n *formula.Node) bool {
	switch n.Op {
	case formula.Number:
		return n.Value == 0 || n.Value == 1
	case formula.Name:
		d, _ := w.Lookup(n.Name)
		return d.Share || IsShare(n.Name)
	case formula.Not, formula.And, formula.Or, formula.Equal, formula.NotEqual,
		formula.Less, formula.LessOrEqual, formula.Greater, formula.GreaterOrEqual:
		return true
	case formula.Multiply, formula.Min, formula.Max, formula.If:
		return w.isShare(n.Args[len(n.Args)-2]) && w.isShare(n.Args[len(n.Args)-1])
	case formula.Subtract:
		return n.Args[0].Op == formula.Number && n.Args[0].Value == 1 && w.isShare(n.Args[1])
	default:
		return false
	}
}

// isSigned reports whether a formula might give less than 0.
func (w Wanted) isSigned(n *formula.Node) bool {
	switch {
	case w.isShare(n) || n.Op == formula.Abs:
		return false
	case n.Op == formula.Name:
		d, _ := w.Lookup(n.Name)
		return d.Signed
	case n.Op == formula.Max:
		return w.isSigned(n.Args[0]) && w.isSigned(n.Args[1])
	}
	return n.Op == formula.Negate || n.Op == formula.Subtract || n.Value < 0 || slices.ContainsFunc(n.Args, w.isSigned)
}
