package analysis

import (
	"fmt"

	"github.com/boyi-engine/boyi/alphabeta"
	"github.com/boyi-engine/boyi/eval/nnue"
	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/bookfile"
)

// aids are what the options give the searches of their first game. Each may be nil.
type aids struct {
	book    games.Book
	network *nnue.Network
	tables  games.Tablebase
}

func (o *Options) load() (err error) {
	spec := o.Games[0]
	if o.BookFile != "" {
		if o.book, err = bookfile.Open(o.BookFile, spec.Name); err != nil {
			return err
		}
	}
	if o.EvalFile != "" {
		if o.network, err = nnue.Load(o.EvalFile, spec); err != nil {
			return err
		}
	}
	if o.Tables == "" {
		return nil
	}
	if spec.OpenTablebase == nil {
		return fmt.Errorf("%w: %s has no endgame tables", ErrOptions, spec.Name)
	}
	if o.tables, err = spec.OpenTablebase(o.Tables); err == nil && o.tables == nil {
		o.warn(fmt.Errorf("no endgame table is in %s", o.Tables))
	}
	return err
}

func (o *Options) warn(err error) {
	if o.Warn != nil {
		o.Warn(err)
	}
}

// equip gives request the aids, if spec is the game that they are for.
func (o *Options) equip(request *alphabeta.Request, spec games.Spec) {
	var a aids
	if spec.Name == o.Games[0].Name {
		a = o.aids
	}
	request.Book, request.Network, request.Tablebase = a.book, a.network, a.tables
}

func (a *aids) tableDamage() error {
	if a.tables == nil {
		return nil
	}
	return a.tables.Err()
}

func (a *aids) close() {
	if a.tables != nil {
		_ = a.tables.Close() // They were only read.
	}
}
