package analysis

import (
	"math"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// Review is the analysis of a game's main line.
type Review struct {
	// Players are the names that the record gives, by [games.Player].
	Players [2]string
	// Outcome is the record's: "1-0", "0-1", "1/2-1/2" or "*".
	Outcome string
	// Steps has one position before each move, then the last position.
	Steps []Step
}

// Step is a position of a game, and the move that was played there.
type Step struct {
	Result
	// Ply counts the moves before this one, from the start of the record's numbering.
	Ply   int
	Mover games.Player
	// Move is the move as the record writes it, or "" in the last position.
	Move string
	// Played is the line that starts with Move. It is nil in the last position
	// and for a null move.
	Played *Line
}

// Judgement grades a move by the winning chances that it lost.
type Judgement uint8

// The judgements. Each step from Inaccuracy on stands for 5 more points lost
// out of 100.
const (
	Sound Judgement = iota
	Inaccuracy
	Mistake
	Blunder
)

const pointsPerJudgement = 5

// String returns "", "inaccuracy", "mistake" or "blunder".
func (j Judgement) String() string { return [...]string{"", "inaccuracy", "mistake", "blunder"}[j] }

func (j Judgement) mark() string { return [...]string{"", "?!", "?", "??"}[j] }

func (j Judgement) nag() uint8 { return [...]uint8{0, 6, 2, 4}[j] }

// tenToOne is the estimate at which a side is taken to score ten times as much
// as its opponent.
const tenToOne = 600

// Chances returns the score that the side to move can expect, from 0 to 100: a
// proved or found win is 100 and a draw 50, and an estimate lies on a logistic
// curve between them.
func (l Line) Chances() float64 {
	switch {
	case l.Proved == games.Draw:
		return 50
	case l.Score >= games.Winning:
		return 100
	case l.Score <= -games.Winning:
		return 0
	}
	return 100 / (1 + math.Pow(10, -float64(l.Score)/tenToOne))
}

// Loss returns the points of [Line.Chances] that the move gave away.
func (s *Step) Loss() float64 {
	if s.Played == nil {
		return 0
	}
	return max(0, s.Lines[0].Chances()-s.Played.Chances())
}

// Judgement grades the move.
func (s *Step) Judgement() Judgement { return min(Judgement(s.Loss()/pointsPerJudgement), Blunder) }

// Threw reports that the move is proved to turn a win into less, or a draw
// into a loss.
func (s *Step) Threw() bool {
	return s.Loss() > 0 && s.Lines[0].Proved != games.Ongoing && s.Played.Proved != games.Ongoing
}

// value is the line that the game followed from here, as far as it is known.
func (s *Step) value() Line {
	if s.Played != nil {
		return *s.Played
	}
	return s.Lines[0]
}

// Decider returns the move that threw the game: the last one proved to change
// its result. It returns nil if no move is.
func (r *Review) Decider() *Step {
	for i := len(r.Steps) - 1; i >= 0; i-- {
		if r.Steps[i].Threw() {
			return &r.Steps[i]
		}
	}
	return nil
}

// Count returns how many of a player's moves got a judgement.
func (r *Review) Count(player games.Player, j Judgement) (n int) {
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Mover == player && s.Played != nil && s.Judgement() == j {
			n++
		}
	}
	return n
}

func newReview(record *pgn.Game) *Review {
	r := &Review{Players: [2]string{"first player", "second player"}, Outcome: record.Result, Steps: make([]Step, len(record.Moves)+1)}
	for player, tag := range []string{"White", "Black"} {
		if name := record.Tag(tag); name != "" && name != "?" {
			r.Players[player] = name
		}
	}
	return r
}
