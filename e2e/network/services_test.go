//go:build e2e && linux

// Package network_test plays the real binary across NATs, bad lines and crashes,
// with real third-party services. The tests await outcomes; the benchmarks time them.
package network_test

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// Where a lab's services are, once started.
const (
	serveAddress = rig.ServerIP + ":7273"
	mqttURL      = "tcp://" + rig.ServerIP + ":1883"
	mqttWSSURL   = "wss://" + rig.ServerIP + ":8084/mqtt"
	nostrURL     = "ws://" + rig.ServerIP + ":7447"
	stunURL      = "stun:" + rig.ServerIP + ":3478"
	coturnURL    = "turn:koi:pellet@" + rig.ServerIP + ":3478"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func writeFile(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// serve starts shoal serve as signaling, STUN and TURN.
func serve(lab *rig.Lab) *rig.Process {
	p := lab.Server.Shoal("serve", "--public-ip", rig.ServerIP)
	lab.Server.AwaitPort(serveAddress)
	lab.Server.AwaitPort(rig.ServerIP + ":3478")
	return p
}

// mosquitto starts a broker, with any more lines of configuration.
func mosquitto(t testing.TB, lab *rig.Lab, more string) *rig.Process {
	// A process that changes its user would outlive a test that is killed.
	config := "user root\nallow_anonymous true\nset_tcp_nodelay true\nlistener 1883\n" + more
	p := lab.Server.Start("mosquitto", "-c", writeFile(t, "mosquitto.conf", []byte(config)))
	lab.Server.AwaitPort(rig.ServerIP + ":1883")
	return p
}

func nostr(lab *rig.Lab) *rig.Process {
	p := lab.Server.Start("node", "nostr/relay.js", "7447")
	lab.Server.AwaitPort(rig.ServerIP + ":7447")
	return p
}

func coturn(t testing.TB, lab *rig.Lab) {
	dir := t.TempDir()
	lab.Server.Start("turnserver", "-n", "--no-cli", "--no-tls", "--no-dtls", "--log-file=stdout",
		"--listening-ip="+rig.ServerIP, "--relay-ip="+rig.ServerIP,
		"--lt-cred-mech", "--realm=lab", "--user=koi:pellet",
		"--userdb="+filepath.Join(dir, "db"), "--pidfile="+filepath.Join(dir, "pid"))
	lab.Server.AwaitPort(rig.ServerIP + ":3478")
}

// certificate returns a file with a self-signed certificate for the server, and
// its key, and makes some machines trust it.
func certificate(t testing.TB, trusting ...*rig.Machine) string {
	key := ed25519.NewKeyFromSeed([]byte(rand.Text() + "000000"))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.ParseIP(rig.ServerIP)}}
	path := writeFile(t, "server.pem", append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})...))
	for _, m := range trusting {
		m.Setenv("SSL_CERT_FILE", path)
	}
	return path
}

func secureListener(certificate string) string {
	return fmt.Sprintf("listener 8084\nprotocol websockets\nsocket_domain ipv4\ncertfile %[1]s\nkeyfile %[1]s\n", certificate)
}

func dialFrom(m *rig.Machine, dialer net.Dialer) func(context.Context, string, string) (net.Conn, error) {
	return func(ctx context.Context, network, address string) (c net.Conn, err error) {
		m.Do(func() { c, err = dialer.DialContext(ctx, network, address) })
		return c, err
	}
}

// tlsProxy passes the server's port 443 on to an address of its own.
func tlsProxy(t testing.TB, lab *rig.Lab, certificate, to string) {
	var ln net.Listener
	lab.Server.Do(func() { ln = must(net.Listen("tcp", rig.ServerIP+":443")) })
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: to})
	proxy.Transport = &http.Transport{DialContext: dialFrom(lab.Server, net.Dialer{})}
	web := &http.Server{Handler: proxy, ReadHeaderTimeout: rig.Patience}
	pair := must(tls.LoadX509KeyPair(certificate, certificate))
	go func() { _ = web.Serve(tls.NewListener(ln, &tls.Config{Certificates: []tls.Certificate{pair}})) }()
	t.Cleanup(func() { _ = web.Close() })
}
