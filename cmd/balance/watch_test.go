package main

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"
	"time"
)

func TestWatchOutlivesAnErrorAndShowsWhatMoved(t *testing.T) {
	const rules = smallRules + "classes.A.attributes.MIGHT = 2\nclasses.B.attributes.MIGHT = 3\n"
	const duel = smallDuel + "expect = [{ metric = 'duration', at_most = 20 }]\n"
	for _, line := range []string{"run fight.toml", "check fight.toml", "audit rules.toml"} {
		t.Run(line, func(t *testing.T) {
			t.Chdir(t.TempDir())
			save(t, "rules.toml", rules)
			save(t, "fight.toml", duel)
			ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
			defer interrupt()
			printed, stderr := io.Pipe()
			defer printed.Close()
			ended := make(chan exitStatus, 1)
			go func() {
				defer stderr.Close()
				ended <- balance(ctx, strings.Fields(line+" --trials 300 --watch"), io.Discard, stderr)
			}()
			lines := bufio.NewScanner(printed)
			wantInNextRound := func(want string) {
				t.Helper()
				var round strings.Builder
				for lines.Scan() && !strings.HasPrefix(lines.Text(), "Watching") {
					round.WriteString(lines.Text() + "\n")
				}
				if !strings.Contains(round.String(), want) {
					t.Fatalf("want %q in:\n%s", want, &round)
				}
			}

			wantInNextRound("")
			save(t, "rules.toml", "oops"+rules)
			wantInNextRound("rules.toml:1: ")
			save(t, "rules.toml", strings.Replace(rules, `"1d4"`, `"1d4 + MIGHT * 2"`, 1))
			wantInNextRound("before")
			save(t, "rules.toml", rules+"[[ability_tables]]\nfile = 'rows.csv'\nclass = 'A'\n")
			wantInNextRound("rows.csv: ")
			save(t, "rows.csv", "name,damage\nKick,1d2\n")
			wantInNextRound("before")
			interrupt()
			_, _ = io.Copy(io.Discard, printed)
			if status := <-ended; status != exitInterrupted {
				t.Errorf("it ended with %v", status)
			}
		})
	}
}
