package alphabeta

import "github.com/boyi-engine/boyi/games"

// A question about a quick win or loss is cheap, because it cuts every line
// off at that distance. So the solver asks from the outside in, at growing
// distances, and then for the bare result. A question that cuts little off costs
// as much as that, and tells less.
const (
	// distanceStep is how much further each question looks.
	distanceStep = 6
	// A question up to quickReach must cut off quickSaving plies of the game's
	// remaining length, and a longer one slowSaving.
	quickReach  = 14
	quickSaving = 12
	slowSaving  = 24
	// blindReach is the longest in a game of unknown length.
	blindReach = 8
	// longestQuestion is as far as a worker can follow a line.
	longestQuestion = maxPly - 2*framesBelowRoot
)

// nextGoal picks the question that narrows lo < hi most cheaply. It returns
// false if every such question looks beyond the depth allowed.
func (j *job) nextGoal(lo, hi games.Score) (goal games.Score, ok bool) {
	// The quickest win and loss that are still possible.
	win, mayWin := hi.Plies()
	loss, mayLose := lo.Plies()
	mayWin, mayLose = mayWin && hi > 0, mayLose && lo < 0

	var distance int
	switch {
	case lo >= games.Winning:
		distance, ok = j.narrowDistance(win, lo)
		return games.WinIn(distance), ok && mayWin
	case hi <= -games.Winning:
		distance, ok = j.narrowDistance(loss, hi)
		return games.LossIn(distance) + 1, ok && mayLose
	}

	reach, step := j.reach(), distanceStep
	limited := j.request.Depth > 0 || j.request.Mate > 0
	switch {
	case j.main().drawRules != nil:
		reach, step = min(reach, longestQuestion), 2 // Lines can wander for ever, so the bare result is the last resort.
	case limited:
	case j.pliesLeft == unknownLength:
		reach = blindReach
	default:
		reach = min(max(min(j.pliesLeft-quickSaving, quickReach), j.pliesLeft-slowSaving), longestQuestion)
	}
	mayWin, mayLose = mayWin && win <= reach, mayLose && loss <= reach
	switch {
	case mayWin && (!mayLose || win <= loss):
		return games.WinIn(min(lookAhead(win, step, 1), reach)), true
	case mayLose:
		return games.LossIn(min(lookAhead(loss, step, 0), reach)) + 1, true
	case limited:
		return 0, false
	case hi > 0:
		return 1, true
	default:
		return 0, true
	}
}

// lookAhead returns the distance to ask about after all below nearest failed.
// Its parity is that of a win (odd) or a loss in most games.
func lookAhead(nearest, step, parity int) int {
	distance := nearest + step - 2
	return distance + (distance+parity)%2
}

// reach is the longest win or loss that may be asked about.
func (j *job) reach() int {
	reach := int(games.Won - games.Winning - 1)
	if j.request.Depth > 0 {
		reach = min(reach, j.request.Depth)
	}
	if j.request.Mate > 0 {
		reach = min(reach, 2*min(j.request.Mate, maxPly))
	}
	return reach
}

// narrowDistance returns the distance to ask about when the game is known to
// end no sooner than nearest, and no later than the score furthest says.
func (j *job) narrowDistance(nearest int, furthest games.Score) (int, bool) {
	distance := nearest + nearest/4 + 1
	if last, known := furthest.Plies(); known {
		distance = last - 1 // A proof is seldom much longer than the shortest.
	}
	return min(distance, j.reach()), nearest <= j.reach()
}
