package web

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestImport(t *testing.T) {
	for _, c := range []struct{ game, text, want string }{
		{"chess", "\ufeff[Event \"x\"]\r\n\r\n1. e4 {best} e5 2. Nf3 *\r\n", `{"game":"chess","from":"","moves":["e2e4","e7e5","g1f3"],"more":false,`},
		{"chess", "1. d4 d5", `"moves":["d2d4","d7d5"]`},
		{"chess", "7k/8/8/8/8/8/8/R6K w - - bm Ra8+;\nstartpos", `"from":"7k/8/8/8/8/8/8/R6K w - - 0 1","moves":[],"more":true`},
		{"chess", "[Variant \"connect4\"]\n\n1. 4 4 *", `{"game":"connect4","from":"","moves":["4","4"]`},
		{"nim", "1, 2, 3", `"from":"1,2,3 p1"`},
		{"maze", "S.#\r\n..G\r\n", `"from":"S.#/..G"`},
		{"hanoi", "4", `"from":"4,3"`},
		{"hanoi", "4\n5", `"more":true`},
		{"chess", " \n", "no position"},
		{"chess", "1. e4 e5\n2. Ke3", "line 2"},
		{"queens", "many", "whole number"},
	} {
		value, err := newDesk(testConfig().Engine).importText(t.Context(), pasted{c.game, c.text})
		got, _ := json.Marshal(value)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), c.want) {
			t.Errorf("%s %q: got %s, want %s", c.game, c.text, got, c.want)
		}
	}
}

func TestPictureNeedsAnExplanationAndAStep(t *testing.T) {
	b := open(t, start(t, testConfig()))
	defer b.drop()
	b.ask(`picture {}`, "nothing has been explained")
	b.ask(`explain tictactoe`, "reading the JSON argument")
	b.ask(`explain {"subject":"tree","instance":"[[3,12],[2,4]]"}`, `"steps":`)
	b.ask(`picture {"step":-1}`, "has steps 1 to")
	b.ask(`picture {"step":1000}`, "has steps 1 to")
	b.ask(`picture {"step":1}`, `"svg":"\u003csvg `)
}
