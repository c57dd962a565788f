package batch_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/shard"
	"github.com/balancelab/balancelab/sim/strategy"
)

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// shards returns the files of a run in so many parts.
func shards(t *testing.T, s *scenarios.Scenario, count int, options batch.Options) []string {
	t.Helper()
	paths := make([]string, count)
	for i := range paths {
		var text strings.Builder
		if err := batch.RunShard(t.Context(), s, shard.Part{Index: i, Count: count}, options, &text); err != nil {
			t.Fatal(err)
		}
		paths[i] = write(t, fmt.Sprintf("part%d.json", i), text.String())
	}
	return paths
}

func TestShardsMergeInAnyOrderToTheSameBytes(t *testing.T) {
	s, random := duel(t), rand.New(rand.NewPCG(1, 1))
	for _, options := range []batch.Options{{}, {Trials: 2}, {Precision: 0.02}} {
		want := saved(t, run(t, s, options))
		for _, count := range []int{1, 2, 7} {
			paths := shards(t, s, count, options)
			random.Shuffle(count, func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
			merged, err := batch.Merge(paths...)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, saved(t, merged)); diff != "" {
				t.Errorf("%+v in %d: %s", options, count, diff)
			}
		}
	}
}

func TestShardsAreEven(t *testing.T) {
	var trials []int64
	for i := range 7 {
		var played int64
		options := batch.Options{Progress: func(done, _ int64) { played = done }}
		if err := batch.RunShard(t.Context(), duel(t), shard.Part{Index: i, Count: 7}, options, &strings.Builder{}); err != nil {
			t.Fatal(err)
		}
		trials = append(trials, played)
	}
	if got := fmt.Sprint(trials); got != "[428 429 428 429 428 429 429]" {
		t.Errorf("3,000 trials were split %s", got)
	}
}

func TestMergeRefusesByName(t *testing.T) {
	s := duel(t)
	p := shards(t, s, 4, batch.Options{})
	whole := read(t, p[1])
	with := func(second string) []string { return []string{second, p[0], p[2], p[3]} }
	other := func(s *scenarios.Scenario, count int, options batch.Options) []string {
		return with(write(t, "odd.json", read(t, shards(t, s, count, options)[1])))
	}
	edited := func(old, text string) []string {
		return with(write(t, "odd.json", strings.Replace(unsealed(whole), old, text, 1)))
	}
	for _, c := range []struct {
		paths []string
		want  []string
	}{
		{p[:3], []string{"shard 3/4 is missing"}},
		{p[1:3], []string{"shards 0/4, 3/4 are missing"}},
		{append(with(p[1]), write(t, "copy.json", whole)), []string{"copy.json: shard 1/4 is repeated", "part1.json"}},
		{with(write(t, "cut.json", whole[:len(whole)/2])), []string{"cut.json: the shard file is truncated"}},
		{with(write(t, "result.json", saved(t, run(t, s, batch.Options{})))), []string{"result.json: not a shard file"}},
		{other(s, 4, batch.Options{Seed: new(uint64(2))}), []string{"odd.json: a shard of another run", `seed "2", not "1"`}},
		{other(s, 4, batch.Options{Trials: 10}), []string{"odd.json: a shard of another run", "trials"}},
		{other(s, 5, batch.Options{}), []string{"odd.json: a shard of another run", "one of 5 shards, not 4"}},
		{other(duel(t, "rules.actions.jab.d20.cast_dc=3"), 4, batch.Options{}), []string{"odd.json: a shard of another run", "rules_hash"}},
		{other(duel(t, "fight.max_time=3"), 4, batch.Options{}), []string{"odd.json: a shard of another run", "scenario_hash"}},
		{edited(`"format": 1`, `"format": 2`), []string{"odd.json: the shard file has format 2"}},
		{edited(`"trials":250`, `"trials":251`), []string{"odd.json: job 0 is damaged"}},
		{edited(`"from":750,"to":1000`, `"from":751,"to":1001`), []string{"odd.json: job 0 does not follow on"}},
	} {
		_, err := batch.Merge(c.paths...)
		wantError(t, err, c.want...)
	}
}

// A jabber plays as a priority list of one jab would, and counts its turns.
type jabber struct {
	turns  atomic.Int64
	onTurn func(turn int64)
}

func (j *jabber) Decide(strategy.View) strategy.Intent {
	if turn := j.turns.Add(1); j.onTurn != nil {
		j.onTurn(turn)
	}
	return strategy.Intent{Action: "jab", Target: 1}
}

func TestResumeGivesTheSameBytesAndSavesWork(t *testing.T) {
	s := duel(t)
	for _, options := range []batch.Options{{Trials: 6000}, {Precision: 0.01}} {
		whole, cut, rest := &jabber{}, &jabber{}, &jabber{}
		options.Workers, options.Strategies = 1, map[string]strategy.Strategy{"left": whole}
		want := saved(t, run(t, s, options))

		ctx, cancel := context.WithCancel(t.Context())
		cut.onTurn = func(turn int64) {
			if turn > whole.turns.Load()/3 { // inside the second cell
				cancel()
				runtime.Gosched()
			}
		}
		options.Checkpoint, options.Strategies["left"] = filepath.Join(t.TempDir(), "run.checkpoint"), cut
		if _, err := batch.Run(ctx, s, options); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		if !strings.Contains(read(t, options.Checkpoint), `"goal"`) {
			t.Error("the checkpoint holds no unfinished cell")
		}

		options.Workers, options.Strategies["left"] = 3, rest
		for range 2 { // the second time, all is in the checkpoint
			if diff := cmp.Diff(want, saved(t, run(t, s, options))); diff != "" {
				t.Error(diff)
			}
		}
		if rest.turns.Load() >= whole.turns.Load() {
			t.Errorf("resuming took %d turns of %d", rest.turns.Load(), whole.turns.Load())
		}
	}
}

func TestShardsResumeToo(t *testing.T) {
	s, part := duel(t), shard.Part{Index: 1, Count: 2}
	options := batch.Options{Trials: 5000}
	want := read(t, shards(t, s, 2, options)[1])
	options.Checkpoint = filepath.Join(t.TempDir(), "run.checkpoint")
	for range 2 {
		var text strings.Builder
		if err := batch.RunShard(t.Context(), s, part, options, &text); err != nil || text.String() != want {
			t.Errorf("error %v, difference %s", err, cmp.Diff(want, text.String()))
		}
	}
	wantError(t, batch.RunShard(t.Context(), s, shard.Part{Count: 2}, options, &strings.Builder{}), "shard 1/2, not 0/2")
	_, err := batch.Merge(options.Checkpoint)
	wantError(t, err, "this is a checkpoint")
}

func TestACheckpointOfOtherInputsIsRefusedAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.checkpoint")
	precious := write(t, "result.json", saved(t, run(t, duel(t), batch.Options{Checkpoint: path})))
	for _, c := range []struct {
		s       *scenarios.Scenario
		options batch.Options
		want    string
	}{
		{duel(t), batch.Options{Checkpoint: path, Seed: new(uint64(0))}, `seed "1", not "0"`},
		{duel(t), batch.Options{Checkpoint: path, Trials: 999}, "trials"},
		{duel(t, "rules.actions.spark.cost.SAP=5"), batch.Options{Checkpoint: path}, "rules_hash"},
		{duel(t), batch.Options{Checkpoint: precious}, "not a checkpoint file"},
	} {
		before := read(t, c.options.Checkpoint)
		_, err := batch.Run(t.Context(), c.s, c.options)
		if wantError(t, err, c.options.Checkpoint, c.want); read(t, c.options.Checkpoint) != before {
			t.Errorf("%s: the file was changed", c.want)
		}
	}
}

func TestAShardHoldsNoPlaceholders(t *testing.T) {
	text := read(t, shards(t, duel(t), 2, batch.Options{})[0])
	for _, blank := range []string{`"clock":""`, "null"} {
		if strings.Contains(text, blank) {
			t.Errorf("the shard holds %s", blank)
		}
	}
}
