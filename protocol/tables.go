package protocol

import (
	"fmt"

	"github.com/boyi-engine/boyi/games"
)

// endgameTables are those that an option has opened. Only tasks touch them.
type endgameTables struct {
	games.Tablebase
	option string
	// reported is set once the client has heard of damage.
	reported bool
}

func (s *session) tablesOption(spec games.Spec) option {
	name := spec.TablebaseOption
	return textOption(name, "", func(path string) error {
		s.queue.add(task{size: len(path), run: func() { s.out.print(s.core.openTables(spec, path)) }})
		return nil
	})
}

// openTables replaces a game's tables, and returns what the client should hear of it.
func (c *core) openTables(spec games.Spec, path string) string {
	name := spec.TablebaseOption
	c.tables[name].close()
	delete(c.tables, name)
	// The table holds scores that the old ones gave, or that the new ones would correct.
	c.engine.Clear()
	if path == "" {
		return ""
	}
	tables, err := spec.OpenTablebase(path)
	switch {
	case err != nil:
		return errorLine(fmt.Errorf("option %s: %w", name, err))
	case tables == nil:
		return fmt.Sprintf("info string %s: no tables in %.200q\n", name, path)
	}
	c.tables[name] = &endgameTables{Tablebase: tables, option: name}
	return errorLine(c.tables[name].newDamage())
}

// newDamage returns the damage that the client has not heard of, or nil.
func (t *endgameTables) newDamage() error {
	if t == nil || t.reported || t.Err() == nil {
		return nil
	}
	t.reported = true
	return fmt.Errorf("option %s: %w", t.option, t.Err())
}

func (t *endgameTables) close() {
	if t != nil {
		_ = t.Close() // The files were only read.
	}
}
