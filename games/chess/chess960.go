package chess

import "strings"

// Chess960Starts returns the 960 start positions as X-FEN, indexed by
// Scharnagl's numbers: 518 is the usual start.
func Chess960Starts() []string {
	knights := [...][2]int{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}}
	starts := make([]string, 960)
	for n := range starts {
		rank := []byte("........")
		rank[n%4*2+1], rank[n/4%4*2] = 'b', 'b'
		// Each piece passes over so many empty squares.
		for i, passed := range [...]int{n / 16 % 6, knights[n/96][0], knights[n/96][1], 0, 0, 0} {
			file := 0
			for ; rank[file] != '.' || passed > 0; file++ {
				if rank[file] == '.' {
					passed--
				}
			}
			rank[file] = "qnnrkr"[i]
		}
		starts[n] = string(rank) + "/pppppppp/8/8/8/8/PPPPPPPP/" + strings.ToUpper(string(rank)) + " w KQkq - 0 1"
	}
	return starts
}
