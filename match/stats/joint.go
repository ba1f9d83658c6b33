package stats

import (
	"math"
	"slices"
)

// Encounter is what player A made against player B, in pairs and in the games
// that are in no pair.
type Encounter struct {
	A, B    int
	Pairs   Pairs
	Singles Games
}

// each calls f with every kind of result: how many there are, their games and A's points.
func (e Encounter) each(f func(count, games, points float64)) {
	for i, n := range e.Pairs {
		f(float64(n), 2, float64(i)/2)
	}
	for i, n := range e.Singles {
		f(float64(n), 1, float64(i)/2)
	}
}

// List is the ratings that best explain all the games of several players.
type List struct {
	// strength and its covariance are in logits, and average 0.
	strength   []float64
	covariance [][]float64
}

// Fit returns the list of greatest likelihood under the logistic model, with
// errors from the spread of the results. If some players took every point from
// the rest, each gets one drawn game more, shared among its opponents, so that
// all figures are finite. If no chain of games links a player to player 0, Fit
// returns nil and that player.
func Fit(players int, encounters []Encounter) (list *List, unlinked int) {
	games, points, opponents := square(players), square(players), make([]float64, players)
	for _, e := range encounters {
		e.each(func(count, n, made float64) {
			games[e.A][e.B] += count * n
			points[e.A][e.B] += count * made
			points[e.B][e.A] += count * (n - made)
		})
		games[e.B][e.A] = games[e.A][e.B]
		opponents[e.A]++
		opponents[e.B]++
	}
	if unlinked := unreached(players, func(a, b int) bool { return games[a][b] > 0 }); unlinked >= 0 {
		return nil, unlinked
	}
	share := func(e Encounter) float64 { return (1/opponents[e.A] + 1/opponents[e.B]) / 2 }
	if unreached(players, func(a, b int) bool { return points[a][b] > 0 }) >= 0 || unreached(players, func(a, b int) bool { return points[b][a] > 0 }) >= 0 {
		for _, e := range encounters {
			for _, cell := range [][2]int{{e.A, e.B}, {e.B, e.A}} {
				games[cell[0]][cell[1]] += share(e)
				points[cell[0]][cell[1]] += share(e) / 2
			}
		}
	}
	list = &List{strength: make([]float64, players), covariance: square(players)}
	inverse := list.maximise(games, points)
	// The sandwich estimate: each encounter's surprise moves the ratings through inverse.
	for _, e := range encounters {
		p := list.expected(e.A, e.B)
		surprise := share(e) * p * (1 - p) // This keeps a run of draws from having no error.
		e.each(func(count, n, made float64) { surprise += count * (made - n*p) * (made - n*p) })
		for i, row := range list.covariance {
			pull := surprise * (inverse[e.A][i] - inverse[e.B][i])
			for j := range row {
				row[j] += pull * (inverse[e.A][j] - inverse[e.B][j])
			}
		}
	}
	return list, -1
}

func (l *List) expected(a, b int) float64 { return 1 / (1 + math.Exp(l.strength[b]-l.strength[a])) }

// maximise is Newton's method. It returns the inverse of the information matrix.
func (l *List) maximise(games, points [][]float64) (inverse [][]float64) {
	n := len(l.strength)
	for range 100 {
		information, gradient := square(n), make([]float64, n)
		for a := range n {
			for b := range n {
				p := l.expected(a, b)
				gradient[a] += points[a][b] - games[a][b]*p
				information[a][a] += games[a][b] * p * (1 - p)
				// Adding 1 everywhere holds the average at 0, which the games leave free.
				information[a][b] += 1 - games[a][b]*p*(1-p)
			}
		}
		inverse = invert(information)
		step, longest := make([]float64, n), 0.0
		for a, row := range inverse {
			for b, x := range row {
				step[a] += x * gradient[b]
			}
			longest = max(longest, math.Abs(step[a]))
		}
		for a := range step {
			l.strength[a] += step[a] / max(1, longest)
		}
		if longest < 1e-9 {
			break
		}
	}
	return inverse
}

// Lead returns how far a player is above the average of all, with Elo, EloError and LOS set.
func (l *List) Lead(player int) Rating {
	lead, deviation := l.strength[player], math.Sqrt(l.covariance[player][player])
	return Rating{Elo: eloPerLogit * lead, EloError: eloPerLogit * z95 * deviation, LOS: math.Erfc(-lead/(deviation*math.Sqrt2)) / 2}
}

func square(n int) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, n)
	}
	return rows
}

// invert is Gauss–Jordan elimination in place. A positive definite matrix needs no pivoting.
func invert(m [][]float64) [][]float64 {
	for k, pivotRow := range m {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range m {
			if factor := row[k]; i != k {
				row[k] = 0
				for j := range row {
					row[j] -= factor * pivotRow[j]
				}
			}
		}
	}
	return m
}

// unreached returns a player to whom no chain of links leads from player 0, or -1.
func unreached(players int, link func(a, b int) bool) int {
	reached := make([]bool, players)
	reached[0] = true
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for b := range players {
			if !reached[b] && link(queue[0], b) {
				reached[b], queue = true, append(queue, b)
			}
		}
	}
	return slices.Index(reached, false)
}
