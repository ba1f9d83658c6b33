package puzzles

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/boyi-engine/boyi/internal/format/textio"
	"github.com/boyi-engine/boyi/statespace"
)

const (
	frameGap = 3
	// maxFrames is the most states of a path that are drawn.
	maxFrames = 256
)

// drawMoves draws a solver's moves, making only those that will be seen.
func (in *instance[S]) drawMoves(moves []string) string {
	seen := moves
	if in.model.DrawPath == nil {
		seen = moves[:min(len(moves), maxFrames)]
	}
	path, err := in.follow(seen)
	if err != nil {
		return err.Error() + "\n"
	}
	return in.model.draw(in.at, path, len(moves))
}

// draw shows a path as the state after each move: side by side, or one to a
// line if a state takes one line. The path may be the first frames of more moves.
func (m *Model[S]) draw(start S, path []statespace.Step[S], moves int) string {
	if m.DrawPath != nil {
		return m.DrawPath(start, path)
	}
	frames := [][]string{frame("start", m.Diagram(start))}
	for i, step := range path[:min(len(path), maxFrames-1)] {
		frames = append(frames, frame(fmt.Sprintf("%d. %s", i+1, m.MoveText(step)), m.Diagram(step.To)))
	}
	var page strings.Builder
	if len(frames[0]) == 2 {
		writeList(&page, frames)
	} else {
		writeStrip(&page, frames)
	}
	if left := moves + 1 - len(frames); left > 0 {
		fmt.Fprintf(&page, "… and %d more moves\n", left)
	}
	return page.String()
}

// frame returns a caption and the lines of a diagram.
func frame(caption, diagram string) []string {
	return append([]string{caption}, strings.Split(strings.TrimSuffix(diagram, "\n"), "\n")...)
}

func writeList(page *strings.Builder, frames [][]string) {
	width := 0
	for _, f := range frames {
		width = max(width, utf8.RuneCountInString(f[0]))
	}
	for _, f := range frames {
		fmt.Fprintf(page, "%-*s%s\n", width+frameGap, f[0], strings.Join(f[1:], " "))
	}
}

func writeStrip(page *strings.Builder, frames [][]string) {
	width, height := 0, 0
	for _, f := range frames {
		height = max(height, len(f))
		for _, line := range f {
			width = max(width, utf8.RuneCountInString(line))
		}
	}
	for row := range slices.Chunk(frames, max(1, (textio.PageWidth+frameGap)/(width+frameGap))) {
		if page.Len() > 0 {
			page.WriteByte('\n')
		}
		for y := range height {
			var line strings.Builder
			for _, f := range row {
				text := ""
				if y < len(f) {
					text = f[y]
				}
				fmt.Fprintf(&line, "%-*s", width+frameGap, text)
			}
			page.WriteString(strings.TrimRight(line.String(), " ") + "\n")
		}
	}
}

// DrawChain returns a Model.DrawPath that joins the names of the states with
// arrows, each with its cost.
func DrawChain[S any](name func(S) string) func(start S, path []statespace.Step[S]) string {
	return func(start S, path []statespace.Step[S]) string {
		links := []string{name(start)}
		for _, step := range path {
			links = append(links, "-("+FormatCost(step.Cost)+")-> "+name(step.To))
		}
		return textio.Wrap(links)
	}
}
