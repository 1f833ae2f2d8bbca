//go:build !js

package mesh

import (
	"crypto/ed25519"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/logging"
	"github.com/pion/transport/v5/vnet"

	"shoal/net/internal/signal"
	"shoal/net/invite"
	"shoal/net/link"
	"shoal/net/mesh/internal/pipe"
)

// oneWay is the lab's delay, for packets and for messages by the hub.
const oneWay = 30 * time.Millisecond

var silent = &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}

// A lab is a small internet in memory, with one room's signaling.
type lab struct {
	tb       testing.TB
	internet *vnet.Router
	delay    time.Duration
	servers  []pipe.Server
	tamper   func(data []byte) []byte // may be nil
	machines int
	place    place // of each new machine

	mu        sync.Mutex
	hubs      []*labHub
	published [][]byte
	loss      float64                    // of packets and messages alike
	down      map[string]bool            // addresses that are cut off
	noUDP     map[string]bool            // addresses that keep only their signaling
	walls     map[[2]string]bool         // pairs of addresses with no route between them
	deaf      map[[2]string]bool         // pairs whose second hears no message of the first
	mtu       int                        // longer datagrams are lost, if it is set
	sent      map[string]int             // datagrams
	tried     map[string]map[string]bool // each address and port that a machine has sent to
	uploaded  map[string]int             // bytes, with IP and UDP headers
	dice      *rand.Rand
}

// inLab runs a test in virtual time. It fails if a goroutine is left behind.
func inLab(t *testing.T, test func(*testing.T, *lab)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { test(t, newLab(t, oneWay)) })
}

// inSubLab is inLab for one of several cases.
func inSubLab(t *testing.T, test func(*testing.T, *lab)) {
	t.Helper()
	t.Run("", func(t *testing.T) { inLab(t, test) })
}

func newLab(tb testing.TB, delay time.Duration) *lab {
	tb.Helper()
	l := &lab{
		tb: tb, delay: delay, dice: rand.New(rand.NewPCG(1, 2)),
		tried: map[string]map[string]bool{}, down: map[string]bool{}, noUDP: map[string]bool{}, walls: map[[2]string]bool{}, deaf: map[[2]string]bool{}, uploaded: map[string]int{}, sent: map[string]int{},
	}
	l.internet = must(vnet.NewRouter(&vnet.RouterConfig{CIDR: "198.51.100.0/24", MinDelay: delay, LoggerFactory: silent}))
	l.internet.AddChunkFilter(func(c vnet.Chunk) bool {
		from, to := c.SourceAddr().(*net.UDPAddr).IP.String(), c.DestinationAddr().(*net.UDPAddr).IP.String()
		l.mu.Lock()
		defer l.mu.Unlock()
		l.uploaded[from] += len(c.UserData()) + 28
		l.sent[from]++
		if l.tried[from] == nil {
			l.tried[from] = map[string]bool{}
		}
		l.tried[from][c.DestinationAddr().String()] = true
		return (l.mtu == 0 || len(c.UserData())+28 <= l.mtu) && l.carries(from, to) && !l.walls[[2]string{from, to}] && !l.noUDP[from] && !l.noUDP[to]
	})
	check(l.internet.Start())
	tb.Cleanup(func() {
		time.Sleep(time.Second / 2) // for the last of Pion's Close
		check(l.internet.Stop())
	})
	return l
}

func (l *lab) carries(from, to string) bool {
	return !l.down[from] && !l.down[to] && l.dice.Float64() >= l.loss
}

func (l *lab) set(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

// A machine is one computer in the lab.
type machine struct {
	lab     *lab
	address string // as the internet sees it
	net     *vnet.Net
	key     ed25519.PrivateKey
	id      link.ID
	place   place
}

// A place is where a machine signals.
type place byte

const (
	brokerOnly place = iota // which carries no datagrams
	shoalServe
	invitersGame
)

func (l *lab) newMachine(inside string) *machine {
	l.machines++
	m := &machine{lab: l, place: l.place, address: fmt.Sprintf("198.51.100.%d", l.machines)}
	if inside == "" {
		inside = m.address
	}
	m.net = must(vnet.NewNet(&vnet.NetConfig{StaticIPs: []string{inside}}))
	m.key = ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%32d", l.machines))
	m.id = link.IDOf(m.key.Public().(ed25519.PublicKey))
	return m
}

// machine returns a computer with a public address.
func (l *lab) machine() *machine {
	m := l.newMachine("")
	check(l.internet.AddNet(m.net))
	return m
}

// home returns a computer behind a NAT that maps ports as given.
func (l *lab) home(mapping vnet.EndpointDependencyType) *machine {
	subnet := fmt.Sprintf("192.168.%d.", l.machines)
	m := l.newMachine(subnet + "10")
	router := must(vnet.NewRouter(&vnet.RouterConfig{
		CIDR: subnet + "0/24", StaticIPs: []string{m.address}, LoggerFactory: silent,
		NATType: &vnet.NATType{MappingBehavior: mapping, FilteringBehavior: vnet.EndpointAddrPortDependent},
	}))
	check(router.AddNet(m.net))
	check(l.internet.AddRouter(router))
	check(router.Start())
	return m
}

// twin returns another computer with the same key.
func (m *machine) twin() *machine {
	twin := m.lab.machine()
	twin.key, twin.id, twin.place = m.key, m.id, m.place
	return twin
}

func (m *machine) cut()  { m.lab.set(func() { m.lab.down[m.address] = true }) }
func (m *machine) heal() { m.lab.set(func() { m.lab.down[m.address] = false }) }

// wall stops, or lets through, packets between two machines. Both keep the hub.
func (l *lab) wall(a, b *machine, up bool) {
	l.set(func() {
		l.walls[[2]string{a.address, b.address}] = up
		l.walls[[2]string{b.address, a.address}] = up
	})
}

func (m *machine) environment() environment {
	return environment{meet: func(_ signal.Config, code invite.Code) hub { return m.listenAt(code) }, net: m.net, servers: m.lab.servers}
}

// A labHub is one machine's end of the lab's signaling.
type labHub struct {
	machine   *machine
	code      invite.Code
	heard     chan []byte
	datagrams chan []byte
}

func (m *machine) listen() *labHub { return m.listenAt(invite.Code{}) }

func (m *machine) listenAt(code invite.Code) *labHub {
	h := &labHub{m, code, make(chan []byte, 1024), make(chan []byte, 1024)}
	m.lab.set(func() { m.lab.hubs = append(m.lab.hubs, h) })
	return h
}

func (h *labHub) Send(plain []byte) {
	l := h.machine.lab
	if len(plain) > signal.MaxMessage {
		l.tb.Errorf("a message of %d bytes is too long for the hub", len(plain))
	}
	if l.tamper != nil {
		plain = l.tamper(plain)
	}
	l.set(func() {
		l.published = append(l.published, plain)
		for _, other := range l.hubs {
			if other != h && other.code == h.code && !l.deaf[[2]string{h.machine.address, other.machine.address}] && l.carries(h.machine.address, other.machine.address) {
				time.AfterFunc(l.delay, func() {
					select {
					case other.heard <- plain:
					default:
					}
				})
			}
		}
	})
}

func (h *labHub) address() signal.Address {
	return signal.Address(append([]byte{byte(h.machine.place)}, fmt.Sprintf("%15s", h.machine.address)...))
}

func (h *labHub) Addresses() []signal.Address {
	if h.machine.place == brokerOnly {
		return nil
	}
	return []signal.Address{h.address()}
}

func (h *labHub) RouteTo(to signal.Address) (signal.Route, bool) {
	l := h.machine.lab
	send := func(payload []byte) {
		l.set(func() {
			for _, other := range l.hubs {
				if other.address() == to && other.code == h.code && l.carries(h.machine.address, other.machine.address) {
					time.AfterFunc(l.delay, func() {
						select {
						case other.datagrams <- payload:
						default:
						}
					})
				}
			}
		})
	}
	return signal.Route{From: h.address(), InGame: h.machine.place == invitersGame, Send: send}, place(to[0]) == h.machine.place
}

func (h *labHub) Datagrams() <-chan []byte { return h.datagrams }

func (h *labHub) AddServer(string) {}

func (h *labHub) Doubt()                   {}
func (h *labHub) Moved() <-chan struct{}   { return nil }
func (h *labHub) Heard() <-chan []byte     { return h.heard }
func (h *labHub) Changed() <-chan struct{} { return nil }
func (h *labHub) ICE() []signal.ICEServer  { return nil }
func (h *labHub) Paths() []signal.PathState {
	return []signal.PathState{{Name: "server lab", Up: true}}
}

func (h *labHub) Close() {
	l := h.machine.lab
	l.set(func() { l.hubs = slices.DeleteFunc(l.hubs, func(other *labHub) bool { return other == h }) })
}

// signaling returns all that has been sent by the hub.
func (l *lab) signaling() (all [][]byte) {
	l.set(func() { all = slices.Clone(l.published) })
	return all
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
