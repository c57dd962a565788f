package audits

import "github.com/balancelab/balancelab/reports/internal/document"

// WinRates returns the win rates alone, under a heading of the caller's.
func (v View) WinRates(heading string) document.Group {
	return append(document.Group{document.Heading(heading)}, v.winRates()[1:]...)
}
