package numbering

import (
	"reflect"
	"sync"
)

// spares holds a *sync.Pool of *spare for each type of table. Many short searches
// in a row would otherwise spend a sixth of their time in the allocator.
var spares sync.Map

// mostSpared is the most bytes of a table that are kept for another.
const mostSpared = 32 << 20

// spare is the memory of a table that is no longer in use.
type spare[K, V any] struct {
	pages []*[pageSize]Entry[K, V]
	runs  []*[directSize]int32
}

func sparesOf[K, V any]() *sync.Pool {
	key := reflect.TypeFor[spare[K, V]]()
	pool, ok := spares.Load(key)
	if !ok {
		pool, _ = spares.LoadOrStore(key, &sync.Pool{New: func() any { return new(spare[K, V]) }})
	}
	return pool.(*sync.Pool)
}

// Borrow lets an empty table use memory that another has given back. The values
// of its new entries are then not zero, but whatever they were.
func (t *Table[K, V]) Borrow() { t.spare = *sparesOf[K, V]().Get().(*spare[K, V]) }

// GiveBack empties a table that has called [Table.Borrow], and offers its memory to the next.
func (t *Table[K, V]) GiveBack() {
	if s := t.spare; t.bytes <= mostSpared {
		s.pages = append(s.pages, t.pages...)
		for _, run := range t.direct {
			if run != nil {
				s.runs = append(s.runs, run)
			}
		}
		sparesOf[K, V]().Put(&s)
	}
	*t = Table[K, V]{}
}

// take removes the last of spared, or else returns a new T.
func take[T any](spared *[]*T) *T {
	last := len(*spared) - 1
	if last < 0 {
		return new(T)
	}
	taken := (*spared)[last]
	(*spared)[last], *spared = nil, (*spared)[:last]
	return taken
}
