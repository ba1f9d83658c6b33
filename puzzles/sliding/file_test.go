package sliding_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/boyi-engine/boyi/internal/testkit/puzzletest"
	"github.com/boyi-engine/boyi/puzzles"
	"github.com/boyi-engine/boyi/puzzles/sliding"
)

// describe lists a file's entries: each line with its cost and any expected one, or its error.
func describe(t *testing.T, text string) string {
	var entries []string
	for e := range sliding.Spec().Entries("boards", text, puzzles.Env{}) {
		if e.Err != nil {
			entries = append(entries, fmt.Sprintf("%d:%v", e.Line, e.Err))
			continue
		}
		entry := fmt.Sprintf("%d:%v", e.Line, puzzletest.Solve(t, e.Instance, puzzles.Request{}).Cost)
		if e.HasExpected {
			entry += fmt.Sprint("=", e.Expected)
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, " ")
}

func TestBoardsOnSeveralLines(t *testing.T) {
	const board = "1 2 3\n4 0 6\n7 5 8\n"
	for text, want := range map[string]string{
		board:                          "1:2",
		"3\n" + board:                  "2:2",
		"My homework\n3x3\n\n" + board: "4:2",
		"1 2 3\n4 x 6\n7 5 8 to 1 2 3 0 4 6 7 5 8":         "1:1",
		"3\n1 2 3 4 0 6 7 5 8":                             "2:2",
		"1 2 3\n4 0 NaN\n7 5 8":                            `1:"NaN" is not a tile: tiles are numbers, and the blank is 0`,
		"123\n4_6\n758":                                    "1:2",
		"1,2,3\n\n4,.,6\n\n7,5,8":                          "1:2",
		board + "\n" + board + board:                       "1:2 5:2 8:2",
		"3 3\n" + board + "2\n1 2\n0 3\n":                  "2:2 6:1",
		"2 3\n1 2 3\n4 0 5":                                "2:1",
		"1 2\n3 4\n0 5":                                    "1:1",
		"Start:\n" + board + "Goal:\n1 2 3\n0 4 6\n7 5 8":  "2:1",
		board + "to 1,2,3/0,4,6/7,5,8":                     "1:1",
		"1 2 3 4\n5 6 7 8\n9 10 11 12\n13 0 14 15":         "1:2",
		"1 2 3 0\n1 2 0 3\n1 0 3 2\n0 1 3 2":               "1:0 2:1 3:1 4:2",
		"[[1, 2, 3], [4, 0, 5]]":                           "1:1",
		"[\n [1, 2, 3],\n [4, 0, 6],\n [7, 5, 8]\n]\n1230": "1:2 6:0",
		"start = ((1,2),(0,3))\ngoal = ((0,2),\n(1,3))":    "1:1",
		"[1 2 3]\n[4 0 6]\n[7 5 8]":                        "1:2",
		"1 2 3\n4 0 6\n7 5 5":                              "1:tile 5 is repeated",
		"1 2 3\n4 0 6 9\n7 5 8":                            "1:row 2 has 4 tiles, but row 1 has 3",
		"4\n" + board:                                      "1:1 tiles make no square: put / between the rows 2:2",
	} {
		if got := describe(t, text); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
	puzzletest.Optimum(t, puzzletest.Setup(t, sliding.Spec(), board+"moves D"), puzzles.Request{}, 1)
	puzzletest.Refuses(t, sliding.Spec(), map[string]string{board + "\n" + board: "more than one instance"})
}

func TestNumberedInstances(t *testing.T) {
	const either = "8  1 2 3 4 5 6 7 0 8\n"
	for text, want := range map[string]string{
		"1  1 2 3 4 5 6 0 7 8\n2  1 2 3 4 0 6 7 5 8\n" + either: "1:2 2:2 3:1",
		"1 2 3 4 5 6 0 7 8 2\n1 2 3 4 5 6 7 0 8 1":              "1:2=2 2:1=1",
		"12 1 2 3 4 5 6 0 7 8 2":                                "1:2=2",
		"1: 1,2/0,3\n2. 1 2 0 3 1\n3) 1 2 0 3":                  "1:1 2:1=1 3:1",
		"1 2 3 4 5 6 7 0 8 cost 1":                              "1:1=1",
		either:                                                  `1:either the first 8 is a label or the last is the expected cost: write "8:" before the tiles, or "cost 8" after them`,
	} {
		if got := describe(t, text); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
