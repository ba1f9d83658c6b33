package analysis

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/boyi-engine/boyi/internal/store/outfile"
)

// saveGraph replaces only a graph of the same game under the same limits, or its very image.
func (r *run) saveGraph(t *task) error {
	if err := os.MkdirAll(r.options.GraphDir, 0o777); err != nil {
		return err
	}
	o := &r.options
	job := fmt.Appendf(nil, "%s %+v %q %q %q %q %q", t.rules.Name, o.Request, r.newEncoder().annotator, o.BookFile, o.EvalFile, t.Review.title(), t.Review.Steps[0].Position)
	for i := range t.Review.Steps {
		job = append(append(job, ' '), t.Review.Steps[i].Move...)
	}
	graph := t.Review.SVG()
	sealed := outfile.Seal(string(job), graph)
	return outfile.Write(filepath.Join(o.GraphDir, graphName(t)), func(content io.Reader) bool {
		head, _ := io.ReadAll(io.LimitReader(content, int64(len(sealed))))
		return bytes.Equal(head, graph) || outfile.SealedBy(string(job))(io.MultiReader(bytes.NewReader(head), content))
	}, sealed)
}

func graphName(t *task) string {
	// With several inputs the whole path goes into the name, as their base names may be equal.
	name := strings.TrimSuffix(filepath.Base(t.input), filepath.Ext(t.input))
	if t.File != "" {
		name = strings.NewReplacer("/", "_", `\`, "_", ":", "_").Replace(filepath.Clean(t.File))
	}
	if t.input == "-" {
		name = "stdin"
	}
	return fmt.Sprintf("%s-%d.svg", cmp.Or(strings.TrimLeft(name, "._-"), "game"), t.number)
}
