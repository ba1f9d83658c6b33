package protocol

import (
	"context"

	"github.com/boyi-engine/boyi/alphabeta"
)

// core is the search engine and its settings. Only tasks touch it.
type core struct {
	engine  *alphabeta.Engine
	options alphabeta.Options
	// tables are the open endgame tables, by the name of their option.
	tables map[string]*endgameTables
}

// configure renews the engine, unless that would change nothing.
func (c *core) configure(change func(*alphabeta.Options)) error {
	options := c.options
	change(&options)
	if options == c.options {
		return nil
	}
	return c.renew(options)
}

// renew replaces the engine with one whose table takes no memory yet, unless that fails.
func (c *core) renew(options alphabeta.Options) error {
	engine, err := alphabeta.New(options)
	if err != nil {
		return err
	}
	if c.engine != nil {
		c.engine.Close()
	}
	c.engine, c.options = engine, options
	return nil
}

// warm claims the table's memory off the clock, if the client has asked for a
// large or a shared one. Any other grows with use, so that idle engines take little.
func (c *core) warm(ctx context.Context) {
	if c.options.HashMB > alphabeta.DefaultHashMB || c.options.Threads > 1 {
		c.engine.Warm(ctx)
	}
}

func (c *core) close() {
	c.engine.Close()
	for _, t := range c.tables {
		t.close()
	}
}
