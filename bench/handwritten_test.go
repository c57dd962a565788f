package bench

import (
	"math"
	"testing"
	"time"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/cputime"
)

// A handDuel is testdata/duel.toml with every rule a constant: the speed that a
// general engine in Go can approach.
type handDuel struct {
	dice                  dice.Stream
	caster, guard, mana   int
	pulses, slamFrom      int
	dazed                 bool
	salves, flares        int
	wins, rounds, actions int
}

func (d *handDuel) roll(count, sides int) (sum int) {
	for range count {
		sum += d.dice.Roll(sides)
	}
	return sum
}

// cast returns how many times over the dice are rolled: 0 if it fails, 2 for a crit.
func (d *handDuel) cast(need int, life *int) int {
	d.actions++
	switch natural := d.dice.Roll(20); {
	case natural == 1:
		*life -= d.dice.Roll(4)
	case natural == 20:
		return 2
	case natural >= need:
		return 1
	}
	return 0
}

// strike returns how many halves of an attack got through.
func (d *handDuel) strike(times, resistNeed, count, sides, flat int, life *int) (halves int) {
	if times == 0 {
		return 0
	}
	natural := d.dice.Roll(20)
	if times == 2 {
		natural = min(natural, d.dice.Roll(20))
	}
	if natural >= resistNeed {
		return 0
	}
	if halves = 2; natural >= resistNeed-3 {
		halves = 1
	}
	*life -= (d.roll(count*times, sides) + flat) * halves / 2
	return halves
}

func (d *handDuel) casterActs() {
	bonus, drained := 9, 0
	if d.caster <= 20 {
		bonus = 7
	}
	if d.mana <= 3 {
		drained = 2
	}
	switch {
	case d.caster <= 13 && d.mana >= 3:
		if times := d.cast(8-bonus+drained+max(d.salves-1, 0), &d.caster); times > 0 {
			d.caster += d.roll(2*times, 4) + 2
		}
		d.salves, d.mana = d.salves+1, d.mana-3
	case d.guard > 40 && d.pulses == 0:
		if halves := d.strike(d.cast(10-bonus, &d.caster), 13, 1, 4, 0, &d.guard); halves > 0 {
			d.pulses = 1 + halves
		}
	case d.mana >= 4:
		d.strike(d.cast(11-bonus+max(d.flares-1, 0), &d.caster), 14, 3, 6, 0, &d.guard)
		d.flares, d.mana = d.flares+1, d.mana-4
	default:
		d.strike(d.cast(12-bonus, &d.caster), 11, 2, 6, 3, &d.guard)
	}
}

func (d *handDuel) guardActs(round int) {
	need := 2
	if d.guard <= 35 {
		need = 4
	}
	times := d.cast(need, &d.guard)
	if round < d.slamFrom {
		d.dazed = false
		d.strike(times, 10, 1, 8, 4, &d.caster)
	} else {
		d.dazed, d.slamFrom = d.strike(times, 13, 1, 6, 0, &d.caster) > 0, round+3
	}
}

func (d *handDuel) fight() {
	*d = handDuel{dice: d.dice, wins: d.wins, rounds: d.rounds, actions: d.actions, caster: 40, guard: 70, mana: 30}
	casterTurn, turn := d.dice.Roll(2)-1, 0
	for ; turn < 200 && d.caster > 0 && d.guard > 0; turn++ {
		if turn&1 != casterTurn {
			d.guardActs(turn / 2)
			continue
		}
		if d.pulses > 0 {
			d.pulses, d.guard = d.pulses-1, d.guard-2
		}
		if d.guard > 0 && !d.dazed {
			d.casterActs()
		}
	}
	if d.guard <= 0 {
		d.wins++
	}
	d.rounds += (turn + 1) / 2
}

func playByHand(trials int) (handDuel, time.Duration) {
	d, start := handDuel{dice: dice.NewStream(1)}, cputime.Used()
	for range trials {
		d.fight()
	}
	return d, cputime.Used() - start
}

// The baseline is worth nothing unless it is the same fight. Each tolerance is about
// five standard errors of the difference.
func TestHandWrittenDuelIsTheSameFight(t *testing.T) {
	const trials = 200_000
	hand, _ := playByHand(trials)
	r, _ := play(t, workloads[0].load(t), trials, 1)
	cell := r.Cells[0]
	for _, c := range []struct {
		name              string
		total             int
		engine, tolerance float64
	}{
		{"win.a", hand.wins, cell.Metrics.Get("win.a").Value, 0.008},
		{"duration", hand.rounds, cell.Metrics.Get("duration").Value, 0.09},
		{"actions", hand.actions, actionsPerFight(cell), 0.17},
	} {
		if mean := float64(c.total) / trials; math.Abs(mean-c.engine) > c.tolerance {
			t.Errorf("%s: %.4f by hand, %.4f in the engine", c.name, mean, c.engine)
		}
	}
}

// BenchmarkAgainstHandWritten takes turns between the two, so that both meet the same noise.
func BenchmarkAgainstHandWritten(b *testing.B) {
	const trials = 200_000
	s := workloads[0].load(b)
	var hand, engine time.Duration
	for b.Loop() {
		_, took := playByHand(trials)
		hand += took
		_, took = play(b, s, trials, 1)
		engine += took
	}
	b.ReportMetric(float64(hand)/float64(b.N*trials), "hand-ns/fight")
	b.ReportMetric(float64(engine)/float64(hand), "x-hand")
}
