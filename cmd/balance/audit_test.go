package main

import (
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/result"
)

// The audit's planted flaws have every kind of finding between them. The command of the
// first of each kind, in each audit, is given to a shell and must show what the finding says.
func TestAFindingsCommandReproducesIt(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a POSIX shell")
	}
	const testdata = "../../sim/audit/testdata/"
	flaws, err := filepath.Glob(testdata + "flaws/*.toml")
	if err != nil || len(flaws) == 0 {
		t.Fatal("there are no flaws", err)
	}
	for _, flaw := range flaws {
		t.Run(filepath.Base(flaw), func(t *testing.T) {
			t.Parallel()
			game, err := audit.Load(scenarios.Options{Ruleset: testdata + "sound.toml", Overrides: []string{flaw}})
			if err != nil {
				t.Fatal(err)
			}
			r, err := audit.Run(t.Context(), game, audit.Options{Trials: 1000, Levels: []int{1, 4}})
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range slices.CompactFunc(r.Findings, func(a, b audit.Finding) bool { return a.Kind == b.Kind }) {
				if !reproduces(f, cellsOf(t, f.Command)) {
					t.Errorf("%s\nis not what this shows:\n%s", f.Message, f.Command)
				}
			}
		})
	}
}

type cells []result.Cell

func cellsOf(t *testing.T, command string) cells {
	t.Helper()
	cmd := exec.Command("sh", "-c", command+" --trials 2000 --format json")
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	var r result.Result
	if err := errors.Join(err, json.Unmarshal(out, &r)); err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return r.Cells
}

func (c cells) mean(metric string) (mean float64) {
	for _, cell := range c {
		mean += cell.Metrics.Get(metric).Value / float64(len(c))
	}
	return mean
}

// halves parts the cells by a last axis of two values.
func (c cells) halves() (first, second cells) {
	for pair := range slices.Chunk(c, 2) {
		first, second = append(first, pair[0]), append(second, pair[1])
	}
	return first, second
}

func reproduces(f audit.Finding, c cells) bool {
	const noise = 0.04
	matches := func(x float64) bool { return f.Figure.Low-noise <= x && x <= f.Figure.High+noise }
	decided := c.mean("win.a") + c.mean("win.b")
	uses := "uses.a1." + strings.TrimPrefix(f.Subject, "actions.")
	cellsAlike := len(c) > 1 && c[:1].mean("duration") == c[1:2].mean("duration") && c[:1].mean("win.a") == c[1:2].mean("win.a")
	switch f.Kind {
	case audit.ClassOutOfBand, audit.MatchupLopsided, audit.LevelCliff, audit.TiersDisagree:
		return matches(c.mean("win.a") / decided)
	case audit.ClassUnpicked:
		return c.mean("win.a") < c.mean("win.b")
	case audit.Stalemate:
		return matches(c.mean("timeout"))
	case audit.FirstMover:
		return matches(c.mean("first_mover_wins") / decided)
	case audit.Starvation:
		return c.mean("idle.a1") > c.mean("turns.a1")/5 || c.mean("turns.a1") == 0 && c.mean("starved.a1") > c.mean("time_alive.a1")/2
	case audit.ActionOverpowering:
		with, without := c.halves()
		return matches(without.mean("win.a") - with.mean("win.a"))
	case audit.ActionDominated:
		listed, random := c.halves()
		return listed.mean(uses) == 0 && random.mean(uses) > 0
	case audit.ActionUnaffordable, audit.ActionNotUnlocked, audit.ActionUntested:
		return c.mean(uses) == 0 && c.mean("idle.a1") > 0
	case audit.ActionNoEffect:
		if strings.Contains(f.Evidence, "never dealt") {
			return c.mean(uses) > 0 && c.mean("damage.a1") == 0
		}
		return cellsAlike
	case audit.RaceNoEffect, audit.FieldInert:
		return cellsAlike
	default:
		return false
	}
}
