package audits

import (
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/result"
)

// data has a row for each finding, and then one for each figure.
func (v View) data() document.Data {
	return document.Data{
		Header: []string{"measure", "level", "subject", "other", "value", "low", "high", "message"},
		Rows:   func(yield func([]document.Cell) bool) { slices.Values(v.rows())(yield) },
	}
}

func (v View) rows() (rows [][]document.Cell) {
	text, none := document.Text, document.Cell{}
	for _, f := range v.Findings {
		rows = append(rows, []document.Cell{text(string(f.Severity)), none, text(f.Subject), text(string(f.Kind)), none, none, none, text(f.Message)})
	}
	plain := func(measure string, level int, subject, other string, value float64) {
		rows = append(rows, []document.Cell{text(measure), document.Int(level), text(subject), text(other), document.Number(value), none, none, none})
	}
	sampled := func(measure string, level int, subject, other string, e result.Estimate) {
		plain(measure, level, subject, other, e.Value)
		copy(rows[len(rows)-1][5:], []document.Cell{document.Number(e.Low), document.Number(e.High)})
	}
	for _, l := range v.Levels {
		for _, s := range l.Standings {
			sampled("wins", l.Level, s.Name, "", s.Wins)
			sampled("tier", l.Level, s.Name, "random", s.Tiers.Random)
			sampled("tier", l.Level, s.Name, "default", s.Tiers.Default)
			sampled("tier", l.Level, s.Name, "searched", s.Tiers.Searched)
			if v.Play != "" {
				sampled("skill", l.Level, s.Name, "", s.Skill)
			}
			sampled("first_mover", l.Level, s.Name, "", s.FirstMover)
			plain("timeouts", l.Level, s.Name, "", s.Timeouts)
			plain("duration", l.Level, s.Name, "", s.Duration)
			plain("mix", l.Level, s.Name, "", s.Mix)
		}
		for _, m := range l.Matchups {
			sampled("matchup", l.Level, m.A, m.B, m.Wins)
		}
		for _, a := range l.Actions {
			plain("share", l.Level, a.Fighter, a.Action, a.Share)
			plain("per_use", l.Level, a.Fighter, a.Action, a.PerUse)
			plain("per_pool_point", l.Level, a.Fighter, a.Action, a.PerPoolPoint)
			sampled("banned", l.Level, a.Fighter, a.Action, a.Banned)
		}
	}
	for _, h := range v.Houses {
		sampled("house", h.Level, houseName(h), h.Class, h.Gain)
	}
	for _, g := range v.Growth {
		for i, gaps := range [][]audit.Gap{g.Steps, g.Gaps} {
			for _, gap := range gaps {
				sampled([]string{"step", "gap"}[i], gap.Level, g.Name, document.Int(gap.Against).Text, gap.Wins)
			}
		}
	}
	return rows
}

// readings are the verdict, the findings that bear on it, and the win rates against the field.
func (v View) readings() []document.Reading {
	weights := map[audit.Severity]float64{audit.Fail: 2, audit.Undecided: 1}
	judged := func(name string, s audit.Severity) document.Reading {
		return document.Reading{Name: name, Cell: document.Cell{Text: string(s), Tone: tones[s]}, Level: weights[s]}
	}
	readings, seen := []document.Reading{judged("verdict", v.Verdict)}, map[string]bool{}
	for _, f := range v.Findings {
		if name := f.Subject + ": " + string(f.Kind); f.Severity != audit.Note && !seen[name] {
			seen[name], readings = true, append(readings, judged(name, f.Severity))
		}
	}
	for _, l := range v.Levels {
		for _, s := range l.Standings {
			readings = append(readings, document.Reading{Name: at(s.Name, l.Level), Cell: rate(s.Wins), Level: s.Wins.Value})
		}
	}
	return readings
}
