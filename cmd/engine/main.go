// Command engine plays, solves and analyses the built-in games and puzzles.
// With no arguments it speaks UCI and UGI on standard input and output.
package main

import (
	"github.com/boyi-engine/boyi/cli"
	"github.com/boyi-engine/boyi/internal/builtin"
)

// release is the version that the Makefile stamps on a build.
var release string

func main() {
	cli.Main(cli.Config{Name: "Boyi", Command: "engine", Version: release, Games: builtin.Games(), Puzzles: builtin.Puzzles()})
}
