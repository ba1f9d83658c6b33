package tictactoe

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

func specOf(t *testing.T, variant string) games.Spec {
	t.Helper()
	spec, err := games.Catalog{Gomoku(), GomokuFreestyle()}.Find(variant)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

func gomokuAt(t *testing.T, variant, text string) *gomoku {
	t.Helper()
	setup, err := specOf(t, variant).Setup(text)
	if err != nil {
		t.Fatal(err)
	}
	return setup.Game.(*gomoku)
}

// In each row x would play on the star. A bar is off the board.
func TestShapesHaveTheirUsualNames(t *testing.T) {
	for row, want := range map[string]shape{
		"..xx*xx..": five, "..xx*x...": openFour, "x.xx*.xx.": openFour, ".oxx*x...": four, "..xx*.x..": four,
		"...x*x...": wideOpenThree, ".o.x*x...": openThree, "..x.*x...": openThree, ".o.x*x.o.": closedThree, "x..x*..xo": wideClosedThree, "..ox*x...": closedThree,
		"...x*....": widestOpenTwo, "..x.*....": wideOpenTwo, ".x..*....": openTwo, "||x.*....": closedTwo, "....*....": openOne, "||||*....": closedOne, "..ox*xxo.": dead,
	} {
		var w, swapped window
		for i, cell := range row {
			if cell != '*' {
				w |= window(strings.IndexRune(".xo|", cell)) << windowShift(i-reach)
				swapped |= window(strings.IndexRune(".ox|", cell)) << windowShift(reach-i)
			}
		}
		if shapes := &theShapeTables().shapes; shape(shapes[w]&15) != want || shape(shapes[swapped]>>4) != want {
			t.Errorf("%s: got %d, and %d mirrored for o, want %d", row, shapes[w]&15, shapes[swapped]>>4, want)
		}
	}
}

// The oracle is threat analysis, which works on lines and shares no code with patterns.
func TestPatternsAgreeWithThreatsAndWithAFreshBoard(t *testing.T) {
	random, fours := rand.New(rand.NewPCG(1, 1)), 0
	for _, variant := range []string{"gomokufreestyle", "gomokufreestyle:20x20", "gomokufreestyle:9x12"} {
		spec := specOf(t, variant)
		g := spec.Start().(*gomoku)
		for range 1500 {
			if moves := games.LikelyMoves(g, nil); len(moves) == 0 || len(g.stones) > 0 && random.IntN(3) == 0 {
				g.Undo(g.stones[len(g.stones)-1].cell)
			} else if m := moves[random.IntN(len(moves))]; random.IntN(4) == 0 {
				g.FeatureChanges(m, new([2]games.FeatureChange)) // This one is not played.
			} else {
				g.Play(m)
			}
			if g.Outcome() != games.Ongoing {
				continue
			}
			parsed, err := spec.Parse(games.FormatPosition(g, games.Plain))
			if err != nil {
				t.Fatal(err)
			}
			fresh := parsed.(*gomoku)
			if !slices.Equal(g.Features(nil), fresh.Features(nil)) || g.analyse().threatLevel != fresh.analyse().threatLevel {
				t.Fatalf("%s differs from a board that is set up", games.FormatPosition(g, games.Plain))
			}
			p, makers := g.currentPatterns(), g.fourMakers()
			for _, c := range g.Moves(nil) {
				if made := p.parts[p.patternsAt(c)[g.turn]][0]; made != five && (made >= four) != makers.has(c) {
					t.Fatalf("%s: cell %d makes shape %d", games.FormatPosition(g, games.Plain), c, made)
				} else if made == four {
					fours++
				}
			}
		}
	}
	if fours < 100 {
		t.Errorf("only %d fours were met", fours)
	}
}

func TestOneNetworkScoresAGroupAlikeOnEveryBoard(t *testing.T) {
	var scores []games.Score
	for variant, moves := range map[string]string{"gomoku:20x20": "j10 k11 k10 j11 k9", "gomokufreestyle:20x20": "k11 j10 k10 j11 l10", "gomokufreestyle:19x20": "j10 k11 k10 j11 k9"} {
		scores = append(scores, gomokuAt(t, variant, moves).Evaluate())
	}
	if scores[0] == 0 || slices.Min(scores) != slices.Max(scores) {
		t.Errorf("got %v", scores)
	}
	if _, err := nnue.Decode(weights, specOf(t, "gomoku:20x20")); err != nil || len(weights) >= 1<<20 {
		t.Errorf("the network of %d bytes: %v", len(weights), err)
	}
}

// The oracle is the solver, which prunes nothing.
func TestWinsThatSearchAnnouncesAreProved(t *testing.T) {
	engine, err := alphabeta.New(alphabeta.Options{HashMB: 16})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	random, longest := rand.New(rand.NewPCG(2, 2)), 0
	for game := range 60 {
		g := gomokuAt(t, []string{"gomoku", "gomokufreestyle"}[game%2], "h8")
		for g.Outcome() == games.Ongoing {
			line := engine.Search(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Depth: 1}}).Lines[0]
			if plies, ok := line.Score.Plies(); ok {
				engine.Clear()
				proof := engine.Solve(t.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Depth: plies, Nodes: 20_000}}).Lines[0]
				if line.Score > 0 && proof.AtMost < line.Score || line.Score < 0 && proof.AtLeast > line.Score {
					t.Errorf("%s: announced %d, proved %+v", games.FormatPosition(g, games.Plain), line.Score, proof)
				}
				if proof.Proved != games.Ongoing {
					longest = max(longest, plies)
				}
				break
			}
			if moves := games.LikelyMoves(g, nil); !g.InCheck() && random.IntN(2) == 0 {
				line.Moves[0] = moves[random.IntN(len(moves))]
			}
			g.Play(line.Moves[0])
		}
	}
	if longest < 7 {
		t.Errorf("depth 1 saw no proved win beyond %d plies", longest)
	}
}

// The oracle adds the same weights up in floating point, which cannot wrap round.
func TestSumsDoNotOverflowOnACrowdedBoard(t *testing.T) {
	shape, random, most := network().Shape(), rand.New(rand.NewPCG(3, 3)), 0
	layers := nnue.LayersOf(shape, network().Weights())
	for range 10 {
		for g := gomokuAt(t, "gomoku:20x20", ""); g.Outcome() == games.Ongoing; most = max(most, len(g.stones)) {
			moves := g.Candidates(nil)
			if g.Play(moves[random.IntN(len(moves))]); g.InCheck() || len(g.stones)%10 != 0 {
				continue
			}
			logit := layers.OutputBias[0]
			for view := range games.Player(2) {
				sums := slices.Clone(layers.Bias)
				for _, feature := range g.FeaturesFor(g.turn^view, nil) {
					for i := range sums {
						sums[i] += layers.Input[int(feature)*shape.Hidden+i]
					}
				}
				for i, sum := range sums {
					unit := min(max(sum, 0), 1)
					logit += unit * unit * layers.Output[int(view)*shape.Hidden+i]
				}
			}
			if miss := g.Evaluate() - games.Score(logit*eval.LogitScale); max(miss, -miss) > 10 {
				t.Fatalf("%s is off by %d", games.FormatPosition(g, games.Plain), miss)
			}
		}
	}
	if most < 100 {
		t.Errorf("no board had over %d stones", most)
	}
}
