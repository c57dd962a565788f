package reports

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/reports/internal/page"
	"github.com/balancelab/balancelab/reports/internal/phrase"
	"github.com/balancelab/balancelab/sim/rate"
)

// SVG is a format of [Ratings] alone: the chart of ratings by play against printed ones.
const SVG Format = "svg"

// Ratings returns a report on creatures' ratings by play, beside the printed ones.
func Ratings(r *rate.Result) *Report {
	report := newReport(r, func() *document.Document {
		doc := &document.Document{Title: "Ratings by play"}
		doc.Add(document.Paragraph(fmt.Sprintf("In bands of %d, each creature fought %s %d times at each of the levels %s. Its threat is the geometric mean of its health and of the harm that it does before it falls.",
			r.Band, strings.Join(r.Party, ", "), r.Trials, phrase.Numbers(r.Levels))))
		if r.RankCorrelation != nil {
			doc.Add(document.Paragraph(fmt.Sprintf("The rank correlation with the %d printed ratings is %.3f.", len(r.Printed), *r.RankCorrelation)))
		}
		ids := slices.SortedFunc(maps.Keys(r.Ratings), func(a, b string) int { return cmp.Or(cmp.Compare(r.Ratings[a], r.Ratings[b]), cmp.Compare(a, b)) })
		all := ratingTable(r, "", ids)
		if furthest := furthestFromPrint(r); furthest != nil {
			doc.Add(document.Figure{Title: "Play against print", Caption: "On the line they agree. Orange marks those furthest from it.", Chart: ratingChart(r)},
				ratingTable(r, "Furthest from print", furthest))
			all.Title = "All"
		}
		doc.Add(all, warningNotes(r.Warnings))
		doc.Data = document.Data{Header: all.Header, Rows: slices.Values(all.Rows)}
		return doc
	})
	report.direct[SVG] = func(w io.Writer) error {
		if len(r.Printed) == 0 {
			return errors.New("none of these creatures has a rating or a level, so there is no chart to draw; choose another format")
		}
		return page.WriteScatter(w, ratingChart(r))
	}
	return report
}

// furthestFromPrint returns ten creatures, or none if that would be half of them. It goes by the ratio of one more than each rating.
func furthestFromPrint(r *rate.Result) []string {
	const most = 10
	if len(r.Printed) <= 2*most {
		return nil
	}
	gap := func(id string) float64 {
		return max((r.Ratings[id]+1)/(r.Printed[id]+1), (r.Printed[id]+1)/(r.Ratings[id]+1))
	}
	return slices.SortedFunc(maps.Keys(r.Printed), func(a, b string) int { return cmp.Or(cmp.Compare(gap(b), gap(a)), cmp.Compare(a, b)) })[:most]
}

func ratingTable(r *rate.Result, title string, ids []string) document.Table {
	t := document.Table{Title: title, Header: []string{"creature", "rating", "printed", "threat"}}
	for _, id := range ids {
		printed := document.Cell{}
		if rating, ok := r.Printed[id]; ok {
			printed = document.Number(rating)
		}
		t.Add(document.Text(id), document.Amount.Cell(r.Ratings[id]), printed, document.Amount.Cell(r.Threats[id]))
	}
	return t
}

func ratingChart(r *rate.Result) document.Scatter {
	chart, furthest := document.Scatter{Subject: "creature", XAxis: "printed rating", YAxis: "rating by play"}, furthestFromPrint(r)
	for _, id := range slices.Sorted(maps.Keys(r.Printed)) {
		chart.Spots = append(chart.Spots, document.Spot{Name: id, X: r.Printed[id], Y: r.Ratings[id], Marked: slices.Contains(furthest, id)})
	}
	return chart
}
