// Package document describes a report without saying how it looks. Every kind of result
// becomes a Document, and every format draws one.
//
// All strings are plain text. Each format escapes them, so callers never do.
package document

import (
	"iter"

	"github.com/balancelab/balancelab/internal/spoken"
)

// A Document is one report.
type Document struct {
	Title  string
	Facts  []Fact // where the figures come from: seed, version, rules hash
	Blocks []Block
	Data   Data // what CSV holds
	// Readings are what is compared with the last report while inputs are watched.
	Readings []Reading
	// Names, if set, enters the paths, metrics and ids in its text, which HTML says in words.
	Names func(spoken.Glossary)
}

// Add appends blocks.
func (d *Document) Add(blocks ...Block) { d.Blocks = append(d.Blocks, blocks...) }

// A Fact is a named value under the title.
type Fact struct {
	Name, Value string
	Hash        bool // the value is a hash, of which the start is enough to show
}

// FactsOf returns the facts of a kind of report, and then those that every result has.
func FactsOf(rulesHash, version string, own ...Fact) []Fact {
	return append(own, Fact{Name: "rules", Value: rulesHash, Hash: true}, Fact{Name: "version", Value: version})
}

// Short returns the value as it is shown.
func (f Fact) Short() string {
	const hashDigits = 12
	if f.Hash {
		return f.Value[:min(len(f.Value), hashDigits)]
	}
	return f.Value
}

// A Reading is one figure, verdict or finding. It has moved if the text of its cell has.
type Reading struct {
	Name  string // the same from run to run
	Cell  Cell
	Level float64 // ranks moves by how much it changed; a share counts as itself
}

// Data is a report's figures as one tidy table, made as it is read. Build its cells with Text
// and Number.
type Data struct {
	Header []string
	Rows   iter.Seq[[]Cell]
}

// A Block is a Heading, Paragraph, Code, Notes, Table, Figure, Fold, Group or PageOnly.
type Block interface{ isBlock() }

// A Heading starts a section.
type Heading string

// A Paragraph is wrapped to fit.
type Paragraph string

// Code is shown line for line, to be copied.
type Code string

// Notes are findings, verdicts or warnings. An empty list draws nothing.
type Notes []Note

// A Note is one sentence that stands out.
type Note struct {
	Tone    Tone
	Label   string // a word or two that say the tone without colour: "warning", "FAIL"
	Text    string
	Detail  string // the evidence, if any
	Command string // reproduces it, if any
}

// A Tone says whether something is good news.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Muted
	Good
	Warning
	Bad
)

// A Figure is a chart. Only HTML draws it, with its numbers in a table folded below.
type Figure struct {
	Title   string
	Caption string
	Chart   Chart
	Instead []Block // what the terminal and Markdown show in its place, if anything
}

// A Fold is detail that HTML shows on a click and that other formats leave out.
// One without Blocks is for those formats alone.
type Fold struct {
	Title   string
	Blocks  []Block
	Instead []Block // what the terminal and Markdown show in its place, if anything
}

// A Group is several blocks in a row, or none.
type Group []Block

// PageOnly is blocks that HTML shows and other formats leave out.
type PageOnly []Block

func (Group) isBlock()     {}
func (PageOnly) isBlock()  {}
func (Heading) isBlock()   {}
func (Paragraph) isBlock() {}
func (Code) isBlock()      {}
func (Notes) isBlock()     {}
func (Table) isBlock()     {}
func (Figure) isBlock()    {}
func (Fold) isBlock()      {}

// IsEmpty reports whether a block has nothing to draw.
func IsEmpty(block Block) bool {
	switch b := block.(type) {
	case Paragraph:
		return b == ""
	case Code:
		return b == ""
	case Notes:
		return len(b) == 0
	case Table:
		return len(b.Rows) == 0
	case Fold:
		return len(b.Blocks) == 0
	}
	return false
}
