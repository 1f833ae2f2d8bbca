//go:build !js

package signal

import (
	"bytes"
	"crypto/rand"
	"errors"
	"net/netip"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"shoal/internal/lang"
)

// echoWait is how long a machine may take to hear its own broadcast.
const echoWait = time.Second

// A blockDetector notices that this machine's own system stops the LAN's
// datagrams: on the way out by the errors of sending, and on the way in because
// a probe that was broadcast is not heard back.
type blockDetector struct {
	probe   []byte // too short to be a piece, so everyone else ignores it
	echoed  chan struct{}
	probed  []netip.AddrPort // where it last went
	sendErr error
	noEcho  atomic.Bool
}

func newBlockDetector() blockDetector {
	return blockDetector{probe: []byte(magic + rand.Text()[:8]), echoed: make(chan struct{}, 1)}
}

// leavesMachine reports whether a target tells of the LAN. IPv6's do not: macOS
// has adapters of its own on which every multicast fails.
func leavesMachine(target netip.AddrPort) bool {
	return target.Addr().Is4() && !target.Addr().IsLoopback()
}

// needsProbe reports whether the targets are new, or a block may have been lifted.
func (b *blockDetector) needsProbe(targets []netip.AddrPort) bool {
	if b.blockage() == nil && slices.Equal(targets, b.probed) {
		return false
	}
	b.probed, b.sendErr = targets, nil
	select {
	case <-b.echoed:
	default:
	}
	if !slices.ContainsFunc(targets, leavesMachine) {
		b.noEcho.Store(false)
		return false
	}
	return true
}

// sent takes the outcome of sending one datagram on each adapter.
func (b *blockDetector) sent(outcomes []error) {
	if b.sendErr = nil; len(outcomes) > 0 && !slices.Contains(outcomes, nil) {
		b.sendErr = outcomes[0]
	}
}

// hear takes every datagram that arrives. Any goroutine may call it.
func (b *blockDetector) hear(datagram []byte, from netip.Addr) {
	if bytes.Equal(datagram, b.probe) && !from.Unmap().IsLoopback() {
		b.noEcho.Store(false)
		wake(b.echoed)
	}
}

// awaitEcho follows a probe. Only Linux is known to pass a machine's own
// broadcast through its firewall, so elsewhere an echo would prove nothing.
func (b *blockDetector) awaitEcho() {
	if runtime.GOOS != "linux" || b.sendErr != nil {
		return
	}
	select {
	case <-b.echoed:
	case <-time.After(echoWait):
		b.noEcho.Store(len(b.echoed) == 0)
	}
}

// blockage returns a [BlockedError], or nil.
func (b *blockDetector) blockage() error {
	if b.sendErr != nil {
		return explainSend(b.sendErr, runtime.GOOS)
	}
	if b.noEcho.Load() {
		return BlockedError{lang.Errorf("a firewall on this machine drops the LAN's broadcasts: let in UDP port %s", strconv.Itoa(lanPort))}
	}
	return nil
}

// explainSend says what to do about a send that failed on every adapter.
func explainSend(err error, system string) error {
	errno, _ := errors.AsType[syscall.Errno](err)
	const windowsAccessDenied = 10013 // WSAEACCES
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded): // The adapter is only busy.
		return nil
	case system == "darwin" && errno == syscall.EHOSTUNREACH: // as Apple's TN3179 has it
		return BlockedError{lang.Errorf("macOS keeps Shoal off the local network: turn it on in System Settings > Privacy & Security > Local Network")}
	case system == "windows" && errno == windowsAccessDenied:
		return BlockedError{lang.Errorf("a firewall or VPN keeps Shoal off the local network: allow it in Windows Security > Firewall & network protection")}
	case errors.Is(err, os.ErrPermission):
		return BlockedError{lang.Errorf("a firewall or VPN on this machine stops the LAN's broadcasts: let out UDP port %s", strconv.Itoa(lanPort))}
	}
	return BlockedError{lang.Errorf("this machine cannot broadcast on its network (%v): check its firewall and any VPN", errno)}
}
