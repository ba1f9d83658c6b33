// Package workloads holds a tiny and a large position of each built-in game and
// puzzle, so that benchmarks time every interface on the same ones.
package workloads

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/builtin"
)

// Workload is a position to time.
type Workload struct {
	// Name selects the game or puzzle, and Size is "tiny", "large", or "local" for a tour too large to prove.
	Name, Size string
	// From is position text, or "" for the start.
	From string
	// Moves follow From.
	Moves []string
}

// Position returns what follows the protocol's "position".
func (w Workload) Position() string {
	if w.From == "" {
		return "startpos moves " + strings.Join(w.Moves, " ")
	}
	return "fen " + w.From + " moves " + strings.Join(w.Moves, " ")
}

// Games returns unfinished positions of the built-in games.
func Games() []Workload {
	played := func(name string, plies int) Workload {
		spec, _ := builtin.Games().Find(name)
		return Workload{Name: name, Size: "large", Moves: quietMoves(spec.Start(), plies)}
	}
	return append(tiny("chess", "connect4", "tictactoe", "gomoku", "nim", "grundy"),
		Workload{Name: "chess", Size: "large", Moves: LongChessGame()}, played("connect4:16x7", 20), played("tictactoe:19x19x7", 150), played("gomoku", 60),
		large("nim", joined(50, ",", func(i int) any { return 1 + i%40 })), large("grundy", "100000"))
}

// LongChessGame returns 800 plies from the start.
func LongChessGame() []string {
	spec, _ := builtin.Games().Find("chess")
	return quietMoves(spec.Start(), 800)
}

// Puzzles returns instances that the default methods solve.
func Puzzles() []Workload {
	random := rand.New(rand.NewPCG(1, 1))
	maze := joined(512, "/", func(int) any { return joined(512, "", func(int) any { return string("....#"[random.IntN(5)]) }) })
	cities := make([]complex128, 30)
	for i := range cities {
		cities[i] = complex(1000*random.Float64(), 1000*random.Float64())
	}
	tour := joined(len(cities), "/", func(i int) any {
		return joined(len(cities), ",", func(j int) any { return int(math.Hypot(real(cities[i]-cities[j]), imag(cities[i]-cities[j]))) })
	})
	const nodes = 5000
	edges := joined(nodes, ",", func(i int) any { return fmt.Sprintf(`["%d","%d",2],["%[1]d","%[3]d",9]`, i, i+1, i+5) })
	connectors := joined(nodes, ",", func(i int) any { return fmt.Sprintf(`{"from":"%d","to":["%d","end"]}`, i, i+1) })
	return append(tiny("sliding", "missionaries", "farmer", "jugs", "hanoi", "queens", "maze", "tsp", "graph", "andor"),
		large("sliding", "12,7,3,14/1,0,10,5/15,4,13,8/2,11,6,9"), large("missionaries", "3000,5"), large("jugs", "4001,2999 to 1500,*"),
		large("hanoi", "14"), large("queens", "64"), large("maze", "octile ...."+maze[4:len(maze)-4]+".... from 0,0 to 511,511"), large("tsp", tour),
		Workload{Name: "tsp", Size: "local", From: "EUC_2D " + joined(500, "/", func(int) any { return fmt.Sprintf("%d,%d", random.IntN(1e5), random.IntN(1e5)) })},
		large("graph", fmt.Sprintf(`{"start":"0","goals":["%d"],"edges":[%s]}`, nodes, edges)),
		large("andor", fmt.Sprintf(`{"root":"0","terminals":["%d","end"],"connectors":[%s]}`, nodes, connectors)))
}

func tiny(names ...string) (all []Workload) {
	for _, name := range names {
		all = append(all, Workload{Name: name, Size: "tiny"})
	}
	return all
}

func large(name, from string) Workload { return Workload{Name: name, Size: "large", From: from} }

func joined(count int, separator string, item func(int) any) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprint(item(i))
	}
	return strings.Join(items, separator)
}

// quietMoves plays up to plies seeded moves that leave the game open, with as
// few captures and pawn moves as it can: chess runs out of those.
func quietMoves(g games.Game, plies int) (names []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for range plies {
		best, least := games.NoMove, math.Inf(1)
		for _, m := range g.Moves(nil) {
			name, cost := games.FormatMove(g, m, games.Algebraic), random.Float64()
			if strings.Contains(name, "x") || name[0] >= 'a' {
				cost++
			}
			if g.Play(m); g.Outcome() == games.Ongoing && cost < least && !mayEnd(g) {
				best, least = m, cost
			}
			g.Undo(m)
		}
		if best == games.NoMove {
			break
		}
		names = append(names, games.FormatMove(g, best, games.Plain))
		g.Play(best)
	}
	return names
}

// mayEnd reports whether some move ends the game.
func mayEnd(g games.Game) (ends bool) {
	for _, m := range g.Moves(nil) {
		g.Play(m)
		ends = ends || g.Outcome() != games.Ongoing
		g.Undo(m)
	}
	return ends
}
