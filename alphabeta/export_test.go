package alphabeta

// NewWithAllThreads is New without regard for the machine's cores, so that many
// threads are tested on a small one.
func NewWithAllThreads(hashMB, threads int) (*Engine, error) {
	return newEngine(hashMB*bucketsPerMB, threads), nil
}

// Threads returns how many goroutines search.
func (e *Engine) Threads() int { return len(e.workers) }
