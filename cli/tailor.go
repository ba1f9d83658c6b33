package cli

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The commands' texts are written for Boyi's own program. This file fits them
// to any other: its name, its default game, and nothing that it does not offer.

// ownWords are the words that mean something only beside one of Boyi's own games
// or puzzles, with that one's name.
var ownWords = map[string]string{
	"chess": "chess", "chess960": "chess", "stockfish": "chess", "syzygy": "chess", "polyglot": "chess", "lichess": "chess",
	"connect4": "connect4", "pons": "connect4", "tictactoe": "tictactoe", "gomoku": "gomoku", "gomokufreestyle": "gomokufreestyle",
	"nim": "nim", "grundy": "grundy", "sliding": "sliding", "missionaries": "missionaries", "farmer": "farmer", "jugs": "jugs",
	"hanoi": "hanoi", "queens": "queens", "maze": "maze", "tsp": "tsp", "andor": "andor",
}

// plainExamples serve any catalog, by the command's path below the program.
// SUBJECT is its default game, or its first puzzle.
var plainExamples = map[string][]string{
	"":        {"echo 'go movetime 500' | engine"},
	"analyze": {"engine analyze --movetime 500 --position startpos"},
	"bench":   {"engine bench"},
	"book":    {"engine book --plies 2 SUBJECT.book"},
	"explain": {"engine explain SUBJECT --format svg > SUBJECT.svg"},
	"help":    {"engine help explain"},
	"match":   {"engine match --engine 'name=deep cmd=self depth=4' --engine 'name=shallow cmd=self depth=1' --games 20"},
	"perft":   {"engine perft 3"},
	"play":    {"engine play --level 5", "engine play --side second"},
	"solve":   {"engine solve PUZZLE", "engine solve PUZZLE --algorithm all"},
}

var (
	word = regexp.MustCompile(`[A-Za-z0-9]+`)
	// programName is "engine" where it begins a command line.
	programName = regexp.MustCompile(`(?m)(^  |['"(]|\| |\b(?:from|by) )engine( |$)`)
	// The parts of a text that can be dropped, from the smallest up.
	afterthought = regexp.MustCompile(`, [^,()]+\)`)
	aside        = regexp.MustCompile(` \([^()]*\)| or \w+('s? \w+)?`)
	clause       = regexp.MustCompile(`[;:]?[^;:]+`)
	sentence     = regexp.MustCompile(`(?s).*?(\.\s+|$)`)
)

// needsTailoring reports whether the program differs from Boyi's own. Fitting
// the texts takes milliseconds, which a GUI would wait for at each start.
func (a *app) needsTailoring() bool {
	return a.config.Command != "engine" || a.config.Name != "Boyi" || a.lacks(strings.Join(slices.Collect(maps.Keys(ownWords)), " "))
}

// tailor fits cmd and the commands below it to the catalog.
func (a *app) tailor(cmd *cobra.Command) {
	for _, sub := range slices.Clone(cmd.Commands()) {
		if a.hasNoUse(sub) {
			cmd.RemoveCommand(sub)
		} else {
			a.tailor(sub)
		}
	}
	cmd.Use, cmd.Short = a.withoutKinds(cmd.Use), a.withoutKinds(cmd.Short)
	cmd.Long = a.renamed(strings.TrimSpace(a.without(sentence, a.withoutKinds(cmd.Long))))
	cmd.Example = a.renamed(a.examples(cmd))
	cmd.LocalFlags().VisitAll(a.tailorFlag)
}

func (a *app) hasNoUse(cmd *cobra.Command) bool {
	if cmd.Name() == "solve" {
		return len(a.config.Puzzles) == 0
	}
	return cmd.Flag("game") != nil && cmd.Name() != "web" && len(a.config.Games) == 0
}

func (a *app) tailorFlag(flag *pflag.Flag) {
	if flag.Annotations[declared] != nil {
		return
	}
	if flag.Name == "game" && a.lacks(flag.DefValue) {
		flag.DefValue = a.defaultSubject()
		_ = flag.Value.Set(flag.DefValue) // A string takes any value.
	}
	usage := strings.ReplaceAll(flag.Usage, "default chess", "default "+a.defaultSubject())
	usage = a.without(aside, a.without(afterthought, usage))
	flag.Hidden = flag.Hidden || a.lacks(clause.FindString(usage)) || a.lacks(flag.Name) ||
		len(a.config.Puzzles) == 0 && slices.Contains(puzzleFlags, flag.Name)
	flag.Usage = a.renamed(a.without(clause, usage))
}

// puzzleFlags serve only puzzles, but do not say so.
var puzzleFlags = []string{"weight", "capacity", "tie-break", "goal-test"}

func (a *app) examples(cmd *cobra.Command) string {
	lines := strings.Split(cmd.Example, "\n")
	path := strings.Join(strings.Fields(cmd.CommandPath())[1:], " ")
	if !slices.ContainsFunc(lines, a.lacks) && (path != "help" || len(a.config.Puzzles) > 0) {
		return cmd.Example
	}
	if plain, ok := plainExamples[path]; ok {
		subjects := strings.NewReplacer("SUBJECT", a.defaultSubject(), "PUZZLE", append(a.puzzleNames(), "")[0])
		return subjects.Replace("  " + strings.Join(plain, "\n  "))
	}
	return strings.Join(slices.DeleteFunc(lines, a.lacks), "\n")
}

func (a *app) defaultSubject() string { return slices.Concat(a.gameNames(), a.puzzleNames())[0] }

// lacks reports whether text speaks of something that the catalog does not have.
func (a *app) lacks(text string) bool {
	return slices.ContainsFunc(word.FindAllString(strings.ToLower(text), -1), func(w string) bool {
		name, own := ownWords[w]
		return own && !slices.Contains(a.gameNames(), name) && !slices.Contains(a.puzzleNames(), name) ||
			len(a.config.Puzzles) == 0 && (w == "puzzle" || w == "puzzles")
	})
}

// without drops the parts of text that the catalog lacks, but closes their brackets.
func (a *app) without(part *regexp.Regexp, text string) string {
	return part.ReplaceAllStringFunc(text, func(found string) string {
		if a.lacks(found) {
			return strings.Repeat(")", max(strings.Count(found, ")")-strings.Count(found, "("), 0))
		}
		return found
	})
}

// withoutKinds shortens the lists that name puzzles beside games.
func (a *app) withoutKinds(text string) string {
	if a.lacks("andor") {
		text = strings.ReplaceAll(text, "|andor", "")
	}
	if len(a.config.Puzzles) == 0 {
		return strings.NewReplacer(" and puzzles", "", ", solving puzzles", "", "|PUZZLE", "", ", a puzzle", "").Replace(text)
	}
	return text
}

// message returns the text of an error for this program's user.
func (a *app) message(err error) string {
	text := err.Error()
	if errors.As(err, new(usageError)) && len(a.config.Puzzles) == 0 {
		text = a.withoutKinds(text)
	}
	return a.renamed(text)
}

// renamed puts the program's own names into a help text or a message.
func (a *app) renamed(text string) string {
	text = programName.ReplaceAllString(text, "${1}"+strings.ReplaceAll(a.config.Command, "$", "$$")+"${2}")
	return strings.ReplaceAll(text, "name=Boyi ", "name="+strings.ReplaceAll(a.config.Name, " ", "")+" ")
}
