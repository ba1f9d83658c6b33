package alphabeta_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/testkit/workloads"
)

// manyHeaps returns heaps of every size from 1 to largest.
func manyHeaps(largest int) string {
	sizes := make([]string, largest)
	for i := range sizes {
		sizes[i] = strconv.Itoa(i + 1)
	}
	return strings.Join(sizes, ",")
}

// BenchmarkSizes times each game through the library, from its smallest board
// to its largest. It reports the least that a search costs, and how long one
// of 20 ms really takes, for the best move and for all of them.
func BenchmarkSizes(b *testing.B) {
	const moveTime = 20 * time.Millisecond
	for _, c := range []struct{ game, name, position string }{
		{"chess", "3-men", "8/8/8/4k3/8/8/8/KQ6 w - - 0 1"},
		{"chess", "start", ""},
		{"chess", "218-moves", "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1"},
		{"chess", "18-queens", "qqqqkqqq/qq6/8/8/8/8/QQ6/QQQQKQQQ w - - 0 1"},
		{"connect4:4x4", "start", ""},
		{"connect4", "start", ""},
		{"connect4:16x7", "start", ""},
		{"tictactoe", "start", ""},
		{"tictactoe:19x19x5", "2-stones", "j10 k11"},
		{"tictactoe:19x19x19", "start", ""},
		{"gomoku", "2-stones", "h8 i9"},
		{"nim", "start", ""},
		{"nim", "2-heaps", "1000000,999999"},
		{"nim", "1999-heaps", manyHeaps(1999)},
		{"grundy", "start", ""},
		{"grundy", "1-heap", "100000"},
		{"grundy", "1999-heaps", manyHeaps(1999)},
	} {
		b.Run(c.game+"/"+c.name, func(b *testing.B) {
			e, g := newEngine(b, 1), position(b, c.game, c.position)
			e.Warm(b.Context())
			e.Search(b.Context(), g, nodes(100_000)) // Tables and buffers belong to the start.
			for b.Loop() {
				e.Clear()
				e.Search(b.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{Depth: 1}, FirstMoveOnly: true})
			}
			for unit, lines := range map[string]int{"best": 1, "all": alphabeta.AllMoves} {
				e.Clear()
				began := time.Now()
				r := e.Search(b.Context(), g, alphabeta.Request{Limits: alphabeta.Limits{MoveTime: moveTime}, MultiPV: lines})
				b.ReportMetric(time.Since(began).Seconds()*1e3, unit+"-ms")
				if lines == 1 {
					b.ReportMetric(float64(r.Nodes)/r.Elapsed.Seconds()/1e6, "Mnodes/s")
				}
			}
		})
	}
}

// BenchmarkEach reads a tiny and a large position of each game, and searches it
// one ply deep.
func BenchmarkEach(b *testing.B) {
	for _, w := range workloads.Games() {
		b.Run(w.Name+"/"+w.Size, func(b *testing.B) {
			e := newEngine(b, 1)
			for b.Loop() {
				e.Clear()
				e.Search(b.Context(), position(b, w.Name, w.Position()), alphabeta.Request{Limits: alphabeta.Limits{Depth: 1}})
			}
		})
	}
}

// BenchmarkThousandGames plays that many games of Connect Four at once, at
// 10,000 nodes a move, and reports the most memory that Go held.
func BenchmarkThousandGames(b *testing.B) {
	const gameCount = 1000
	for _, engineCount := range []int{runtime.GOMAXPROCS(0), gameCount} {
		b.Run(strconv.Itoa(engineCount)+"-engines", func(b *testing.B) {
			for b.Loop() {
				engines := make(chan *alphabeta.Engine, engineCount)
				for range engineCount {
					e, _ := alphabeta.New(alphabeta.Options{})
					engines <- e
				}
				var playing sync.WaitGroup
				for i := range gameCount {
					g := position(b, "connect4", fmt.Sprintf("%d%d%d", 1+i%7, 1+i/7%7, 1+i/49%7))
					playing.Go(func() {
						for g.Outcome() == games.Ongoing {
							e := <-engines
							g.Play(e.Search(b.Context(), g, nodes(10_000)).Best())
							engines <- e
						}
					})
				}
				playing.Wait()
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB")
		})
	}
}
