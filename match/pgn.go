package match

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/pgn"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/internal/store/outfile"
	"github.com/boyi-engine/boyi/protocol/client"
)

const (
	pgnDate  = "2006.01.02"
	pgnEvent = "Boyi match"
)

// WritePGN writes every game in order, with each move's score, depth and time.
// It needs the match's journals, and its game in the catalog unless engines
// refereed it.
func (r *Results) WritePGN(ctx context.Context, w io.Writer, catalog games.Catalog) error {
	if r.pool != nil {
		return r.pool.writePGN(ctx, w, catalog)
	}
	rules, err := r.rulesIn(catalog)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	for game, err := range r.Records() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		record, err := r.transcribe(game, rules)
		if err != nil {
			return fmt.Errorf("game %d: %w", game.Number, err)
		}
		r.label(record, game)
		annotate(record, game)
		if _, err := out.Write(record.Append(out.AvailableBuffer())); err != nil {
			return err
		}
	}
	return out.Flush()
}

// rulesIn returns nil for a game that engines refereed.
func (r *Results) rulesIn(catalog games.Catalog) (*positions.Rules, error) {
	if r.identity.Queried {
		return nil, nil
	}
	spec, err := catalog.Find(r.identity.Game)
	if err != nil {
		return nil, err
	}
	return rulesOf(spec), nil
}

// transcribe returns the moves of the opening and the game, and their start.
func (r *Results) transcribe(game *Record, rules *positions.Rules) (*pgn.Game, error) {
	position, moves := positions.SplitText(game.Opening)
	if moves = append(moves, strings.Fields(game.Moves)...); rules == nil {
		return pgn.Unchecked(r.identity.Game, position, moves), nil
	}
	text := joinOpening(position, moves)
	end, err := rules.Setup(text)
	if err != nil {
		return nil, err
	}
	return rules.Record(end, text), nil
}

func (r *Results) label(record *pgn.Game, game *Record) {
	record.SetTag("Event", pgnEvent)
	record.SetTag("Date", game.Started.Local().Format(pgnDate))
	record.SetTag("Round", fmt.Sprintf("%d.%d", (game.Number+1)/2, 2-game.Number%2))
	record.SetTag("White", game.First)
	record.SetTag("Black", game.Second)
	record.SetResult(string(game.Result))
	record.SetTag("UTCDate", game.Started.UTC().Format(pgnDate))
	record.SetTag("UTCTime", game.Started.UTC().Format(time.TimeOnly))
	var controls, exact [2]string
	for side, player := range r.schedule.players(game.Number - 1) {
		controls[side], exact[side] = timeControlTags(r.identity.limitsOf(r.identity.Players[player]))
	}
	setTags(record, "TimeControl", controls)
	setTags(record, "ExactTimeControl", exact)
	record.SetTag("PlyCount", strconv.Itoa(len(record.Moves)))
	record.SetTag("Termination", termination(game.Reason))
}

// setTags writes one tag for both sides or, if they differ, one for each.
func setTags(record *pgn.Game, name string, values [2]string) {
	for side, prefix := range []string{"White", "Black"} {
		if values[0] == values[1] {
			prefix = ""
		}
		if values[side] != "" {
			record.SetTag(prefix+name, values[side])
		}
	}
}

// timeControlTags returns the standard's tag, whose periods are whole seconds.
// For any other that is "?", and exact has the same form with the fraction.
func timeControlTags(limits Limits) (standard, exact string) {
	control := limits.Clock
	if control == (TimeControl{}) {
		control = TimeControl{Moves: 1, Time: limits.MoveTime}
	}
	switch {
	case control.Time+control.Increment == 0:
		return "-", ""
	case control.Time%time.Second != 0:
		return "?", control.String()
	}
	return control.String(), ""
}

// derivedTag matches the lines of a match's PGN that may differ when the same
// game is written again: in another time zone or release, or once an engine has joined.
var derivedTag = regexp.MustCompile(`^\[(Date|Time|Round|(White|Black)?TimeControl) "[^"]*"\]$`)

// WrotePGN reports whether content holds nothing but some of what WritePGN gives,
// so that replacing it loses nothing.
func (r *Results) WrotePGN(ctx context.Context, content io.Reader, catalog games.Catalog) bool {
	return outfile.Within(func(w io.Writer) error { return r.WritePGN(ctx, w, catalog) }, derivedTag.Match)(content)
}

// termination picks among the values that the PGN standard lists.
func termination(reason Reason) string {
	switch reason {
	case ByRules:
		return "normal"
	case ByTime:
		return "time forfeit"
	case ByCrash, ByHang:
		return "abandoned"
	case ByIllegalMove, ByFlood:
		return "rules infraction"
	default:
		return "adjudication"
	}
}

func annotate(record *pgn.Game, game *Record) {
	book := len(record.Moves) - len(strings.Fields(game.Moves))
	last := &record.Comments
	for i := range record.Moves {
		last = &record.Moves[i].Comments
		if n := i - book; n < 0 {
			*last = []string{"book"}
		} else if n < min(len(game.Scores), len(game.Depths), len(game.Microseconds)) {
			*last = []string{moveComment(game.Scores[n], game.Depths[n], game.Microseconds[n])}
		}
	}
	if game.Detail != "" {
		*last = []string{strings.Join(append(*last, game.Detail), ", ")}
	}
}

// moveComment has the form that other runners write: "+0.25/12 0.104s", or
// "-M4/9 0.002s" with a mate's distance in plies.
func moveComment(score client.Score, depth int, microseconds int64) string {
	seconds := float64(microseconds) / 1e6
	switch {
	case !score.Known:
		return fmt.Sprintf("%.3fs", seconds)
	case !score.Mate:
		return fmt.Sprintf("%+.2f/%d %.3fs", float64(score.Value)/100, depth, seconds)
	case score.Value > 0:
		return fmt.Sprintf("+M%d/%d %.3fs", 2*int64(score.Value)-1, depth, seconds)
	default:
		return fmt.Sprintf("-M%d/%d %.3fs", -2*int64(score.Value), depth, seconds)
	}
}
