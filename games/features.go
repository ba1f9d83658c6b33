package games

// MaxFeatures is the greatest FeatureCount.
const MaxFeatures = 1 << 16

// Featurer lists the facts of a position from which a network learns to
// evaluate it. A game without it is learned from its [Boarder].
type Featurer interface {
	// FeatureCount returns the same number, up to MaxFeatures, in every
	// position. Features are below it.
	FeatureCount() int
	// Features appends to buf those that hold, as the side to move sees them.
	// A feature that is listed twice counts twice.
	Features(buf []uint32) []uint32
}

// FeatureUpdater tells how moves change the features, so that a search can
// update a network's sums instead of adding them up for each position. Such a
// network sees each position as both players do.
type FeatureUpdater interface {
	Featurer
	Turner

	// FeaturesFor is Features as p sees the position, whoever is to move.
	FeaturesFor(p Player, buf []uint32) []uint32
	// FeatureChanges is called before the legal move m is played, with empty
	// changes. It adds to changes[p] what m does to FeaturesFor(p).
	FeatureChanges(m Move, changes *[2]FeatureChange)
}

// FeatureChange is the difference that a move makes to one player's features.
type FeatureChange struct {
	Added, Removed []uint32
	// Refresh says that so much changes that the lists are left out.
	Refresh bool
}

// Reset empties c, and keeps its memory.
func (c *FeatureChange) Reset() { c.Added, c.Removed, c.Refresh = c.Added[:0], c.Removed[:0], false }

// FeatureSymmetries lets a [Featurer] learn each position in all its images.
// A board's symmetries are found without it.
type FeatureSymmetries interface {
	// Symmetries returns, for each way of turning or mirroring a position that
	// keeps its value, what each feature becomes. The identity is left out.
	Symmetries() [][]uint32
}

// MoveFeaturer lets a network learn which moves to try first. Selective search
// then takes its order in place of a [Ranker]'s.
type MoveFeaturer interface {
	// MoveFeatureCount returns the same number, up to MaxFeatures, in every
	// position. The features of moves are below it.
	MoveFeatureCount() int
	// MoveFeatures appends to buf equally many features for each of the legal moves.
	MoveFeatures(moves []Move, buf []uint32) []uint32
}

// Phaser gives each phase of a game its own output weights in a network (output
// buckets), so that a feature can matter more in one than in another.
type Phaser interface {
	// PhaseCount returns the same number, from 1 to 256, in every position.
	PhaseCount() int
	// Phase returns a number below PhaseCount.
	Phase() int
}

// ScoreAdjuster has the last word on a network's score, for what rules know
// better, such as material that cannot win.
type ScoreAdjuster interface {
	// AdjustScore returns the evaluation of an unfinished position for which
	// the network gave score.
	AdjustScore(score Score) Score
}
