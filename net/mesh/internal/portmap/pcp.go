package portmap

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"net"
	"net/netip"
	"time"
)

// The numbers of PCP, from RFC 6887.
const (
	pcpPort    = 5351
	pcpVersion = 2
	pcpMap     = 1
	replyBit   = 0x80
	protoUDP   = 17
)

// A pcpMessage is a MAP request or its reply, which have the same layout.
type pcpMessage struct {
	Version, Opcode, _, Result uint8
	Lifetime                   uint32   // seconds
	Inside                     [16]byte // in a request
	Nonce                      [12]byte
	Protocol                   uint8
	_                          [3]byte
	InsidePort, OutsidePort    uint16
	Outside                    [16]byte
}

type pcp struct {
	server netip.AddrPort
	port   uint16
	nonce  [12]byte // a router lets only its holder renew or release a mapping
}

func newPCP(server netip.AddrPort, port uint16) *pcp {
	p := &pcp{server: server, port: port}
	rand.Read(p.nonce[:])
	return p
}

func (p *pcp) request(ctx context.Context) (Mapping, error) { return p.ask(ctx, lease) }
func (p *pcp) release(ctx context.Context)                  { _, _ = p.ask(ctx, 0) }

func (p *pcp) ask(ctx context.Context, lifetime time.Duration) (Mapping, error) {
	socket, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(p.server))
	if err != nil {
		return Mapping{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, replyWait)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	send := func() {
		_ = binary.Write(socket, binary.BigEndian, pcpMessage{ // If it fails, so does the read.
			Version: pcpVersion, Opcode: pcpMap, Lifetime: uint32(lifetime.Seconds()), Nonce: p.nonce, Protocol: protoUDP,
			Inside: localAddress(socket).As16(), InsidePort: p.port, Outside: netip.IPv4Unspecified().As16(), OutsidePort: p.port,
		})
	}
	send()
	defer time.AfterFunc(replyWait/2, send).Stop()

	for datagram := make([]byte, 1100); ; {
		n, err := socket.Read(datagram)
		if err != nil || datagram[0] != pcpVersion { // The router may speak only NAT-PMP.
			return Mapping{}, errNoAnswer
		}
		var reply pcpMessage
		if _, err := binary.Decode(datagram[:n], binary.BigEndian, &reply); err != nil || reply.Opcode != replyBit|pcpMap || reply.Nonce != p.nonce {
			continue
		}
		if reply.Result != 0 {
			return Mapping{}, refusal("PCP", int(reply.Result))
		}
		outside := netip.AddrPortFrom(netip.AddrFrom16(reply.Outside).Unmap(), reply.OutsidePort)
		return Mapping{Protocol: "PCP", Outside: outside, lifetime: time.Duration(reply.Lifetime) * time.Second}, nil
	}
}

func localAddress(socket *net.UDPConn) netip.Addr {
	return socket.LocalAddr().(*net.UDPAddr).AddrPort().Addr().Unmap()
}
