package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestALongMatchReportsItsStandingWithoutATerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lines strings.Builder
		p := gamesProgress{lines: &lines}
		for played := range 36_001 {
			p.show(played, 36_000, func() string { return "even" })
			time.Sleep(time.Second)
		}
		got := strings.Split(lines.String(), "\n")
		if got[0] != "10 of 36000 games: even" || len(got) < 120 || len(got) > 200 {
			t.Errorf("%d lines in ten hours, the first %q", len(got), got[0])
		}
	})
}
