// Package jsonfile reads and writes the JSON files that commands save. Each is an
// object with a format number and one long list, which is streamed.
package jsonfile

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"strconv"
	"strings"
)

// A Writer writes one object, a member a line. It keeps its first error for Finish.
type Writer struct {
	out     *bufio.Writer
	closers []byte // of the objects and lists that are open
	empty   bool   // whether the innermost has no member yet
	line    []byte
	err     error
}

// NewWriter opens the outermost object.
func NewWriter(out io.Writer) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 1<<16), closers: []byte{'}'}, empty: true}
	w.write([]byte("{"))
	return w
}

// Line writes a member whose text add appends.
func (w *Writer) Line(add func([]byte) []byte) {
	if !w.empty {
		w.write([]byte(","))
	}
	w.empty = false
	w.line = add(w.newline())
	w.write(w.line)
}

func (w *Writer) write(b []byte) {
	_, _ = w.out.Write(b) // Flush returns the first error
}

func (w *Writer) newline() []byte {
	w.line = append(w.line[:0], '\n')
	for range w.closers {
		w.line = append(w.line, "  "...)
	}
	return w.line
}

// Field writes a value on one line. In a list, the key is ignored.
func (w *Writer) Field(key string, value any) {
	text, err := Marshal(value)
	w.err = cmp.Or(w.err, err)
	w.Line(func(b []byte) []byte { return append(w.appendKey(b, key), text...) })
}

// Open starts an object or a list, as bracket says. In a list, the key is ignored.
func (w *Writer) Open(key string, bracket byte) {
	w.Line(func(b []byte) []byte { return append(w.appendKey(b, key), bracket) })
	closer := byte('}')
	if bracket == '[' {
		closer = ']'
	}
	w.closers, w.empty = append(w.closers, closer), true
}

func (w *Writer) appendKey(b []byte, key string) []byte {
	if w.closers[len(w.closers)-1] == ']' {
		return b
	}
	return append(AppendString(b, key), ": "...)
}

// Close ends what Open started.
func (w *Writer) Close() {
	last := len(w.closers) - 1
	closer := w.closers[last]
	w.closers, w.empty = w.closers[:last], false
	w.write(append(w.newline(), closer))
}

// Finish closes the outermost object and flushes.
func (w *Writer) Finish() error {
	w.Close()
	w.write([]byte("\n"))
	return cmp.Or(w.err, w.out.Flush())
}

// List writes items one a line, or nothing if there are none.
func List[T any](w *Writer, key string, items []T) {
	if len(items) == 0 {
		return
	}
	w.Open(key, '[')
	for _, item := range items {
		w.Field("", item)
	}
	w.Close()
}

// Marshal is [json.Marshal] without its escapes for HTML, which would hide the
// comparisons in formulas.
func Marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	e := json.NewEncoder(&text)
	e.SetEscapeHTML(false)
	err := e.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte{'\n'}), err
}

// AppendString appends s as a JSON string.
func AppendString(b []byte, s string) []byte {
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		text, _ := Marshal(s) // a string always encodes
		return append(b, text...)
	}
	return append(append(append(b, '"'), s...), '"')
}

// Round returns x to so many significant digits, which hides the last bits in which
// platforms may differ. It never returns negative zero.
func Round(x float64, digits int) float64 {
	if x == 0 {
		return 0
	}
	var buffer [32]byte
	rounded, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', digits-1, 64)), 64)
	if err != nil {
		return x // too large to round up
	}
	return rounded
}
