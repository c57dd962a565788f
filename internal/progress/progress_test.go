package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheLatestStageIsShownAndCleared(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		ctx, stop := On(t.Context(), &terminal)
		defer stop()
		wantAfter := func(wait time.Duration, want string) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			frames := strings.Split(strings.TrimSuffix(terminal.String(), "\r"), "\r")
			if got := strings.Join(strings.Fields(frames[len(frames)-1]), " "); !strings.HasPrefix(got, want) || want == "" && got != "" {
				t.Errorf("the line is %q, want %q", got, want)
			}
		}
		show, end := Start(ctx, "Playing")
		wantAfter(redrawEvery/2, "")
		wantAfter(3*time.Second, "Playing, 3s 0%")
		showInner, endInner := Start(ctx, "Setting up")
		showInner(1, 4)
		wantAfter(1500*time.Millisecond, "Setting up, 1s (5s to go) 25%")
		endInner()
		show(1, 2)
		wantAfter(time.Second, "Playing, 5s (6s to go) 50%")
		end()
		wantAfter(time.Second, "")
	})
}
