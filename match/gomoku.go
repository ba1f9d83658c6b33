package match

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/board"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/protocol/client"
)

// gomokuOf finds the board and the rule of a five-in-a-row game by playing it,
// so that its name does not matter.
func gomokuOf(spec games.Spec) (client.Gomoku, error) {
	const letters, leastRows = 26, 5
	other := fmt.Errorf("%s is not five in a row, which is all that Gomocup can play", spec.Name)
	if spec.Start == nil {
		return client.Gomoku{}, other
	}
	var game client.Gomoku
	start := spec.Start()
	moves := start.Moves(nil)
	for _, m := range moves {
		square, err := board.ParseSquare(games.FormatMove(start, m, games.Plain), letters, letters)
		if err != nil {
			return game, other
		}
		game.Width, game.Height = max(game.Width, square.Col+1), max(game.Height, square.Row+1)
	}
	wins := func(line string) bool {
		setup, err := spec.Setup(startWord + movesWord + line)
		return err == nil && setup.Game.Outcome() == games.Loss
	}
	if len(moves) != game.Width*game.Height || game.Height < leastRows || !wins("a1 a3 b1 b3 c1 c3 d1 a5 e1") {
		return game, other
	}
	game.ExactlyFive = game.Width > 5 && !wins("a1 a3 b1 b3 c1 c3 e1 a5 f1 b5 d1")
	return game, nil
}

var (
	// offsetLine is an opening as Gomocup and c-gomoku-cli write it: "8,-3, 6,-4".
	offsetLine = regexp.MustCompile(`^-?\d+ *,[-\d, \t]*$`)
	offset     = regexp.MustCompile(`[^, \t]+`)
)

// readOffsets returns entry with its offsets from the centre turned into moves.
func readOffsets(entry positions.Entry, game client.Gomoku) positions.Entry {
	numbers, read := offset.FindAllString(entry.Text, -1), positions.Entry{Line: entry.Line}
	if len(numbers)%2 != 0 {
		read.Err = fmt.Errorf("%d offsets do not make pairs of x,y", len(numbers))
		return read
	}
	var moves []string
	for i := 0; i < len(numbers); i += 2 {
		x, badX := strconv.Atoi(numbers[i])
		y, badY := strconv.Atoi(numbers[i+1])
		square := board.Square{Col: x + game.Width/2, Row: y + game.Height/2}
		if badX != nil || badY != nil || !(board.Board{Width: game.Width, Height: game.Height}).Has(square) {
			read.Err = fmt.Errorf("the offset %.9s,%.9s from the centre is off the %d×%d board", numbers[i], numbers[i+1], game.Width, game.Height)
			return read
		}
		moves = append(moves, square.String())
	}
	read.Text = joinOpening("", moves)
	return read
}
