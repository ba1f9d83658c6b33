package alphabeta

import "sync"

// Threads deepen a search side by side and meet only in the table (Lazy SMP).

// together runs task on every worker, the first on this goroutine, until one of
// them returns true or the first returns.
func (j *job) together(work int64, task func(*worker) (finished bool)) {
	main := j.main()
	var helpers sync.WaitGroup
	for _, w := range j.engine.workers[1:] {
		if w.game == nil {
			w.game = main.game.Clone()
		}
		helpers.Go(func() {
			if !w.attached {
				// A copy made on this thread comes from its own memory, so it
				// shares no cache line with the first worker's game.
				w.attach(positionOf(w.game.Clone(), j.traits))
			}
			w.allow(j.helperShare() - w.spent())
			if task(w) {
				j.recalled.Store(true)
			}
			w.settle()
		})
	}
	main.allow(work)
	task(main)
	j.recalled.Store(true)
	helpers.Wait()
	j.recalled.Store(false)
}

// helperShare is the most work for one helper. Under a limit of nodes, helpers
// must not use them all up while the first worker waits for a processor.
func (j *job) helperShare() int64 {
	if j.request.Nodes <= 0 {
		return unlimited
	}
	return j.request.Nodes / int64(len(j.engine.workers))
}
