// Package spoken says paths, metrics and ids as a designer would: "Firebolt's cast DC" for
// rules.actions.firebolt.d20.cast_dc. The words are for pages. Commands take only the names.
package spoken

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/balancelab/balancelab/internal/tree"
)

// ID returns an id with spaces between its words.
func ID(id string) string { return strings.ReplaceAll(id, "_", " ") }

// Capital returns text as it starts a sentence.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Owner returns the start of a scenario's path that names the action, class or other part that it is of.
func Owner(path tree.Path) tree.Path {
	n := 1
	switch {
	case path.HasPrefix("rules", "items"):
		n = 4
	case path.HasPrefix("rules"):
		n = 3
	case path.HasPrefix("combatants"):
		n = 2
	}
	return path[:max(0, min(n, len(path)-1))]
}

// Path names a value in full.
func Path(path tree.Path) string { return ofOwner(path, Label(path)) }

func ofOwner(path tree.Path, label string) string {
	switch owner := Owner(path); {
	case len(owner) < 2:
		return label
	case owner.HasPrefix("rules", "attributes", "defaults"):
		return "the default " + label
	case len(owner) == 2 && owner[0] == "rules":
		return ID(owner[1]) + " " + label
	default:
		return Capital(ID(owner[len(owner)-1])) + "'s " + label
	}
}

// keyWords replace the keys that are no words, and drop those that only hold others.
var keyWords = map[string]string{
	"d20": "", "result": "", "attributes": "", "progression": "", "steps": "", "let": "", "then": "", "effects": "", "unlocks": "",
	"dc": "DC", "cast_dc": "cast DC", "resist_dc": "resist DC", "against": "DC", "modifiers": "modifier", "repeat": "times",
	"heal": "healing", "else": "otherwise", "vulnerabilities": "damage taken from",
}

// Label names a value within its owner, as in "damage on hit". It leaves out places in lists.
func Label(path tree.Path) string {
	var words, after []string
	keys := path[len(Owner(path)):]
	for i := 0; i < len(keys); i++ {
		key, last := keys[i], i == len(keys)-1
		word, known := keyWords[key]
		switch {
		case isPlace(key) && len(keys) > 1:
		case key == "on" && !last:
			i++
			after = append(after, "on", ID(keys[i]))
		case strings.HasPrefix(key, "level_") && isPlace(key[len("level_"):]) && !last:
			after = append(after, "at", ID(key))
		case (key == "cost" || key == "per_level") && !last:
			after = append(after, ID(key))
		case key == "bonus" && slices.Contains(keys, "steps"):
			words = append(words, "roll bonus")
		case known && (word != "" || !last):
			words = append(words, word)
		default:
			words = append(words, ID(key))
		}
	}
	return strings.Join(strings.Fields(strings.Join(append(words, after...), " ")), " ")
}

// Labels returns the label of each path. Those of one owner that would be alike get their places in lists too.
func Labels(paths []tree.Path) []string {
	labels, uses := make([]string, len(paths)), map[string]int{}
	for i, path := range paths {
		labels[i] = Label(path)
		uses[ofOwner(path, labels[i])]++
	}
	for i, path := range paths {
		if uses[ofOwner(path, labels[i])] > 1 {
			labels[i] += " (" + cmp.Or(places(path), kind(path)) + ")"
		}
	}
	return labels
}

// places returns where in its lists a value is, counted from 1.
func places(path tree.Path) string {
	var all []string
	for _, key := range path {
		if n, err := strconv.Atoi(key); err == nil {
			all = append(all, strconv.Itoa(n+1))
		}
	}
	return strings.Join(all, ".")
}

func isPlace(key string) bool { return key != "" && strings.Trim(key, "0123456789") == "" }

func kind(path tree.Path) string { return cmp.Or(Kind(Owner(path)), "1") }

// Kind says what sort of part an owner is, such as "class".
func Kind(owner tree.Path) string {
	if len(owner) < 2 {
		return ""
	}
	section := ID(owner[len(owner)-2])
	return cmp.Or(map[string]string{"classes": "class", "abilities": "ability"}[section], strings.TrimSuffix(section, "s"))
}
