// Command wasm is the engine as a WebAssembly module. JavaScript sends it
// protocol lines and is called back with the answers: see play.mjs.
//
//	GOOS=js GOARCH=wasm go build -o boyi.wasm ./examples/wasm
//	node examples/wasm/play.mjs boyi.wasm
//
// Built for any other system, it uses standard input and output.
package main

import (
	"context"
	"log"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/chess"
	"github.com/boyi-engine/boyi/games/connect4"
	"github.com/boyi-engine/boyi/protocol"
)

func main() {
	in, out := connect()
	// Without memory mapping, the table is allocated at once: keep it small.
	config := protocol.Config{Games: games.Catalog{chess.Spec(), connect4.Spec()}, MaxHashMB: 16, MaxThreads: 1}
	if err := protocol.Serve(context.Background(), in, out, config); err != nil {
		log.Fatal(err)
	}
}
