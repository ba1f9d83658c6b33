package games

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// longestMove is the length beyond which a word was hardly meant as a move.
const longestMove = 7

// ErrGameOver is the cause when a move is read in a finished game.
var ErrGameOver = errors.New("the game is over")

// Spec names a game and sets up its positions. Name and Start are required.
type Spec struct {
	// Name selects the game, in lower case: "nim", or "nim:misere" for a variant.
	Name string
	// About describes the game in one line.
	About string
	// Start returns a new game at its start position.
	Start func() Game
	// Parse returns a new game at the position that text describes, or an
	// error that names what makes it impossible.
	Parse func(text string) (Game, error)
	// Variant returns the game that "name:parameters" selects.
	Variant func(parameters string) (Spec, error)
	// Variants shows users what Variant takes, such as "WxH".
	Variants string
	// Starts returns the position texts from which the game is also played, as
	// chess is in Chess960, and StartsName is what that is called.
	Starts     func() []string
	StartsName string
	// UCIVariant is the game's name in the UCI_Variant option of chess-variant
	// programs, if they know it.
	UCIVariant string
	// UCIStyle is how those programs write it.
	UCIStyle Style
	// LearnsAs returns the game whose networks this one shares, such as the same
	// on another size of board. Their features must mean the same.
	LearnsAs func() Spec
	// Options are the game's own settings, and Configure returns the game
	// under values other than their defaults. See [Spec.With].
	Options   []Option
	Configure func(Settings) (Spec, error)
	// OpenTablebase opens the endgame tables in path: folders, separated as in
	// the PATH variable. Folders that are missing or hold no tables do no harm;
	// with no table at all it returns nil and no error. TablebaseOption is the
	// protocol's name for path, such as "SyzygyPath".
	OpenTablebase   func(path string) (Tablebase, error)
	TablebaseOption string
	// OpenRepertoire opens a file of suggested opening moves, in a format that
	// is usual for the game.
	OpenRepertoire func(path string) (Repertoire, error)

	configured *configured
}

// Learned returns the game that s's networks are made for: LearnsAs, or else s.
func (s Spec) Learned() Spec {
	if s.LearnsAs != nil {
		return s.LearnsAs()
	}
	return s
}

// Setup is a position and the way it was reached.
type Setup struct {
	// Game stands after Moves, and can undo them.
	Game Game
	// Moves were played from the start or from the position text.
	Moves []Move
}

// Turn returns the side to move.
func (s Setup) Turn() Player { return TurnOf(s.Game, len(s.Moves)) }

// Origin returns a new game at the position before Moves.
func (s Setup) Origin() Game {
	g := s.Game.Clone()
	TakeBack(g, s.Moves)
	return g
}

// Setup reads a position as people and programs write it: "startpos" or
// position text (which "fen" may precede), optionally followed by "moves …";
// or just moves from the start. Words that could be either are position text.
// Moves may be joined by commas, and squares packed as in "h8i9j7". Empty text is
// the start.
func (s Spec) Setup(text string) (Setup, error) {
	words := strings.Fields(text)
	position, moves := words, []string(nil)
	at := slices.IndexFunc(words, func(w string) bool { return strings.EqualFold(w, "moves") })
	if at >= 0 {
		position, moves = words[:at], words[at+1:]
	}
	g, err := s.position(position)
	if err == nil {
		return s.play(g, moves, false)
	}
	start := s.Start()
	_, notAMove := ParseMove(start, words[0])
	switch first := strings.ToLower(words[0]); {
	case notAMove == nil, s.unpack(start, words[0], len(position) > 1) != nil:
		return s.play(start, slices.Concat(position, moves), at < 0)
	case at >= 0:
		return Setup{}, err
	case first == "fen" || first == "startpos" || s.Parse != nil && (len(first) > longestMove || strings.Contains(first, "/")):
		return Setup{}, err
	case s.Parse == nil:
		return Setup{}, notAMove
	default:
		return Setup{}, fmt.Errorf("%w (and as moves: %w)", err, notAMove)
	}
}

func (s Spec) position(words []string) (Game, error) {
	if len(words) > 1 && strings.EqualFold(words[0], "fen") {
		words = words[1:]
	}
	switch {
	case len(words) == 0, len(words) == 1 && strings.EqualFold(words[0], "startpos"):
		return s.Start(), nil
	case strings.EqualFold(words[0], "startpos"):
		return nil, fmt.Errorf(`expected "moves" after "startpos", not %.40q`, words[1])
	case s.Parse == nil:
		return nil, fmt.Errorf(`%s has no position text: use "startpos moves …"`, s.Name)
	}
	return s.Parse(strings.Join(words, " "))
}

// Catalog is the games that a program offers. The first is its default.
type Catalog []Spec

// Find returns the game that name selects, in any letter case: a Name, a
// UCIVariant, or "name:parameters". The empty name selects the default.
// Options may follow, as [Spec.With] writes them.
func (c Catalog) Find(name string) (Spec, error) {
	if name, query, ok := strings.Cut(name, "?"); ok {
		return c.findWith(name, query)
	}
	name = strings.ToLower(strings.TrimSpace(name))
	for _, s := range c {
		if name == "" || name == strings.ToLower(s.Name) || name == s.UCIVariant {
			return s, nil
		}
	}
	base, parameters, _ := strings.Cut(name, ":")
	names := make([]string, len(c))
	for i, s := range c {
		if base == strings.ToLower(s.Name) && s.Variant != nil {
			return s.Variant(parameters)
		}
		names[i] = s.Name
	}
	return Spec{}, fmt.Errorf("unknown game %.40q: the games are %s", name, strings.Join(names, ", "))
}

// FindStarts returns the game whose StartsName is name, in any letter case.
func (c Catalog) FindStarts(name string) (Spec, bool) {
	at := slices.IndexFunc(c, func(s Spec) bool { return s.Starts != nil && strings.EqualFold(s.StartsName, name) })
	if at < 0 {
		return Spec{}, false
	}
	return c[at], true
}
