package mesh

import (
	"maps"
	"net/netip"
	"slices"
	"time"

	"shoal/net/link"
)

const (
	// serverGrace is how long the room's server may be down before it counts as
	// gone. A page that wakes connects afresh, in less time than that.
	serverGrace = time.Second
	// maxStandbys bounds the addresses that other players can make this one dial.
	maxStandbys = 8
)

// standby keeps a room findable after the game that served its page has left.
// Each desktop says in advance where it would listen, so that a phone which
// sleeps through the change still knows where to look.
type standby struct {
	peers  *peers
	server netip.AddrPort // in the room's code; zero unless that is an IP address
	meetAt func(server string)

	own       link.Listener
	told      map[link.ID]*connection   // on which each peer heard own
	known     map[link.ID]link.Listener // kept after a peer has gone
	dialled   []netip.AddrPort
	downSince time.Time // zero while the room's server is not known to be down
}

func newStandby(peers *peers, server string, meetAt func(string)) *standby {
	address, _ := netip.ParseAddrPort(server)
	return &standby{peers: peers, server: address, meetAt: meetAt, known: map[link.ID]link.Listener{}}
}

func (s *standby) advertise(own link.Listener) {
	if own != s.own {
		s.own, s.told = own, nil
	}
}

// hear takes the body of a peer's listener frame.
func (s *standby) hear(from link.ID, body []byte) {
	var l link.Listener
	if len(body) == 0 || l.Address.UnmarshalBinary(body[1:]) != nil || l.Address.Addr().Zone() != "" {
		return
	}
	if len(s.known) >= 2*link.MaxPlayers {
		maps.DeleteFunc(s.known, func(id link.ID, _ link.Listener) bool { return !s.here(id) })
	}
	l.Open = body[0] == 1
	s.known[from] = l
}

func (s *standby) frame() frame {
	body := []byte{0}
	if s.own.Open {
		body[0] = 1
	}
	body, _ = s.own.Address.AppendBinary(body) // It cannot fail.
	return frame{kind: listenerFrame, body: body}
}

// tick tells peers of this player's listener, and looks for a successor if the room's server is down.
func (s *standby) tick(serverDown bool) {
	connected, told := s.peers.connected(), map[link.ID]*connection{}
	for _, c := range connected {
		if told[c.peer.id] = c; s.told[c.peer.id] != c {
			c.send(s.frame())
		}
	}
	s.told = told

	if !serverDown {
		s.downSince = time.Time{}
	} else if s.downSince.IsZero() {
		s.downSince = time.Now()
	}
	if !s.serverGone() {
		return
	}
	for _, id := range s.on(s.server) {
		// A player with no peer cannot hear who has taken over, and so tries them all.
		l := s.known[id]
		if (l.Open || len(connected) == 0) && l.Address != s.server && !slices.Contains(s.dialled, l.Address) && len(s.dialled) < maxStandbys {
			s.dialled = append(s.dialled, l.Address)
			s.meetAt(l.Address.String())
		}
	}
}

func (s *standby) serverGone() bool {
	return !s.downSince.IsZero() && time.Since(s.downSince) >= serverGrace
}

func (s *standby) here(id link.ID) bool { return s.peers.active(id) != nil }

// on returns the players whose listeners are on the same network as an address, lowest id first.
// Nobody else is ever dialled, so a peer cannot aim this player at another network.
func (s *standby) on(address netip.AddrPort) []link.ID {
	bits := 24
	if address.Addr().Is6() {
		bits = 64
	}
	network, _ := address.Addr().Prefix(bits) // The zero address gives a network that holds nothing.
	ids := slices.SortedFunc(maps.Keys(s.known), link.ID.Compare)
	return slices.DeleteFunc(ids, func(id link.ID) bool { return !network.Contains(s.known[id].Address.Addr()) })
}

// successor returns where a peer serves in place of the room's server, or zero.
func (s *standby) successor() netip.AddrPort {
	for _, id := range s.on(s.server) {
		if l := s.known[id]; s.serverGone() && l.Open && s.here(id) && l.Address != s.server {
			return l.Address
		}
	}
	return netip.AddrPort{}
}

// mustTakeOver reports whether all who served on this network have gone, and this player has the lowest id of those who could.
func (s *standby) mustTakeOver() (vacant bool) {
	for _, id := range s.on(s.own.Address) {
		open := s.known[id].Open
		if s.here(id) && (open || id.Compare(s.peers.self) < 0) {
			return false
		}
		vacant = vacant || open
	}
	return vacant && !s.own.Open
}
