package checks

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/balancelab/balancelab/sim/gates"
)

// The escapes of GitHub's workflow commands. They keep users' text from starting one.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// WriteGitHub writes an error for each failure and a warning for each undecided case,
// placed at its line, and then the summary.
func WriteGitHub(w io.Writer, r *gates.Report) error {
	levels := map[gates.Verdict]string{gates.Fail: "error", gates.Undecided: "warning"}
	var text strings.Builder
	for _, s := range r.Scenarios {
		for _, c := range casesOf(s) {
			if c.verdict != gates.Pass {
				fmt.Fprintf(&text, "::%s file=%s,line=%d,title=%s::%s\n", levels[c.verdict],
					githubProperty.Replace(filepath.ToSlash(filepath.Clean(c.file))), max(c.line, 1),
					githubProperty.Replace(looks[c.verdict].label+" "+c.name), githubMessage.Replace(c.body()))
			}
		}
	}
	_, err := fmt.Fprintf(w, "%s%s\n", text.String(), summary(r))
	return err
}
