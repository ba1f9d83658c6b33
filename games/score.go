package games

// Score is the value of a position for the side to move; negating it gives the
// other side's view.
//
// Scores within ±[MaxEval] are estimates, in hundredths of the game's natural
// unit (a pawn, an open line), and 0 is also a draw. Beyond them lie wins and
// losses, whose distance counts plies from the position being scored. A
// shorter win scores higher, and so does a longer loss.
type Score int32

const (
	// Won is the score of a game that is already won.
	Won Score = 32000
	// Winning is a win too far off to count, and so the least that any win
	// scores. As a lower bound it says "won, at whatever distance".
	Winning Score = 20000
	// MaxEval is the largest estimate.
	MaxEval Score = Winning - 1
)

// WinIn returns the score of a win that is plies moves away, counting both
// sides' moves.
func WinIn(plies int) Score { return Won - Score(min(plies, int(Won-Winning))) }

// LossIn returns the score of a loss that is plies moves away.
func LossIn(plies int) Score { return -WinIn(plies) }

// Decisive reports whether s is a win or a loss rather than an estimate or a draw.
func (s Score) Decisive() bool { return s >= Winning || s <= -Winning }

// Plies returns the distance to the win or loss that s stands for. It returns
// false if s holds no distance.
func (s Score) Plies() (plies int, ok bool) {
	if size := max(s, -s); size > Winning {
		return int(Won - size), true
	}
	return 0, false
}

// Reach returns how many plies ahead a search must look to tell whether a
// position is worth at least s. Unless s is a win or a loss, that is further
// than any distance that a score can hold.
func (s Score) Reach() int { return int(Won - max(s, 1-s)) }

// Earlier returns s as seen by the same side one ply earlier, when a win or
// loss is one ply further off.
func (s Score) Earlier() Score {
	switch {
	case s > Winning:
		return s - 1
	case s < -Winning:
		return s + 1
	default:
		return s
	}
}

// Later undoes [Score.Earlier]: it returns the least that a move must be worth
// once played, for it to be worth s before.
func (s Score) Later() Score {
	switch {
	case s > Winning:
		return s + 1
	case s <= -Winning:
		return s - 1
	default:
		return s
	}
}
