package tree

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sample = `top = 1_000
[a.b]
hex = 0xff
"odd key" = { x.y = 1.5, z = [true, -nan] }
list = [
  "one",
  { deep = 2026-01-02 },
]
[[rows]]
n = 1
[[rows]]
n = 2
[rows.sub]
m = """
x"""
`

func mustParse(t testing.TB, text string) *Node {
	t.Helper()
	n, err := Parse("f.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func mustPath(t testing.TB, text string) Path {
	t.Helper()
	p, err := ParsePath(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestValuesKnowTheirLines(t *testing.T) {
	doc := mustParse(t, sample)
	for path, want := range map[string]string{
		`top`:                 "f.toml:1 1000",
		`a.b.hex`:             "f.toml:3 255",
		`a.b."odd key".x`:     "f.toml:4 { y = 1.5 }",
		`a.b.odd key.z`:       "f.toml:4 [true, nan]",
		`a.b.list[0]`:         `f.toml:6 "one"`,
		`a.b.list.1`:          "f.toml:7 { deep = 2026-01-02 }",
		`rows[1]`:             `f.toml:11 { n = 2, sub = { m = "x" } }`,
		`rows[2].'not there'`: " ",
	} {
		n := doc.Get(mustPath(t, path)...)
		if got := fmt.Sprint(n.Origin(), " ", n); got != want {
			t.Errorf("%s = %s, want %s", path, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const text = "a = 'é'\nb = '''\nx\ny'''\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), wide, "b = \"x\\ny\" # note\na = 'é'"} {
		if got, want := mustParse(t, saved), mustParse(t, text); got.Hash() != want.Hash() {
			t.Errorf("%q reads as %s, want %s", saved, got, want)
		}
	}
}

func TestParseFaults(t *testing.T) {
	for _, c := range [][2]string{
		{"a = 1\nb = ", "f.toml:2: "},
		{"a = 'é'\nb =\u00a01", "f.toml:2: unexpected character U+00A0; outside quotes"},
		{"'é' = “x”", "f.toml:1: unexpected character U+201C '“'"},
		{"a = 1\rb = 2\r", "f.toml:1: a line ends in a carriage return alone; save"},
		{"a = 1\nb = −1", "f.toml:2: unexpected character U+2212"},
		{"[classes.Mágus]", "f.toml:1: unexpected character U+00E1 'á'"},
		{"a = 1\n\na = 2", "f.toml:3: "},
		{"a = 1\nb = 'caf\xe9'", "f.toml:2: the text is not UTF-8"},
		{"a = " + strings.Repeat("[", 70) + strings.Repeat("]", 70), "f.toml:1: nested deeper than the limit of 64"},
		{strings.Repeat("a.", 70) + "a = 1", "f.toml:1: nested deeper"},
		{"a = " + strings.Repeat("[", 1<<20), "f.toml:1: "},
		{strings.Repeat("#", MaxFileSize+1), "f.toml: larger than the limit of 16 MiB"},
	} {
		if _, err := Parse("f.toml", []byte(c[0])); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%.20q: got %.80v, want %s", c[0], err, c[1])
		}
	}
}

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	const before = "{ a = { x = 1, list = [{ p = 1, q = 2 }] }, b = { y = 2 } }"
	doc := mustParse(t, "a = { x = 1, list = [{ p = 1, q = 2 }] }\nb.y = 2")
	nine := NewInt(Origin{}, 9)
	set, _ := doc.Set(Path{"a", "x", "new"}, nine)
	patch, _ := doc.Patch(Path{"a", "list", "0", "p"}, nine)
	merged := Merge(doc, mustParse(t, "a = { z = 3, list = [] }"))
	for _, c := range []struct {
		got  *Node
		want string
	}{
		{set.Get("a", "x"), "{ new = 9 }"},
		{patch, "{ a = { list = [{ p = 9, q = 2 }] } }"},
		{merged.Get("a"), "{ x = 1, list = [], z = 3 }"},
		{doc.Delete("a", "list").Delete("b"), "{ a = { x = 1 } }"},
		{doc, before},
	} {
		if c.got.String() != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
	if merged.Get("b") != doc.Get("b") {
		t.Error("an untouched table was copied")
	}
	if _, err := doc.Set(Path{"a", "list", "1"}, nine); err == nil {
		t.Error("set an item past the end of a list")
	}
}

func TestLargeTablesShareNoKeys(t *testing.T) {
	base := NewTable(Origin{})
	for i := range 3 * indexFrom {
		base = base.With(fmt.Sprint("k", i), NewInt(Origin{}, int64(i)))
	}
	a, b := base.With("a", base), Merge(base, mustParse(t, "b = 1\nk20 = 0"))
	if base.Get("a") != nil || a.Get("b") != nil || b.Get("a") != nil || a.Get("k20").String() != "20" || b.Get("k20").String() != "0" {
		t.Errorf("edits leaked between %v and %v", a.Keys(), b.Keys())
	}
}

func TestMatch(t *testing.T) {
	doc := mustParse(t, "a.fire_1.dc = 1\na.ice.dc = 2\na.ice.list = [{ dc = 3 }]\ndc = 4")
	for pattern, want := range map[string]string{
		"a.*.dc":           "[a.fire_1.dc a.ice.dc]",
		"a.f*_*":           "[a.fire_1]",
		"**.dc":            "[a.fire_1.dc a.ice.dc a.ice.list.0.dc dc]",
		"a.**.list[*].dc":  "[a.ice.list.0.dc]",
		"a.ice.dc.nothing": "[]",
	} {
		if got := fmt.Sprint(doc.Match(mustPath(t, pattern))); got != want {
			t.Errorf("%s matches %s, want %s", pattern, got, want)
		}
	}
}

func TestDiffIsLeast(t *testing.T) {
	removed, override := Diff(mustParse(t, "a = { x = 1, y = 2, z = 3 }\nb.x = 1"), mustParse(t, "b.x = 1\na = { x = 1, y = 5 }"))
	if got, want := fmt.Sprint(removed, override), "[a.z] { a = { y = 5 } }"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzPath(f *testing.F) {
	for _, seed := range []string{`a.b[0]."c d"`, `**.x*`, `'a.b'.""`, `a..b`, `a."\u00e9\t"`} {
		f.Add(seed)
	}
	doc := mustParse(f, sample)
	f.Fuzz(func(t *testing.T, text string) {
		path, err := ParsePath(text)
		if err != nil {
			return
		}
		if again := mustPath(t, path.String()); again.String() != path.String() {
			t.Errorf("%q prints as %s and then as %s", text, path, again)
		}
		for _, found := range doc.Match(path) {
			if doc.Get(found...) == nil {
				t.Errorf("%s matches %s, which is not there", path, found)
			}
		}
	})
}

func FuzzTOMLReadsBack(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		if doc, err := Parse("f.toml", []byte(text)); err == nil && !Equal(doc, mustParse(t, doc.TOML())) {
			t.Errorf("%q does not survive being written as %q", text, doc.TOML())
		}
	})
}
