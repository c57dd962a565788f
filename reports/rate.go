package reports

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/rate"
)

// Ratings returns a report on creatures' ratings by play, beside the printed ones.
func Ratings(r *rate.Result) *Report {
	return newReport(r, func() *document.Document {
		doc := &document.Document{Title: "Ratings by play"}
		doc.Add(document.Paragraph(fmt.Sprintf("Each creature fought %s %d times at each of the levels %s. Its threat is the geometric mean of the damage that it deals and takes before it falls.",
			strings.Join(r.Party, ", "), r.Trials, strings.Trim(fmt.Sprint(r.Levels), "[]"))))
		ids := slices.SortedFunc(maps.Keys(r.Ratings), func(a, b string) int { return cmp.Or(cmp.Compare(r.Ratings[a], r.Ratings[b]), cmp.Compare(a, b)) })
		all := ratingTable(r, "", ids)
		const most = 10
		if printed := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { _, ok := r.Printed[id]; return !ok }); len(printed) > 2*most {
			doc.Add(document.Figure{Title: "Rating by play, by printed rating", Caption: "The line is the median, and the band holds all.", Chart: ratingChart(r, printed)})
			gap := func(id string) float64 { return math.Abs(math.Log((r.Ratings[id] + 1) / (r.Printed[id] + 1))) }
			slices.SortStableFunc(printed, func(a, b string) int { return cmp.Compare(gap(b), gap(a)) })
			doc.Add(ratingTable(r, "Furthest from print", printed[:most]))
			all.Title = "All"
		}
		doc.Add(all, warningNotes(r.Warnings))
		doc.Data = document.Data{Header: all.Header, Rows: slices.Values(all.Rows)}
		return doc
	})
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

// ratingChart is given ids in order of their ratings by play.
func ratingChart(r *rate.Result, ids []string) document.Curves {
	byPrint := map[float64][]float64{}
	for _, id := range ids {
		byPrint[r.Printed[id]] = append(byPrint[r.Printed[id]], r.Ratings[id])
	}
	chart, line := document.Curves{XAxis: "printed rating", Unit: document.Amount}, document.Line{Name: "by play"}
	for _, printed := range slices.Sorted(maps.Keys(byPrint)) {
		played := byPrint[printed]
		chart.X = append(chart.X, document.Number(printed).Text)
		line.Points = append(line.Points, document.Estimate{Value: played[len(played)/2], Low: played[0], High: played[len(played)-1]})
	}
	chart.Lines = []document.Line{line}
	return chart
}
