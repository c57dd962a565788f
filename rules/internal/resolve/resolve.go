// Package resolve turns a whole schema 2 tree into the model, and checks it.
package resolve

import (
	"slices"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Result is a tree, its model and what is wrong with it.
type Result struct {
	Tree  *tree.Node
	Rules *model.Rules
	// Faults leave Rules unusable. Doubts are what only a strict schema refuses:
	// unknown ids and names, numbers out of range and keys that do not go together.
	Faults, Doubts diag.List
	// Warnings are what is played, but probably not as meant.
	Warnings diag.List

	misread diag.List // the decoder's warnings
}

// Resolve decodes and checks a tree. If the tree is an edit of one that resolved
// without faults, previous saves the work on all that the edit left alone, whose
// doubts may then go unreported. Otherwise it is the zero Result.
func Resolve(root *tree.Node, policy model.Policy, previous Result) Result {
	d := &decode.Decoder{Rules: root, Clock: clockOf(root), TextStays: policy.StartAsStored}
	if lists := declared(root); previous.Rules != nil && previous.Rules.Symbols.Are(lists) {
		d.Symbols = previous.Rules.Symbols
	} else {
		d.Symbols, previous = model.NewSymbols(lists), Result{}
	}
	if d.Clock != clockOf(previous.Tree) || !decode.SameRolls(root, previous.Tree) {
		previous = Result{}
	}
	rules := new(model.Rules)
	d.Update(rules, root, previous.Rules, previous.Tree)
	rules.Symbols, rules.Policy = d.Symbols, policy

	l := linker{root: root, rules: rules, doubts: d.Doubts}
	l.link()
	if previous.Rules == nil { // otherwise the items, and all that they refer to, are as they were
		l.items()
		l.attributeNames()
	}
	misread := slices.Concat(d.Warnings, stillHolding(previous, root)).Sorted()
	return Result{Tree: root, Rules: rules, Faults: d.Faults, Doubts: l.doubts, Warnings: slices.Concat(l.warnings, misread), misread: misread}
}

func clockOf(root *tree.Node) model.Clock {
	clock, _ := root.Get("combat", "clock").Text()
	return model.Clock(clock)
}
