package match

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// tellingPlies is the length from which a record is taken to hold a game's moves.
// Some runners write results alone, or the same few moves for every game.
const tellingPlies = 5

// isPGN goes by the name, and otherwise by the first line.
func isPGN(path string) bool {
	file, err := openText(path, "")
	if err != nil {
		return false
	}
	defer file.Close()
	if positions.FormatOf(file.Name) == positions.PGN {
		return true
	}
	start, _ := bufio.NewReader(file).Peek(256)
	return pgn.StartsWithTag(strings.TrimPrefix(string(start), "\ufeff"))
}

func (p *pool) addPGN(ctx context.Context, path, encoding string) error {
	file, err := openText(path, encoding)
	if err != nil {
		return err
	}
	defer file.Close()
	for records := pgn.NewReader(file); ctx.Err() == nil; {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := p.addRecord(record); err != nil {
			return fmt.Errorf("line %d: %w", record.Line, err)
		}
	}
	return ctx.Err()
}

// addRecord passes over a game without a result.
func (p *pool) addRecord(record *pgn.Game) error {
	game := Outcome{First: record.Tag("White"), Second: record.Tag("Black"), Opening: record.Tag("FEN")}
	if game.Result = Result(record.Result); game.Result == "*" || game.Result == "" {
		game.Result = Result(record.Tag("Result"))
	}
	var book []pgn.Move
	for i, m := range record.Moves {
		if len(m.Comments) > 0 && strings.HasPrefix(m.Comments[0], "book") {
			book = record.Moves[:i+1]
		}
	}
	game.Moves = strings.Join(textsOf(record.Moves), " ")
	e := entryOf(game)
	switch names := []string{game.First, game.Second}; {
	case e.points < 0:
		return nil
	case slices.Contains(names, "") || slices.Contains(names, "?") || game.First == game.Second:
		return errors.New("the game does not name two players")
	case !printable(game.First + game.Second):
		return fmt.Errorf("the name %q or %q is not printable text: if the file is not UTF-8, name its encoding with --encoding", game.First, game.Second)
	case len(record.Moves) < tellingPlies && record.Tag("Event") != pgnEvent:
		e.key = 0
	}
	e.reason = Reason(strings.ToLower(cmp.Or(record.Tag("Termination"), "normal")))
	if !printable(string(e.reason)) {
		e.reason = Reason(fmt.Sprintf("%q", e.reason))
	}
	for _, reason := range []Reason{ByTime, ByCrash, ByIllegalMove} {
		if string(e.reason) == termination(reason) {
			e.faulty = [2]bool{game.Result == SecondWins, game.Result == FirstWins}
		}
	}
	sides := [2]Player{{Name: game.First}, {Name: game.Second}}
	return p.add(cmp.Or(record.Variant(), uciGame), sides, joinOpening(game.Opening, textsOf(book)), e)
}

func textsOf(moves []pgn.Move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.Text
	}
	return texts
}
