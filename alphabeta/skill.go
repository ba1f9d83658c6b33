package alphabeta

import (
	"math"
	"math/rand/v2"
	"slices"
)

// The range of [Skill.Elo]. A rating outside it counts as the nearest within.
const (
	MinElo = 800
	MaxElo = 2800
)

// maxConsidered is the most moves that a weakened player looks at.
const maxConsidered = 128

// weakened returns the skill to play at, or nil for full strength.
func (r *Request) weakened() *Skill {
	if r.Skill == nil || r.Skill.Elo <= 0 && r.Skill.Level >= MaxSkill {
		return nil
	}
	return r.Skill
}

// level returns the place on the ladder, which for a rating lies between levels.
func (s *Skill) level() float64 {
	if s.Elo > 0 {
		return (MaxSkill - 1) * float64(min(max(s.Elo, MinElo), MaxElo)-MinElo) / (MaxElo - MinElo)
	}
	return float64(max(s.Level, 0))
}

// playWeakly errs as people do. It knows no theory and looks only a little
// ahead; it misjudges moves, but rarely by much; and now and then it forgets
// that the opponent moves too.
func (j *job) playWeakly() {
	w, skill := j.main(), j.request.Skill
	level := skill.level()
	weakness := (MaxSkill - level) / MaxSkill
	random := rand.New(rand.NewPCG(skill.Seed, hashOf(w.game.Key())))

	w.bounder, w.goalBounder, w.selector = nil, nil, nil
	depth := min(2+int(level/2), j.lastDepth())
	if careless := random.Float64() < 0.5*weakness*weakness*weakness; careless {
		depth, w.tactical = 1, nil
	}
	j.root = j.root[:min(len(j.root), maxConsidered)]
	j.wanted = min(j.wanted, len(j.root))
	w.allow(int64(4000 * math.Pow(1.4, level)))
	for j.depth < depth && (j.depth == 0 || !j.outOfTime(1)) {
		before := slices.Clone(j.root)
		if !w.iterate(j.root, len(j.root), j.depth+1) {
			if j.depth > 0 {
				copy(j.root, before) // Scores of different depths cannot be compared.
			}
			break
		}
		j.depth++
	}

	// Adding Gumbel noise picks each move with odds of exp(score/blur).
	blur := 4 + 150*weakness*weakness
	choice, liking := 0, math.Inf(-1)
	for i, r := range j.root {
		if l := float64(r.score) - blur*math.Log(random.ExpFloat64()); l > liking && r.score != noEval {
			choice, liking = i, l
		}
	}
	promote(j.root, choice, 0)
}
