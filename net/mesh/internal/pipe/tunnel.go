package pipe

import (
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"github.com/pion/transport/v5/packetio"
	"github.com/pion/transport/v5/replaydetector"
	"golang.org/x/crypto/chacha20poly1305"
)

const (
	// tunnelBuffer holds more than one congestion window.
	tunnelBuffer = 512 << 10
	counterSize  = 8
	// replayWindow is how far a datagram may be overtaken, as when the carrier changes.
	replayWindow = 1024
)

// A Tunnel lets a Pipe run over anything that carries datagrams. Each is sealed
// end to end: whoever carries them can lose them, but not read, forge or replay them.
type Tunnel struct {
	send     func(datagram []byte)
	incoming *packetio.Buffer
}

// NewTunnel returns a Tunnel that passes what goes out to send, which must not block.
func NewTunnel(send func(datagram []byte)) *Tunnel {
	t := &Tunnel{send, packetio.NewBuffer()}
	t.incoming.SetLimitSize(tunnelBuffer)
	return t
}

// Deliver takes a datagram from the other end. It never blocks.
func (t *Tunnel) Deliver(datagram []byte) {
	_, _ = t.incoming.Write(datagram, nil) // When full it drops, as a socket does.
}

// A sealedSocket is a Tunnel as a [net.Conn]. A datagram is a counter, then the
// contents under ChaCha20-Poly1305. Empty contents say that the sender has closed.
type sealedSocket struct {
	*Tunnel
	out, in cipher.AEAD
	sent    atomic.Uint64
	seen    replaydetector.ReplayDetector
}

func newSealedSocket(t *Tunnel, ours *ecdh.PrivateKey, theirs []byte, offering bool) (*sealedSocket, error) {
	public, err := ecdh.X25519().NewPublicKey(theirs)
	if err != nil {
		return nil, err
	}
	secret, err := ours.ECDH(public)
	if err != nil {
		return nil, err
	}
	offered, answered := ours.PublicKey().Bytes(), theirs
	if !offering {
		offered, answered = answered, offered
	}
	keys, err := hkdf.Key(sha256.New, secret, slices.Concat(offered, answered), "shoal tunnel", 2*chacha20poly1305.KeySize)
	if err != nil {
		return nil, err
	}
	s := &sealedSocket{Tunnel: t, seen: replaydetector.New(replayWindow, math.MaxUint64)}
	s.out, _ = chacha20poly1305.New(keys[:chacha20poly1305.KeySize]) // It fails only on a key of another size.
	s.in, _ = chacha20poly1305.New(keys[chacha20poly1305.KeySize:])
	if !offering {
		s.out, s.in = s.in, s.out
	}
	return s, nil
}

func nonceOf(counter []byte) []byte {
	return append(make([]byte, chacha20poly1305.NonceSize-counterSize, chacha20poly1305.NonceSize), counter...)
}

func (s *sealedSocket) Write(b []byte) (int, error) {
	counter := binary.BigEndian.AppendUint64(nil, s.sent.Add(1))
	s.send(s.out.Seal(counter, nonceOf(counter), b, nil))
	return len(b), nil
}

// Read skips whatever the other end did not seal, or has been read before. It
// fails if the other end falls silent.
func (s *sealedSocket) Read(b []byte) (int, error) {
	_ = s.SetReadDeadline(time.Now().Add(silence)) // It cannot fail.
	for {
		n, _, err := s.incoming.Read(b, nil)
		if errors.Is(err, io.ErrShortBuffer) || err == nil && n < counterSize {
			continue
		}
		if err != nil {
			return 0, err
		}
		counter, sealed := b[:counterSize], b[counterSize:n]
		accept, fresh := s.seen.Check(binary.BigEndian.Uint64(counter))
		plain, err := s.in.Open(sealed[:0], nonceOf(counter), sealed, nil)
		if !fresh || err != nil {
			continue
		}
		accept()
		if len(plain) == 0 {
			return 0, io.EOF
		}
		return copy(b, plain), nil
	}
}

func (s *sealedSocket) Close() error {
	_, _ = s.Write(nil) // It cannot fail.
	return s.incoming.Close()
}

func (s *sealedSocket) SetDeadline(t time.Time) error     { return s.incoming.SetReadDeadline(t) }
func (s *sealedSocket) SetReadDeadline(t time.Time) error { return s.incoming.SetReadDeadline(t) }
func (*sealedSocket) SetWriteDeadline(time.Time) error    { return nil }
func (*sealedSocket) LocalAddr() net.Addr                 { return nil }
func (*sealedSocket) RemoteAddr() net.Addr                { return nil }
