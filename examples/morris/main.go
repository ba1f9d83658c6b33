// Command morris is a whole engine for Nine Men's Morris, a game whose positions
// can repeat.
//
// Each player places nine men and then slides them along the lines; with three
// left, they fly anywhere. Three in a line are a mill, and closing one takes an
// enemy man, from a mill only if all are in one. Who has two men or no move
// loses. A position's third time, or fifty plies without a mill, is a draw.
package main

import (
	"github.com/boyi-engine/boyi/cli"
	"github.com/boyi-engine/boyi/games"
)

var spec = games.Spec{Name: "morris", About: "Nine Men's Morris: close mills, and take men", Start: start}

func main() { cli.Main(cli.Config{Name: "Morris", Games: games.Catalog{spec}}) }
