package protocol

import "github.com/boyi-engine/boyi/alphabeta"

// core is the search engine and its settings. Only tasks touch it.
type core struct {
	engine  *alphabeta.Engine
	options alphabeta.Options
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
	c.close()
	*c = core{engine: engine, options: options}
	return nil
}

func (c *core) close() {
	if c.engine != nil {
		c.engine.Close()
	}
}
