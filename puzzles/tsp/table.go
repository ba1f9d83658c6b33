package tsp

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/boyi-engine/boyi/puzzles"
)

// The most cities of an instance that is given by coordinates, and by a matrix.
// Above [MaxCities], a tour is found by local search.
const (
	MaxPoints = 20_000
	MaxMatrix = 5_000
)

// table is an instance as it was read: a matrix, or else points and their metric.
type table struct {
	matrix [][]float64
	points []point
	metric metric
}

// distances returns the matrix, which it works out if the cities are points.
func (t table) distances() [][]float64 {
	for i := range t.points {
		row := make([]float64, len(t.points))
		for j := range row {
			row[j] = t.metric.measure(&t.points[i], &t.points[j]) * float64(bit(i != j))
		}
		t.matrix = append(t.matrix, row)
	}
	return t.matrix
}

func (t table) cities() (*Cities, error) {
	if err := checkCount(max(len(t.points), len(t.matrix)), MaxCities); err != nil {
		return nil, err
	}
	return New(t.distances())
}

// large returns the instance for local search.
func (t table) large() (*large, error) {
	if t.points == nil {
		if err := checkMatrix(t.matrix); err != nil {
			return nil, err
		}
		return &large{matrixSpace(t.matrix), func() string { return joinRows(t.matrix) }, []int{0}}, nil
	}
	s := pointSpace(t.metric, t.points)
	if s.longest > MaxDistance {
		return nil, fmt.Errorf("the cities lie %v apart, and the limit is %v", s.longest, MaxDistance)
	}
	return &large{s, func() string {
		rows := make([][]float64, len(t.points))
		for i := range rows {
			rows[i] = t.points[i][:t.metric.axes]
		}
		return t.metric.name + " " + joinRows(rows)
	}, []int{0}}, nil
}

func joinRows(rows [][]float64) string {
	var text []byte
	for _, row := range rows {
		for _, x := range row {
			text = append(strconv.AppendFloat(text, x, 'f', -1, 64), ',')
		}
		text[len(text)-1] = '/'
	}
	return string(text[:len(text)-1])
}

// parseLine reads the one-line forms: a matrix, or a metric's name and points.
func parseLine(text string) (t table, err error) {
	text = puzzles.SlashRows(text)
	name, rest, _ := strings.Cut(text, " ")
	if t.metric = metricOf(strings.ToUpper(name)); t.metric.measure == nil {
		t.matrix, err = parseRows(strings.Split(text, "/"), MaxMatrix, true)
		return t, err
	}
	rows, err := parseRows(strings.Split(rest, "/"), MaxPoints, false)
	for i, row := range rows {
		if len(row) != t.metric.axes {
			return t, fmt.Errorf("city %d has %d coordinates, but %s takes %d", i+1, len(row), t.metric.name, t.metric.axes)
		}
		t.points = append(t.points, point(append(row, 0)))
	}
	return t, err
}

// parseRows reads the numbers of each row. On a matrix's diagonal, a mark such as - or inf is 0.
func parseRows(rows []string, most int, isMatrix bool) ([][]float64, error) {
	if err := checkCount(len(rows), most); err != nil {
		return nil, err
	}
	numbers := make([][]float64, len(rows))
	for i, row := range rows {
		for j, word := range puzzles.Fields(row) {
			x, ok := parseNumber(word)
			if !ok && (!isMatrix || i != j) {
				return nil, fmt.Errorf("row %d: %.40q is not a number", i+1, word)
			}
			numbers[i] = append(numbers[i], x)
		}
	}
	return numbers, nil
}

func parseNumber(word string) (float64, bool) {
	x, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, false
	}
	return x, true
}

// parseMatrixLines reads a matrix with a row on each line. Titles, the names of the
// columns and the number of cities may stand above it, and its name before each row.
func parseMatrixLines(text string) (t table, err error) {
	var rows []string
	size := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(puzzles.SlashRows(line))
		words := puzzles.Fields(line)
		switch count := len(slices.DeleteFunc(slices.Clone(words), isWord)); {
		case len(words) == 0 || line[0] == '#':
		case rows == nil && len(words) == 1 && count == 1:
			size = words[0]
		case rows != nil || count > 1 || count == 1 && len(words) == 2 && !unicode.IsLetter([]rune(line)[0]):
			rows = append(rows, line)
		}
	}
	if size != "" && size != strconv.Itoa(len(rows)) {
		return t, fmt.Errorf("the first line says %.40s cities, but %d rows follow", size, len(rows))
	}
	for i, row := range rows {
		if words := puzzles.Fields(row); len(words) == len(rows)+1 && isWord(words[0]) {
			rows[i] = strings.Join(words[1:], ",")
		}
	}
	t.matrix, err = parseRows(rows, MaxMatrix, true)
	return t, err
}

func isWord(word string) bool {
	_, isNumber := parseNumber(word)
	return !isNumber
}
