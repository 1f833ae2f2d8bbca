package server

import (
	"bytes"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"

	"shoal/net/internal/signal"
)

func relayAddress(h *signal.Hub) string { return strings.TrimPrefix(h.ICE()[0].URLs[0], "stun:") }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func turnClient(t *testing.T, network, address string, login signal.ICEServer) *turn.Client {
	t.Helper()
	var socket net.PacketConn
	if network == "tcp" {
		socket = turn.NewSTUNConn(must(net.Dial("tcp", address)))
	} else {
		socket = must(net.ListenPacket("udp", "127.0.0.1:0"))
	}
	client := must(turn.NewClient(&turn.ClientConfig{
		STUNServerAddr: address, TURNServerAddr: address, Conn: socket,
		Username: login.Username, Password: login.Credential,
		LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
	}))
	if err := client.Listen(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		client.Close()
		_ = socket.Close()
	})
	return client
}

func allocates(t *testing.T, client *turn.Client) bool {
	relayed, err := client.Allocate()
	if err == nil {
		t.Cleanup(func() { _ = relayed.Close() })
	}
	return err == nil
}

func allocate(t *testing.T, network string, h *signal.Hub) net.PacketConn {
	t.Helper()
	relayed := must(turnClient(t, network, relayAddress(h), h.ICE()[1]).Allocate())
	t.Cleanup(func() { _ = relayed.Close() })
	return relayed
}

// next returns the size of the next datagram.
func next(socket net.PacketConn) int {
	_ = socket.SetReadDeadline(time.Now().Add(30 * time.Second))
	n, _, err := socket.ReadFrom(make([]byte, 1500))
	return must(n, err)
}

func TestTheWelcomeOpensSTUNAndTURNByUDPAndTCP(t *testing.T) {
	address, _ := start(t, Config{PublicIP: loopback}, standardLimits)
	h := enter(t, address, 1)
	for _, network := range []string{"udp", "tcp"} {
		client := turnClient(t, network, relayAddress(h), h.ICE()[1])
		if seen, err := client.SendBindingRequest(); err != nil || addrPort(seen).Addr() != loopback {
			t.Errorf("STUN by %s: %v, %v", network, seen, err)
		}
		if !allocates(t, client) {
			t.Fatalf("no allocation by %s", network)
		}
	}
}

func TestTheRelayCarriesOnlyBetweenPlayersInOneRoom(t *testing.T) {
	address, _ := start(t, Config{PublicIP: loopback}, standardLimits)
	ann, bob := allocate(t, "udp", enter(t, address, 1)), allocate(t, "tcp", enter(t, address, 1))
	stranger := allocate(t, "tcp", enter(t, address, 2))
	service := must(net.ListenPacket("udp4", "127.0.0.1:0"))
	defer func() { _ = service.Close() }()

	must(ann.WriteTo(make([]byte, 50), ann.LocalAddr())) // which permits the relay's address
	next(ann)
	must(stranger.WriteTo(make([]byte, 100), ann.LocalAddr()))
	must(stranger.WriteTo(make([]byte, 200), service.LocalAddr()))
	must(stranger.WriteTo(make([]byte, 300), stranger.LocalAddr()))
	if next(stranger) != 300 { // So the server has dealt with the two before it.
		t.Fatal("the stranger did not hear itself")
	}
	must(bob.WriteTo(make([]byte, 400), ann.LocalAddr()))
	if size := next(ann); size != 400 {
		t.Errorf("Ann got %d bytes, and not Bob's", size)
	}
	must(service.WriteTo(make([]byte, 500), service.LocalAddr()))
	if next(service) != 500 {
		t.Error("the relay reached an address that is not a player's")
	}
}

func TestTheRelayRefusesAnotherRoomsNameAndTooManyAllocations(t *testing.T) {
	lim := standardLimits
	lim.hold[allocations].each = 1
	address, _ := start(t, Config{PublicIP: loopback}, lim)
	h := enter(t, address, 1)
	login, forged := h.ICE()[1], h.ICE()[1]
	forged.Username = enter(t, address, 2).ICE()[1].Username
	for i, c := range []struct {
		login signal.ICEServer
		want  bool
	}{{forged, false}, {login, true}, {login, false}} {
		if got := allocates(t, turnClient(t, "udp", relayAddress(h), c.login)); got != c.want {
			t.Errorf("allocation %d: %v", i, got)
		}
	}
}

func TestCredentialsWorkOnlyFromTheirAddressAndWhileItIsInTheRoom(t *testing.T) {
	r := &relay{clients: newAccounts(standardLimits), secret: &secret{1}}
	home, elsewhere := netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("2001:db8:1::1")
	leave, _ := r.clients.enter(r.clients.account(clientOf(home)), "room")
	r.clients.enter(r.clients.account(clientOf(elsewhere)), "room")
	login := r.offer(user{"room", clientOf(home)})[1]
	works := func(method stun.Method, from netip.Addr) bool {
		_, key, ok := r.authenticate(&turn.RequestAttributes{Username: login.Username, Method: method, SrcAddr: &net.UDPAddr{IP: from.AsSlice()}})
		return ok && bytes.Equal(key, turn.GenerateAuthKey(login.Username, realm, login.Credential))
	}
	if !works(stun.MethodAllocate, home) || !works(stun.MethodAllocate, home.Next()) || works(stun.MethodAllocate, elsewhere) {
		t.Error("they do not work from exactly their own /64")
	}
	leave()
	if works(stun.MethodAllocate, home) || works(stun.MethodCreatePermission, home) || !works(stun.MethodRefresh, home) {
		t.Error("after leaving, they do more or less than free an allocation")
	}
}

func TestARoomAndAClientEachHaveOneBandwidth(t *testing.T) {
	for name, second := range map[string]string{"a room": "192.0.2.2/32 one", "a client": "192.0.2.1/32 two"} {
		lim := standardLimits
		lim.relayed = rateLimit{1e-6, 2*(1000+datagramCost) + 100}
		ports := &allocator{public: loopback, clients: newAccounts(lim), rooms: map[roomID]*relayedRoom{}}
		open := func(user string) net.PacketConn {
			socket, _, err := ports.AllocatePacketConn(turn.AllocateListenerConfig{UserID: user})
			return must(socket, err)
		}
		a, b := open("192.0.2.1/32 one"), open(second)
		must(a.WriteTo(make([]byte, 1000), a.LocalAddr()))
		for _, size := range []int{1000, 1000, 1} {
			must(b.WriteTo(make([]byte, size), b.LocalAddr()))
		}
		if got := [3]int{next(a), next(b), next(b)}; got != [3]int{1000, 1000, 1} {
			t.Errorf("%s: relayed %v", name, got)
		}
		if _, _ = a.Close(), b.Close(); len(ports.rooms) > 0 {
			t.Errorf("%s: a room outlived its allocations", name)
		}
	}
}
