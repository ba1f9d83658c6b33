package explain

import "github.com/boyi-engine/boyi/explain/internal/picture"

// Nodes returns what is drawn.
func (e *Explanation) Nodes() []picture.Node { return e.picture.Nodes }
