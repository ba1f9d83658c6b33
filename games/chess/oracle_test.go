package chess_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	oracle "github.com/corentings/chess/v2"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
)

// TestAgreesWithCorentings plays seeded random games in this package and in an
// independent library, comparing moves, SAN, FEN and outcomes at every ply.
func TestAgreesWithCorentings(t *testing.T) {
	starts := []string{
		chess.StartFEN, kiwipete,
		"n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
		"4k3/p1p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/R3K3 w Q - 0 1",
		"6k1/5p2/8/8/8/8/1Q6/K7 w - - 0 1",
		"kb6/8/8/8/8/8/8/5B1K w - - 0 1",
		"k7/p1p1p1p1/P1P1P1P1/8/8/8/8/7K w - - 0 1",
	}
	count := 70
	if testing.Short() {
		count = 4
	}
	random := rand.New(rand.NewPCG(7, 7))
	endings := map[string]int{}
	var disputes []dispute
	for i := range count {
		ending, disputed := compareGame(t, starts[i%len(starts)], random)
		endings[ending]++
		disputes = append(disputes, disputed...)
	}
	t.Run("disputes", func(t *testing.T) { askStockfish(t, disputes) })
	if len(endings) < 5 && !testing.Short() {
		t.Errorf("the games ended by only %v", endings)
	}
}

func compareGame(t *testing.T, fen string, random *rand.Rand) (ending string, disputes []dispute) {
	t.Helper()
	p, reference := parse(t, fen), newReference(t, fen)
	for {
		theirs := reference.ValidMoves()
		disputes = append(disputes, compareMoves(t, p, reference.Position(), theirs)...)
		if got, want := p.PositionText(), normalFEN(reference.Position(), theirs); got != want {
			t.Fatalf("FEN %s, want %s", got, want)
		}
		if got, want := p.Ending(), endingOf(reference); got != want {
			t.Fatalf("%s: ending %q, want %q", p.PositionText(), got, want)
		}
		if p.Outcome() != games.Ongoing {
			return p.Ending(), disputes
		}
		chosen := &theirs[random.IntN(len(theirs))]
		play(t, p, chosen.String())
		if err := reference.Move(chosen, nil); err != nil {
			t.Fatal(err)
		}
		// The library is slow to count repetitions, so it forgets what cannot recur.
		if reference.Position().HalfMoveClock() == 0 && reference.Outcome() == oracle.NoOutcome {
			reference = newReference(t, reference.FEN())
		}
	}
}

func newReference(t *testing.T, fen string) *oracle.Game {
	t.Helper()
	setUp, err := oracle.FEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return oracle.NewGame(setUp)
}

// compareMoves returns the moves on which the two differ only in whether a
// promotion checks: the library marks them all as it does the queen's.
func compareMoves(t *testing.T, p *chess.Position, reference *oracle.Position, theirs []oracle.Move) (disputes []dispute) {
	t.Helper()
	ours := map[string]string{}
	moves := p.Moves(nil)
	for _, m := range moves {
		ours[p.MoveText(m)] = p.StyledMove(m, games.Algebraic)
	}
	if len(moves) != len(theirs) {
		t.Fatalf("%s: moves %v, want %v", p.PositionText(), ours, theirs)
	}
	for i := range theirs {
		name := theirs[i].String()
		switch got, want := ours[name], (oracle.AlgebraicNotation{}).Encode(reference, &theirs[i]); {
		case got == want:
		case strings.Contains(got, "=") && strings.TrimRight(got, "+#") == strings.TrimRight(want, "+#"):
			disputes = append(disputes, dispute{p.PositionText(), name, got})
		default:
			t.Fatalf("%s: %s is %q, want %q", p.PositionText(), name, got, want)
		}
	}
	return disputes
}

// A dispute is a move, and the SAN that this package gives it.
type dispute struct{ fen, move, san string }

// askStockfish checks each dispute's mark against the checkers and the number
// of replies that Stockfish sees after the move.
func askStockfish(t *testing.T, disputes []dispute) {
	path, err := exec.LookPath("stockfish")
	if err != nil {
		t.Skipf("stockfish is not on PATH, so %d disputed check marks stay open", len(disputes))
	}
	var script strings.Builder
	for _, d := range disputes {
		fmt.Fprintf(&script, "position fen %s moves %s\nd\ngo perft 1\nucinewgame\n", d.fen, d.move)
	}
	cmd := exec.CommandContext(t.Context(), path)
	cmd.Stdin = strings.NewReader("setoption name Hash value 1\n" + script.String())
	output, err := cmd.Output()
	verdicts := regexp.MustCompile(`(?s)Checkers: (\w*).*?Nodes searched: (\d+)`).FindAllStringSubmatch(string(output), -1)
	if err != nil || len(verdicts) != len(disputes) {
		t.Fatalf("%d answers to %d questions, %v", len(verdicts), len(disputes), err)
	}
	for i, d := range disputes {
		want := strings.TrimRight(d.san, "+#")
		if check, stuck := verdicts[i][1] != "", verdicts[i][2] == "0"; check && stuck {
			want += "#"
		} else if check {
			want += "+"
		}
		if d.san != want {
			t.Errorf("%s: %s is %s, want %s", d.fen, d.move, d.san, want)
		}
	}
	t.Logf("Stockfish decided %d check marks", len(disputes))
}

// normalFEN drops an en passant square on which no capture is legal.
func normalFEN(reference *oracle.Position, moves []oracle.Move) string {
	fields := strings.Fields(reference.String())
	if !slices.ContainsFunc(moves, func(m oracle.Move) bool { return m.HasTag(oracle.EnPassant) }) {
		fields[3] = "-"
	}
	return strings.Join(fields, " ")
}

func endingOf(reference *oracle.Game) string {
	switch claims := reference.EligibleDraws(); {
	case reference.Method() == oracle.Checkmate:
		return "checkmate"
	case reference.Method() == oracle.Stalemate:
		return "stalemate"
	case reference.Method() == oracle.InsufficientMaterial:
		return "insufficient material"
	case slices.Contains(claims, oracle.FiftyMoveRule):
		return "fifty-move rule"
	case slices.Contains(claims, oracle.ThreefoldRepetition):
		return "threefold repetition"
	default:
		return ""
	}
}
