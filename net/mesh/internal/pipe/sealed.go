package pipe

import (
	"crypto/ecdh"
	"crypto/rand"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/pion/datachannel"
	"github.com/pion/sctp"

	"shoal/net/link"
)

// tunnelMTU lets a carrier pass each SCTP packet on in one of its own.
const tunnelMTU = 1100

// A sealedConnection runs data channels through a Tunnel, on Pion's SCTP alone,
// since a browser's WebRTC cannot be given datagrams. Each description is one
// X25519 public key, made for this connection.
type sealedConnection struct {
	tunnel   *Tunnel
	events   *events
	key      *ecdh.PrivateKey
	socket   *sealedSocket // nil until the other end's key has come
	channels [lanes]*datachannel.DataChannel
	running  sync.WaitGroup
}

func newSealed(t *Tunnel, e *events) (*sealedConnection, error) {
	key, err := ecdh.X25519().GenerateKey(rand.Reader)
	return &sealedConnection{tunnel: t, events: e, key: key}, err
}

func (c *sealedConnection) start(offer string) error {
	offerTo(c.events.described, string(c.key.PublicKey().Bytes()))
	if offer == "" {
		return nil
	}
	return c.agree(offer, false)
}

func (c *sealedConnection) hear(description string) error {
	if c.socket != nil {
		return nil
	}
	return c.agree(description, true)
}

func (c *sealedConnection) agree(theirKey string, offering bool) (err error) {
	if c.socket, err = newSealedSocket(c.tunnel, c.key, []byte(theirKey), offering); err == nil {
		c.running.Go(func() { c.events.end(c.run()) })
	}
	return err
}

// run makes SCTP's handshake, which shows that both ends have the keys, and then reads the lanes.
func (c *sealedConnection) run() error {
	association, err := sctp.ClientContext(c.events.ctx,
		sctp.WithNetConn(c.socket), sctp.WithLoggerFactory(noLogs), sctp.WithMTU(tunnelMTU), sctp.WithMaxMessageSize(maxSCTPMessage),
		sctp.WithMinCwnd(minWindow), sctp.WithRTOMax(float64(maxRetransmit.Milliseconds())))
	if err != nil {
		return err
	}
	defer func() { _ = association.Close() }() // Nobody is left to tell if the last packet fails to go.
	for lane := range link.Lane(lanes) {
		config := datachannel.Config{Negotiated: true, LoggerFactory: noLogs}
		if lane == link.Fast {
			config.ChannelType, config.ReliabilityParameter = datachannel.ChannelTypePartialReliableTimedUnordered, 1 // ms
		}
		if c.channels[lane], err = datachannel.Dial(association, uint16(lane), &config); err != nil {
			return err
		}
		c.running.Go(func() { c.read(lane) })
	}
	offerTo(c.events.opened, false)
	<-c.events.ctx.Done()
	return nil
}

func (c *sealedConnection) read(lane link.Lane) {
	buffer := make([]byte, maxMessage[lane])
	n, err := c.channels[lane].Read(buffer)
	for ; err == nil; n, err = c.channels[lane].Read(buffer) {
		c.events.deliver(lane, slices.Clone(buffer[:n]))
	}
	if errors.Is(err, io.ErrShortBuffer) {
		c.events.end(ErrOversized)
	} else if lane == link.Reliable { // Another lane could report it before a goodbye has been read.
		c.events.end(errBroken)
	}
}

// send ignores errors: they come only from a broken connection, which a read reports.
func (c *sealedConnection) send(lane link.Lane, message []byte) {
	_, _ = c.channels[lane].Write(message)
}

func (c *sealedConnection) backlog(lane link.Lane) int { return int(c.channels[lane].BufferedAmount()) }

func (c *sealedConnection) close() { c.running.Wait() }
