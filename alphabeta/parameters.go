package alphabeta

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/boyi-engine/boyi/games"
)

// parameters declares all that can be tuned in a search. A tag gives the
// default, the least and the greatest value. Margins are scores, reductions are
// in 1024ths of a ply, and a depth of 0 turns its technique off. None can change
// what is proved.
type parameters struct {
	// The first window lies this close around the last iteration's score.
	AspirationMargin games.Score `tune:"12 4 200"`

	// Reverse futility pruning, for each ply.
	ReverseFutilityDepth  int         `tune:"8 0 16"`
	ReverseFutilityMargin games.Score `tune:"75 20 400"`
	// ReverseFutilityBase is for the node as a whole, and ReverseFutilityDoubt is
	// in 64ths of the evaluation's correction.
	ReverseFutilityBase  games.Score `tune:"15 -60 200"`
	ReverseFutilityDoubt games.Score `tune:"0 0 128"`
	// Razoring, for each ply.
	RazorDepth  int         `tune:"3 0 6"`
	RazorMargin games.Score `tune:"240 80 800"`
	// Null-move pruning starts at NullMoveDepth. Its reduction has a base, grows
	// with each ply, and is a ply more for each NullMoveMargin above beta.
	NullMoveDepth     int         `tune:"3 0 12"`
	NullMoveReduction int         `tune:"4096 1024 6144"`
	NullMoveGrowth    int         `tune:"256 0 768"`
	NullMoveMargin    games.Score `tune:"180 50 800"`
	// ProbCut starts at ProbCutDepth.
	ProbCutDepth  int         `tune:"5 0 12"`
	ProbCutMargin games.Score `tune:"180 60 600"`
	// Internal iterative reduction starts at this depth.
	InternalReductionDepth int `tune:"4 0 12"`

	// Futility pruning.
	FutilityDepth  int         `tune:"7 0 14"`
	FutilityBase   games.Score `tune:"110 0 500"`
	FutilityMargin games.Score `tune:"90 20 400"`
	// Move-count pruning tries MoveCountBase moves, and MoveCountGrowth
	// hundredths more for each ply squared; half as many unless improving.
	MoveCountDepth  int `tune:"16 0 32"`
	MoveCountBase   int `tune:"4 1 40"`
	MoveCountGrowth int `tune:"100 30 800"`
	// History pruning, for each ply.
	HistoryPruningDepth  int `tune:"4 0 8"`
	HistoryPruningMargin int `tune:"4000 1000 16000"`
	// What a move may lose in its exchange (SEE pruning): a noisy one for each
	// ply, a quiet one for each ply squared.
	NoisyExchangeMargin games.Score `tune:"90 20 400"`
	QuietExchangeMargin games.Score `tune:"22 5 200"`
	// A noisy move is still tried early if it loses GambitMargin for each 4,096 of its rank.
	GambitMargin int `tune:"8 0 30"`
	// What quiescence expects a noisy move to gain beyond its exchange.
	DeltaMargin games.Score `tune:"130 30 600"`
	// QuiescenceMoves, unless 0, is the most moves but checks that quiescence tries.
	QuiescenceMoves int `tune:"3 0 10"`
	// ThreatSequenceDepth is the most threats in a sequence.
	ThreatSequenceDepth int `tune:"16 0 40"`
	// QuiescenceTable is 1 if quiescence uses the transposition table.
	QuiescenceTable int `tune:"1 0 1"`

	// Singular extensions start at SingularDepth. The margin is in 16ths, for each ply.
	SingularDepth         int         `tune:"7 0 14"`
	SingularMargin        int         `tune:"24 6 96"`
	DoubleExtensionMargin games.Score `tune:"20 0 200"`
	TripleExtensionMargin games.Score `tune:"80 0 2000"`
	// CheckExtension is 1 if a position in check is searched a ply deeper.
	CheckExtension int `tune:"1 0 1"`

	// Late move reductions: the base, and the factor of log₂ depth × log₂ moves.
	ReductionBase   int `tune:"780 0 2048"`
	ReductionGrowth int `tune:"222 0 512"`
	// What adds to a reduction, or takes from it.
	ReduceNotImproving int `tune:"900 0 2048"`
	ReduceCutNode      int `tune:"1300 0 3072"`
	ReduceAfterNoisy   int `tune:"800 0 2048"`
	ReduceEasyCutoffs  int `tune:"700 0 2048"`
	SparePrincipal     int `tune:"1024 0 2048"`
	SpareKiller        int `tune:"900 0 2048"`
	SpareCheck         int `tune:"1024 0 2048"`
	// SpareHistory is for each 8,192 of history.
	SpareHistory int `tune:"1024 0 3072"`
	// SpareCapture is the same for a noisy move, whose reduction starts from
	// NoisyReduction hundredths of a quiet one's.
	SpareCapture   int `tune:"0 0 3072"`
	NoisyReduction int `tune:"50 0 150"`
	// SpareCorrection is for each point by which correction history moves the evaluation.
	SpareCorrection int `tune:"10 0 40"`
	// A reduced move that costs HindsightMargin of the evaluation is reduced a ply
	// more, and a much reduced one that gains a ply less. 0 turns both off.
	HindsightMargin games.Score `tune:"45 0 300"`
	// A reduced move that beats the best by DeeperMargin is searched again a
	// ply deeper, and one that beats it by less than ShallowerMargin a ply less.
	DeeperMargin    games.Score `tune:"50 10 400"`
	ShallowerMargin games.Score `tune:"8 0 60"`

	// History's bonus for each ply of a cutoff, and its limit.
	HistoryBonus    int `tune:"220 0 600"`
	MaxHistoryBonus int `tune:"2000 500 4000"`
	// HistoryMalus is the blame of a move tried in vain, in hundredths of the bonus.
	HistoryMalus int `tune:"100 0 250"`
	// FarHistory is the hundredths of a bonus that go to continuation history four plies back.
	FarHistory int `tune:"0 0 150"`
	// FailLowBonus is for each ply of a move that no reply could refute.
	FailLowBonus int `tune:"100 0 400"`
	// GainBonus is for each point that a quiet move adds to the evaluation.
	GainBonus int `tune:"10 0 40"`
	// From LookAheadDepth on, or two plies more where they are few, candidates are
	// ranked by the evaluation after each. A point is worth LookAheadWeight of history.
	LookAheadDepth  int `tune:"0 0 12"`
	LookAheadWeight int `tune:"128 1 1024"`
	// OrderWeight is how much history a 256th of a learned order's logit is worth.
	OrderWeight int `tune:"64 1 256"`
	// A move is pruned if its logit is so many 256ths below the first's: the
	// base, and the margin for each ply. Otherwise each whole one adds to its reduction.
	UnlikelyBase   int `tune:"400 0 4000"`
	UnlikelyMargin int `tune:"220 0 1000"`
	ReduceUnlikely int `tune:"100 0 2048"`
	// CorrectionWeight is the most that each table of correction history adds to a score.
	CorrectionWeight int `tune:"56 0 200"`

	// In a game with at most ProofPlies left, the solver gets three quarters of
	// the effort. Otherwise it gets ProofShare hundredths of the deepening's.
	ProofPlies int `tune:"10 0 512"`
	ProofShare int `tune:"2 0 100"`
	// ClockMoves is the most moves that a clock is shared among.
	ClockMoves int `tune:"24 8 60"`
}

// withoutQuiescence holds the defaults that differ in a game that is not
// [games.Tactical]. Its evaluation is trusted less, since it may be taken in
// the middle of a fight.
func (p *parameters) withoutQuiescence() {
	p.ReverseFutilityDepth, p.ReverseFutilityMargin = 6, 100
	p.MoveCountDepth, p.MoveCountBase, p.MoveCountGrowth = 3, 6, 400
	p.FutilityDepth, p.HistoryPruningDepth, p.SingularDepth, p.InternalReductionDepth = 0, 0, 0, 0
	p.ReductionBase, p.ReduceNotImproving, p.ReduceCutNode, p.ReduceEasyCutoffs = 512, 0, 512, 0
	p.AspirationMargin = 30
}

// Parameter is a number that steers selective search or the use of time.
// [games.SearchTuner] and [Request.Parameters] set it by name.
type Parameter struct {
	Name string
	// Value is the one in force for a game, from Min to Max.
	Value, Min, Max int
}

var declared = sync.OnceValue(func() (list []Parameter) {
	for field := range reflect.TypeFor[parameters]().Fields() {
		p := Parameter{Name: field.Name}
		_, _ = fmt.Sscan(field.Tag.Get("tune"), &p.Value, &p.Min, &p.Max) // A test checks the tags.
		list = append(list, p)
	}
	return list
})

// Parameters lists the search parameters, with the values that g gets.
func Parameters(g games.Game) []Parameter {
	list, values := slices.Clone(declared()), reflect.ValueOf(parametersOf(g))
	for i := range list {
		list[i].Value = int(values.Field(i).Int())
	}
	return list
}

func parametersOf(g games.Game) (p parameters) {
	fields := reflect.ValueOf(&p).Elem()
	for i, d := range declared() {
		fields.Field(i).SetInt(int64(d.Value))
	}
	if _, ok := g.(games.Tactical); !ok {
		p.withoutQuiescence()
		if _, ranks := g.(games.Ranker); !ranks {
			p.LookAheadDepth = 3
		}
	}
	if tuner, ok := g.(games.SearchTuner); ok {
		p.set(tuner.SearchParameters())
	}
	return p
}

// set changes the named parameters, each held to its range.
func (p *parameters) set(values map[string]int) {
	if len(values) == 0 {
		return
	}
	fields := reflect.ValueOf(p).Elem()
	for i, d := range declared() {
		if value, ok := values[d.Name]; ok {
			fields.Field(i).SetInt(int64(min(max(value, d.Min), d.Max)))
		}
	}
}
