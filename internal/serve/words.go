package serve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/tree"
)

func spaced(id string) string { return strings.ReplaceAll(id, "_", " ") }

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// title names the part of a game at a path.
func title(owner tree.Path) string {
	if len(owner) == 0 {
		return ""
	}
	return capital(spaced(owner[len(owner)-1]))
}

// kindOf says what sort of part is at a path.
func kindOf(owner tree.Path) string {
	if len(owner) < 2 {
		return ""
	}
	section := spaced(owner[len(owner)-2])
	return cmp.Or(map[string]string{"classes": "class", "abilities": "ability"}[section], strings.TrimSuffix(section, "s"))
}

// label names a value within its owner, without the tables that only hold it, and then gives its place in any lists.
func label(path tree.Path) string {
	var words, places []string
	for i, key := range path {
		if n, err := strconv.Atoi(key); err == nil {
			places = append(places, strconv.Itoa(n+1))
		} else if i == len(path)-1 || !slices.Contains([]string{"d20", "result", "attributes", "progression", "steps"}, key) {
			words = append(words, strings.Split(key, "_")...)
		}
	}
	if i := slices.Index(words, "dc"); i >= 0 {
		words[i] = "DC"
	}
	if places != nil {
		words = append(words, "("+strings.Join(places, ".")+")")
	}
	return capital(strings.Join(words, " "))
}

// describe names the value at a path in full, as in "Firebolt: Cast DC".
func describe(text string) string {
	path, err := tree.ParsePath(text)
	if owner := ownerOf(path); err == nil && len(owner) > 0 {
		return title(owner) + ": " + label(path[len(owner):])
	}
	return text
}

// causes returns what is wrong with a field, without the places, as it stands beside the field.
func causes(err error) string {
	var all []string
	for _, d := range diag.From(err) {
		all = append(all, capital(printable.Line(d.Message)))
	}
	return strings.Join(slices.Compact(all), ". ")
}
