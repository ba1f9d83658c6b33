package protocol_test

import (
	"regexp"
	"testing"
)

// timing matches what differs between two runs of one search.
var timing = regexp.MustCompile(` (nps|time|hashfull) \d+`)

func TestAZeroLeavesARealLimitInForce(t *testing.T) {
	last := func(limits string) string { return lastInfo(script(t, "go "+limits)) }
	for _, limit := range []string{"depth 8", "nodes 30000"} {
		want := last(limit)
		for _, zeros := range []string{
			"wtime 0 btime 0", "wtime 0 btime 0 winc 0 binc 0 movestogo 0", "p1time 0 p2time 900", "btime 0", "winc 10",
			"mate 0", "movetime 0", "depth 0 nodes 0 mate 0 movetime 0 wtime 0",
		} {
			if got := last(zeros + " " + limit); got != want {
				t.Errorf("go %s %s ends with\n%s, not\n%s", zeros, limit, got, want)
			}
		}
	}
	// Neither a clock nor "infinite" gives way.
	for _, limits := range []string{"wtime 9000000 btime 9000000 mate 0 depth 0 nodes 0", "infinite wtime 0 btime 0 depth 0"} {
		d := converse(t, testConfig())
		d.send("go " + limits)
		d.until("info depth 7 ")
		d.send("quit")
	}
	script(t, "go depth 0 wtime 0", "go mate 0", "go nodes 0", "go movetime 0").wantCount(t, "bestmove", 4)
}
