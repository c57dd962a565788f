package eldiron

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// SourceManifest is the file that makes a folder the sources of a project.
const SourceManifest = "eldiron.toml"

// ReadSources reads the project whose manifest is named, and returns the files that it read.
func ReadSources(store tree.Store, manifest string) (*Project, []string, error) {
	config, err := store.ReadFile(manifest)
	if err != nil {
		return nil, nil, err
	}
	dir := filepath.Dir(manifest)
	files := []string{filepath.Join(dir, cmp.Or(textAt(config, "source", "main"), "main.els"))}
	for _, folder := range []string{"characters", "items", "regions", "screens"} {
		entries, err := store.ReadDir(filepath.Join(dir, folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, nil, err
		}
		for _, e := range entries {
			if filepath.Ext(e.Name()) == ".els" && !strings.HasPrefix(e.Name(), ".") {
				files = append(files, filepath.Join(dir, folder, e.Name()))
			}
		}
	}
	p := &Project{file: manifest}
	for _, name := range files {
		if err := p.readSource(store, name); err != nil {
			return nil, nil, err
		}
	}
	compilersMode := tree.Nest(tree.Path{"game", "simulation_mode"}, tree.NewString(config.Origin(), hybrid))
	return p, append(files, manifest), p.choose(tree.Merge(compilersMode, config), nil)
}

// ReadCharacter returns the data of the one character in a source file.
func ReadCharacter(store tree.Store, name string) (*tree.Node, error) {
	p := &Project{file: name}
	if err := p.readSource(store, name); err != nil {
		return nil, err
	}
	if n := len(p.characters); n != 1 {
		return nil, diag.List{{File: name, Message: "must have exactly one Character block; to choose among several, make their project the ruleset and give a name"}}
	}
	return p.characters[0].character()
}

var (
	// token matches what matters to the nesting of a source file: texts, words and marks.
	token = lazy.Regexp(`(?s)""".*?"""|"(?:\\.|[^"\\])*"|\w+|[{}="]`)
	// comment matches a line that is one. Within a block Eldiron knows of none.
	comment = lazy.Regexp(`^\s*(#|//)`)
)

// A block is the text between braces, with the tokens before it and those directly within it.
type block struct {
	head, tokens []string
	line         int // of its opening brace
	start        int
	body         string
	inner        []*block
}

// blocks returns a block that stands for the whole of a source file.
func blocks(file, text string) (*block, error) {
	open := []*block{{}}
	line, counted := 1, 0
	for at := 0; ; {
		span := token().FindStringIndex(text[at:])
		if span == nil {
			break
		}
		from, to, current := at+span[0], at+span[1], open[len(open)-1]
		line, counted, at = line+strings.Count(text[counted:from], "\n"), from, to
		if len(open) == 1 && comment().MatchString(text[strings.LastIndexByte(text[:from], '\n')+1:from]) {
			rest, _, _ := strings.Cut(text[from:], "\n")
			at = from + len(rest)
			continue
		}
		switch word := text[from:to]; {
		case word == `"`:
			return nil, diag.List{{File: file, Line: line, Message: "a quotation mark here or above is never closed"}}
		case word == "{":
			b := &block{head: current.tokens[max(0, len(current.tokens)-2):], line: line, start: to}
			current.inner, open = append(current.inner, b), append(open, b)
		case word == "}" && len(open) == 1:
			return nil, diag.List{{File: file, Line: line, Message: "this } closes nothing; a { is missing above"}}
		case word == "}":
			current.body, open = text[current.start:from], open[:len(open)-1]
		default:
			current.tokens = append(current.tokens, word)
		}
	}
	if len(open) > 1 {
		return nil, diag.List{{File: file, Line: open[1].line, Message: "the { on this line is never closed"}}
	}
	return open[0], nil
}

// readSource adds the characters and items of a .els file.
func (p *Project) readSource(store tree.Store, file string) error {
	text, err := store.ReadText(file)
	if err != nil {
		return err
	}
	whole, err := blocks(file, text)
	if err != nil {
		return err
	}
	lists := map[string]*[]template{"Character": &p.characters, "Item": &p.items}
	for _, b := range whole.inner {
		switch {
		case len(b.head) > 0 && lists[b.head[len(b.head)-1]] != nil:
			return diag.List{{File: file, Line: b.line, Message: `needs an id in quotation marks, as in Character "orc" {`}}
		case len(b.head) == 2 && lists[b.head[0]] != nil:
			*lists[b.head[0]] = append(*lists[b.head[0]], b.template(file))
		}
	}
	return nil
}

func (b *block) template(file string) template {
	t := template{id: strings.Trim(b.head[1], `"`), file: file}
	if i := slices.Index(b.tokens, "name"); i >= 0 && i+2 < len(b.tokens) && b.tokens[i+1] == "=" {
		t.Name = strings.Trim(b.tokens[i+2], `"`)
	}
	for _, part := range b.inner {
		switch last := part.head[max(0, len(part.head)-1):]; strings.Join(last, "") {
		case "data":
			t.Data = strings.Repeat("\n", part.line-1) + part.body // so that its lines are the file's
		case "script":
			t.Source = part.body
		}
	}
	t.Name = cmp.Or(t.Name, titled(t.id))
	return t
}

// titled makes a name of an id: bone_key is Bone Key.
func titled(id string) string {
	words := strings.FieldsFunc(id, func(r rune) bool { return r == '_' || r == '-' || r == ' ' })
	for i, word := range words {
		letters := []rune(word)
		words[i] = strings.ToUpper(string(letters[0])) + string(letters[1:])
	}
	return strings.Join(words, " ")
}
