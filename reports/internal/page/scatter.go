package page

import (
	"fmt"
	"io"
	"math"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// scatter draws each axis by the logarithm of one more than its figure.
func scatter(s document.Scatter) *plot {
	top := 1.0
	for _, spot := range s.Spots {
		top = max(top, spot.X, spot.Y)
	}
	x := scale{high: math.Log1p(top * 1.1)}
	y := x.vertical()
	view := &plot{XAxis: s.XAxis, YAxis: s.YAxis}
	for v := 0.0; v <= top; v = math.Ceil(max(v*2, top/40, 1)) {
		label := tickLabel(v, document.Amount)
		view.X, view.Y = append(view.X, tick{At: x.at(math.Log1p(v)), Label: label}), append(view.Y, tick{At: y.at(math.Log1p(v)), Label: label})
	}
	plain, marked := line{key: key{Colour: series[0].String() + "80"}}, line{key: key{Colour: series[5].String()}}
	for _, spot := range s.Spots {
		among := &plain
		if spot.Marked {
			among = &marked
		}
		among.Dots = append(among.Dots, dot{x.at(math.Log1p(spot.X)), y.at(math.Log1p(spot.Y)), fmt.Sprintf("%s: %g, %g", spot.Name, spot.X, spot.Y)})
	}
	view.Lines = []line{{key: key{Colour: series[6].String(), Dashes: dashes[1]}, Points: "0,100 100,0"}, plain, marked}
	return view
}

// WriteScatter writes a chart as an SVG file of its own.
func WriteScatter(w io.Writer, s document.Scatter) error {
	return draw(w, "svg", scatter(s), nil)
}
