package chess

import (
	"math"
)

// A guess is what chess lore suggests for a term, before any fitting.
type guess struct {
	name        string
	first, size int
	// spread is how far off it may be.
	spread float64
	at     curve
}

// A curve gives the middlegame and endgame worth of a term's ith entry.
type curve func(i float64) (middle, end float64)

// listed gives the entries one by one, two numbers each.
func listed(worths ...float64) curve {
	return func(i float64) (float64, float64) { return worths[2*int(i)], worths[2*int(i)+1] }
}

// advancing grows with the square of a pawn's progress, to the given worths on
// the seventh rank.
func advancing(middle, end float64) curve {
	return func(rank float64) (float64, float64) {
		if rank == 0 || rank == 7 {
			return 0, 0
		}
		share := 0.06 + 0.94*(rank-1)*(rank-1)/25
		return middle * share, end * share
	}
}

// freedom is 0 at the usual number of squares; each further one matters less.
func freedom(usual, middle, end float64) curve {
	return func(squares float64) (float64, float64) {
		gain := math.Log((squares + 1.5) / (usual + 1.5))
		return middle * gain, end * gain
	}
}

// onBoard turns a worth by rank, files from the edge and centrality (-3 to 3)
// into a curve.
func onBoard(worth func(rank, file, central float64) (float64, float64)) curve {
	return func(i float64) (float64, float64) {
		rank, file := int(i)/4, int(i)%4
		return worth(float64(rank), float64(file), float64(inward(rank)+file-3))
	}
}

func locationGuesses() []guess {
	return []guess{
		{"pawn squares", location, 32, 12, onBoard(func(rank, file, _ float64) (float64, float64) {
			if rank == 0 || rank == 7 {
				return 0, 0
			}
			far := max(rank-3, 0)
			return (file-1)*2*min(rank-1, 3) + 4*far*far, 5 * far * far
		})},
		{"knight squares", location + 32, 32, 12, onBoard(func(rank, _, central float64) (float64, float64) {
			return 8*central + 4*(min(rank, 5)-3), 7 * central
		})},
		{"bishop squares", location + 64, 32, 10, onBoard(func(rank, _, central float64) (float64, float64) {
			return 2*central + 8*(min(rank, 1)-1), 3 * central
		})},
		{"rook squares", location + 96, 32, 10, onBoard(func(rank, file, _ float64) (float64, float64) {
			deep := max(2-math.Abs(rank-6), 0)
			return 4*(file-1.5) + 8*deep, 2*(rank-3) + 4*deep
		})},
		{"queen squares", location + 128, 32, 10, onBoard(func(rank, _, central float64) (float64, float64) {
			return central - rank, 6*central + 4*(rank-3)
		})},
		{"king squares", location + 160, 32, 18, onBoard(func(rank, file, central float64) (float64, float64) {
			return [4]float64{15, 25, 0, -10}[int(file)] - 14*min(rank, 4), 9*central + 5*(min(rank, 5)-3)
		})},
	}
}

// guesses lists all terms in order.
func guesses() []guess {
	all := append([]guess{
		{"material", material, 5, 100, listed(75, 105, 330, 330, 345, 350, 460, 590, 1000, 1100)},
	}, locationGuesses()...)
	return append(all, []guess{
		{"tempo", tempo, 1, 10, listed(18, 12)},
		{"doubled", doubled, 1, 10, listed(-8, -20)},
		{"isolated", isolated, 2, 10, listed(-4, -8, -14, -12)},
		{"backward", backward, 2, 10, listed(-2, -4, -12, -10)},
		{"supported", supported, 8, 10, listed(0, 0, 0, 0, 12, 8, 10, 7, 14, 12, 30, 28, 60, 40, 0, 0)},
		{"abreast", abreast, 8, 10, advancing(50, 60)},
		{"candidate", candidate, 8, 12, advancing(30, 70)},
		{"passed", passed, 8, 30, advancing(70, 90)},
		{"passed: own king's distance", passedOwnKing, 8, 6, advancing(0, -18)},
		{"passed: other king's distance", passedFoeKing, 8, 6, advancing(0, 36)},
		{"passed: blocked", passedBlocked, 8, 15, advancing(-10, -30)},
		{"passed: safe step", passedSafeStep, 8, 15, advancing(20, 50)},
		{"passed: safe path", passedSafePath, 8, 20, advancing(20, 90)},
		{"passed: linked", passedLinked, 1, 10, listed(5, 8)},
		{"passed: files from the edge", passedInward, 1, 6, listed(0, -4)},
		{"passed: rook behind", passedRook, 1, 15, listed(10, 20)},
		{"unstoppable", unstoppable, 1, 100, listed(0, 350)},
		{"shelter", shelter, 10, 12, listed(10, 0, 12, 0, 5, 0, -3, 0, -12, 0, 10, 0, 18, 0, 6, 0, -6, 0, -22, 0)},
		{"storm", storm, 10, 12, listed(0, 0, -5, 10, -22, 0, -8, 0, 0, 0, 0, 0, 0, 0, -12, -8, 0, 0, 0, 0)},
		{"king's distance from pawns", kingFromPawns, 1, 6, listed(0, -8)},
		{"knight mobility", knightMobility, 9, 7, freedom(4, 30, 38)},
		{"bishop mobility", bishopMobility, 14, 7, freedom(5, 28, 42)},
		{"rook mobility", rookMobility, 15, 7, freedom(6, 18, 44)},
		{"queen mobility", queenMobility, 28, 7, freedom(10, 18, 50)},
		{"outpost", outpost, 2, 15, listed(26, 16, 20, 6)},
		{"minor piece behind a pawn", behindPawn, 1, 8, listed(6, 4)},
		{"knight with pawns", knightPawns, 1, 4, listed(1, 4)},
		{"bishop pair", bishopPair, 1, 20, listed(24, 55)},
		{"pawns on a bishop's color", bishopPawns, 2, 5, listed(-2, -3, -3, -6)},
		{"long diagonal", longDiagonal, 1, 10, listed(14, 4)},
		{"rook's file", rookFile, 2, 12, listed(12, 6, 28, 6)},
		{"space", space, 1, 3, listed(2, 0)},
		{"threat by a pawn", pawnThreat, 2, 20, listed(50, 35, 55, 30)},
		{"threat by a minor piece", minorThreat, 3, 20, listed(18, 20, 40, 22, 38, 20)},
		{"threat by a rook", rookThreat, 1, 20, listed(45, 20)},
		{"threat by a pawn's step", pushThreat, 1, 10, listed(14, 12)},
		{"hanging", hanging, 2, 15, listed(4, 22, 20, 20)},
		{"contested squares", contested, 1, 3, listed(3, 0)},
		{"siege", siege, 8, 3, listed(1, 0, 1, 0, 1, 0, 0, 0, 4, 0, 3, 0, 3, 0, 3, 1)},
		{"weak squares by the king", weakZone, 2, 8, listed(3, 0, 12, 0)},
		{"safe check", safeCheck, 4, 20, listed(40, 4, 18, 12, 45, 6, 22, 16)},
		{"safe check with attackers", checkRaid, 1, 10, listed(14, 0)},
		{"open lines to the king", kingAir, 1, 3, listed(2, 0)},
	}...)
}
