package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/boyi-engine/boyi/match/stats"
)

func TestFitOfTwoAgreesWithTheirMatch(t *testing.T) {
	pairs := stats.Pairs{50, 200, 400, 300, 80}
	list, _ := stats.Fit(2, []stats.Encounter{{A: 0, B: 1, Pairs: pairs}})
	got, want := list.Lead(0), pairs.Rating()
	if math.Abs(2*got.Elo-want.Elo) > 1e-6 || math.Abs(2*got.EloError/want.EloError-1) > 0.01 {
		t.Errorf("got %+v, want half of %+v", got, want)
	}
}

func TestFitsIntervalsHoldTheTruthAsOftenAsTheySay(t *testing.T) {
	truth, random := []float64{-200, -20, 70, 150}, rand.New(rand.NewPCG(1, 2))
	held, trials := 0, 500
	for range trials {
		var encounters []stats.Encounter
		for _, meeting := range [][3]int{{0, 1, 200}, {1, 2, 60}, {2, 3, 100}, {1, 3, 40}} {
			e := stats.Encounter{A: meeting[0], B: meeting[1]}
			for range meeting[2] {
				if random.Float64() < 1/(1+math.Pow(10, (truth[e.B]-truth[e.A])/400)) {
					e.Singles[2]++
				} else {
					e.Singles[0]++
				}
			}
			encounters = append(encounters, e)
		}
		list, _ := stats.Fit(len(truth), encounters)
		for player, elo := range truth {
			if lead := list.Lead(player); math.Abs(lead.Elo-elo) < lead.EloError {
				held++
			}
		}
	}
	if share := float64(held) / float64(trials*len(truth)); share < 0.93 || share > 0.97 {
		t.Errorf("the 95%% intervals held the truth %.3f of the time", share)
	}
}

func TestFitOfASweepIsFinite(t *testing.T) {
	list, _ := stats.Fit(3, []stats.Encounter{{A: 0, B: 1, Singles: stats.Games{0, 0, 1e6}}, {A: 1, B: 2, Singles: stats.Games{0, 9, 0}}})
	if lead := list.Lead(0); !(lead.Elo > 1000 && lead.Elo < 3000 && lead.EloError > 0) {
		t.Errorf("got %+v", lead)
	}
	if list, unlinked := stats.Fit(3, []stats.Encounter{{A: 0, B: 1, Singles: stats.Games{1, 1, 1}}}); list != nil || unlinked != 2 {
		t.Errorf("a player without games gave %v, %d", list, unlinked)
	}
}
