package gametest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
)

func (c *checker) checkFeaturer(now snapshot) error {
	f, ok := c.game.(games.Featurer)
	if !ok {
		return nil
	}
	count := f.FeatureCount()
	if count < 1 || count > games.MaxFeatures {
		return fmt.Errorf("FeatureCount is %d, not 1 to %d", count, games.MaxFeatures)
	}
	first, err := c.unchanged("FeatureCount", count)
	if s, ok := c.game.(games.FeatureSymmetries); ok && first {
		err = checkSymmetries(s.Symmetries(), count)
	}
	if err != nil {
		return err
	}
	features, err := featuresBelow(count, "Features", f.Features)
	if u, ok := c.game.(games.FeatureUpdater); ok && err == nil {
		return c.checkUpdater(u, now, features)
	}
	return err
}

// featuresBelow returns the features that a method lists, sorted.
func featuresBelow(count int, method string, list func([]uint32) []uint32) ([]uint32, error) {
	features, err := appended(method, list)
	if len(features) > 0 && int64(slices.Max(features)) >= int64(count) {
		return nil, fmt.Errorf("%s lists %d, but FeatureCount is %d", method, slices.Max(features), count)
	}
	return sorted(features), err
}

func checkSymmetries(symmetries [][]uint32, count int) error {
	for i, images := range symmetries {
		if distinct := slices.Compact(sorted(images)); len(images) != count || len(distinct) != count || int(distinct[count-1]) != count-1 {
			return fmt.Errorf("its Symmetries[%d] does not list each of the %d features once", i, count)
		}
	}
	return nil
}

func (c *checker) checkUpdater(u games.FeatureUpdater, now snapshot, features []uint32) (err error) {
	var views [2][]uint32
	for p := range games.Player(2) {
		if views[p], err = featuresBelow(u.FeatureCount(), "FeaturesFor", func(buf []uint32) []uint32 { return u.FeaturesFor(p, buf) }); err != nil {
			return err
		}
	}
	if !slices.Equal(views[now.turn], features) {
		return errors.New("FeaturesFor the side to move are not its Features")
	}
	for _, m := range c.sample(now.moves) {
		var changes [2]games.FeatureChange
		u.FeatureChanges(m, &changes)
		c.game.Play(m)
		after := [2][]uint32{u.FeaturesFor(games.First, nil), u.FeaturesFor(games.Second, nil)}
		c.game.Undo(m)
		for p, change := range changes {
			// As sums are compared, a feature may be both added and removed.
			if !change.Refresh && !slices.Equal(sorted(slices.Concat(views[p], change.Added)), sorted(slices.Concat(after[p], change.Removed))) {
				return fmt.Errorf("the FeatureChanges of %s are not what it does to player %d's features", c.name(m), p+1)
			}
		}
	}
	return nil
}

func (c *checker) checkMoveFeaturer(now snapshot) error {
	f, ok := c.game.(games.MoveFeaturer)
	if !ok || len(now.moves) == 0 {
		return nil
	}
	count := f.MoveFeatureCount()
	if count < 1 || count > games.MaxFeatures {
		return fmt.Errorf("MoveFeatureCount is %d, not 1 to %d", count, games.MaxFeatures)
	}
	moves := c.sample(now.moves)
	all, err := appended("MoveFeatures", func(buf []uint32) []uint32 { return f.MoveFeatures(moves, buf) })
	if err != nil {
		return err
	}
	if len(all) > 0 && int64(slices.Max(all)) >= int64(count) {
		return fmt.Errorf("MoveFeatures lists %d, but MoveFeatureCount is %d", slices.Max(all), count)
	}
	width := len(all) / len(moves)
	for i, m := range moves {
		if !slices.Equal(f.MoveFeatures(moves[i:i+1], nil), all[i*width:][:width]) {
			return fmt.Errorf("MoveFeatures gives %s other features alone than among %d moves, of which each needs equally many", c.name(m), len(moves))
		}
	}
	_, err = c.unchanged("MoveFeatureCount", count)
	return err
}

func (c *checker) checkPhaser(snapshot) error {
	p, ok := c.game.(games.Phaser)
	if !ok {
		return nil
	}
	if p.PhaseCount() > 256 || p.Phase() < 0 || p.Phase() >= p.PhaseCount() {
		return fmt.Errorf("the Phase is %d of a PhaseCount of %d, which may be 256 at most", p.Phase(), p.PhaseCount())
	}
	_, err := c.unchanged("PhaseCount", p.PhaseCount())
	return err
}

func (c *checker) checkScoreAdjuster(now snapshot) error {
	a, ok := c.game.(games.ScoreAdjuster)
	if !ok || now.outcome != games.Ongoing {
		return nil
	}
	for _, score := range []games.Score{-300, 0, 300} {
		if adjusted := a.AdjustScore(score); adjusted > games.MaxEval || adjusted < -games.MaxEval {
			return fmt.Errorf("AdjustScore turns %d into %d, which is beyond ±MaxEval", score, adjusted)
		}
	}
	return nil
}

// hasNetwork reports whether g evaluates by a network, which may tell mirror images apart.
func hasNetwork(g games.Game) bool {
	n, ok := g.(nnue.Networked)
	return ok && n.Network() != nil
}
