package scenarios

import (
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

var traitName = lazy.Regexp(`\btrait\.(\w+)`)

// misspeltTraits finds formulas that read a trait which is written nowhere else, and
// which is nearly one that somebody has. Any other may be meant for another scenario.
func (s *Scenario) misspeltTraits() (list diag.List) {
	if slices.ContainsFunc(s.documents(), usesCharacterFile) {
		return nil // its file may give any trait
	}
	documents := s.documents()
	for _, r := range s.rulesets {
		documents = append(documents, asScenario(r))
	}
	written, given := map[string]bool{}, map[string]bool{}
	reads := map[diag.Diagnostic]bool{} // each with the trait for its message
	for _, doc := range documents {
		for path, n := range doc.Leaves() {
			if slices.Contains(path, "description") {
				continue
			}
			text := n.String()
			if strings.Contains(text, "trait.") { // which is seldom, and far quicker than the pattern
				for _, read := range traitName().FindAllStringSubmatch(text, -1) {
					reads[n.Diagnose(path, "%s", read[1])] = true
				}
				text = traitName().ReplaceAllString(text, "")
			}
			collectWords(tree.NewString(n.Origin(), text), written)
			for _, key := range path {
				written[key] = true
			}
			if path[len(path)-1] == "traits" {
				collectWords(n, given)
			}
		}
	}
	names := diag.NewNames(sortedKeys(given))
	for d := range reads {
		trait := d.Message
		if meant := names.Suggest(trait); meant != "" && !written[trait] && !related(trait, meant) {
			d.Message = "nobody has the trait " + strconv.Quote(trait) + diag.Hint(trait, []string{meant})
			list = append(list, d)
		}
	}
	return list
}

func usesCharacterFile(doc *tree.Node) bool {
	return len(doc.Match(tree.Path{"combatants", "*", "character"})) > 0
}

// related tells pairs such as tier1 and tier2, or armed and unarmed, from slips.
func related(a, b string) bool {
	const digits = "0123456789"
	a, b = strings.TrimRight(a, digits), strings.TrimRight(b, digits)
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}
