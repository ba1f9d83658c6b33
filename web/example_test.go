package web_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"github.com/coder/websocket"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/protocol"
	"github.com/boyi-engine/boyi/web"
)

// Any client can do what the page does.
func ExampleServe() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() {
		ended <- web.Serve(ctx, listener, web.Config{Engine: protocol.Config{Games: games.Catalog{nim.Spec()}}})
	}()

	conn, _, err := websocket.Dial(ctx, "ws://"+listener.Addr().String()+"/engine", nil)
	if err == nil {
		err = conn.Write(ctx, websocket.MessageText, []byte("position fen 2 moves 2-2\nquery result"))
	}
	if err != nil {
		log.Fatal(err)
	}
	_, answer, err := conn.Read(ctx)
	fmt.Print(string(answer))
	stop()
	fmt.Println(err, <-ended)
	// Output:
	// response p1win
	// <nil> <nil>
}
