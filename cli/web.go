package cli

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/boyi-engine/boyi/games"
	"github.com/boyi-engine/boyi/protocol"
	"github.com/boyi-engine/boyi/web"
)

func (a *app) webCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "web",
		Short: "Play, analyse and watch searches in a browser",
		Long: `Serve a page for playing and analysing games, solving puzzles and stepping
through searches, and print its URL. Ctrl-C ends it.`,
		Example: `  engine web
  engine web --port 0`,
		Args: cobra.NoArgs,
	}
	port := cmd.Flags().Uint16("port", 8642, "listen on port `N`; 0 picks a free one")
	host := cmd.Flags().String("host", "127.0.0.1", "listen on `ADDRESS`; anyone who can reach it can use the engine")
	game := cmd.Flags().String("game", "", "open the page at `GAME`; with --eval it offers no other")
	offer(cmd, "game", a.gameNames()...)
	var eval evalFlag
	eval.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *host == "" {
			return usagef("--host is empty: 0.0.0.0 listens on every address")
		}
		engine, err := a.pageEngine(*game, eval)
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", net.JoinHostPort(*host, strconv.Itoa(int(*port))))
		if err != nil {
			return fmt.Errorf("%w (--port 0 picks a free port)", err)
		}
		defer listener.Close()
		address := listener.Addr().(*net.TCPAddr)
		if !address.IP.IsLoopback() {
			a.log.Warn().Stringer("address", address).Msg("other machines can use this engine: there is no password")
		}
		page := url.URL{Scheme: "http", Host: address.String(), Path: "/"}
		if address.IP.IsUnspecified() {
			page.Host = fmt.Sprint("localhost:", address.Port)
		}
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), &page); err != nil {
			return err
		}
		reserveReader()
		return web.Serve(cmd.Context(), listener, web.Config{Engine: engine, Hosts: []string{*host}})
	}
	return cmd
}

// pageEngine returns the engine behind the page.
func (a *app) pageEngine(game string, eval evalFlag) (protocol.Config, error) {
	engine := a.protocolConfig()
	engine.Name = a.config.Name // The page's heading has no use for a version.
	if game == "" && eval.path == "" {
		return engine, nil
	}
	spec, err := a.findGame(game)
	if err != nil {
		return engine, err
	}
	if eval.path != "" {
		// Any other game would refuse the network at each search.
		engine.Games = slices.DeleteFunc(slices.Clone(engine.Games), func(s games.Spec) bool { return family(s) != family(spec) })
		engine.Puzzles, engine.EvalFile = nil, eval.path
	}
	engine.Game = spec.Name
	return engine, eval.check(a, game)
}

// family returns a game's name without its variant and options.
func family(spec games.Spec) string { return spec.Name[:strings.IndexAny(spec.Name+":", ":?")] }
