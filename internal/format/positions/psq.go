package positions

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/lines"
	"github.com/boyi-engine/boyi/internal/format/pgn"
)

// Piskvork saves a game as this header, a line "column,row,milliseconds" for each
// move, counted from 1 at the top left, then perhaps the players' names, and a number.
var (
	psqHeader = regexp.MustCompile(`(?i)^piskvorky (\d\d?)x(\d\d?)(?:, *\d+:\d+, *(\d))?`)
	psqMove   = regexp.MustCompile(`^(-?\d+) *, *(-?\d+)(?: *,.*)?$`)
)

// maxSide is as many columns as there are letters.
const maxSide = 26

// boardSize is that of a record which does not name its game.
type boardSize struct{ width, height int }

func (b boardSize) String() string { return fmt.Sprintf("%dx%d", b.width, b.height) }

func (b boardSize) square(column, row int) string {
	return fmt.Sprintf("%c%d", 'a'+column-1, b.height+1-row)
}

// fits reports whether spec starts with a move to each cell of such a board.
func (b boardSize) fits(spec games.Spec) bool {
	g := spec.Start()
	_, err := games.ParseMove(g, b.square(b.width, 1))
	return err == nil && len(g.Moves(nil)) == b.width*b.height
}

func (b boardSize) misfit(game string) error {
	return fmt.Errorf("this is gomoku on %v, not %s, and its file names no rule: choose the game gomoku:%[1]v or gomokufreestyle:%[1]v", b, game)
}

// readPSQ reads the game whose header is first.
func (r *Reader) readPSQ(e *Entry, first string) error {
	header := psqHeader.FindStringSubmatch(first)
	if header == nil {
		return fmt.Errorf(`line %d: a .psq game starts like "Piskvorky 20x20, 11:11, 0"`, e.Line)
	}
	e.board.width, _ = strconv.Atoi(header[1])
	e.board.height, _ = strconv.Atoi(header[2])
	e.Record = pgn.Unchecked("chess", "", nil) // The default game gets no Variant tag.
	e.Record.Line = e.Line
	var names []string
	for {
		line, err := r.lines.Next()
		text := strings.TrimSpace(line.Text)
		if next := psqHeader.MatchString(text); next || errors.Is(err, io.EOF) {
			if next {
				r.lines.Unread(line)
			}
			break
		} else if err != nil {
			return err
		}
		e.noteEncoding(line)
		if move := psqMove.FindStringSubmatch(text); move != nil {
			e.addStone(line, move[1], move[2], len(names) > 0)
		} else if text != "" && len(names) <= 2 {
			names = append(names, text)
		}
	}
	if len(names) > 2 {
		if header[3] == "1" { // The second player began.
			names[0], names[1] = names[1], names[0]
		}
		e.Record.SetTag("White", names[0])
		e.Record.SetTag("Black", names[1])
	}
	return nil
}

func (e *Entry) addStone(line lines.Line, x, y string, ended bool) {
	column, _ := strconv.Atoi(x)
	row, _ := strconv.Atoi(y)
	var cause error
	switch {
	case e.Err != nil:
		return
	case ended:
		cause = errors.New("a move follows a line that is no move")
	case column < 1 || column > min(e.board.width, maxSide) || row < 1 || row > e.board.height:
		cause = fmt.Errorf("%.9s,%.9s is off the board of %v", x, y, e.board)
	case len(e.Record.Moves) == e.board.width*e.board.height:
		cause = errors.New("the board is full")
	default:
		e.Record.Moves = append(e.Record.Moves, pgn.Move{Text: e.board.square(column, row), Line: line.Number})
		return
	}
	e.Err = &pgn.Error{Line: line.Number, Cause: cause}
}
