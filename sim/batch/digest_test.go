package batch_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/batch"
)

var digestLine = regexp.MustCompile(`,\s*"digest": "\w+"`)

// unsealed returns a shard or a checkpoint as it was written before there were digests.
func unsealed(text string) string {
	return digestLine.ReplaceAllString(strings.Replace(text, `,"sealed":true`, "", 1), "")
}

func TestAnyEditedDigitIsRefused(t *testing.T) {
	parts := shards(t, duel(t), 2, batch.Options{Trials: 20})
	whole := read(t, parts[1])
	digits := regexp.MustCompile(`[0-9]`).FindAllStringIndex(whole, -1)
	for i := 0; i < len(digits); i += 7 {
		edited := []byte(whole)
		edited[digits[i][0]] ^= 1
		if _, err := batch.Merge(parts[0], write(t, "odd.json", string(edited))); err == nil || !strings.Contains(err.Error(), "odd.json: ") {
			t.Fatalf("with byte %d changed: %v", digits[i][0], err)
		}
	}
	for _, edited := range []string{
		strings.Replace(whole, "jab", "job", 1), digestLine.ReplaceAllString(whole, ""), strings.Replace(whole, `,"sealed":true`, "", 1),
	} {
		_, err := batch.Merge(parts[0], write(t, "odd.json", edited))
		wantError(t, err, "odd.json: the shard was edited")
	}
}

func TestAShardThatIsOnlySavedAnotherWayMerges(t *testing.T) {
	s, options := duel(t, `name="<Duel & \u2028é>"`), batch.Options{Trials: 20}
	parts, want := shards(t, s, 2, options), saved(t, run(t, s, options))
	whole := read(t, parts[1])
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(whole), "", "\t"); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{whole, "\uFEFF" + strings.ReplaceAll(whole, "\n", "\r\n"), indented.String(), unsealed(whole)} {
		if merged, err := batch.Merge(parts[0], write(t, "again.json", text)); err != nil || saved(t, merged) != want {
			t.Errorf("error %v, or another result, from %.60q", err, text)
		}
	}
}

func TestAnEditedCheckpointIsRefusedAndKept(t *testing.T) {
	s, options := duel(t), batch.Options{Trials: 20, Checkpoint: filepath.Join(t.TempDir(), "run.checkpoint")}
	want := saved(t, run(t, s, options))
	whole := read(t, options.Checkpoint)

	edited := strings.Replace(whole, "jab", "job", 1)
	options.Checkpoint = write(t, "odd.checkpoint", edited)
	_, err := batch.Run(t.Context(), s, options)
	if wantError(t, err, "odd.checkpoint: the checkpoint was edited", "delete it"); read(t, options.Checkpoint) != edited {
		t.Error("the file was changed")
	}
	if options.Checkpoint = write(t, "old.checkpoint", unsealed(whole)); saved(t, run(t, s, options)) != want {
		t.Error("a checkpoint without a digest gives another result")
	}
}
