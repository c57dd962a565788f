// Package junit writes verdicts as the XML that CI servers read.
package junit

import (
	"encoding/xml"
	"io"
)

type counts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

// A Suite is some test cases.
type Suite struct {
	counts
	Cases []testCase `xml:"testcase"`
}

// A Test says what a case is about.
type Test struct {
	Name  string `xml:"name,attr"`
	Class string `xml:"classname,attr"`
	File  string `xml:"file,attr,omitempty"`
	Line  int    `xml:"line,attr,omitempty"`
}

type testCase struct {
	Test
	Failure *problem `xml:"failure"`
	Error   *problem `xml:"error"`
	Output  string   `xml:"system-out,omitempty"`
}

type problem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

// NewSuite returns an empty suite.
func NewSuite(name string) *Suite { return &Suite{counts: counts{Name: name}} }

// Add adds a case, which passes unless its verdict is "fail" or "undecided". The latter is
// an error rather than skipped, because it too makes the command exit with a failure.
func (s *Suite) Add(test Test, verdict, message, body string) {
	c := testCase{Test: test}
	switch verdict {
	case "fail":
		c.Failure = &problem{verdict, message, body}
		s.Failures++
	case "undecided":
		c.Error = &problem{verdict, message, body}
		s.Errors++
	default:
		c.Output = body
	}
	s.Tests, s.Cases = s.Tests+1, append(s.Cases, c)
}

// Write writes the suites of one command.
func Write(w io.Writer, command string, suites ...*Suite) error {
	all := struct {
		XMLName xml.Name `xml:"testsuites"`
		counts
		Suites []*Suite `xml:"testsuite"`
	}{counts: counts{Name: command}, Suites: suites}
	for _, s := range suites {
		all.Tests, all.Failures, all.Errors = all.Tests+s.Tests, all.Failures+s.Failures, all.Errors+s.Errors
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}
