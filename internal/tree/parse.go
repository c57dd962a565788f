package tree

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/balancelab/balancelab/internal/diag"
)

// Parse reads a TOML document. Its error is a [diag.List].
func Parse(file string, data []byte) (*Node, error) {
	text, err := toUTF8(file, data)
	if err != nil {
		return nil, err
	}
	return parse(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), func(line int) Origin { return Origin{File: file, Line: line} })
}

// ParseSound is Parse for a document that a test has found sound, and takes a third of the time.
func ParseSound(file string, text []byte) (*Node, error) {
	b := &builder{origin: func(line int) Origin { return Origin{File: file, Line: line} }, lines: newLineIndex(text)}
	root := b.document(text)
	return root, b.err
}

// ParseValue reads one TOML value, such as 3, "text" or [1, 2].
func ParseValue(at Origin, text string) (*Node, error) {
	doc, err := parse([]byte("value = "+text), func(int) Origin { return at })
	if err != nil {
		return nil, err
	}
	if doc.Len() != 1 {
		return nil, fault(at, fmt.Sprintf("%q is more than one value", text))
	}
	return doc.Get("value"), nil
}

var tooDeep = fmt.Sprintf("nested deeper than the limit of %d levels", MaxDepth)

func fault(at Origin, message string) error {
	return diag.List{at.Diagnose("", message)}
}

// parse has the decoder judge the document, since the parser that gives positions
// checks syntax alone, and then builds the tree from what is known to be sound.
func parse(text []byte, origin func(line int) Origin) (*Node, error) {
	b := &builder{origin: origin, lines: newLineIndex(text)}
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		line, message := 0, strings.TrimPrefix(err.Error(), "toml: ")
		if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
			var column int
			line, column = placed.Position()
			// The decoder names the first byte, as if it were a letter.
			if r, size := utf8.DecodeRune(text[min(b.lines.startOf(line)+column-1, len(text)):]); size > 1 {
				message = fmt.Sprintf("unexpected character %#U; outside quotes TOML has only ASCII, so retype it or put the key in quotes", r)
			} else if r == '\r' {
				message = "a line ends in a carriage return alone; save the file with Unix or Windows line ends"
			}
		}
		if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
			message = "the text is not UTF-8; save the file as UTF-8"
		}
		return nil, fault(origin(line), message)
	}
	root := b.document(text)
	if b.err != nil {
		return nil, b.err
	}
	return root, nil
}

// A lineIndex holds the offset of each line break.
type lineIndex []int

func newLineIndex(text []byte) lineIndex {
	var breaks lineIndex
	for i, c := range text {
		if c == '\n' {
			breaks = append(breaks, i)
		}
	}
	return breaks
}

func (l lineIndex) lineOf(offset int) int {
	before, _ := slices.BinarySearch(l, offset)
	return before + 1
}

func (l lineIndex) startOf(line int) int {
	if line <= 1 {
		return 0
	}
	return l[line-2] + 1
}

type builder struct {
	origin func(line int) Origin
	lines  lineIndex
	err    error
}

func (b *builder) at(n *unstable.Node) Origin { return b.origin(b.lines.lineOf(int(n.Raw.Offset))) }

func (b *builder) document(text []byte) *Node {
	root := NewTable(b.origin(0))
	section, depth := root, 0
	var p unstable.Parser
	for p.Reset(text); b.err == nil && p.NextExpression(); {
		e := p.Expression()
		if e.Kind == unstable.KeyValue {
			b.assign(section, e, depth)
			continue
		}
		parent, key, keyDepth := b.descend(root, e.Key(), 0)
		section, depth = b.open(parent, key, e.Kind == unstable.ArrayTable), keyDepth
	}
	return root
}

// descend follows all but the last step of a dotted key, and returns that step.
func (b *builder) descend(table *Node, keys unstable.Iterator, depth int) (*Node, *unstable.Node, int) {
	for keys.Next() && !keys.IsLast() {
		table = b.open(table, keys.Node(), false)
		depth++
	}
	b.checkDepth(b.at(keys.Node()), depth+1)
	return table, keys.Node(), depth + 1
}

// open returns the table that a key names, made if need be. In an array of tables
// that is the last, or a new last one.
func (b *builder) open(parent *Node, key *unstable.Node, appendTable bool) *Node {
	child := parent.Get(string(key.Data))
	if child == nil {
		child = NewTable(b.at(key))
		if appendTable {
			child.kind = Array
		}
		parent.put(string(key.Data), child)
	}
	if appendTable {
		child.children = append(child.children, NewTable(b.at(key)))
	}
	if items := child.Items(); len(items) > 0 {
		return items[len(items)-1]
	}
	return child
}

func (b *builder) assign(table *Node, e *unstable.Node, depth int) {
	parent, key, depth := b.descend(table, e.Key(), depth)
	parent.put(string(key.Data), b.value(e.Value(), b.at(key), depth))
}

func (b *builder) checkDepth(at Origin, depth int) {
	if depth > MaxDepth && b.err == nil {
		b.err = fault(at, tooDeep)
	}
}

func (b *builder) value(v *unstable.Node, at Origin, depth int) *Node {
	b.checkDepth(at, depth)
	switch v.Kind {
	case unstable.InlineTable:
		table := NewTable(at)
		for it := v.Children(); b.err == nil && it.Next(); {
			b.assign(table, it.Node(), depth)
		}
		return table
	case unstable.Array:
		array := NewArray(at)
		for it := v.Children(); b.err == nil && it.Next(); {
			if it.Node().Raw.Length > 0 {
				at = b.at(it.Node())
			}
			array.children = append(array.children, b.value(it.Node(), at, depth+1))
		}
		return array
	default:
		return plainValue(v.Kind, string(v.Data), at)
	}
}

// plainValue converts text that the decoder has accepted.
func plainValue(kind unstable.Kind, text string, at Origin) *Node {
	switch kind {
	case unstable.String:
		return NewString(at, text)
	case unstable.Bool:
		return NewBool(at, text == "true")
	case unstable.Integer:
		i, _ := strconv.ParseInt(text, 0, 64)
		return NewInt(at, i)
	case unstable.Float:
		f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
		if err != nil {
			f = math.NaN() // Go reads nan, but not +nan or -nan
		}
		return NewFloat(at, f)
	default:
		return &Node{kind: Date, origin: at, scalar: text}
	}
}
