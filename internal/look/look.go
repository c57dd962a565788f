// Package look holds the style sheet that the reports and the lab's page share.
package look

import _ "embed"

// Style is the CSS of a report.
//
//go:embed style.css
var Style string
