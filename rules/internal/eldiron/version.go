package eldiron

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/tree"
)

// engineVersion is the release of the game whose verdicts these are.
const engineVersion = "0.93.0"

func manifest(v *value) *tree.Node {
	v.only("id", "name", "description", "version", "schema_version", "min_engine_version", "status", "source", "update_policy", "extends", "remove")
	checkSchema(v.get("schema_version"))
	checkEngine(v.get("min_engine_version"))
	v.get("extends").ignore(`a schema 1 ruleset inherits nothing; that needs schema_version = "2"`)
	v.get("remove").ignore(`a schema 1 ruleset removes nothing; that needs schema_version = "2"`)
	return v.table(
		field("id", v.get("id").asText()),
		field("name", v.get("name").asText()),
		field("version", v.get("version").asText()),
		field("schema_version", v.get("schema_version").word("1")),
	)
}

func checkSchema(v *value) {
	if version, _ := v.Text(); v.is(tree.String) && version != "1" {
		v.fail(`cannot be %q: Eldiron %s reads only schema "1", and schema "2" needs a file or a folder of its own`, version, engineVersion)
	}
}

// checkRelease refuses, in one error, a whole ruleset of a release before this one. Those had no
// roles, and grew health by hp_per_level or derived their stats without formulas.
func checkRelease(root *value) {
	if root.Get("attributes", "roles") != nil {
		return
	}
	old := slices.Concat(root.find([]string{"classes", "*", "progression", "level", "hp_per_level"}), root.find([]string{"derived_stats", "*", "clamp_min"}))
	if len(old) > 0 && root.Get("ruleset", "id") != nil {
		root.log.errors = nil
		old[0].fail("these are rules for Eldiron 0.92.1 or earlier, which %s no longer reads and nor do we. "+
			"For the official rules, update the checkout from a release's tag to the newest commit; for your own, "+
			"add [attributes.roles] as those have it, and check again for the rest", engineVersion)
	}
}

func checkEngine(v *value) {
	if !v.is(tree.String) {
		return
	}
	text, _ := v.Text()
	wanted, ok := parseRelease(text)
	current, _ := parseRelease(engineVersion)
	switch {
	case !ok:
		v.fail("%q is not a version of three numbers, such as %q", text, engineVersion)
	case slices.Compare(wanted, current) > 0:
		v.fail("needs Eldiron %s, but only the rules of %s are known here", text, engineVersion)
	}
}

// parseRelease reads MAJOR.MINOR.PATCH, dropping a suffix that starts with - or +.
func parseRelease(text string) ([]uint64, bool) {
	if end := strings.IndexAny(text, "-+"); end >= 0 {
		text = text[:end]
	}
	var parts []uint64
	for part := range strings.SplitSeq(text, ".") {
		n, ok := unsigned(part, 64)
		if !ok {
			return nil, false
		}
		parts = append(parts, n)
	}
	return parts, len(parts) == 3
}
