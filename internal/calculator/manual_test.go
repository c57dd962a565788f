package calculator

import (
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestMeansInTheManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/language.md")
	if err != nil {
		t.Fatal(err)
	}
	_, notation, _ := strings.Cut(string(page), "\n## Dice notation")
	rows := regexp.MustCompile("(?m)^\\| (`.*?\\|.*?)\\|.*\\| ([\\d.]+) \\|$").FindAllStringSubmatch(notation, -1)
	if len(rows) < 20 {
		t.Fatalf("only %d rows have a mean", len(rows))
	}
	for _, row := range rows {
		want, _ := strconv.ParseFloat(row[2], 64)
		for i, text := range strings.Split(row[1], "`") {
			if i%2 == 0 {
				continue
			}
			if d, _, err := values.Dice(text); err != nil || math.Abs(d.Mean()-want) > 0.00501 {
				t.Errorf("%s: mean %v, but the manual has %v; error %v", text, d.Mean(), want, err)
			}
		}
	}
}
