package page

import (
	"fmt"
	"math"
)

// series is Okabe and Ito's palette, which colour-blind readers can tell apart, with grey for
// black and yellow, which are lost on a dark and on a light page.
var series = []rgb{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x8c8c8c}

// dashes tell lines apart without colour. Their count shares no factor with the palette's.
var dashes = []string{"none", "8 4", "2 4", "10 4 2 4"}

const targetColour = "#009e7340"

func lineKey(name string, i int) key {
	return key{name, series[i%len(series)].String(), dashes[i%len(dashes)]}
}

// A ramp is colours at equal steps from 0 to 1.
type ramp []rgb

var (
	diverging  = ramp{0xa8480a, 0xf0ad5e, 0xf1efe9, 0x7fb6dc, 0x0b5394}
	sequential = ramp{0xf1f5f9, 0x7fb6dc, 0x0b4a85}
	graded     = ramp{0x0b5394, 0x7fb6dc, 0xc9c7c1, 0xf0ad5e, 0xa8480a}
)

func (r ramp) at(share float64) rgb {
	position := min(max(share, 0), 1) * float64(len(r)-1)
	i := min(int(position), len(r)-2)
	var mixed rgb
	for shift := 0; shift < 24; shift += 8 {
		from, to := r[i].channel(shift), r[i+1].channel(shift)
		mixed |= rgb(math.Round(from+float64((to-from)*(position-float64(i))))) << shift
	}
	return mixed
}

type rgb uint32

func (c rgb) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

func (c rgb) channel(shift int) float64 { return float64(c >> shift & 0xff) }

// Dark reports whether white text reads better on c than black.
func (c rgb) Dark() bool { return 3*c.channel(16)+6*c.channel(8)+c.channel(0) < 1200 }
