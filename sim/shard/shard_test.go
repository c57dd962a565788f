package shard

import (
	"fmt"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ text, slurm, want string }{
		{"2/4", "", "2/4"},
		{"4/4", "", "the last is 3/4"},
		{"-1/4", "", "count from 0"},
		{"0/0", "", "from 1 to"},
		{"2", "", "write I/N"},
		{"/4", "", "write I/N"},
		{"auto", "", "SLURM_ARRAY_TASK_ID is not set"},
		{"auto", "ID=3 MIN=0 MAX=7 COUNT=8 STEP=1", "3/8"},
		{"auto", "ID=8 MIN=1 MAX=8 COUNT=8", "7/8"},
		{"auto", "ID=4 MIN=0 MAX=6 COUNT=4 STEP=2", "2/4"},
		{"auto", "ID=1 MIN=0 MAX=1 COUNT=2 STEP=1", "1/2"},
		{"auto", "ID=5 MIN=4 MAX=7 COUNT=4 STEP=1", "starts at 0 or 1, not 4"},
		{"auto", "ID=14 MIN=10 MAX=16 COUNT=4 STEP=2", "starts at 0 or 1, not 10"},
		{"auto", "ID=7 MIN=1 MAX=7 COUNT=2 STEP=6", "without gaps"},
		{"auto", "ID=0 MIN=0 MAX=0 COUNT=1", "0/1"},
		{"auto", "ID=2 MIN=2 MAX=2 COUNT=1", "array of one"},
		{"auto", "ID=5 MIN=1 MAX=5 COUNT=3 STEP=1", "without gaps"},
	} {
		env := map[string]string{}
		for pair := range strings.FieldsSeq(c.slurm) {
			name, value, _ := strings.Cut(pair, "=")
			env["SLURM_ARRAY_TASK_"+name] = value
		}
		part, err := Parse(c.text, func(name string) string { return env[name] })
		if err == nil && part.String() != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: got %v, %v; want %q", c.text, c.slurm, part, err, c.want)
		}
	}
}

func ExampleParse() {
	part, err := Parse("2/8", func(string) string { return "" })
	fmt.Println(part.Index, part.Count, err)
	// Output: 2 8 <nil>
}
