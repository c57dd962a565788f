package writeback

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/balancelab/balancelab/internal/tree"
)

// An outline says where a TOML document has its values, and where it has room for more.
type outline struct {
	values []span
	rooms  []room
}

// A room is a table that is written in one piece, under a header or in braces.
type room struct {
	path   tree.Path
	end    int // of its last value, or else of its header's key or its opening brace
	inline bool
	empty  bool
}

// outlineOf reads a document that is known to be sound.
func outlineOf(text []byte) *outline {
	o := &outline{rooms: []room{{empty: true}}}
	lengths := map[string]int{} // of the arrays of tables so far
	section := 0
	var p unstable.Parser
	for p.Reset(text); p.NextExpression(); {
		e := p.Expression()
		if e.Kind == unstable.KeyValue {
			o.assign(text, section, e)
			continue
		}
		header := room{empty: true}
		for keys := e.Key(); keys.Next(); {
			header.path, header.end = header.path.Child(string(keys.Node().Data)), endOf(keys.Node())
			if keys.IsLast() && e.Kind == unstable.ArrayTable {
				lengths[header.path.String()]++
			}
			if n := lengths[header.path.String()]; n > 0 {
				header.path = header.path.Index(n - 1)
			}
		}
		section, o.rooms = len(o.rooms), append(o.rooms, header)
	}
	return o
}

func endOf(n *unstable.Node) int { return int(n.Raw.Offset + n.Raw.Length) }

func (o *outline) assign(text []byte, in int, e *unstable.Node) {
	s := span{path: o.rooms[in].path, end: endOf(e)}
	for keys := e.Key(); keys.Next(); {
		s.path, s.start = s.path.Child(string(keys.Node().Data)), endOf(keys.Node())
	}
	s.start = len(text) - len(bytes.TrimLeft(text[s.start:], " \t="))
	o.rooms[in].end, o.rooms[in].empty = s.end, false
	o.values = append(o.values, s)
	o.enter(text, s.path, e.Value())
}

// enter notes what is inside a list or an inline table.
func (o *outline) enter(text []byte, path tree.Path, v *unstable.Node) {
	in := len(o.rooms)
	if v.Kind == unstable.InlineTable {
		o.rooms = append(o.rooms, room{path: path, end: int(v.Raw.Offset) + 1, inline: true, empty: true})
	}
	for i, it := 0, v.Children(); it.Next(); i++ {
		switch child := it.Node(); child.Kind {
		case unstable.KeyValue:
			o.assign(text, in, child)
		case unstable.Array, unstable.InlineTable:
			o.enter(text, path.Index(i), child)
		default:
			o.values = append(o.values, span{path.Index(i), int(child.Raw.Offset), endOf(child)})
		}
	}
}

// spellTOML writes a value in the kind of quotes that the old one had.
func spellTOML(value *tree.Node, old string) string {
	if text, ok := value.Text(); ok && strings.HasPrefix(old, "'") && value.String() == `"`+text+`"` && !strings.Contains(text, "'") {
		return "'" + text + "'"
	}
	return value.String()
}

// setKey returns the splice that gives a path a value. TOML limits where a table may be added to, so
// it tries each place, the nearest first, and takes the first that reads back as it should.
func setKey(text []byte, path tree.Path, value *tree.Node) (splice, error) {
	doc, err := tree.Parse("", text)
	if err != nil {
		return splice{}, err
	}
	wanted, err := doc.Set(path, value)
	if err != nil {
		return splice{}, err
	}
	for _, s := range outlineOf(text).places(text, path, value.String()) {
		if got, err := tree.Parse("", s.on(text)); err == nil && tree.Equal(got, wanted) && doc.Nearest(path[:len(path)-1]...).Kind() != tree.String {
			return s, nil
		}
	}
	return splice{}, errors.New("there is no place for " + path.String())
}

func (o *outline) places(text []byte, path tree.Path, value string) (places []splice) {
	if i := slices.IndexFunc(o.values, func(s span) bool { return slices.Equal(s.path, path) }); i >= 0 {
		return []splice{{o.values[i].start, o.values[i].end, value}}
	}
	newline := "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		newline = "\r\n"
	}
	last := len(path) - 1
	section := "[" + path[:last].String() + "]" + newline + path[last:].String() + " = " + value + newline
	if len(text) > 0 {
		section = newline + section
	}
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		section = newline + section
	}
	rooms := slices.DeleteFunc(slices.Clone(o.rooms), func(r room) bool { return !path[:last].HasPrefix(r.path...) })
	slices.SortStableFunc(rooms, func(a, b room) int { return cmp.Compare(len(b.path), len(a.path)) })
	for _, r := range rooms {
		if len(r.path) == 0 {
			places = append(places, splice{len(text), len(text), section})
		}
		entry := path[len(r.path):].String() + " = " + value
		switch {
		case r.inline && r.empty:
			entry = " " + entry + " "
		case r.inline:
			entry = ", " + entry
		default: // after any comment on the line
			entry = newline + entry
			for r.end < len(text) && text[r.end] != '\r' && text[r.end] != '\n' {
				r.end++
			}
		}
		places = append(places, splice{r.end, r.end, entry})
	}
	return places
}
