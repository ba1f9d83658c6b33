package chess

import (
	"slices"
	"testing"

	"github.com/boyi-engine/boyi/games"
)

// tradeOut is the textbook recursion: what c nets by taking a piece worth prize
// on s with its cheapest attacker, if that pays.
func tradeOut(p *Position, c color, s square, occupied bitboard, prize int32) int32 {
	attackers := p.attackers(c, s, occupied) & occupied
	for k := pawn; k <= king; k++ {
		if takers := attackers & p.pieces(c, k); takers != 0 {
			if k == king && p.attackers(c.other(), s, occupied)&occupied != 0 {
				return 0
			}
			return max(0, prize-tradeOut(p, c.other(), s, occupied^takers.first().bit(), tradeValues[k]))
		}
	}
	return 0
}

func TestGainsAgreesWithPlainRecursion(t *testing.T) {
	mapped := false
	wander(t, 120, func(p *Position) {
		// The map of attacks is a shortcut for both moves and exchanges.
		if mapped = !mapped; mapped {
			p.mapAttacks()
		}
		for _, m := range p.Moves(nil) {
			mv := move(m)
			if mv&castlingFlag != 0 {
				continue
			}
			occupied := p.occupied() &^ mv.from().bit() &^ mv.to().bit()
			if mv&enPassantFlag != 0 {
				occupied ^= mv.passedPawn().bit()
			}
			risked := tradeValues[max(mv.piece().kind(), mv.promotion())]
			net := games.Score(p.capturedValue(mv) - tradeOut(p, p.turn.other(), mv.to(), occupied, risked))
			if !p.Gains(m, net) || p.Gains(m, net+1) {
				t.Fatalf("%s: %s does not gain exactly %d", p.PositionText(), p.MoveText(m), net)
			}
		}
	})
}

func TestExposuresAgreeWithEachSquaresAttackers(t *testing.T) {
	wander(t, 20, func(p *Position) {
		moves := p.Moves(nil)
		exposures := make([]uint8, len(moves))
		p.Exposures(moves, exposures)
		for i, m := range moves {
			for bit, s := range []square{move(m).from(), move(m).to()} {
				if attacked := p.attackers(p.turn.other(), s, p.occupied()^p.kingOf(p.turn).bit()) != 0; attacked != (exposures[i]>>bit&1 == 1) {
					t.Fatalf("%s: %s has the exposure %d", p.PositionText(), p.MoveText(m), exposures[i])
				}
			}
		}
		if again := p.Moves(nil); !slices.Equal(again, moves) {
			t.Fatalf("%s: mapping the attacks changed the moves", p.PositionText())
		}
	})
}

// A search offers moves remembered from other positions, so those must be judged rightly.
func TestLegalAgreesWithMovesOnStaleMoves(t *testing.T) {
	var stale []games.Move
	wander(t, 60, func(p *Position) {
		legal := p.Moves(nil)
		stale = append(stale[max(len(stale)-200, 0):], legal...)
		for _, m := range stale {
			if got := p.Legal(m); got != slices.Contains(legal, m) {
				t.Fatalf("%s: Legal(%#x) = %v", p.PositionText(), m, got)
			}
		}
	})
}

func TestGivesCheckSeesDirectAndDiscoveredChecks(t *testing.T) {
	wander(t, 100, func(p *Position) {
		for _, m := range p.Moves(nil) {
			got := p.GivesCheck(m)
			p.Play(m)
			want := p.InCheck()
			mayMiss := move(m)&(castlingFlag|enPassantFlag) != 0 && !p.checkers.has(move(m).to())
			p.Undo(m)
			if got != want && (got || !mayMiss) {
				t.Fatalf("%s: GivesCheck(%s) = %v", p.PositionText(), p.MoveText(m), got)
			}
		}
		want := slices.DeleteFunc(p.QuietMoves(nil), func(m games.Move) bool { return !p.GivesCheck(m) })
		got := p.QuietChecks(nil)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("%s: QuietChecks = %x, want %x", p.PositionText(), got, want)
		}
	})
}
