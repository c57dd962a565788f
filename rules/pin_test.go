package rules

import (
	"fmt"
	"strings"
	"testing"
)

func extending(base string) (*Ruleset, error) {
	return Parse("mine.toml", fmt.Appendf(nil, "[ruleset]\nschema_version = \"2\"\nextends = %q", base), Options{})
}

func TestAPinGivesRookeryAsItWasReleased(t *testing.T) {
	const released = "d69c6c88f5365580f2650c5601a89d0adf3f51dac6a076060523447f1e02bc26"
	for _, name := range []string{"rookery@1.0.0", "rookery@1", "bundled:rookery@1.0"} {
		if r, err := Load(name, Options{}); err != nil || r.Hash() != released {
			t.Errorf("%s has the hash %s; error %v", name, r.Hash(), err)
		}
	}
	for _, base := range []string{"balancelab.rookery@1.0.0", "balancelab.rookery@1", "rookery@1.0.0", "rookery@1"} {
		r, err := extending(base)
		if err != nil {
			t.Fatal(err)
		}
		if from := r.resolved.Tree.Get("d20", "partial_margin").Origin().File; from != "bundled:rookery@1.0.0/ruleset.toml" {
			t.Errorf("%s builds on %s", base, from)
		}
	}
}

func TestABundledNameExtendsItsPresentVersion(t *testing.T) {
	for _, name := range BundledNames() {
		r, err := extending(name)
		if err != nil {
			t.Fatal(err)
		}
		if from := r.resolved.Tree.Get("attributes", "roles").Origin().File; !strings.HasPrefix(from, "bundled:"+name+"/") {
			t.Errorf("%s builds on %s", name, from)
		}
	}
}

func TestAPinToNoVersionNamesThoseThatThereAre(t *testing.T) {
	_, loading := Load("rookery@1.1", Options{})
	_, building := extending("rookery@1.1")
	for _, err := range []error{loading, building} {
		if got := fmt.Sprint(err); !strings.Contains(got, "needs version 1.1 of rookery") || !strings.Contains(got, "1.0.0 at bundled:rookery@1.0.0") {
			t.Errorf("got %s", got)
		}
	}
}
