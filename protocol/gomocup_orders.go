package protocol

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/boyi-engine/boyi/alphabeta"
)

const (
	// defaultTurn is the time for a move if the manager sets no limit.
	defaultTurn = 5 * time.Second
	// gomocupOverhead covers Piskvork's timer, which ticks every 16 ms.
	gomocupOverhead = 30 * time.Millisecond
	// programMB is the memory that the program takes besides its table, and
	// mostHashMB the most that a generous limit gives the table.
	programMB  = 32
	mostHashMB = 256
)

// The bits of INFO rule.
const (
	exactlyFive = 1 << iota
	continuousGame
	renju
	caro
)

// infoKeys are those that the brain heeds. The last three are Yixin's.
var infoKeys = []string{"timeout_turn", "timeout_match", "time_left", "max_memory", "rule", "max_depth", "max_node", "thread_num"}

// orders are what INFO commands have set.
type orders struct {
	values map[string]int64
	// unreadable holds the values that were no numbers, until others replace them.
	unreadable map[string]string
	// spent is the time used since the manager last told what is left.
	spent time.Duration
}

func (o *orders) set(key, value string) {
	if !slices.Contains(infoKeys, key) {
		return
	}
	n, err := strconv.ParseInt(value, 10, 64)
	if err != nil {
		o.unreadable[key] = value
		return
	}
	delete(o.unreadable, key)
	o.values[key] = n
	if key == "time_left" {
		o.spent = 0
	}
}

func (o *orders) spend(used time.Duration) { o.spent += used }

// restartClock begins a new match.
func (o *orders) restartClock() {
	if o.spent > 0 {
		delete(o.values, "time_left")
	}
	o.spent = 0
}

func (o *orders) check() error {
	for _, key := range infoKeys {
		if value, bad := o.unreadable[key]; bad {
			return fmt.Errorf("INFO %s: %.40q is not a whole number", key, value)
		}
	}
	return nil
}

// variant returns the UCI variant that INFO rule asks for.
func (o *orders) variant() (string, error) {
	rule, lacking := o.values["rule"], "such a rule"
	switch {
	case rule == 0:
		return "gomokufreestyle", nil
	case rule == exactlyFive:
		return "gomoku", nil
	case rule < 0:
	case rule&renju != 0:
		lacking = "renju"
	case rule&caro != 0:
		lacking = "caro"
	case rule&continuousGame != 0:
		lacking = "a continuous game"
	}
	return "", fmt.Errorf("INFO rule %d: this brain does not play %s, only rule 0 (five or more) and rule 1 (exactly five)", rule, lacking)
}

// size returns the engine that fits the limits of memory and threads.
func (o *orders) size(config Config) (alphabeta.Options, error) {
	hash := int64(alphabeta.DefaultHashMB)
	if limit := o.values["max_memory"]; limit > 0 {
		// A table that grows holds its old memory for a moment.
		if hash = min((limit>>20-programMB)*2/3, mostHashMB); hash < 1 {
			return alphabeta.Options{}, fmt.Errorf("INFO max_memory %d: this brain needs %d MB", limit, programMB+2)
		}
	}
	threads := min(max(o.values["thread_num"], 1), int64(config.MaxThreads))
	return alphabeta.Options{HashMB: min(int(hash), config.MaxHashMB), Threads: int(threads)}, nil
}

func (o *orders) limits() alphabeta.Limits {
	milliseconds := func(n int64) time.Duration { return time.Duration(min(max(n, -1), math.MaxInt32)) * time.Millisecond }
	limits := alphabeta.Limits{Depth: int(min(max(o.values["max_depth"], 0), alphabeta.MaxDepth)), Nodes: max(o.values["max_node"], 0)}
	match, matchTold := o.values["timeout_match"]
	left, leftTold := o.values["time_left"]
	if !leftTold {
		left = match
	}
	if (match > 0 || leftTold && !matchTold) && left < math.MaxInt32 {
		limits.Clock = &alphabeta.Clock{Left: milliseconds(left) - o.spent}
	}
	if turn, told := o.values["timeout_turn"]; told {
		limits.MoveTime = cmp.Or(milliseconds(turn), -1)
	} else if limits == (alphabeta.Limits{}) {
		limits.MoveTime = defaultTurn
	}
	return limits
}
