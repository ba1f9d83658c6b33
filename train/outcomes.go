package train

import (
	"context"
	"math"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
)

// Scores are counted in bins this wide, as far as widestScore.
const (
	scoreBin    = 10
	widestScore = 1000
)

// outcomeCounts holds the losses, draws and wins that followed each bin of scores.
type outcomeCounts [2*widestScore/scoreBin + 1][3]float64

// FitCurves returns, for each phase of spec's game, the curve under which the
// results in the files of games at paths are most likely, given their scores.
func FitCurves(ctx context.Context, paths []string, spec games.Spec) ([]eval.Curve, error) {
	counts := make([]outcomeCounts, 1)
	if phaser, ok := spec.Start().(games.Phaser); ok {
		counts = make([]outcomeCounts, phaser.PhaseCount())
	}
	for _, path := range paths {
		err := readGames(path, spec, func(r record) error {
			labelled, err := r.label(spec, 1)
			if err != nil || len(r.Strays) > 0 { // Such a result is not that of best play.
				return err
			}
			g, _ := startOf(spec, r.Start) // Labelling has read it.
			for i, ply := range labelled.plies {
				if ply.target >= 0 {
					phase, score := 0, r.Scores[i-len(r.Opening)]*games.Score(1-2*int(games.TurnOf(g, i)))
					if phaser, ok := g.(games.Phaser); ok {
						phase = phaser.Phase()
					}
					if max(score, -score) <= widestScore {
						counts[phase][(score+widestScore+scoreBin/2)/scoreBin][int(2*ply.target)]++
					}
				}
				g.Play(ply.move)
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
	}
	curves := make([]eval.Curve, len(counts))
	for phase := range counts {
		curves[phase] = counts[phase].likeliest()
	}
	return curves, nil
}

// likeliest climbs from the curve without draws, in ever smaller steps.
func (c *outcomeCounts) likeliest() eval.Curve {
	best := eval.Curve{Spread: math.Round(eval.LogitScale)}
	for step := 64.0; step >= 1; {
		from := best
		for _, way := range [][2]float64{{step, 0}, {-step, 0}, {0, step}, {0, -step}} {
			next := eval.Curve{Margin: from.Margin + way[0], Spread: from.Spread + way[1]}
			if next.Margin >= 0 && next.Spread > 0 && max(next.Margin, next.Spread) <= 2*widestScore && c.likelihood(next) > c.likelihood(best) {
				best = next
			}
		}
		if best == from {
			step /= 2
		}
	}
	return best
}

func (c *outcomeCounts) likelihood(curve eval.Curve) (logarithm float64) {
	for bin, counts := range c {
		win, loss := curve.Chances(games.Score(bin*scoreBin - widestScore))
		for result, chance := range [3]float64{loss, 1 - win - loss, win} {
			logarithm += counts[result] * math.Log(max(chance, 1e-9))
		}
	}
	return logarithm
}
