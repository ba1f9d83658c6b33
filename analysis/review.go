package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/boyi-engine/boyi/eval"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/textio"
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

// ReviewGame reviews the moves of position, such as "startpos moves e2e4 e7e5",
// in the first of options.Games. Moves are named as in game records.
// Options.Progress hears how many of the positions are done.
func ReviewGame(ctx context.Context, position string, options Options) (review *Review, err error) {
	options.Scope = EveryMove
	r, err := newRun([]Input{{Position: cmp.Or(position, "startpos")}}, options, "")
	if err != nil {
		return nil, err
	}
	defer r.options.close()
	r.algebraic = true
	r.visit = func(record Record) error {
		review = record.Review
		return record.Err
	}
	_, err = r.run(ctx)
	return review, err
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

	err error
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

// Chances returns the score that the side to move can expect, from 0 to 100: a
// proved or found win is 100 and a draw 50, and an estimate is worth its
// [eval.Expectation].
func (l Line) Chances() float64 {
	switch {
	case l.Proved == games.Draw:
		return 50
	case l.Score >= games.Winning:
		return 100
	case l.Score <= -games.Winning:
		return 0
	}
	return 100 * eval.Expectation(l.Score)
}

// Loss returns the points of [Line.Chances] that the move gave away.
func (s *Step) Loss() float64 {
	if s.Played == nil {
		return 0
	}
	return max(0, s.Lines[0].Chances()-s.Played.Chances())
}

// A move that allows a forced loss, or lets a forced win slip, is a blunder unless
// the estimate on the other side of it is this lopsided: then it is a mistake, or
// an inaccuracy. The limits are Lichess's.
const lopsided, hopeless = 700, 999

// Judgement grades the move.
func (s *Step) Judgement() Judgement {
	byLoss := min(Judgement(s.Loss()/pointsPerJudgement), Blunder)
	if s.Played == nil {
		return byLoss
	}
	var lead games.Score
	switch best, played := s.Lines[0].Score, s.Played.Score; {
	case played <= -games.Winning && estimated(best):
		lead = -best
	case best >= games.Winning && estimated(played):
		lead = played
	default:
		return byLoss
	}
	switch {
	case lead > hopeless:
		return max(byLoss, Inaccuracy)
	case lead > lopsided:
		return max(byLoss, Mistake)
	}
	return Blunder
}

// estimated tells a guess from a win or loss, found in search or in endgame tables.
func estimated(s games.Score) bool { return max(s, -s) < games.MaxEval*9/10 }

// Threw reports that the move is proved to turn a win into less, or a draw
// into a loss.
func (s *Step) Threw() bool {
	return s.Loss() > 0 && s.Lines[0].Proved != games.Ongoing && s.Played.Proved != games.Ongoing
}

// valueAfter returns the first player's value after that many moves.
func (r *Review) valueAfter(moves int) Line {
	s := &r.Steps[max(moves-1, 0)]
	if moves == 0 || s.Played == nil {
		return s.Lines[0].forFirst(s.Mover)
	}
	return s.Played.forFirst(s.Mover)
}

// ChancesAfter returns the first player's [Line.Chances] after that many of the
// game's moves, from none to all.
func (r *Review) ChancesAfter(moves int) float64 { return r.valueAfter(moves).Chances() }

// setPlayed notes the line of the move played. Searched on its own, it may come
// out above the best line. It then becomes the best, unless a proof forbids that.
func (s *Step) setPlayed(played Line) {
	best := s.Lines[0]
	if s.Played = &played; played.Score <= best.Score {
		return
	}
	if played.AtMost = min(played.AtMost, best.AtMost); played.Score > best.AtMost {
		played.Score, played.Mate, played.HasMate = best.Score, best.Mate, best.HasMate
		if best.Proved == games.Loss {
			played.Proved = games.Loss
		}
		return
	}
	// What is proved of the first line must hold for the position.
	first := played
	first.AtLeast, first.AtMost = max(played.AtLeast, best.AtLeast), best.AtMost
	if first.Exact = played.Exact && first.AtLeast == first.AtMost; played.Proved != games.Win {
		first.Proved = best.Proved
	}
	others := slices.DeleteFunc(slices.Clone(s.Lines), func(l Line) bool { return l.First() == played.First() })
	s.Lines = slices.Insert(others, 0, first)[:len(s.Lines)]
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
			r.Players[player] = textio.EscapeInvalid(name)
		}
	}
	return r
}
