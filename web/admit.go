package web

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// admit returns an error for a request that another site made the browser send.
// Such a site shows in Origin or, if it has pointed its own name at this
// machine, in Host.
func (h *Handler) admit(r *http.Request) error {
	if !h.isOwnHost(r) {
		return fmt.Errorf("this server is not %.80q", r.Host)
	}
	// Programs other than browsers send no Origin.
	for _, origin := range r.Header.Values("Origin") {
		if !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host) {
			return fmt.Errorf("pages from %.80q may not use this server", origin)
		}
	}
	return nil
}

// isOwnHost ignores the port, which a tunnel may change.
func (h *Handler) isOwnHost(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	named := func(host string) bool { return host != "" && strings.EqualFold(name, host) }
	if named("localhost") || slices.ContainsFunc(h.config.Hosts, named) {
		return true
	}
	ip := net.ParseIP(name)
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || ok && ip.Equal(local.IP)
}
