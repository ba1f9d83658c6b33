package tsp

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/boyi-engine/boyi/puzzles"
)

// Keywords of TSPLIB.
const (
	dimensionKey = "DIMENSION"
	weightType   = "EDGE_WEIGHT_TYPE"
	weightFormat = "EDGE_WEIGHT_FORMAT"
	coordinates  = "NODE_COORD_SECTION"
	weights      = "EDGE_WEIGHT_SECTION"
	display      = "DISPLAY_DATA_SECTION"
)

// field is what follows a keyword: a value, or the numbers of a section.
type field struct {
	line    int
	value   string
	numbers []float64
	// lines holds the line of each number.
	lines []int32
}

// document is a TSPLIB file, by keyword.
type document map[string]*field

// ParseTSPLIB reads a file of type TSP or ATSP with up to [MaxCities], whose distances
// are in any of TSPLIB's matrix formats or given by EUC, CEIL, MAN, MAX, GEO or ATT.
// [Spec] takes larger ones too.
func ParseTSPLIB(text string) (*Cities, error) {
	t, err := parseTSPLIB(text)
	if err != nil {
		return nil, err
	}
	return t.cities()
}

var keyword = regexp.MustCompile(`(?i)DIMENSION|EDGE_WEIGHT_|_SECTION`)

// isTSPLIB reports whether text has one of TSPLIB's keywords near its top.
func isTSPLIB(text string) bool { return keyword.MatchString(text[:min(len(text), 1<<16)]) }

func parseTSPLIB(text string) (t table, err error) {
	doc, err := parseDocument(text)
	if err != nil {
		return t, err
	}
	if f := doc["TYPE"]; f != nil && f.value != "TSP" && f.value != "ATSP" {
		return t, fmt.Errorf("line %d: the TYPE is %.40q, not TSP or ATSP", f.line, f.value)
	}
	if err := doc.require(dimensionKey, weightType); err != nil {
		return t, err
	}
	n, _ := puzzles.Number(doc[dimensionKey].value, "", 2, MaxPoints) // It has been checked.
	if doc[weightType].value == "EXPLICIT" {
		t.matrix, err = doc.matrix(n)
		return t, err
	}
	if t.metric = metricOf(doc[weightType].value); t.metric.measure == nil {
		return t, fmt.Errorf("line %d: the %s %.40q is not known", doc[weightType].line, weightType, doc[weightType].value)
	}
	t.points, err = doc.points(n, t.metric.axes)
	return t, err
}

func parseDocument(text string) (document, error) {
	doc, number := document{}, 0
	var section *field
	for line := range strings.Lines(text) {
		number++
		words := puzzles.Fields(line)
		if section != nil && len(words) > 1<<16 {
			words = strings.Fields(line) // A whole matrix may be on one line.
		}
		if len(words) > 0 && (section == nil || !strings.ContainsAny(words[0][:1], "+-.0123456789")) {
			words = puzzles.Fields(strings.ToUpper(strings.Replace(line, ":", " ", 1)))
			if len(words) == 0 {
				continue
			}
			if words[0] == "EOF" {
				break
			}
			var err error
			if section, err = doc.open(words, number); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
			if words = words[1:]; section == nil {
				continue
			}
		}
		for _, word := range words {
			x, ok := parseNumber(word)
			if !ok {
				return nil, fmt.Errorf("line %d: %.40q is not a number", number, word)
			}
			if len(section.numbers) > MaxMatrix*MaxMatrix {
				return nil, fmt.Errorf("line %d: more numbers than %d cities need", number, MaxMatrix)
			}
			section.numbers, section.lines = append(section.numbers, x), append(section.lines, int32(number))
		}
	}
	return doc, nil
}

// open records the keyword that starts words, and returns it if it is a section.
func (doc document) open(words []string, line int) (section *field, err error) {
	key, f := words[0], &field{line: line}
	if len(words) > 1 {
		f.value = words[1]
	}
	if doc[key] != nil {
		return nil, fmt.Errorf("%s is given twice", key)
	}
	switch key {
	case "NAME", "COMMENT", "NODE_COORD_TYPE", "DISPLAY_DATA_TYPE":
		return nil, nil
	case dimensionKey:
		_, err = puzzles.Number(f.value, "the number of cities", 2, MaxPoints)
	case "TYPE", weightType, weightFormat:
	case coordinates, weights, display:
		section = f
	default:
		if len(doc) == 0 && !strings.HasSuffix(key, "_SECTION") {
			return nil, nil // A title.
		}
		return nil, fmt.Errorf("%.40q is not a TSPLIB keyword that can be used here", key)
	}
	doc[key] = f
	return section, err
}

func (doc document) require(keys ...string) error {
	for _, key := range keys {
		if doc[key] == nil {
			return errors.New("the TSPLIB file has no " + key)
		}
	}
	return nil
}

func (doc document) matrix(n int) ([][]float64, error) {
	if err := doc.require(weightFormat, weights); err != nil {
		return nil, err
	}
	// A triangle by columns is the opposite triangle by rows.
	var holds func(i, j int) bool
	format, section := doc[weightFormat], doc[weights]
	switch format.value {
	case "FULL_MATRIX":
		holds = func(_, _ int) bool { return true }
	case "UPPER_ROW", "LOWER_COL":
		holds = func(i, j int) bool { return i < j }
	case "LOWER_ROW", "UPPER_COL":
		holds = func(i, j int) bool { return i > j }
	case "UPPER_DIAG_ROW", "LOWER_DIAG_COL":
		holds = func(i, j int) bool { return i <= j }
	case "LOWER_DIAG_ROW", "UPPER_DIAG_COL":
		holds = func(i, j int) bool { return i >= j }
	default:
		return nil, fmt.Errorf("line %d: %.40q is not a matrix format", format.line, format.value)
	}
	if n > MaxMatrix {
		return nil, fmt.Errorf("line %d: a matrix may have %d cities, not %d", doc[dimensionKey].line, MaxMatrix, n)
	}
	used, distance := 0, make([][]float64, n)
	for i := range distance {
		distance[i] = make([]float64, n)
	}
	for i := range distance {
		for j := range distance {
			if !holds(i, j) {
				continue
			}
			if used++; used > len(section.numbers) || i == j {
				continue
			}
			if distance[i][j] = section.numbers[used-1]; distance[i][j] < 0 {
				return nil, fmt.Errorf("line %d: the distance %v is negative", section.lines[used-1], distance[i][j])
			}
			if !holds(j, i) {
				distance[j][i] = distance[i][j]
			}
		}
	}
	if used != len(section.numbers) {
		return nil, fmt.Errorf("line %d: the section has %d numbers, but a %s of %d cities has %d", section.line, len(section.numbers), format.value, len(distance), used)
	}
	return distance, nil
}

func (doc document) points(n, axes int) ([]point, error) {
	if err := doc.require(coordinates); err != nil {
		return nil, err
	}
	section := doc[coordinates]
	if len(section.numbers) != (1+axes)*n {
		return nil, fmt.Errorf("line %d: the section has %d numbers, but %d cities, each with its number and %d coordinates, need %d",
			section.line, len(section.numbers), n, axes, (1+axes)*n)
	}
	points, placed := make([]point, n), make([]bool, n)
	for at := 0; at < len(section.numbers); at += 1 + axes {
		id := section.numbers[at]
		if id != math.Trunc(id) || id < 1 || id > float64(n) || placed[int(id)-1] {
			return nil, fmt.Errorf("line %d: city %v is repeated, or not among 1 to %d", section.lines[at], id, n)
		}
		placed[int(id)-1] = true
		copy(points[int(id)-1][:axes], section.numbers[at+1:])
	}
	return points, nil
}
