package client

import "time"

// Ponder has a UCI or UGI engine think on its opponent's time. The position ends
// in the reply that it expects. The next call must be [Engine.PonderHit],
// [Engine.StopPondering] or Close.
func (e *Engine) Ponder(position string, limits Limits) error {
	if err := e.compose(position, "go ponder", &limits); err != nil {
		return err
	}
	e.begin(e.timeout)
	e.process.rest()
	return nil
}

// PonderHit says that the expected reply was played, and returns the move as
// [Engine.Search] does. Time counts from this call.
func (e *Engine) PonderHit(limits Limits) (Answer, error) {
	e.interrupt("ponderhit\n", limits.patience(e.timeout))
	return e.await(&limits)
}

// StopPondering waits until the engine has given up its search.
func (e *Engine) StopPondering() error {
	e.interrupt("stop\n", e.timeout)
	_, err := e.await(&Limits{})
	return err
}

// interrupt keeps what the engine has said so far, which may be its move.
func (e *Engine) interrupt(command string, limit time.Duration) {
	e.process.restart(limit)
	e.process.send([]byte(command))
}
