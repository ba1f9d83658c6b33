package protocol_test

import (
	"strings"
	"testing"
)

func TestStateDescribesTheBoard(t *testing.T) {
	for _, c := range []struct {
		game, position string
		want           []string
	}{
		{"tictactoe", "startpos moves a1 b1 a2 b2 a3", []string{
			`"sides":["X","O"]`, `"cells":[1,0,0,1,2,0,1,2,0],"before":[0,0,0,1,2,0,1,2,0],"last":[0],"winning":[6,3,0]`, `"heaps":null`,
		}},
		{"connect4:4x4", "startpos moves 2", []string{`"surface":"rack"`, `"colors":["red","yellow"]`, `"touches":[[12],[9],[14],[15]],"leaves":[2,2,2,2]`}},
		{"chess", "fen 4r2k/3P4/8/8/8/8/3P1P2/3RKR2 w - - 0 1", []string{`"checked":[60]`, `"touches":[[11,4],[11,4],[11,4],[11,4]],"leaves":[9,7,5,3]`}},
		{"grundy", "fen 5,3 moves 5=4+1", []string{`"board":null`, `"start":[3,5],"count":3,"played":[[5,1]],"takes":[[4,1],[3,1]]`}},
	} {
		got := script(t, "setoption name Game value "+c.game, "position "+c.position, "state").String()
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("no %s in %s", want, got)
			}
		}
	}
}
