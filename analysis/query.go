package analysis

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/positions"
)

// The actions of a query.
const (
	actionAnalyze   = "analyze"
	actionCancel    = "cancel"
	actionCancelAll = "cancel_all"
)

// maxMoveTimeMS is a year, and far from overflowing a duration.
const maxMoveTimeMS = 365 * 24 * 3600 * 1000

// query is one line sent to [Serve].
type query struct {
	// id and target are JSON text, so that a number stays one.
	id, target         string
	action             string
	game, position     string
	moves, searchMoves []string
	request            Request
	// limited is set if the query has limits of its own, which replace the defaults.
	limited, infinite, stream bool

	// The rest is the server's. started, guarded by its mutex, is also set by
	// whoever answers the query without a search.
	line    int
	weight  int64
	started bool
	ctx     context.Context
	cancel  context.CancelFunc
}

// fieldError is a fault in one field of a query.
type fieldError struct {
	field string
	cause error
}

func (e *fieldError) Error() string { return e.field + ": " + e.cause.Error() }

// parseQuery returns a query even with an error, for the sake of its id.
func parseQuery(line string, defaults Request) (*query, error) {
	q := &query{action: actionAnalyze, request: Request{MultiPV: defaults.MultiPV, FirstMoveOnly: defaults.FirstMoveOnly, NoBook: defaults.NoBook}}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &fields); errors.As(err, new(*json.SyntaxError)) {
		return q, fmt.Errorf("the line is not a JSON object: %w", err)
	} else if fields == nil {
		return q, errors.New("the line is not a JSON object")
	}
	if err := readID(fields["id"], &q.id); err != nil {
		return q, &fieldError{"id", err}
	}
	delete(fields, "id")
	if err := readFields(fields, "", q.readField); err != nil {
		return q, err
	}
	switch {
	case q.action == actionCancel && q.target == "":
		return q, &fieldError{"target", errors.New("give the id of the query to cancel")}
	case q.infinite && q.request.limited():
		return q, &fieldError{"infinite", errors.New("cannot go with another limit")}
	case !q.limited && !q.infinite:
		defaults.MultiPV = q.request.MultiPV
		q.request = defaults
	}
	return q, nil
}

func readFields(fields map[string]json.RawMessage, prefix string, read func(name string, value []byte) error) error {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if string(fields[name]) == "null" {
			continue
		}
		if err := read(strings.ToLower(name), fields[name]); errors.As(err, new(*fieldError)) {
			return err
		} else if err != nil {
			return &fieldError{fmt.Sprintf("%s%.40s", prefix, name), err}
		}
	}
	return nil
}

func (q *query) readField(name string, value []byte) error {
	switch name {
	case "action":
		if json.Unmarshal(value, &q.action) != nil || !slices.Contains([]string{actionAnalyze, actionCancel, actionCancelAll}, q.action) {
			return errors.New(`must be "analyze", "cancel" or "cancel_all"`)
		}
		return nil
	case "target":
		return readID(value, &q.target)
	case "game":
		return read(value, &q.game, "a string")
	case "position":
		return read(value, &q.position, "a string")
	case "moves":
		return read(value, &q.moves, "a list of strings")
	case "searchmoves":
		return read(value, &q.searchMoves, "a list of strings")
	case "stream":
		return read(value, &q.stream, "true or false")
	case "multipv":
		if strings.EqualFold(string(value), `"all"`) {
			q.request.MultiPV = alphabeta.AllMoves
			return nil
		}
		return readCount(value, &q.request.MultiPV, alphabeta.AllMoves)
	case "limits":
		var limits map[string]json.RawMessage
		if err := read(value, &limits, "an object"); err != nil {
			return err
		}
		return readFields(limits, "limits.", q.readLimit)
	}
	return q.readLimit(name, value)
}

func (q *query) readLimit(name string, value []byte) (err error) {
	switch r := &q.request; name {
	case "infinite":
		return read(value, &q.infinite, "true or false")
	case "solve":
		err = read(value, &r.Solve, "true or false")
	case "depth":
		err = readCount(value, &r.Depth, alphabeta.MaxDepth)
	case "nodes":
		err = readCount(value, &r.Nodes, math.MaxInt64)
	case "movetime":
		err = readCount(value, &r.MoveTime, maxMoveTimeMS)
		r.MoveTime *= time.Millisecond
	default:
		return errors.New("no such field")
	}
	q.limited = true
	return err
}

func read(value []byte, into any, kind string) error {
	if json.Unmarshal(value, into) != nil {
		return fmt.Errorf("must be %s, not %.40s", kind, value)
	}
	return nil
}

// readCount takes 1e6 and 5.0 too, as some languages write whole numbers so.
func readCount[N ~int | ~int64](value []byte, into *N, most int64) error {
	n, err := strconv.ParseFloat(string(value), 64)
	if err != nil || n < 1 || n > float64(most) || n != math.Trunc(n) {
		return fmt.Errorf("must be a whole number from 1 to %d, not %.40s", most, value)
	}
	*into = N(n)
	return nil
}

func readID(value []byte, id *string) error {
	var text string
	if len(value) > 0 && value[0] == '"' && json.Unmarshal(value, &text) == nil {
		*id = string(appendQuoted(nil, text))
		return nil
	}
	if _, err := strconv.ParseFloat(string(value), 64); err != nil {
		return errors.New("must be given, as a string or a number")
	}
	*id = string(value)
	return nil
}

// setUp returns the query's position and the request to search it with.
func (q *query) setUp(options *Options) (games.Game, alphabeta.Request, error) {
	request := q.request.search()
	if q.infinite {
		request.Limits = alphabeta.Limits{}
	}
	spec, err := options.Games.Find(q.game)
	if err != nil {
		return nil, request, &fieldError{"game", err}
	}
	request.Book = options.bookFor(spec)
	if strings.TrimSpace(q.position) == "" {
		q.position = "startpos"
	}
	setup, err := spec.Setup(q.position)
	if err != nil {
		return nil, request, &fieldError{"position", err}
	}
	for i, name := range q.moves {
		m, err := games.ParseMove(setup.Game, name)
		if err != nil {
			return nil, request, &fieldError{"moves", fmt.Errorf("move %d: %w", i+1, err)}
		}
		setup.Game.Play(m)
	}
	if len(q.moves) > 0 {
		q.position = positions.WithMoves(q.position, strings.Join(q.moves, " "))
	}
	for _, name := range q.searchMoves {
		m, err := games.ParseMove(setup.Game, name)
		if err != nil {
			return nil, request, &fieldError{"searchmoves", err}
		}
		request.Moves = append(request.Moves, m)
	}
	return setup.Game, request, nil
}
