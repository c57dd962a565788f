package checks

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/text"
	"github.com/balancelab/balancelab/sim/gates"
)

// The escapes of GitHub's workflow commands. They keep users' text from starting one.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// What GitHub takes from one step. It drops further annotations in silence, and a longer summary whole.
const (
	mostAnnotations  = 10 // of each level
	mostSummaryBytes = 1 << 20
)

// WriteGitHub writes an error for each failure and a warning for each undecided case, placed at
// its line, as far as GitHub shows them. It then counts the rest, and sums up.
func WriteGitHub(w io.Writer, r *gates.Report) error {
	levels := map[gates.Verdict]string{gates.Fail: "error", gates.Undecided: "warning"}
	var out strings.Builder
	seen, hidden := verdicts{}, 0
	for _, s := range r.Scenarios {
		for _, c := range casesOf(s) {
			seen[c.verdict]++
			switch {
			case c.verdict == gates.Pass:
			case seen[c.verdict] > mostAnnotations:
				hidden++
			default:
				fmt.Fprintf(&out, "::%s file=%s,line=%d,title=%s::%s\n", levels[c.verdict],
					githubProperty.Replace(filepath.ToSlash(filepath.Clean(c.file))), max(c.line, 1),
					githubProperty.Replace(looks[c.verdict].label+" "+c.name), githubMessage.Replace(c.body()))
			}
		}
	}
	if hidden > 0 {
		fmt.Fprintf(&out, "::notice::%d more did not pass; the job summary lists them.\n", hidden)
	}
	_, err := fmt.Fprintf(w, "%s%s\n", out.String(), summary(r))
	return err
}

// WriteJobSummary writes Markdown that explains every gate that did not pass, or as many as fit.
func WriteJobSummary(w io.Writer, r *gates.Report) error {
	var page bytes.Buffer
	for most := mostSummaryBytes / 64; ; most /= 2 { // no gate is explained in under 64 bytes
		page.Reset()
		if err := text.Markdown(&page, describe(r, most)); err != nil {
			return err
		}
		if page.Len() <= mostSummaryBytes || most == 0 {
			_, err := page.WriteTo(w)
			return err
		}
	}
}
