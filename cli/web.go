package cli

import (
	"fmt"
	"net"
	"net/url"
	"strconv"

	"github.com/spf13/cobra"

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
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *host == "" {
			return usagef("--host is empty: 0.0.0.0 listens on every address")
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
		return web.Serve(cmd.Context(), listener, web.Config{Engine: a.protocolConfig(), Hosts: []string{*host}})
	}
	return cmd
}
