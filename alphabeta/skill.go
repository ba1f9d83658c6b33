package alphabeta

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A weakened player is the ordinary search, with less effort and with some first
// moves overlooked. Neither depends on what a game's scores mean. Both follow
// from a rung, on one ladder of about even steps.

// The range of [Skill.Elo]. A rating outside it counts as the nearest within.
const (
	MinElo = 800
	MaxElo = 2800
)

// ratedRungs are in even steps of rating from MinElo to MaxElo. Those of 1400, 1800,
// 2200 and 2600 are set by matches: see docs/levels.md.
var ratedRungs = [...]float64{2.9, 4.8, 6.7, 8.6, 10.55, 12.5, 16.85, 21.2, 24.25, 27.3, 30.3}

func rungOfRating(elo int) float64 {
	place := float64(min(max(elo, MinElo), MaxElo)-MinElo) / (MaxElo - MinElo) * float64(len(ratedRungs)-1)
	below := min(int(place), len(ratedRungs)-2)
	return ratedRungs[below] + (place-float64(below))*(ratedRungs[below+1]-ratedRungs[below])
}

const (
	// fixedLevels is the last level that more time makes no stronger.
	fixedLevels = 10
	// nodeTime places a limit of time on the ladder.
	nodeTime = 500 * time.Nanosecond
	// playoutNodes is how many moves of a playout count as one node of alpha-beta.
	playoutNodes = 14
	// openTop is the rung of full strength in a search without limits.
	openTop = 36
	// playoutGap widens the last step of a Monte-Carlo search, which gains less
	// from effort than alpha-beta does.
	playoutGap = 1.25
	// A ply of depth is worth rungsPerPly, from depth 0 at shallowRung.
	shallowRung, rungsPerPly = 2, 2
	// leastSolverWork is the least effort of which the solver gets a share.
	leastSolverWork = 4 * minProofWork
)

// effortAt returns the nodes that a rung may search.
func effortAt(rung float64) float64 { return 3 * math.Pow(1+rung, 1.5) * math.Pow(1.25, rung) }

// rungOf undoes effortAt.
func rungOf(nodes float64) float64 {
	lo, hi := 0.0, 200.0
	for range 30 {
		if middle := (lo + hi) / 2; effortAt(middle) < nodes {
			lo = middle
		} else {
			hi = middle
		}
	}
	return lo
}

// oversight returns the chance of overlooking each of so many moves. The more
// there are, the smaller the share that is seen.
func (s *Skill) oversight(moves int) float64 {
	level := float64(max(s.Level, 0))
	if s.Elo > 0 {
		level = min(s.rung(0), MaxSkill)
	}
	weakness := 1 - level/MaxSkill
	return 1 - math.Pow(float64(moves), -0.3*weakness-0.35*math.Pow(weakness, 2.5))
}

// weakened returns the skill to play at, or nil for full strength.
func (r *Request) weakened() *Skill {
	if r.Skill == nil || r.Skill.Elo <= 0 && r.Skill.Level >= MaxSkill {
		return nil
	}
	return r.Skill
}

// rung places the skill on a ladder that ends at top.
func (s *Skill) rung(top float64) float64 {
	level := float64(max(s.Level, 0))
	switch {
	case s.Elo > 0:
		return rungOfRating(s.Elo)
	case top < MaxSkill:
		return level * max(top, 0) / MaxSkill
	case level <= fixedLevels:
		return level
	default:
		return fixedLevels + (level-fixedLevels)*(top-fixedLevels)/(MaxSkill-fixedLevels)
	}
}

// handicap ends a weakened search that is measured against a limit of time. How
// fast a game runs is not known beforehand, so the search may use a number of
// nodes at the bottom of the ladder, a share of the time at the top, and a
// weighted geometric mean of the two in between.
type handicap struct {
	nodes float64
	time  time.Duration
	// byTime is the weight of time, and 0 if there is no handicap.
	byTime float64
}

func (h *handicap) spent(nodes int64, elapsed time.Duration) bool {
	return h.byTime > 0 && (1-h.byTime)*math.Log(float64(nodes)/h.nodes)+h.byTime*math.Log(float64(elapsed)/float64(h.time)) >= 0
}

// playWeakly is the routine of [Engine.Search] below full strength.
func (j *job) playWeakly() {
	e, w, skill := j.engine, j.main(), j.request.Skill
	random := rand.New(rand.NewPCG(skill.Seed, hashOf(w.game.Key())))
	rung := j.limitEffort(random)
	if j.handicap.byTime == 0 {
		// One thread keeps the move repeatable.
		defer func(all []*worker) { e.workers = all }(e.workers)
		e.workers = e.workers[:1]
	}
	overlooked := j.overlook(skill.oversight(len(j.root)), random)
	if j.monteCarlo() || effortAt(rung) >= leastSolverWork {
		j.play()
	} else {
		j.deepen(func() bool { return false })
	}
	choice := slices.IndexFunc(j.root, func(r rootMove) bool { return !overlooked[r.move] })
	promote(j.root, choice, 0)
}

// limitEffort lowers the request's limits to the skill's rung, and returns that.
func (j *job) limitEffort(random *rand.Rand) float64 {
	request, scale, gap := &j.request, 1.0, 0.0
	if j.monteCarlo() {
		scale, gap = playoutNodes, playoutGap
	}
	byNodes, byTime, byDepth := math.Inf(1), math.Inf(1), math.Inf(1)
	if request.Nodes > 0 {
		byNodes = rungOf(float64(request.Nodes) / scale)
	}
	if allowed := min(j.budget.soft, j.budget.hard); allowed != forever {
		byTime = rungOf(float64(allowed / nodeTime))
	}
	if request.Depth > 0 {
		byDepth = shallowRung + rungsPerPly*float64(min(request.Depth, j.lastDepth()))
	}
	top := min(byNodes, byTime, byDepth)
	if math.IsInf(top, 1) {
		top = openTop
	}
	rung := request.Skill.rung(top - gap)

	// An effort that varies gives each seed games of its own, even where nothing is overlooked.
	effort := effortAt(rung) * (0.8 + 0.4*random.Float64())
	switch level := request.Skill.Level; {
	case top == byDepth && request.Skill.Elo <= 0 && rung > shallowRung+rungsPerPly:
		request.Depth = int((rung-shallowRung)/rungsPerPly + random.Float64())
	case top == byTime && request.Skill.Elo <= 0 && level > fixedLevels:
		j.handicap = handicap{scale * effort, time.Duration(effort * float64(nodeTime)), float64(level-fixedLevels) / (MaxSkill - fixedLevels)}
	case request.Nodes <= 0 || scale*effort < float64(request.Nodes):
		request.Nodes = 1 + int64(scale*effort)
	}
	return rung
}
