package dice

import (
	"strings"
	"testing"
)

func term(t testing.TB, text string) Term {
	t.Helper()
	term, rest, err := cutTerm(text)
	if err != nil || rest != "" {
		t.Fatalf("cutTerm(%q) leaves %q, error %v", text, rest, err)
	}
	return term
}

var spelledAlike = map[string][]string{
	"0d6":             {"0d6"},
	"4d6dl1":          {"4d6dl", "4d6d1", "4D6 DL1", "4d6pl1", "4d6 drop lowest", "4d6, drop the lowest"},
	"4d6dh2":          {"4d6ph2", "4d6 drop highest 2"},
	"4d6kh3":          {"4d6 keep 3", "4d6 keep best 3"},
	"2d20kh1":         {"1d20 adv", "d20adv", "d20 with Advantage"},
	"2d20kl1":         {"1d20 dis", "1d20 disadvantage", "2d20 keep worst"},
	"1d6!":            {"d6!", "1d6x", "1d6 exploding"},
	"1d6!>=6":         {"1d6!>5", "1d6x>5"},
	"1d6!6":           {"1d6e6", "1d6x=6"},
	"1d10!9!10":       {"1d10!10!9"},
	"2d6r1":           {"2d6rr1", "2d6r=1", "2d6r<2"},
	"2d6ro<=2":        {"2d6ro<3", "2d6ro1ro2", "2d6 ro < 3"},
	"2d6min2max5":     {"2d6ma5mi2", "2d6 min 2 max 5"},
	"4d6r1!!kh3":      {"4d6kh3!!r1"},
	"5d10cs>=8":       {"5d10>=8", "5d10>7", "5d10>= 8"},
	"5d10cs=10":       {"5d10=10", "5d10cs10"},
	"5d10cs>=8f1":     {"5d10>=8f1", "5d10cs>=8df=1", "5d10>7f<2"},
	"5d10!10cs>=8":    {"5d10x10cs>=8", "5d10!10>=8"},
	"5d10!cs>=8":      {"5d10xcs>=8", "5d10>=8!"},
	"4dF":             {"4df"},
	"1d20cs>=20":      {"1d20>19"},
	"1d20cs=20":       {"1d20=20"},
	"3d6!!cs>=9":      {"3d6>=9!!"},
	"1d100ro>=96min5": {"d%ro>95mi5"},
}

func TestSpellingsOfATerm(t *testing.T) {
	for standard, texts := range spelledAlike {
		for _, text := range texts {
			if got := term(t, text); got != term(t, standard) || got.String() != standard {
				t.Errorf("%s reads as %v, want %s", text, got, standard)
			}
		}
	}
}

func TestCutTermLeavesWhatIsNoRule(t *testing.T) {
	for _, text := range []string{
		"2d6|+3", "2d6| fire", "2d6| radiant", "2d6| magic", "2d6| >= 7", "1d6!| > 3", "1d6| != 3", "1d6|==3",
		"2d6|x10", "2d6| x 2", "2d6|x(3)", "3d6| d2", "5d6|>=2d4", "1d20|>=1.5", "1d20|>=DC", "2d6|, 3", "2d20kh|[a]",
	} {
		_, want, _ := strings.Cut(text, "|")
		if _, rest, err := cutTerm(strings.Replace(text, "|", "", 1)); err != nil || rest != want {
			t.Errorf("%s: leaves %q, error %v", text, rest, err)
		}
	}
}

func TestTermsThatAreRefused(t *testing.T) {
	for want, texts := range map[string][]string{
		"dice look like":          {"", "six"},
		"may multiply or explode": {"1d10x10", "1d6x2"},
		"may explode or compare":  {"1d6!=3"},
		"advantage is for one":    {"2d20 adv"},
		"only once; remove":       {"5d6dl1dh1"},
		"dice dropped":            {"2d6dl2", "2d6d8"},
		"needs a face":            {"2d6min", "1d6!max9", "2d6r", "5d10cs"},
		"choose one":              {"2d6r1ro2"},
		"cannot penetrate":        {"1d6!p", "1d6xo"},
		"explode twice":           {"1d6!!!", "1d6!5!"},
		"between tools":           {"5d10cf1"},
		"marks crits":             {"1d20cs>19", "1d20cs20"},
		"given twice":             {"2d6min2min3", "5d10>=8>=9"},
		"fits no face":            {"1d6!>6", "2d6r<1", "2d6r0", "2d6r99999999999999999999"},
		"neighbours":              {"2d6r1r3"},
		"Fudge":                   {"4dF!", "4dF>=1"},
		"min is above max":        {"2d6min5max2"},
		"write !!":                {"4d6!kh3"},
		"give those a target":     {"5d10f1"},
		"not a success":           {"5d10>=8f9", "5d6>=5f7"},
		"compare the total":       {"2d6>=7", "3d6<=10"},
		"every face is rolled":    {"1d6r<=6", "1d1r1"},
		"two rolls in three":      {"1d1!", "1d6!>1", "1d6r1!>=3"},
	} {
		for _, text := range texts {
			term, _, err := cutTerm(text)
			if err == nil {
				err = term.check()
			}
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: error %v, want %q", text, err, want)
			}
		}
	}
}

func FuzzCutTerm(f *testing.F) {
	for _, texts := range spelledAlike {
		f.Add(texts[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, _, err := cutTerm(text)
		if err != nil || read.check() != nil || read.Count*read.Sides > 10_000 {
			return
		}
		if again := term(t, read.String()); again != read {
			t.Errorf("%q is written as %v, which reads as %v", text, read, again)
		}
		s := NewStream(1)
		lo, hi := read.Bounds()
		if got := read.Roll(&s); got < lo || got > hi {
			t.Errorf("%v rolled %d, outside %d to %d", read, got, lo, hi)
		}
	})
}
