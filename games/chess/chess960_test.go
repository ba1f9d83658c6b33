package chess_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/games/chess"
)

func TestChess960Starts(t *testing.T) {
	starts, seen := chess.Chess960Starts(), map[string]bool{}
	for n, rank := range map[int]string{0: "bbqnnrkr", 1: "bqnbnrkr", 518: "rnbqkbnr", 959: "rkrnnqbb"} {
		if !strings.HasPrefix(starts[n], rank) {
			t.Errorf("start %d is %s, want %s", n, starts[n], rank)
		}
	}
	kingBetweenRooks, unlikeBishops := regexp.MustCompile(`^\w*r\w*k\w*r`), regexp.MustCompile(`^\w*b(\w\w)*b`)
	for _, fen := range starts {
		if _, err := chess.Spec().Parse(fen); err != nil || seen[fen] || !kingBetweenRooks.MatchString(fen) || !unlikeBishops.MatchString(fen) {
			t.Errorf("%s is repeated or no start: %v", fen, err)
		}
		seen[fen] = true
	}
}
