// Package analysis runs a search over whole files of positions and games.
//
// [Each] hands the results to a function, [Write] formats them, and [WriteFile]
// does so resumably. [Serve] answers queries over a stream. All take their
// games from [Options], so they serve any game that has a [games.Spec].
//
// Every position is searched with an empty table. With one thread and no time
// limit, its result depends on nothing but the position and the options.
package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/format/input"
	"github.com/boyi-engine/boyi/internal/format/positions"
	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
	"github.com/boyi-engine/boyi/internal/store/shard"
)

const (
	// DefaultNodes limits a search that is given no limit and is not to solve.
	DefaultNodes = 500_000
	// MaxJobs is the most positions that can be analysed side by side.
	MaxJobs = 1024
	// MaxReviewPlies is the longest game that is reviewed, counting both sides' moves.
	MaxReviewPlies = 20_000
)

// ErrOptions marks an error in the [Options], found before any work began.
var ErrOptions = errors.New("wrong options")

// Request says what to find out about each position. A search ends at the
// first limit that it reaches; a zero field sets none.
type Request struct {
	// Solve asks for a proof instead of a search to a horizon.
	Solve bool `json:"solve"`
	// Depth is in plies. With Solve it is the longest win or loss to look for.
	Depth    int           `json:"depth"`
	Nodes    int64         `json:"nodes"`
	MoveTime time.Duration `json:"movetime_ns"`
	// MultiPV is the number of lines wanted, or [alphabeta.AllMoves]; 0 means 1.
	MultiPV int `json:"multipv"`
	// FirstMoveOnly cuts solved lines to one move, which saves working out the rest.
	FirstMoveOnly bool `json:"first_move_only"`
	// NoBook searches without any opening book.
	NoBook bool `json:"no_book,omitempty"`
}

func (r Request) limited() bool { return r.Solve || r.Depth > 0 || r.Nodes > 0 || r.MoveTime > 0 }

// A table twice the size of a search's entries serves it as well as a larger
// one, costs less to set up and stays in the processor's cache more often.
const (
	nodesPerMB = 1 << 15
	// shallowDepth is a depth whose search needs a megabyte. Each ply more doubles that.
	shallowDepth = 4
)

func (r Request) fittingHashMB() int {
	mb := int64(alphabeta.DefaultHashMB)
	if nodes := r.search().Nodes; nodes > 0 {
		mb = min(mb, nodes/nodesPerMB+1)
	}
	if !r.Solve && r.Depth > 0 {
		mb = min(mb, 1<<min(max(r.Depth-shallowDepth, 0), 32))
	}
	return int(mb)
}

func (r Request) search() alphabeta.Request {
	if !r.limited() {
		r.Nodes = DefaultNodes
	}
	return alphabeta.Request{
		Limits:        alphabeta.Limits{Depth: r.Depth, Nodes: r.Nodes, MoveTime: r.MoveTime},
		MultiPV:       r.MultiPV,
		FirstMoveOnly: r.FirstMoveOnly,
		NoBook:        r.NoBook,
	}
}

// Shard is share Index of Count, counting from 1. Positions and games are dealt
// to the shares in turn. The zero value is all of them.
type Shard = shard.Shard

// Scope says which positions of an entry are analysed.
type Scope uint8

// The scopes.
const (
	// Natural reviews PGN games, and takes anything else as one position.
	Natural Scope = iota
	// EveryMove reviews move lists as games too.
	EveryMove
	// LastPosition takes PGN games as their last position.
	LastPosition
)

// Options configure a run. Only Games is required.
type Options struct {
	// Games are those that the input may name. The first serves where it names none.
	Games games.Catalog
	Request
	// Engine, unless nil, does the searching.
	Engine *Engine
	// BookFile, unless empty, names an opening book that replaces the first game's own.
	BookFile string
	// EvalFile, unless empty, names a network that replaces the first game's own evaluation.
	EvalFile string
	// Tables, unless empty, lists the folders of the first game's endgame tables,
	// as the PATH variable does.
	Tables string
	// Jobs is the number of positions analysed side by side; 0 means 1.
	Jobs int
	// Threads and HashMB are for each job. 0 means one thread, and the engine's
	// default table, or a smaller one if the limits cannot fill it.
	Threads, HashMB int
	// InputFormat is "list", "epd", "pgn", "jsonl", "csv" or "psq". If it is
	// empty, an input's extension decides, or else its first line.
	InputFormat string
	// Encoding is that of the inputs, as web pages name it; empty means UTF-8.
	Encoding string
	Scope    Scope
	// Check judges each result by the answers that the input gives.
	Check bool
	Shard Shard
	// GraphDir, unless empty, is a folder that gets each review's graph as
	// NAME-N.svg, for game N of the input called NAME.
	GraphDir string
	// Progress, unless nil, is told on the calling goroutine how many of this
	// run's positions are done. The total is -1 while it is unknown.
	Progress func(done, total int64)

	// Warn, unless nil, is told on the calling goroutine of what is wrong but
	// stops nothing, such as text that is not UTF-8.
	Warn func(error)

	encoding input.Encoding
	aids
}

// resolved returns o with its defaults filled in and its aids loaded. The caller
// must close it.
func (o Options) resolved() (Options, error) {
	var engineErr error
	if o.Engine != nil {
		engineErr = o.adoptEngine()
	}
	o.Jobs, o.Threads, o.MultiPV = cmp.Or(o.Jobs, 1), cmp.Or(o.Threads, 1), cmp.Or(o.MultiPV, 1)
	o.HashMB = cmp.Or(o.HashMB, o.fittingHashMB())
	_, formatErr := positions.ParseFormat(o.InputFormat)
	_, shardErr := shard.Parse(o.Shard.String())
	encoding, encodingErr := input.ParseEncoding(o.Encoding)
	o.encoding = encoding
	err := cmp.Or(engineErr, formatErr, shardErr, encodingErr, inRange("jobs", o.Jobs, 1, MaxJobs), inRange("multipv", o.MultiPV, 1, alphabeta.AllMoves),
		inRange("depth", o.Depth, 0, alphabeta.MaxDepth), inRange("threads", o.Threads, 1, alphabeta.MaxThreads),
		inRange("hash", o.HashMB, 1, alphabeta.MaxHashMB))
	switch {
	case err != nil:
	case len(o.Games) == 0:
		err = errors.New("no game is given")
	case o.Nodes < 0:
		err = errors.New("nodes is negative")
	case o.MoveTime < 0:
		err = errors.New("movetime is negative")
	default:
		err = o.checkMemory()
	}
	if err != nil {
		return o, fmt.Errorf("%w: %w", ErrOptions, err)
	}
	err = o.load()
	return o, err
}

func inRange(name string, value, least, most int) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %d to %d, not %d", name, max(least, 1), most, value)
	}
	return nil
}

// checkMemory counts all the jobs' tables, since each may fit alone.
func (o Options) checkMemory() error {
	if have := int(tablemem.MachineBytes() >> 20); o.Jobs*o.HashMB > have {
		return fmt.Errorf("%d × %d MB of hash does not fit in this machine's %d MB", o.Jobs, o.HashMB, have)
	}
	return nil
}
