package writeback

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// jsonSpans returns where a JSON document that is known to be sound has its values.
func jsonSpans(text []byte) (spans []span) {
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	var walk func(tree.Path)
	walk = func(path tree.Path) {
		start := len(text) - len(bytes.TrimLeft(text[d.InputOffset():], " \t\r\n:,"))
		token, _ := d.Token()
		if opening, nested := token.(json.Delim); nested {
			for i := 0; d.More(); i++ {
				child := path.Index(i)
				if opening == '{' {
					key, _ := d.Token()
					child[len(path)], _ = key.(string)
				}
				walk(child)
			}
			_, _ = d.Token()
		}
		spans = append(spans, span{path, start, int(d.InputOffset())})
	}
	if json.Valid(text) {
		walk(nil)
	}
	return spans
}

func spellJSON(value *tree.Node, _ string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value.Value()) // the rules have accepted it, so it is finite
	return strings.TrimSpace(b.String())
}

// inJSONString makes a finder for the text of a top-level string work on the document that holds it.
func inJSONString(key string, find finder) finder {
	return func(doc []byte) (splice, error) {
		spans := jsonSpans(doc)
		i := slices.IndexFunc(spans, func(s span) bool { return slices.Equal(s.path, tree.Path{key}) })
		var text string
		if i < 0 || doc[spans[i].start] != '"' || json.Unmarshal(doc[spans[i].start:spans[i].end], &text) != nil {
			return splice{}, errNotFound
		}
		s, err := find([]byte(text))
		quoted := spellJSON(tree.NewString(tree.Origin{}, s.text), "")
		start := spans[i].start + 1
		return splice{start + escapedLength(doc[start:], s.start), start + escapedLength(doc[start:], s.end), quoted[1 : len(quoted)-1]}, err
	}
}

// escape matches what stands for one character in a JSON string.
var escape = lazy.Regexp(`^(?:\\u[dD][89abAB]..\\u....|\\u....|\\.)`)

// escapedLength returns how much of a JSON string spells its first n bytes.
func escapedLength(raw []byte, n int) (length int) {
	for n > 0 {
		spelt, char := 1, "x"
		if m := escape().Find(raw[length:]); m != nil {
			spelt = len(m)
			_ = json.Unmarshal([]byte(`"`+string(m)+`"`), &char) // the whole string has been read
		}
		length, n = length+spelt, n-len(char)
	}
	return length
}
