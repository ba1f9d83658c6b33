package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/jsonline"
	"github.com/boyi-engine/boyi/internal/format/positions"
)

// The actions of a query.
const (
	actionAnalyze   = "analyze"
	actionCancel    = "cancel"
	actionCancelAll = "cancel_all"
)

const (
	// maxMoveTimeMS is a year, and far from overflowing a duration.
	maxMoveTimeMS = 365 * 24 * 3600 * 1000
	// maxNodes is a number that a float holds exactly.
	maxNodes = 1e18
)

// query is one line sent to [Serve].
type query struct {
	// id and target are JSON text, so that a number stays one.
	id, target         string
	action             string
	game, position     string
	moves, searchMoves []string
	request            Request
	infinite, stream   bool
	// saysSolve is set if the query has "solve", be it false.
	saysSolve bool

	// The rest is the server's. Under its mutex a waiting query is either
	// withdrawn, or begun and given its stop.
	line      int
	weight    int64
	withdrawn bool
	stop      context.CancelFunc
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
	fields, err := jsonline.Parse(line)
	if err != nil {
		return q, fmt.Errorf("the line is not a JSON object: %w", err)
	} else if !fields.IsObject() {
		return q, errors.New("the line is not a JSON object")
	}
	switch err := readFields(fields, "", q.readField); {
	case q.id == "":
		return q, &fieldError{"id", errNoID}
	case err != nil:
		return q, err
	case q.action == actionCancel && q.target == "":
		return q, &fieldError{"target", errors.New("give the id of the query to cancel")}
	case q.infinite && q.request.limited():
		return q, &fieldError{"infinite", errors.New("cannot go with another limit")}
	case !q.infinite && !q.request.limited():
		defaults.MultiPV, defaults.Solve = q.request.MultiPV, defaults.Solve && !q.saysSolve
		q.request = defaults
	}
	return q, nil
}

// readFields goes on after an error, since the id may come later.
func readFields(fields jsonline.Value, prefix string, read func(name string, value jsonline.Value) error) (first error) {
	for name, value := range fields.Members() {
		if value == jsonline.Null {
			continue
		}
		err := read(strings.ToLower(name), value)
		if _, located := errors.AsType[*fieldError](err); err != nil && !located {
			err = &fieldError{fmt.Sprintf("%s%.40s", prefix, name), err}
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (q *query) readField(name string, value jsonline.Value) error {
	switch name {
	case "id":
		return readID(value, &q.id)
	case "action":
		if q.action, _ = value.Text(); q.action != actionAnalyze && q.action != actionCancel && q.action != actionCancelAll {
			return errors.New(`must be "analyze", "cancel" or "cancel_all"`)
		}
		return nil
	case "target":
		return readID(value, &q.target)
	case "game":
		return readText(value, &q.game)
	case "position":
		return readText(value, &q.position)
	case "moves":
		return readMoves(value, &q.moves)
	case "searchmoves":
		return readMoves(value, &q.searchMoves)
	case "stream":
		return readSwitch(value, &q.stream)
	case "multipv":
		if strings.EqualFold(string(value), `"all"`) {
			q.request.MultiPV = alphabeta.AllMoves
			return nil
		}
		return readCount(value, &q.request.MultiPV, alphabeta.AllMoves)
	case "limits":
		return cmp.Or(expect(value.IsObject(), "an object", value), readFields(value, "limits.", q.readLimit))
	}
	return q.readLimit(name, value)
}

func (q *query) readLimit(name string, value jsonline.Value) error {
	switch r := &q.request; name {
	case "infinite":
		return readSwitch(value, &q.infinite)
	case "solve":
		q.saysSolve = true
		return readSwitch(value, &r.Solve)
	case "depth":
		return readCount(value, &r.Depth, alphabeta.MaxDepth)
	case "nodes":
		return readCount(value, &r.Nodes, maxNodes)
	case "movetime":
		err := readCount(value, &r.MoveTime, maxMoveTimeMS)
		r.MoveTime *= time.Millisecond
		return err
	}
	return errors.New("no such field")
}

func expect(holds bool, kind string, value jsonline.Value) error {
	if holds {
		return nil
	}
	return fmt.Errorf("must be %s, not %.40s", kind, value)
}

func readText(value jsonline.Value, into *string) error {
	text, ok := value.Text()
	*into = text
	return expect(ok, "a string", value)
}

func readSwitch(value jsonline.Value, into *bool) error {
	*into = value == "true"
	return expect(*into || value == "false", "true or false", value)
}

// readMoves takes numbers too, which is what some games' moves are.
func readMoves(value jsonline.Value, into *[]string) error {
	ok := value.IsList()
	*into = nil
	for item := range value.Items() {
		name, isText := item.Text()
		if !isText {
			name, ok = string(item), ok && item.IsNumber()
		}
		*into = append(*into, name)
	}
	return expect(ok, "a list of moves", value)
}

// readCount takes 1e6 and 5.0 too, as some languages write whole numbers so.
func readCount[N ~int | ~int64](value jsonline.Value, into *N, most int64) error {
	n, err := strconv.ParseFloat(string(value), 64)
	if err != nil || n < 1 || n > float64(most) || n != math.Trunc(n) {
		return fmt.Errorf("must be a whole number from 1 to %d, not %.40s", most, value)
	}
	*into = N(n)
	return nil
}

var errNoID = errors.New("must be given, as a string or a number")

func readID(value jsonline.Value, id *string) error {
	switch text, isText := value.Text(); {
	case isText:
		*id = string(appendQuoted(nil, text))
	case value.IsNumber():
		*id = string(value)
	default:
		return errNoID
	}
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
	q.position = positions.WithMoves(q.position, strings.Join(q.moves, " "))
	for _, name := range q.searchMoves {
		m, err := games.ParseMove(setup.Game, name)
		if err != nil {
			return nil, request, &fieldError{"searchmoves", err}
		}
		request.Moves = append(request.Moves, m)
	}
	return setup.Game, request, nil
}
