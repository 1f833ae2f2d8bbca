//go:build !js

package signal

import (
	"bytes"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"strings"
	"syscall"
	"testing"

	"shoal/net/internal/adapter"
)

// The LAN's sockets are tested in e2e, where a broadcast reaches nobody else.

func TestEachAdapterIsReachedOnItsOwnSubnet(t *testing.T) {
	const ethernet = net.FlagBroadcast | net.FlagMulticast
	for _, c := range []struct {
		prefix string
		flags  net.Flags
		want   string
	}{
		{"192.168.1.10/24", ethernet, "192.168.1.255"},
		{"172.20.3.4/20", ethernet, "172.20.15.255"},
		{"169.254.7.7/16", ethernet, "169.254.255.255"},
		{"127.0.0.1/8", net.FlagLoopback, "127.255.255.255"},
		{"10.0.0.1/32", ethernet, ""},
		{"10.8.0.2/24", net.FlagPointToPoint | net.FlagMulticast, ""},
		{"fe80::1/64", ethernet, "ff02::5348:4c31%3"},
		{"fe80::1/64", net.FlagLoopback | net.FlagMulticast, "ff02::5348:4c31%3"},
		{"fe80::1/64", net.FlagPointToPoint | net.FlagMulticast, ""},
		{"::1/128", net.FlagLoopback, ""},
	} {
		got := ""
		if to, ok := broadcastAddress(adapter.Address{Interface: net.Interface{Index: 3, Flags: c.flags}, Prefix: netip.MustParsePrefix(c.prefix)}); ok {
			got = to.String()
		}
		if got != c.want {
			t.Errorf("%s (%v): %q, want %q", c.prefix, c.flags, got, c.want)
		}
	}
}

func TestEnvelopesOfAnySizeCrossTheLANInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := newSealer(testTopic, testKey)
	var pieces [][]byte
	awaited := map[string]bool{}
	for _, size := range []int{0, 1, maxPart - 17, maxPart - 16, maxPart - 15, 5000, MaxMessage} {
		envelope := s.seal(make([]byte, size))
		awaited[string(envelope)] = true
		pieces = append(pieces, split(envelope)...)
	}
	random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	ours, others := assembler{topic: testTopic}, assembler{}
	for _, piece := range pieces {
		delete(awaited, string(ours.add(piece)))
		if others.add(piece) != nil || len(others.unfinished) > 0 {
			t.Fatal("another room kept a piece")
		}
	}
	if len(awaited) > 0 {
		t.Errorf("%d envelopes never arrived", len(awaited))
	}
}

func TestUnfinishedEnvelopesMakeWayForNewOnes(t *testing.T) {
	s, a := newSealer(testTopic, testKey), assembler{topic: testTopic}
	for range 3 * maxUnfinished {
		a.add(split(s.seal(make([]byte, 2000)))[0])
	}
	envelope := s.seal(nil)
	if !bytes.Equal(a.add(split(envelope)[0]), envelope) || len(a.unfinished) > maxUnfinished {
		t.Errorf("lost it, or kept %d", len(a.unfinished))
	}
}

func FuzzPieces(f *testing.F) {
	pieces := split(newSealer(testTopic, testKey).seal(make([]byte, maxPart)))
	f.Add(pieces[0], pieces[1])
	f.Fuzz(func(t *testing.T, first, second []byte) {
		a := assembler{topic: testTopic}
		a.add(first)
		if envelope := a.add(second); len(envelope) > len(first)+len(second) {
			t.Errorf("made %d bytes", len(envelope))
		}
	})
}

func TestASendThatFailsEverywhereSaysWhatToPress(t *testing.T) {
	failure := func(errno syscall.Errno) error {
		return &net.OpError{Op: "write", Err: os.NewSyscallError("sendto", errno)}
	}
	for _, c := range []struct {
		system string
		errno  syscall.Errno
		want   string
	}{
		{"darwin", syscall.EHOSTUNREACH, "Privacy & Security > Local Network"},
		{"windows", 10013, "Windows Security"},
		{"linux", syscall.EPERM, "let out UDP port 7273"},
		{"linux", syscall.ENETUNREACH, "cannot broadcast"},
	} {
		if err := explainSend(failure(c.errno), c.system); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v on %s gave %v, want %q", c.errno, c.system, err, c.want)
		}
	}
	b := newBlockDetector()
	if b.sent([]error{failure(syscall.EPERM), nil}); b.blockage() != nil {
		t.Errorf("one adapter of two failed, and it says %v", b.blockage())
	}
	if b.sent([]error{failure(syscall.EPERM)}); b.blockage() == nil {
		t.Error("the only adapter failed, and it says nothing")
	}
}
