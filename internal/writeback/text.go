package writeback

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
)

// A splice puts text in place of the bytes from start to end.
type splice struct {
	start, end int
	text       string
}

func (s splice) on(text []byte) []byte {
	return slices.Concat(text[:s.start], []byte(s.text), text[s.end:])
}

// A finder returns the splice that makes a change to some text.
type finder func(text []byte) (splice, error)

// errNotFound is for a file that changed between being loaded and being remembered.
var errNotFound = errors.New("the value is no longer there")

func isJSON(place string) bool { return strings.EqualFold(filepath.Ext(place), ".json") }

// fileOf returns the file that holds a place: itself, or the project of game.eldiron#rules.
func (p *plan) fileOf(place string) string {
	if place != "" && place == inside.Of(p.scenario.Rules()).Embedded() {
		return place[:strings.LastIndex(place, "#")]
	}
	return place
}

// isDocument reports whether a place is TOML or JSON that is the user's to change.
func (p *plan) isDocument(place string) bool { return p.parse(place) != nil }

// parse returns the tree of a place as it is with the edits so far, or nil if it has none.
func (p *plan) parse(place string) (doc *tree.Node) {
	if _, mine := p.saved[p.fileOf(place)]; mine {
		_, _ = p.rewritten(place, func(text []byte) (splice, error) {
			doc, _ = parseText(place, text)
			return splice{}, nil
		})
	}
	return doc
}

func parseText(place string, text []byte) (*tree.Node, error) {
	if isJSON(place) {
		return tree.ParseJSON(place, text)
	}
	return tree.Parse(place, text)
}

// edit makes one splice in the draft of a place.
func (p *plan) edit(place string, find finder) error {
	file := p.fileOf(place)
	if err := p.writable(file); err != nil {
		return err
	}
	data, err := p.rewritten(place, find)
	if err != nil {
		return fmt.Errorf("%s: %w", place, err)
	}
	p.drafts[file] = data
	return nil
}

// rewritten returns the file of a place after a splice, in the encoding that it has.
func (p *plan) rewritten(place string, find finder) ([]byte, error) {
	file := p.fileOf(place)
	if file != place {
		find = inJSONString(place[len(file)+1:], find)
	}
	data, drafted := p.drafts[file]
	if !drafted {
		data = p.saved[file]
	}
	// Without a byte order mark the text may be in any encoding that agrees with ASCII, and stays in it.
	mark, code := "", encoding.Nop
	for m, c := range marks {
		if bytes.HasPrefix(data, []byte(m)) {
			mark, code = m, c
		}
	}
	text, err := code.NewDecoder().Bytes(data[len(mark):])
	if err != nil {
		return nil, err
	}
	s, err := find(text)
	if err != nil {
		return nil, err
	}
	text, err = code.NewEncoder().Bytes(s.on(text))
	return append([]byte(mark), text...), err
}

var marks = map[string]encoding.Encoding{
	"\xef\xbb\xbf": encoding.Nop,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// A span is where a document spells the value at a path.
type span struct {
	path       tree.Path
	start, end int
}

// replaceValue writes a change over a value of a TOML or JSON document.
func (p *plan) replaceValue(c *change, at tree.Origin) error {
	return p.edit(at.File, func(text []byte) (splice, error) {
		doc, err := parseText(at.File, text)
		if err != nil {
			return splice{}, err
		}
		spans, spell := outlineOf(text).values, spellTOML
		if isJSON(at.File) {
			spans, spell = jsonSpans(text), spellJSON
		}
		// A file may hold the value under a shorter path or another index, as a tool's file does.
		var best span
		for _, s := range spans {
			if n := doc.Get(s.path...); n.Origin() == at && tree.Equal(n, c.from) && commonEnd(s.path, c.path) > commonEnd(best.path, c.path) {
				best = s
			}
		}
		if best.path == nil {
			return splice{}, errNotFound
		}
		old := string(text[best.start:best.end])
		e := Edit{File: at.File, Line: at.Line, Old: old, New: spell(c.to, old)}
		c.edits = []Edit{e}
		return splice{best.start, best.end, e.New}, nil
	})
}

// commonEnd returns how many last steps two paths share.
func commonEnd(a, b tree.Path) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
