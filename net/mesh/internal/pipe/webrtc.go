//go:build !js

package pipe

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/crypto/selfsign"
	dtlsnet "github.com/pion/dtls/v3/pkg/net"
	"github.com/pion/sctp"
)

// bareAttribute is in the description of an end that reads bare datagrams.
const bareAttribute = "shoal-bare"

var (
	errDescription = errors.New("pipe: the description is not of a data channel")
	errCertificate = errors.New("pipe: the certificate is not the one that was described")
)

// A peerConnection is WebRTC's data channels, put together from Pion's ICE,
// DTLS and SCTP. Pion's own PeerConnection would fix the size of packets, keep
// DTLS to itself, and start it a round trip later.
type peerConnection struct {
	*association // set by open

	end         context.CancelCauseFunc
	route       *route
	certificate tls.Certificate
	offering    bool
	terms       terms
	secure      *dtls.Conn // set by open
	theirs      string     // the other end's SDP, set before heard is closed
	heard       chan struct{}
}

// newWebRTC returns a connection that calls end if it breaks.
func newWebRTC(ctx context.Context, cfg Config, end context.CancelCauseFunc) (_ connection, err error) {
	c := &peerConnection{end: end, offering: cfg.Offer == "", terms: terms{mtu: directMTU}, heard: make(chan struct{})}
	if c.certificate, err = selfsign.GenerateSelfSigned(); err != nil {
		return nil, err
	}
	if c.terms.ourInit, err = sctp.GenerateOutOfBandToken(); err != nil {
		return nil, err
	}
	if c.route, err = newRoute(ctx, cfg); err != nil {
		return nil, err
	}
	return c, nil
}

// hear takes the SDP of the first description, and new candidates from all.
func (c *peerConnection) hear(description string) error {
	sdp, candidates := split(description)
	if c.theirs == "" {
		if attribute(sdp, "fingerprint") == "" {
			return errDescription
		}
		c.theirs = sdp
		close(c.heard)
	}
	c.route.try(candidates)
	return nil
}

func (c *peerConnection) open(ctx context.Context, describe func(string)) (relayed bool, err error) {
	describe(c.sdp())
	if err := c.route.gather(describe); err != nil {
		return false, err
	}
	select {
	case <-c.heard:
	case <-ctx.Done():
		return false, context.Cause(ctx)
	}
	datagrams, err := c.route.connect(c.offering, attribute(c.theirs, "ice-ufrag"), attribute(c.theirs, "ice-pwd"))
	if err != nil {
		return false, err
	}
	if c.secure, err = c.newDTLS(datagrams); err != nil {
		return false, err
	}
	if err := c.secure.HandshakeContext(ctx); err != nil {
		return false, err
	}
	if relayed, err = c.route.await(ctx); err != nil {
		return false, err
	}
	c.terms.theirInit, c.terms.bare = binaryAttribute(c.theirs, "sctp-init"), attribute(c.theirs, bareAttribute) != ""
	c.association, err = associate(ctx, c.end, c.secure, c.terms)
	return relayed, err
}

// sdp returns our offer, or our answer, as RFC 8841 writes one.
func (c *peerConnection) sdp() string {
	mid, setup, extras := "0", "actpass", "a="+bareAttribute+":1\r\n"
	if !c.offering {
		mid, setup = cmp.Or(attribute(c.theirs, "mid"), mid), "passive"
		if c.isDTLSClient() {
			setup = "active"
		}
	}
	if c.offering || attribute(c.theirs, "sctp-init") != "" {
		extras += binaryLine("sctp-init", c.terms.ourInit)
	}
	var session [4]byte
	rand.Read(session[:])
	return strings.Join([]string{
		"v=0",
		fmt.Sprintf("o=- %d 1 IN IP4 0.0.0.0", binary.BigEndian.Uint32(session[:])),
		"s=-",
		"t=0 0",
		"a=group:BUNDLE " + mid,
		"m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
		"c=IN IP4 0.0.0.0",
		"a=mid:" + mid,
		"a=ice-ufrag:" + c.route.ufrag,
		"a=ice-pwd:" + c.route.password,
		"a=fingerprint:" + fingerprint(c.certificate.Certificate[0]),
		"a=setup:" + setup,
		"a=sctp-port:5000",
		"a=max-message-size:262144",
		extras,
	}, "\r\n")
}

func fingerprint(certificate []byte) string {
	return "sha-256 " + strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(certificate)), " ", ":")
}

// isDTLSClient reports whether we begin the handshake. An offer leaves that to its answer.
func (c *peerConnection) isDTLSClient() bool {
	theirs := attribute(c.theirs, "setup")
	return theirs == "passive" || !c.offering && theirs != "active"
}

func (c *peerConnection) newDTLS(datagrams net.Conn) (*dtls.Conn, error) {
	var asClient []dtls.ClientOption
	// ICE has proved the address, so DTLS needs no round trip for a cookie.
	asServer := []dtls.ServerOption{dtls.WithClientAuth(dtls.RequireAnyClientCert), dtls.WithInsecureSkipVerifyHello(true)}
	for _, option := range []dtls.Option{
		dtls.WithLoggerFactory(noLogs),
		dtls.WithCertificates(c.certificate),
		dtls.WithInsecureSkipVerify(true), // No authority vouches for a certificate: the description does.
		dtls.WithVerifyPeerCertificate(c.verify),
		// Unlike AES-GCM it sends no nonce, which saves 8 bytes in every packet.
		dtls.WithCipherSuites(dtls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256),
		// There is no audio or video, but Pion's PeerConnection fails without a profile for them.
		dtls.WithSRTPProtectionProfiles(dtls.SRTP_AEAD_AES_128_GCM, dtls.SRTP_AES128_CM_HMAC_SHA1_80),
		dtls.WithFlightInterval(120 * time.Millisecond), // It doubles. A flight sent twice costs less than one waited for.
		dtls.WithMTU(c.terms.mtu),
		dtls.WithReplayProtectionWindow(replayWindow),
	} {
		asClient, asServer = append(asClient, option), append(asServer, option)
	}
	socket := dtlsnet.PacketConnFromConn(datagrams)
	if c.isDTLSClient() {
		return dtls.ClientWithOptions(socket, datagrams.RemoteAddr(), asClient...)
	}
	return dtls.ServerWithOptions(socket, datagrams.RemoteAddr(), asServer...)
}

func (c *peerConnection) verify(chain [][]byte, _ [][]*x509.Certificate) error {
	if len(chain) == 0 || !strings.EqualFold(fingerprint(chain[0]), attribute(c.theirs, "fingerprint")) {
		return errCertificate
	}
	return nil
}

func (c *peerConnection) close() {
	if c.secure != nil {
		_ = c.secure.Close() // Nobody is left to tell if the last packet fails to go.
	}
	c.route.close()
	if c.association != nil {
		c.association.close()
	}
}
