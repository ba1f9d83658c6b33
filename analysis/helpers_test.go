package analysis_test

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/analysis"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/games/tictactoe"
)

var solve = analysis.Request{Solve: true}

func optionsFor(first games.Spec, request analysis.Request) analysis.Options {
	catalog := games.Catalog{first, chess.Spec(), connect4.Spec(), tictactoe.Spec(), nim.Spec(), nim.Grundy()}
	return analysis.Options{Games: catalog, Request: request, HashMB: 1}
}

func inputOf(text string) []analysis.Input {
	return []analysis.Input{{Reader: strings.NewReader(text)}}
}

func write(t *testing.T, format analysis.Format, text string, options analysis.Options) string {
	t.Helper()
	var output strings.Builder
	if _, err := analysis.Write(t.Context(), &output, format, inputOf(text), options); err != nil {
		t.Fatal(err)
	}
	return output.String()
}

func records(t *testing.T, text string, options analysis.Options) (all []analysis.Record) {
	t.Helper()
	_, err := analysis.Each(t.Context(), inputOf(text), options, func(r analysis.Record) error {
		all = append(all, r)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func untimed(jsonl string) string {
	return regexp.MustCompile(`"ms":\d+`).ReplaceAllString(jsonl, `"ms":0`)
}

func decode(t *testing.T, line string) (object map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(line), &object); err != nil {
		t.Fatalf("%v in %s", err, line)
	}
	return object
}

// randomGames returns move lists of at most that many plies, one a line.
func randomGames(spec games.Spec, count, plies int) string {
	random := rand.New(rand.NewPCG(uint64(count), uint64(plies)))
	var text strings.Builder
	for range count {
		text.WriteString("startpos moves")
		g := spec.Start()
		for range plies {
			if moves := g.Moves(nil); len(moves) > 0 {
				m := moves[random.IntN(len(moves))]
				text.WriteString(" " + games.FormatMove(g, m, games.Plain))
				g.Play(m)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

func linesOf(text string) []string { return slices.Collect(strings.Lines(text)) }
