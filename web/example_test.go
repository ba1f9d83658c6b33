package web_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/coder/websocket"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/games/nim"
	"github.com/boyi-engine/boyi/protocol"
	"github.com/boyi-engine/boyi/web"
)

// The page for one game, at /nim/ of a server that has other routes too.
func ExampleHandler() {
	page, err := web.NewHandler(web.Config{Engine: protocol.Config{Name: "Heaps", Games: games.Catalog{nim.Spec()}}})
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()
	mux := http.NewServeMux()
	mux.Handle("/nim/", http.StripPrefix("/nim", page))
	server := httptest.NewServer(mux)
	defer server.Close()

	// A browser opens server.URL + "/nim/". Any client can do what that page does.
	ctx := context.Background()
	conn, _, err := websocket.Dial(ctx, server.URL+"/nim/engine", nil)
	if err == nil {
		err = conn.Write(ctx, websocket.MessageText, []byte("position fen 2 moves 2-2\nquery result"))
	}
	var answer []byte
	if err == nil {
		_, answer, err = conn.Read(ctx)
	}
	fmt.Printf("%q %v\n", answer, err)
	// Output: "response p1win\n" <nil>
}
