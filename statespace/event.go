package statespace

// EventKind is one thing that a search does.
type EventKind string

// The kinds of event.
const (
	// Generate makes a node, the start included. Graph search puts it on OPEN.
	Generate EventKind = "generate"
	// Expand takes a node, from OPEN to CLOSED in graph search. The events of
	// its successors follow.
	Expand EventKind = "expand"
	// Duplicate drops a successor whose state Node already holds by a path at
	// least as good. The other fields describe the dropped path.
	Duplicate EventKind = "duplicate"
	// Redirect gives a node on OPEN a new parent, on a cheaper path.
	Redirect EventKind = "redirect"
	// Reopen gives a node on CLOSED a new parent, and moves it back to OPEN.
	Reopen EventKind = "reopen"
	// Prune gives up a node that lies beyond a bound or a limit, or that hill
	// climbing passes over.
	Prune EventKind = "prune"
	// Retreat leaves a node of a depth-first search whose children all failed.
	Retreat EventKind = "retreat"
	// Forget drops a leaf of SMA*, whose parent remembers F.
	Forget EventKind = "forget"
	// Iterate starts a round of iterative deepening or IDA* with the bound F.
	// Earlier nodes are gone, and the start is generated again.
	Iterate EventKind = "iterate"
	// Goal takes a node that is a goal.
	Goal EventKind = "goal"
)

// NoNode is the parent of the start.
const NoNode = -1

// Event is one thing that a search did to one node.
type Event[S any] struct {
	Kind EventKind
	// Node numbers the nodes from 0 as they are generated.
	Node int
	// Parent is the node that Move leads from, or [NoNode].
	Parent int
	State  S
	Move   Move
	Depth  int
	// G is the cost of the path, and H the estimate: 0 in a blind search.
	G, H float64
	// F is what the algorithm orders or bounds by: g + weight × h, g, h or
	// the depth, which is negated for [DepthFirst]. [TieBreak.Compare] gives
	// the order of OPEN.
	F float64
}
