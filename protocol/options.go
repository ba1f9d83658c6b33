package protocol

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
)

const (
	defaultOverheadMS = 10
	maxOverheadMS     = 5000
	maxMultiPV        = 1024
)

// settings are the options that a search takes a copy of.
type settings struct {
	multiPV, skill, elo    int
	limitStrength, showWDL bool
	overhead               time.Duration
	// seed is the option; gameSeed is the one in use.
	seed, gameSeed        uint64
	ugi, ponder, chess960 bool
	algebraic, debug      bool
	// variantStyle is Plain unless the game was chosen through UCI_Variant.
	variantStyle games.Style
	ownBook      bool
	bookFile     *gameFile[openingBook]
	evalFile     *gameFile[*nnue.Network]
	parameters   map[string]int
	// methods holds Algorithm and Heuristic.
	methods puzzles.Request
}

func (s *settings) reseed() {
	if s.gameSeed = s.seed; s.seed == 0 {
		s.gameSeed = rand.Uint64()
	}
}

// weakening returns the skill to play at, or nil for full strength.
func (s settings) weakening() *alphabeta.Skill {
	switch {
	case s.limitStrength:
		return &alphabeta.Skill{Elo: s.elo, Seed: s.gameSeed}
	case s.skill < alphabeta.MaxSkill:
		return &alphabeta.Skill{Level: s.skill, Seed: s.gameSeed}
	default:
		return nil
	}
}

func (s settings) style() games.Style {
	switch {
	case s.algebraic:
		return games.Algebraic
	case s.chess960 && s.variantStyle == games.Plain:
		return games.Chess960
	default:
		return s.variantStyle
	}
}

func (s *session) defaultHashMB() int { return min(alphabeta.DefaultHashMB, s.config.MaxHashMB) }

// declareOptions puts the defaults in force, and returns the default game.
func (s *session) declareOptions() (subject, error) {
	first, err := s.config.find(s.config.Game)
	if err != nil {
		return nil, err
	}
	s.settings = settings{
		multiPV: 1, ownBook: true, skill: alphabeta.MaxSkill, elo: alphabeta.MinElo, overhead: defaultOverheadMS * time.Millisecond,
		evalFile: newGameFile(s.config.EvalFile, nnue.Load),
	}
	s.options = slices.Concat(s.gameChoices(), s.searchOptions(), s.fileOptions(), s.chessOptions())
	if len(s.config.Puzzles) > 0 {
		s.options = append(s.options, s.methodOptions()...)
	}
	for _, o := range slices.Concat(s.config.Options, s.gameOptions(first)) {
		if err := o.Check(); err != nil {
			return nil, err
		}
		if _, taken := findOption(s.options, o.Name); taken {
			return nil, fmt.Errorf("two options are named %s", o.Name)
		}
		s.options = append(s.options, declare(o))
	}
	return first, nil
}

func (s *session) searchOptions() []option {
	set := &s.settings
	return []option{
		spin("Hash", s.defaultHashMB(), 1, s.config.MaxHashMB, func(n int) {
			s.configure("Hash", func(o *alphabeta.Options) { o.HashMB = n })
		}),
		spin("Threads", 1, 1, s.config.MaxThreads, func(n int) {
			s.configure("Threads", func(o *alphabeta.Options) { o.Threads = n })
		}),
		spin("MultiPV", 1, 1, maxMultiPV, func(n int) { set.multiPV = n }),
		check("Ponder", &set.ponder),
		spin("Move Overhead", defaultOverheadMS, 0, maxOverheadMS, func(n int) { set.overhead = time.Duration(n) * time.Millisecond }),
		spin("Skill Level", alphabeta.MaxSkill, 0, alphabeta.MaxSkill, func(n int) { set.skill = n }),
		spin("Seed", 0, 0, math.MaxInt32, func(n int) {
			set.seed = uint64(n)
			set.reseed()
		}),
		{"Clear Hash", "button", func(string) error {
			s.clearHash()
			return nil
		}},
	}
}

// chessOptions are those that only chess clients know.
func (s *session) chessOptions() []option {
	if !slices.ContainsFunc(s.config.Games, isChess) {
		return nil
	}
	set := &s.settings
	return []option{
		check("UCI_Chess960", &set.chess960),
		check("UCI_ShowWDL", &set.showWDL),
		check("UCI_LimitStrength", &set.limitStrength),
		spin("UCI_Elo", set.elo, alphabeta.MinElo, alphabeta.MaxElo, func(n int) { set.elo = n }),
	}
}

// parameterOptions are the search parameters, with the defaults of the game in play.
func (s *session) parameterOptions() (options []option) {
	g, ok := s.subject.(*gameSubject)
	if !ok {
		return nil
	}
	for _, p := range alphabeta.Parameters(g.spec.Start()) {
		options = append(options, spin(p.Name, p.Value, p.Min, p.Max, func(n int) {
			// Waiting searches hold the old map.
			changed := map[string]int{}
			maps.Copy(changed, s.settings.parameters)
			changed[p.Name], s.settings.parameters = n, changed
		}))
	}
	return options
}

func (s *session) configure(name string, change func(*alphabeta.Options)) {
	s.queue.add(task{run: func() {
		if err := s.core.configure(change); err != nil {
			s.out.print(errorLine(fmt.Errorf("option %s: %w", name, err)))
		}
	}})
}
