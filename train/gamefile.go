package train

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/internal/store/journal"
)

// maxUnpacked bounds a block of games, at far more than self-play puts in one.
const maxUnpacked = 64 << 20

func gamesFormat() journal.Format { return journal.Format{Name: "boyi-selfplay", Version: 2} }

type gamesHeader struct {
	Game string `json:"game"`
}

// record is one game. Its JSON is a line of version 1.
type record struct {
	// Start is position text, or empty for the game's start.
	Start string `json:"-"`
	// Opening holds the random moves from there, and Moves the rest.
	Opening []string `json:"opening"`
	Moves   []string `json:"moves"`
	// Scores holds the search's score before each of Moves, for the first player.
	Scores []games.Score `json:"scores"`
	// Strays lists the indices of Moves that were random in place of the search's.
	Strays []int `json:"-"`
	// Points is what the first player took: 0, 0.5 or 1.
	Points float64 `json:"points"`
}

// block is a line of version 2: many games, compressed together.
type block struct {
	Games  int    `json:"games"`
	Packed []byte `json:"packed"`
}

// pack deflates a line of text for each game, a zero byte, and then all scores,
// each as a varint of its difference from the one before.
func pack(records []record) block {
	var text, scores []byte
	var last games.Score
	for _, r := range records {
		text = fmt.Appendf(text, "%g\t%s\t%s\t%s", r.Points, strings.Join(strings.Fields(r.Start), " "), strings.Join(r.Opening, " "), strings.Join(r.Moves, " "))
		for _, stray := range r.Strays {
			text = fmt.Appendf(text, "\t%d", stray)
		}
		text = append(text, '\n')
		for _, score := range r.Scores {
			scores, last = binary.AppendVarint(scores, int64(score-last)), score
		}
	}
	// Neither the level nor a write to memory can fail.
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, _ = w.Write(append(text, 0))
	_ = w.Flush()
	_, _ = w.Write(scores)
	_ = w.Close()
	return block{len(records), packed.Bytes()}
}

func (b block) unpack() ([]record, error) {
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(b.Packed)), maxUnpacked))
	if err != nil {
		return nil, err
	}
	text, scores, _ := bytes.Cut(data, []byte{0})
	var records []record
	var last games.Score
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(line, "\t")
		points, err := strconv.ParseFloat(fields[0], 64)
		if len(fields) < 4 || err != nil {
			return nil, fmt.Errorf("game %d is not points, start, opening and moves", len(records)+1)
		}
		r := record{Points: points, Start: strings.Clone(fields[1]), Opening: strings.Fields(fields[2]), Moves: strings.Fields(fields[3])}
		for _, field := range fields[4:] {
			stray, err := strconv.Atoi(strings.TrimSpace(field))
			if err != nil || stray < 0 || stray >= len(r.Moves) {
				return nil, fmt.Errorf("game %d has no move %.20q to be random", len(records)+1, field)
			}
			r.Strays = append(r.Strays, stray)
		}
		r.Scores = make([]games.Score, len(r.Moves))
		for i := range r.Scores {
			difference, size := binary.Varint(scores)
			if size <= 0 {
				return nil, errors.New("scores are missing")
			}
			last += games.Score(difference)
			r.Scores[i], scores = last, scores[size:]
		}
		records = append(records, r)
	}
	if len(records) != b.Games {
		return nil, fmt.Errorf("it has %d games, not %d", len(records), b.Games)
	}
	return records, nil
}

// storedLine is a line of either version.
type storedLine struct {
	record
	block
}

// each passes visit the line's games.
func (l storedLine) each(visit func(record) error) error {
	if l.Packed == nil {
		return visit(l.record)
	}
	records, err := l.unpack()
	if err != nil {
		return fmt.Errorf("the games are damaged: %w", err)
	}
	for i, r := range records {
		if err := visit(r); err != nil {
			return fmt.Errorf("game %d: %w", i+1, err)
		}
	}
	return nil
}

// readLines passes visit each line of the file at path, which holds games of spec.
func readLines(path string, spec games.Spec, visit func(storedLine) error) error {
	header, err := journal.Settings[gamesHeader](path, gamesFormat())
	if err != nil {
		return err
	}
	if header.Game != spec.Name {
		return fmt.Errorf("%s: it holds games of %.40q, not of %s", path, header.Game, spec.Name)
	}
	return journal.Read(path, gamesFormat(), visit)
}

// readGames passes visit each game in the file at path. An error names its line.
func readGames(path string, spec games.Spec, visit func(record) error) error {
	return readLines(path, spec, func(l storedLine) error { return l.each(visit) })
}

// startOf returns a new game at a record's start.
func startOf(spec games.Spec, text string) (games.Game, error) {
	if text == "" {
		return spec.Start(), nil
	}
	if spec.Parse == nil {
		return nil, fmt.Errorf("%s has no position text", spec.Name)
	}
	return spec.Parse(text)
}
