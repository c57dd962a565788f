package formula

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"testing"
)

// The vectors are what Eldiron's own library answers. They are not ours, so they
// live beside the repository.
func TestAgreesWithEldiron(t *testing.T) {
	data, err := os.ReadFile("../../../shared/eldiron/vectors/formulas.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("Eldiron's vectors are absent")
	}
	var vectors []struct {
		Formula     string
		Vars        map[string]float32
		Bits        string `json:"f32_bits"` // empty for a failure
		Identifiers []string
	}
	if err := errors.Join(err, json.Unmarshal(data, &vectors)); err != nil {
		t.Fatal(err)
	}
	for _, v := range vectors {
		bits := ""
		if root, err := Parse(v.Formula, Eldiron); err == nil {
			if got, err := root.Eval(Single, func(name string) float64 { return float64(v.Vars[name]) }); err == nil {
				bits = fmt.Sprintf("%08x", math.Float32bits(float32(got)))
			}
			if !slices.Equal(root.Names(), v.Identifiers) {
				t.Errorf("%q reads %q, want %q", v.Formula, root.Names(), v.Identifiers)
			}
		}
		if bits != v.Bits {
			t.Errorf("%q has bits %q, want %q", v.Formula, bits, v.Bits)
		}
	}
}
