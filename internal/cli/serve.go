package cli

import (
	"context"
	"fmt"
	"net"
	"net/netip"

	"shoal/internal/share"
	"shoal/internal/site"
	"shoal/net/server"
)

type serveCommand struct {
	Listen      string `default:":7273" placeholder:"ADDR" help:"The TCP address for signaling, the page and /healthz (default: ${default})."`
	PublicIP    string `placeholder:"IP" help:"This machine's public address. With it, also be STUN and TURN on port 3478."`
	BehindProxy bool   `help:"Take each client's address from the X-Forwarded-For of a TLS proxy."`
	NoPublic    bool   `help:"Have the page use none of the built-in public brokers, relays and STUN servers."`
}

func (c *serveCommand) Run(ctx context.Context, con console) error {
	page := site.NewHandler(share.Options{Signals: true, NoPublic: c.NoPublic})
	defer page.Close()
	config := server.Config{BehindProxy: c.BehindProxy, Page: page}
	var relay string
	if c.PublicIP != "" {
		var err error
		if config.PublicIP, err = netip.ParseAddr(c.PublicIP); err != nil {
			return fmt.Errorf("%q is not an IP address: give --public-ip one such as 203.0.113.7, with no name or port", c.PublicIP)
		}
		relay = ", with STUN and TURN at " + c.PublicIP
	}
	ln, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("cannot listen on %q (%w): give --listen a free address, such as :7274", c.Listen, err)
	}
	fmt.Fprintf(con.out, "listening on %s%s\n", ln.Addr(), relay)
	return server.Serve(ctx, ln, config)
}
