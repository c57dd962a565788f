package tree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// ParseJSON reads a JSON document, in which null is an absent value. Its error
// is a [diag.List].
func ParseJSON(file string, data []byte) (*Node, error) {
	text, err := toUTF8(file, data)
	if err != nil {
		return nil, err
	}
	r := jsonReader{json.NewDecoder(bytes.NewReader(text)), file, newLineIndex(text)}
	r.UseNumber()
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, fault(r.at(syntax.Offset), syntax.Error()+"; write plain JSON, without comments or trailing commas")
	}
	return r.value(0)
}

type jsonReader struct {
	*json.Decoder
	file  string
	lines lineIndex
}

// at returns the origin of what ends at offset.
func (r jsonReader) at(offset int64) Origin {
	return Origin{File: r.file, Line: r.lines.lineOf(int(offset) - 1)}
}

func (r jsonReader) value(depth int) (*Node, error) {
	token, err := r.Token()
	at := r.at(r.InputOffset())
	if err != nil {
		return nil, fault(at, err.Error())
	}
	switch token := token.(type) {
	case json.Delim:
		if depth == MaxDepth {
			return nil, fault(at, tooDeep)
		}
		if token == '{' {
			return r.fill(NewTable(at), depth)
		}
		return r.fill(NewArray(at), depth)
	case json.Number:
		if i, err := token.Int64(); err == nil {
			return NewInt(at, i), nil
		}
		f, _ := token.Float64() // infinite if out of range, which decoding refuses
		return NewFloat(at, f), nil
	case nil:
		return nil, nil
	default:
		return From(at, token)
	}
}

// fill reads the members of an object or an array, and its closing bracket.
func (r jsonReader) fill(n *Node, depth int) (*Node, error) {
	for r.More() {
		var key string
		if n.kind == Table {
			token, _ := r.Token() // the syntax has been checked
			key, _ = token.(string)
		}
		child, err := r.value(depth + 1)
		switch {
		case err != nil:
			return nil, err
		case child == nil:
		case n.kind == Array:
			n.children = append(n.children, child)
		case n.Get(key) != nil:
			return nil, fault(child.origin, fmt.Sprintf("the key %q is given twice", key))
		default:
			n.put(key, child)
		}
	}
	_, err := r.Token()
	return n, err
}
