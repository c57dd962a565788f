package manual_test

import (
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

// An observation is a fight as Eldiron's server played it.
type observation struct {
	Name      string  `toml:"name"`
	Scenario  string  `toml:"scenario"`
	Blows     [][]int `toml:"blows"`
	Wins      float64 `toml:"wins"`
	Draws     float64 `toml:"draws"`
	Duration  float64 `toml:"duration"`
	Deviation float64 `toml:"deviation"`
}

func TestFightsAgreeWithTheRunningGame(t *testing.T) {
	rules, err := os.ReadFile("testdata/quarry.toml")
	if err != nil {
		t.Fatal(err)
	}
	doc, err := tree.Disk.ReadFile("testdata/observed.toml")
	if err != nil {
		t.Fatal(err)
	}
	var observed []observation
	var d decode.Decoder
	if d.Decode(&observed, doc.Get("fights")); d.Err() != nil || len(observed) == 0 {
		t.Fatal(len(observed), d.Err())
	}
	oneSided := regexp.MustCompile(`"(\d)d\d"`).ReplaceAllString(string(rules), `"${1}d1"`)
	for _, o := range observed {
		t.Run(o.Name, func(t *testing.T) {
			if o.Blows == nil {
				o.compareFigures(t, simtest.Case{Rules: string(rules), Scenario: o.Scenario}.Load(t))
			} else if got := blows(t, simtest.Case{Rules: oneSided, Scenario: o.Scenario}.Load(t)); !reflect.DeepEqual(got, o.Blows) {
				t.Errorf("got\n%v, but the game played\n%v", got, o.Blows)
			}
		})
	}
}

// blows returns each tick in which health changed, with everybody's after it.
func blows(t *testing.T, s *scenarios.Scenario) (rows [][]int) {
	trial := simtest.Scripted(t, s)
	if trial.Err != nil {
		t.Fatal(trial.Err)
	}
	cell, _ := s.Cell(0) // it has been played
	setup := inside.Of(cell).Setup()
	var seats []string
	var health []int
	for _, c := range slices.Concat(setup.Fight.Sides[:]...) {
		seats, health = append(seats, c.Name), append(health, int(c.Attributes["HP"].Number))
	}
	for _, e := range trial.Events {
		seat := slices.Index(seats, e.Target)
		if e.Kind != result.EventDamage && e.Kind != result.EventHeal || health[seat] == int(e.Left) {
			continue
		}
		tick := int(math.Round(e.Time * model.Unit / float64(setup.Rules.Combat.Tick)))
		if health[seat] = int(e.Left); len(rows) > 0 && rows[len(rows)-1][0] == tick {
			rows = rows[:len(rows)-1]
		}
		rows = append(rows, append([]int{tick}, health...))
	}
	return rows
}

func (o observation) compareFigures(t *testing.T, s *scenarios.Scenario) {
	const theirs, ours, mostErrors = 2000, 20_000, 3
	r, err := batch.Run(t.Context(), s, batch.Options{Trials: ours})
	if err != nil {
		t.Fatal(err)
	}
	for metric, want := range map[string]float64{"win.a": o.Wins, "draw": o.Draws, "duration": o.Duration} {
		got, deviation := r.Cells[0].Metrics.Get(metric).Value, o.Deviation
		if metric != "duration" {
			deviation = math.Sqrt(got * (1 - got))
		}
		if math.Abs(got-want) > mostErrors*deviation*math.Sqrt(1.0/theirs+1.0/ours) {
			t.Errorf("%s is %v, but %v in the game", metric, got, want)
		}
	}
}
