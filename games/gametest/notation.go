package gametest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/boyi-engine/boyi/games"
)

func (c *checker) styles() []games.Style {
	if _, ok := c.game.(games.Styler); ok {
		return []games.Style{games.Plain, games.Drops, games.Chess960, games.Algebraic}
	}
	return []games.Style{games.Plain}
}

func (c *checker) checkMoveText(now snapshot) error {
	named := map[string]games.Move{}
	for _, m := range c.sample(now.moves) {
		name := strings.ToLower(c.name(m))
		if other, taken := named[name]; taken && other != m {
			return fmt.Errorf("two moves have the MoveText %q", name)
		}
		named[name] = m
		for _, style := range c.styles() {
			text := games.FormatMove(c.game, m, style)
			if words := strings.Fields(text); len(words) != 1 || words[0] != text {
				return fmt.Errorf("the move text %q is not one word", text)
			}
			if read, err := games.ParseMove(c.game, text); err != nil {
				return fmt.Errorf("a move's text does not read back: %w", err)
			} else if read != m {
				return fmt.Errorf("the move text %q reads back as another move", text)
			}
		}
	}
	strays := []string{"", "?", "0", "-1", "pass", "99999999999999999999"}
	for _, s := range c.steps[max(0, len(c.steps)-4):] {
		strays = append(strays, s.name, s.name[1:], s.name[:len(s.name)-1], s.name+"0")
	}
	for _, text := range strays {
		if m, err := games.ParseMove(c.game, text); err == nil && !slices.Contains(now.moves, m) {
			return fmt.Errorf("ReadMove accepts %q, which is not legal", text)
		}
	}
	return nil
}

func (c *checker) checkPositionText(now snapshot) error {
	if i, ok := c.game.(games.Illustrator); ok && !strings.HasSuffix(i.Diagram(), "\n") {
		return errors.New("the Diagram does not end in a newline")
	}
	if _, ok := c.game.(games.PositionWriter); !ok {
		return nil
	}
	if c.spec.Parse == nil {
		return errors.New("the game has PositionText, but its Spec has no Parse")
	}
	for _, style := range c.styles() {
		text := games.FormatPosition(c.game, style)
		if strings.TrimSpace(text) == "" || strings.ContainsAny(text, "\r\n") {
			return fmt.Errorf("the position text %q is not one line", text)
		}
		read, err := c.spec.Parse(text)
		if err != nil {
			return fmt.Errorf("the position text %q does not Parse: %w", text, err)
		}
		if change := c.rereadDifference(now, read, style); change != "" {
			return fmt.Errorf("the position text %q reads back as another position: %s", text, change)
		}
	}
	return nil
}

// rereadDifference compares what position text must keep: not how moves are
// numbered or written, nor the history behind a draw by rule.
func (c *checker) rereadDifference(now snapshot, read games.Game, style games.Style) string {
	got := snap(read)
	if len(got.moves) != len(now.moves) {
		return fmt.Sprintf("it has %d moves, not %d", len(got.moves), len(now.moves))
	}
	got.moves = now.moves
	now.text, got.text = games.FormatPosition(c.game, style), games.FormatPosition(read, style)
	if now.outcome == games.Draw && len(now.moves) > 0 {
		got.outcome, got.score = now.outcome, now.score
	}
	return now.difference(got)
}
