package andor

import (
	"unsafe"

	"github.com/boyi-engine/boyi/internal/searchkit/tablemem"
)

// The ancestors that a revision reaches lie all over memory. Asking for all of a
// level's at once lets their cache misses overlap.

// areFar reports whether two vertices were generated so long apart that the
// processor will not have fetched one along with the other.
func areFar(a, b int32) bool { return max(a-b, b-a) > 256 }

func prefetch[T any](p *T) { tablemem.Prefetch(unsafe.Pointer(p)) }

// prefetchOwners starts to load what reconsidering the owners of batch will read.
func (g *network) prefetchOwners(batch []revision) {
	if uses := g.usesOf(&g.vertices[batch[0].vertex]); len(batch) == 1 && (len(uses) == 0 || !areFar(uses[0].owner, batch[0].vertex)) {
		return
	}
	for _, next := range batch {
		for _, u := range g.usesOf(&g.vertices[next.vertex]) {
			prefetch(&g.vertices[u.owner])
			prefetch(&g.connectors[u.connector])
			prefetch(&g.arms[u.arm])
		}
	}
	for _, next := range batch {
		for _, u := range g.usesOf(&g.vertices[next.vertex]) {
			if v := &g.vertices[u.owner]; v.best == u.connector {
				prefetch(&g.uses[v.firstUse])
				for _, part := range g.arms[v.firstArm:g.connectors[v.end-1].end] {
					prefetch(&g.vertices[part])
				}
			}
		}
	}
}
