package audit_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/shard"
)

func TestSameBytesHoweverItIsPlayed(t *testing.T) {
	game := load(t, flawed("trap", "races", "unread", "misplayed"))
	options := audit.Options{Trials: 600, Levels: []int{1, 2}, Workers: 1}
	check := func(how string, want []byte, r *audit.Result, err error) []byte {
		if err != nil {
			t.Fatalf("%s: %v", how, err)
		}
		got := saved(t, r)
		if want != nil && !bytes.Equal(got, want) {
			t.Errorf("%s gives other bytes", how)
		}
		return got
	}
	r, err := audit.Run(t.Context(), game, options)
	want := check("one worker", nil, r, err)
	if !bytes.Contains(want, []byte(`"priority"`)) {
		t.Error("search found nothing, so its part goes untested")
	}

	options.Workers = 16
	r, err = audit.Run(t.Context(), game, options)
	check("16 workers", want, r, err)

	r, err = audit.Read(bytes.NewReader(want))
	check("reading it back", want, r, err)

	for _, count := range []int{1, 7} {
		paths := writeShards(t, game, options, count)
		slices.Reverse(paths)
		r, err = audit.Merge(paths...)
		check(fmt.Sprint(count, " shards"), want, r, err)
	}

	options.Checkpoint = filepath.Join(t.TempDir(), "checkpoint.json")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := audit.Run(stopped, game, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("a cancelled audit returned %v", err)
	}
	for _, how := range []string{"resuming", "resuming once it is over"} {
		r, err = audit.Run(t.Context(), game, options)
		check(how, want, r, err)
	}
	options.Levels = []int{1, 3}
	if _, err := audit.Run(t.Context(), game, options); err == nil || !strings.Contains(err.Error(), "roster_hash") {
		t.Errorf("a checkpoint of other levels gave %v", err)
	}
}

func writeShards(t *testing.T, game *audit.Game, options audit.Options, count int) (paths []string) {
	t.Helper()
	for index := range count {
		var out bytes.Buffer
		if err := audit.RunShard(t.Context(), game, shard.Part{Index: index, Count: count}, options, &out); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, filepath.Join(t.TempDir(), "part.json"))
		if err := os.WriteFile(paths[index], out.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestAShardHoldsNoPlaceholders(t *testing.T) {
	var text strings.Builder
	if err := audit.RunShard(t.Context(), load(t, flawed("trap")), shard.Part{Count: 50}, audit.Options{Trials: 100}, &text); err != nil {
		t.Fatal(err)
	}
	for _, blank := range []string{`"verdict"`, "null"} {
		if strings.Contains(text.String(), blank) {
			t.Errorf("the shard holds %s", blank)
		}
	}
}
