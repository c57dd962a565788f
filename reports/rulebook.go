package reports

import (
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/rulebook"
	"github.com/balancelab/balancelab/rules"
)

// Rulebook returns a ruleset's catalogues as tables: its attributes, classes, actions, items and so on.
func Rulebook(ruleset *rules.Ruleset) *Report {
	if err := misuse.Unmade(ruleset); err != nil {
		return &Report{err: err}
	}
	return newReport(inside.Of(ruleset).Tree().Value(), func() *document.Document {
		return &document.Document{Title: rulesetTitle(ruleset), Blocks: rulebook.Blocks(inside.Of(ruleset).Model())}
	})
}
