package protocol

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/puzzles"
)

const (
	defaultOverheadMS = 10
	maxOverheadMS     = 5000
	maxMultiPV        = 1024
	// emptyValue is how UCI writes an empty string.
	emptyValue = "<empty>"
	// noVariant is the default of UCI_Variant in an engine without chess.
	noVariant = "none"
)

// settings are the options that a search takes a copy of.
type settings struct {
	multiPV, skill int
	overhead       time.Duration
	// seed is the option; gameSeed is the one in use.
	seed, gameSeed        uint64
	ugi, ponder, chess960 bool
	algebraic, debug      bool
	// variantStyle is Plain unless the game was chosen through UCI_Variant.
	variantStyle games.Style
	ownBook      bool
	bookFile     *bookFile
	// methods holds Algorithm and Heuristic.
	methods puzzles.Request
}

func (s *settings) reseed() {
	if s.gameSeed = s.seed; s.seed == 0 {
		s.gameSeed = rand.Uint64()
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

// option is one line of the handshake.
type option struct {
	name string
	// declaration is what follows "type".
	declaration string
	set         func(value string) error
}

func spin(name string, initial, least, most int, set func(int)) option {
	return option{name, fmt.Sprintf("spin default %d min %d max %d", initial, least, most), func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return fmt.Errorf("%.40q is not a whole number from %d to %d", value, least, most)
		}
		set(n)
		return nil
	}}
}

func check(name string, field *bool) option {
	return option{name, "check default " + strconv.FormatBool(*field), func(value string) error {
		on, err := strconv.ParseBool(strings.ToLower(value))
		if err != nil {
			return fmt.Errorf("%.40q is neither true nor false", value)
		}
		*field = on
		return nil
	}}
}

// onChange returns a setter that ignores its own current value. GUIs resend
// defaults, and the default of Game must not undo UCI_Variant, nor the reverse.
func onChange(current string, set func(value string) error) func(string) error {
	return func(value string) error {
		if strings.EqualFold(value, current) {
			return nil
		}
		if err := set(value); err != nil {
			return err
		}
		current = value
		return nil
	}
}

func (s *session) defaultHashMB() int { return min(alphabeta.DefaultHashMB, s.config.MaxHashMB) }

// initOptions declares the options and puts their defaults in force.
func (s *session) initOptions() error {
	set := &s.settings
	*set = settings{multiPV: 1, ownBook: true, skill: alphabeta.MaxSkill, overhead: defaultOverheadMS * time.Millisecond}
	s.options = append(s.gameOptions(),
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
		option{"Clear Hash", "button", func(string) error {
			s.clearHash()
			return nil
		}},
	)
	s.options = append(s.options, s.bookOptions()...)
	if slices.ContainsFunc(s.config.Games, isChess) {
		s.options = append(s.options, check("UCI_Chess960", &set.chess960))
	}
	if len(s.config.Puzzles) > 0 {
		s.options = append(s.options, s.methodOptions()...)
	}
	return s.choose(s.config.Game)
}

// isChess tells the game that a UCI client expects unless it says otherwise.
func isChess(spec games.Spec) bool { return spec.UCIVariant == "chess" }

func (s *session) gameOptions() []option {
	options := []option{{"Game", "string default " + s.config.Game, onChange(s.config.Game, s.choose)}}
	var variants []string
	for _, spec := range s.config.Games {
		if spec.UCIVariant != "" {
			variants = append(variants, spec.UCIVariant)
		}
	}
	if len(variants) == 0 {
		return options
	}
	// Any other variant must differ from the default, or choosing it would do nothing.
	initial := "chess"
	if !slices.Contains(variants, initial) {
		initial, variants = noVariant, slices.Insert(variants, 0, noVariant)
	}
	declaration := "combo default " + initial + " var " + strings.Join(variants, " var ")
	return append(options, option{"UCI_Variant", declaration, onChange(initial, func(value string) error {
		value = strings.ToLower(value)
		if value == noVariant && initial == noVariant {
			return s.choose("")
		}
		at := slices.IndexFunc(s.config.Games, func(spec games.Spec) bool { return spec.UCIVariant == value })
		if at < 0 || value == "" {
			return fmt.Errorf("unknown variant %.40q: the variants are %s", value, strings.Join(variants, ", "))
		}
		s.begin(newGameSubject(s.config.Games[at]), s.config.Games[at].UCIStyle)
		return nil
	})})
}

// choose switches to the game with the given name, or to the default.
func (s *session) choose(name string) error {
	if name == "" {
		name = s.config.Game
	}
	next, err := s.config.find(name)
	if err != nil {
		return err
	}
	s.begin(next, games.Plain)
	return nil
}

func (s *session) begin(next subject, style games.Style) {
	if _, wasGame := s.subject.(*gameSubject); wasGame {
		_, isGame := next.(*gameSubject)
		s.queue.add(task{run: func() {
			// Variants of one type may share keys, and a puzzle's search takes Hash for itself.
			if isGame || s.core.renew(s.core.options) != nil {
				s.core.engine.Clear()
			}
		}})
	}
	s.subject, s.settings.variantStyle = next, style
	s.refused = next.setPosition("startpos")
	s.settings.reseed()
}

func (s *session) configure(name string, change func(*alphabeta.Options)) {
	s.queue.add(task{run: func() {
		if err := s.core.configure(change); err != nil {
			s.out.print(errorLine(fmt.Errorf("option %s: %w", name, err)))
		}
	}})
}

// setOption reads "name NAME [value VALUE]".
func (s *session) setOption(text string) error {
	word, value := cutWord(text)
	if !strings.EqualFold(word, "name") || value == "" {
		return errors.New(`setoption: expected "name NAME value VALUE"`)
	}
	// The value keeps its own spacing, since it may be a path.
	var words []string
	for word, value = cutWord(value); word != "" && !strings.EqualFold(word, "value"); word, value = cutWord(value) {
		words = append(words, word)
	}
	if value == emptyValue {
		value = ""
	}
	name := strings.Join(words, " ")
	for _, o := range s.options {
		if !strings.EqualFold(o.name, name) {
			continue
		}
		if err := o.set(value); err != nil {
			return fmt.Errorf("option %s: %w", o.name, err)
		}
		return nil
	}
	return fmt.Errorf("unknown option %.40q", name)
}
