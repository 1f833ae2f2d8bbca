//go:build !js

package mesh

import (
	"context"
	"crypto/ed25519"
	"net"
	"strings"
	"sync"
	"testing"

	"shoal/net/invite"
	"shoal/net/link"
	"shoal/net/server"
)

// serveOnLoopback starts a real shoal serve, and returns its address.
func serveOnLoopback(t *testing.T) string {
	t.Helper()
	ln, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		check(server.Serve(ctx, ln, server.Config{}))
	})
	t.Cleanup(func() { stop(); serving.Wait() })
	return ln.Addr().String()
}

func TestDoctorTellsALivingPathFromADeadOne(t *testing.T) {
	address := serveOnLoopback(t)
	c := Config{NoLAN: true, NoPublic: true, Server: address, Nostr: []string{"ws://koi:hunter2@" + address + "/healthz"}}
	findings := c.Check(t.Context())
	if len(findings) != 4 || !findings[0].OK || findings[1].OK || strings.Contains(findings[1].Name+findings[1].Detail, "hunter2") {
		t.Errorf("it found %v", findings)
	}
}

func TestARoomsCodeNamesItsServer(t *testing.T) {
	address := serveOnLoopback(t)
	room := must(Config{NoLAN: true, NoPublic: true, Server: address}.Dial(t.Context(), link.Call{Key: ed25519.NewKeyFromSeed(make([]byte, 32))}))
	check(room.Close())
	if got := must(invite.Parse(room.Code())).Server(); got != address {
		t.Errorf("%s names the server %q, want %q", room.Code(), got, address)
	}
}
