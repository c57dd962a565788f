package formula

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/balancelab/balancelab/internal/lazy"
)

// A SyntaxError tells where and why a text is not a formula.
type SyntaxError struct {
	Column  int // in characters, from 1
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("column %d: %s", e.Column, e.Message) }

type tokenKind uint8

const (
	endToken tokenKind = iota
	numberToken
	nameToken
	quotedToken // a name of any characters, in backquotes
	symbolToken // an operator, punctuation, or a character foreign to the language
)

type token struct {
	kind   tokenKind
	text   string
	rest   string // the text from this token on
	column int
}

func (t token) errorf(format string, args ...any) error {
	return &SyntaxError{t.column, fmt.Sprintf(format, args...)}
}

// scan splits text into tokens, the last of which is an endToken. The text starts at column.
func scan(text string, d Dialect, column int) []token {
	var tokens []token
	for {
		rest := strings.TrimLeftFunc(text, d.isSpace)
		column += utf8.RuneCountInString(text[:len(text)-len(rest)])
		kind, size := d.firstToken(rest)
		tokens = append(tokens, token{kind, rest[:size], rest, column})
		if kind == endToken {
			return tokens
		}
		column += utf8.RuneCountInString(rest[:size])
		text = rest[size:]
	}
}

func (d Dialect) firstToken(text string) (kind tokenKind, size int) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case text == "":
		return endToken, 0
	case isNumeric(r):
		return numberToken, len(text) - len(strings.TrimLeftFunc(text, isNumeric))
	case r == '`' && d == Extended && quotedName().MatchString(text):
		return quotedToken, len(quotedName().FindString(text))
	case d.startsName(r):
		return nameToken, len(text) - len(strings.TrimLeftFunc(text, d.continuesName))
	}
	if len(text) >= 2 && binaries[text[:2]].level > 0 {
		size = 2
	}
	return symbolToken, size
}

// quotedName has each backquote of the name itself twice.
var quotedName = lazy.Regexp("^`(?:[^`]|``)+`")

// Spell returns a name as an [Extended] formula writes it.
func Spell(name string) string {
	if kind, size := Extended.firstToken(name); kind == nameToken && size == len(name) && (len(name) == 1 || !loneDie().MatchString(name)) {
		return name
	}
	return "`" + strings.ReplaceAll(name, "`", "``") + "`"
}

func (t token) unquoted() string { return strings.ReplaceAll(t.text[1:len(t.text)-1], "``", "`") }

func isNumeric(r rune) bool { return '0' <= r && r <= '9' || r == '.' }

func (d Dialect) isSpace(r rune) bool {
	return strings.ContainsRune(" \t\r\n\f", r) || d == Extended && unicode.IsSpace(r)
}

func (d Dialect) startsName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) && (d == Extended || r <= unicode.MaxASCII)
}

func (d Dialect) continuesName(r rune) bool {
	return d.startsName(r) || isNumeric(r) || d == Extended && unicode.IsMark(r)
}
