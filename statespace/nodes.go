package statespace

import (
	"reflect"
	"unsafe"
)

// node is a state and the best path to it that graph search knows.
type node[S any] struct {
	state  S
	parent int32
	g, h   float64
	// cost is that of the last step. Costs are added up anew for the result,
	// as g is out of date below a node that was redirected.
	cost   float64
	move   Move
	depth  int32
	closed bool
}

const (
	pageBits = 10
	pageSize = 1 << pageBits
	// A Go map is between 7/16 and 7/8 full, and leaves garbage as it grows.
	mapOverhead = 3
	maxNodes    = 1<<31 - 1<<24
)

// nodeStore holds nodes, and finds them by state. It grows a page at a time,
// so that it never stops to copy itself and never holds two copies.
type nodeStore[S comparable] struct {
	pages [][]node[S]
	count int32
	// With an indexer, numbered holds each state's node plus 1.
	indexer  Indexer[S]
	numbered []*[pageSize]int32
	hashed   map[S]int32
	bytes    int64
}

func newNodeStore[S comparable](p Problem[S]) nodeStore[S] {
	if indexer, ok := p.(Indexer[S]); ok {
		return nodeStore[S]{indexer: indexer}
	}
	return nodeStore[S]{hashed: map[S]int32{}}
}

func (s *nodeStore[S]) at(id int32) *node[S] { return &s.pages[id>>pageBits][id&(pageSize-1)] }

// intern returns the node of state, and whether it had to be made.
func (s *nodeStore[S]) intern(state S) (id int32, isNew bool) {
	if s.indexer == nil {
		if id, ok := s.hashed[state]; ok {
			return id, false
		}
		s.hashed[state] = s.count
	} else {
		index := s.indexer.Index(state)
		page := int(index >> pageBits)
		if page >= len(s.numbered) || s.numbered[page] == nil {
			s.addIndexPage(page)
		}
		slot := &s.numbered[page][index%pageSize]
		if *slot != 0 {
			return *slot - 1, false
		}
		*slot = s.count + 1
	}
	if s.count%pageSize == 0 {
		s.addNodePage(state)
	}
	s.count++
	return s.count - 1, true
}

func (s *nodeStore[S]) addIndexPage(page int) {
	if more := page + 1 - len(s.numbered); more > 0 {
		s.numbered = append(s.numbered, make([]*[pageSize]int32, more)...)
		s.bytes += 8 * int64(more)
	}
	s.numbered[page] = new([pageSize]int32)
	s.bytes += 4 * pageSize
}

func (s *nodeStore[S]) addNodePage(sample S) {
	s.pages = append(s.pages, make([]node[S], pageSize))
	each := int64(unsafe.Sizeof(node[S]{})) + heldBytes(sample)
	if s.indexer == nil {
		each += mapEntryBytes[S]()
	}
	s.bytes += each * pageSize
	if s.count >= maxNodes {
		s.bytes = 1 << 62
	}
}

func mapEntryBytes[S any]() int64 {
	var state S
	return mapOverhead * (int64(unsafe.Sizeof(state)) + 8)
}

// heldBytes estimates the memory that a state's strings take up, and the
// garbage that the collector lets grow beside them.
func heldBytes[S any](state S) int64 { return 2 * stringBytes(reflect.ValueOf(state)) }

func stringBytes(v reflect.Value) (total int64) {
	switch v.Kind() {
	case reflect.String:
		return int64(v.Len()) + 8
	case reflect.Interface:
		return stringBytes(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			total += stringBytes(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			total += stringBytes(v.Index(i))
		}
	}
	return total
}
