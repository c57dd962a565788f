package tree

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// String returns the value as TOML on one line, or "" if it is absent.
func (n *Node) String() string {
	switch n.Kind() {
	case Absent:
		return ""
	case String:
		return quote(n.scalar.(string))
	case Float:
		return formatFloat(n.scalar.(float64))
	case Array, Table:
		return n.inline()
	default:
		return fmt.Sprint(n.scalar)
	}
}

func (n *Node) inline() string {
	parts := make([]string, len(n.children))
	for i, child := range n.children {
		parts[i] = child.String()
		if n.kind == Table {
			parts[i] = formatKey(n.keys[i]) + " = " + parts[i]
		}
	}
	switch {
	case n.kind == Array:
		return "[" + strings.Join(parts, ", ") + "]"
	case len(parts) == 0:
		return "{}"
	}
	return "{ " + strings.Join(parts, ", ") + " }"
}

// TOML returns a table as a document.
func (n *Node) TOML() string {
	var b strings.Builder
	n.writeSection(&b, "")
	return b.String()
}

func (n *Node) writeSection(b *strings.Builder, header string) {
	if n == nil {
		return
	}
	onlyTables := n.Len() > 0 && !slices.ContainsFunc(n.children, func(c *Node) bool { return c.kind != Table })
	if header != "" && !onlyTables {
		if b.Len() > 0 {
			b.WriteByte('\n')
		}
		fmt.Fprintf(b, "[%s]\n", header[1:])
	}
	for key, child := range n.Entries() {
		if child.kind != Table {
			fmt.Fprintf(b, "%s = %s\n", formatKey(key), child)
		}
	}
	for key, child := range n.Entries() {
		if child.kind == Table {
			child.writeSection(b, header+"."+formatKey(key))
		}
	}
}

func formatFloat(f float64) string {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return strings.ToLower(fmt.Sprint(f))
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func isBare(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '-'
}

func formatKey(key string) string {
	if key == "" || strings.ContainsFunc(key, func(r rune) bool { return !isBare(r) }) {
		return quote(key)
	}
	return key
}

// quote writes a basic string with only the escapes that TOML and Go share.
func quote(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + s + `"`
	}
	var b strings.Builder
	b.WriteByte('"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
