package checks

import (
	"encoding/xml"
	"io"

	"github.com/balancelab/balancelab/sim/gates"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    gates.Verdict `xml:"type,attr"`
	Message string        `xml:"message,attr"`
	Body    string        `xml:",chardata"`
}

// WriteJUnit writes a test suite for each scenario. An undecided gate is an error
// rather than skipped, because it too makes the check exit with a failure.
func WriteJUnit(w io.Writer, r *gates.Report) error {
	all := junitSuites{junitCounts: junitCounts{Name: "balance check"}}
	for _, s := range r.Scenarios {
		suite := junitSuiteOf(s)
		all.Tests, all.Failures, all.Errors = all.Tests+suite.Tests, all.Failures+suite.Failures, all.Errors+suite.Errors
		all.Suites = append(all.Suites, suite)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}

func junitSuiteOf(s gates.Scenario) junitSuite {
	suite := junitSuite{junitCounts: junitCounts{Name: s.Source}}
	for _, c := range casesOf(s) {
		test := junitCase{Name: c.name, Class: s.Source, File: c.file, Line: c.line}
		problem := &junitProblem{Type: c.verdict, Message: c.text, Body: c.body()}
		switch c.verdict {
		case gates.Pass:
			test.Output = c.body()
		case gates.Fail:
			test.Failure = problem
			suite.Failures++
		case gates.Undecided:
			test.Error = problem
			suite.Errors++
		}
		suite.Tests, suite.Cases = suite.Tests+1, append(suite.Cases, test)
	}
	return suite
}
