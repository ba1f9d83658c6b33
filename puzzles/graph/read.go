package graph

import (
	"regexp"
	"strings"

	"github.com/boyi-engine/boyi/internal/format/jsonread"
	"github.com/boyi-engine/boyi/puzzles"
)

// Parse reads a graph and its start from JSON such as
//
//	{"start": "S", "goals": ["G"], "edges": [["S", "A", 1], ["A", "G", 3]], "h": {"A": 2}}
//
// or from an adjacency dictionary, in JSON's, Python's or YAML's spelling, or from
// an edge on each line, such as "S A 3". Any of them may end in "from S to G".
// An "edges" entry goes one way, and a "links" entry both ways. Without a cost,
// either costs 1.
func Parse(text string) (*Graph, Node, error) { return parseWith(text, ends{}) }

// parseWith is Parse, but what asked states replaces the text's start and goals.
func parseWith(text string, asked ends) (*Graph, Node, error) {
	text, own := cutEnds(text)
	if asked.start == "" {
		asked.start = own.start
	}
	if asked.goals == nil {
		asked.goals = own.goals
	}
	d := &draft{}
	read := d.readLines
	if isStructured(text) {
		read = d.readStructured
	}
	if err := read(text); err != nil {
		return nil, 0, err
	}
	return d.finish(asked)
}

var (
	endsWords = regexp.MustCompile(`(?i)(?:^|[\s;])(?:from\s+(\S.*?)\s+to\s+(\S.*)|from\s+(\S.*)|to\s+(\S.*))$`)
	// structure starts a line of JSON, Python or YAML.
	structure = regexp.MustCompile(`^(?:(\w+)\s*[:=]\s*)?(?:[{\[]|- )`)
)

// cutEnds takes "from A to B" from the end of text, or either half if that
// follows a bracket or the name of a file.
func cutEnds(text string) (rest string, e ends) {
	const longest = 1000
	trimmed := strings.TrimSpace(text)
	at := max(strings.LastIndexAny(trimmed, "\n}]")+1, len(trimmed)-longest)
	found := endsWords.FindStringSubmatch(trimmed[at:])
	if found == nil {
		return text, ends{}
	}
	rest = text[:strings.LastIndex(text, found[0])]
	if before := strings.TrimSpace(rest); found[1] == "" && !strings.HasSuffix(before, "}") && !strings.HasSuffix(before, "]") && !puzzles.LooksLikeFile(before) {
		return text, ends{}
	}
	if e.start = unquote(found[1] + found[3]); found[2]+found[4] != "" {
		e.goals = []string{unquote(found[2] + found[4])}
	}
	return rest, e
}

// isStructured tells JSON, Python and YAML from a list of edges, whose h may be a dictionary.
func isStructured(text string) bool {
	for line := range strings.Lines(text) {
		const enough = 100
		line = strings.TrimSpace(line)
		found := structure.FindStringSubmatch(jsonread.NarrowPunctuation(line[:min(len(line), enough)]))
		if found != nil && jsonread.FieldIndex([]string{estimateField, goalField, nodesField}, strings.ToLower(found[1])) < 0 {
			return true
		}
	}
	return false
}
