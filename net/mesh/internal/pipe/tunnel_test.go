package pipe

import (
	"crypto/ecdh"
	"crypto/rand"
	"errors"
	"io"
	"slices"
	"testing"
)

func TestASealedSocketReadsOnlyWhatTheOtherEndSealedAndOnlyOnce(t *testing.T) {
	var carried [][]byte
	keep := func(datagram []byte) { carried = append(carried, slices.Clone(datagram)) }
	annKey, _ := ecdh.X25519().GenerateKey(rand.Reader)
	bobKey, _ := ecdh.X25519().GenerateKey(rand.Reader)
	ann, annErr := newSealedSocket(NewTunnel(keep), annKey, bobKey.PublicKey().Bytes(), true)
	bob, bobErr := newSealedSocket(NewTunnel(keep), bobKey, annKey.PublicKey().Bytes(), false)
	if err := errors.Join(annErr, bobErr); err != nil {
		t.Fatal(err)
	}
	_, _ = bob.Write([]byte("reflected"))
	_, _ = ann.Write([]byte("first"))
	_, _ = ann.Write([]byte("second"))
	_ = ann.Close()
	reflected, first, second, closing := carried[0], carried[1], carried[2], carried[3]
	renumbered := slices.Clone(first)
	renumbered[0]++
	for _, datagram := range [][]byte{reflected, renumbered, {1}, make([]byte, 200), second, first, second, first, closing} {
		bob.Deliver(datagram)
	}
	var got []string
	buffer := make([]byte, 100)
	n, err := bob.Read(buffer)
	for ; err == nil; n, err = bob.Read(buffer) {
		got = append(got, string(buffer[:n]))
	}
	if !slices.Equal(got, []string{"second", "first"}) || !errors.Is(err, io.EOF) {
		t.Errorf("it read %q, and then %v", got, err)
	}
}

func TestAKeyThatWouldGiveAKnownSecretIsRefused(t *testing.T) {
	ours, _ := ecdh.X25519().GenerateKey(rand.Reader)
	for _, theirs := range [][]byte{nil, make([]byte, 31), make([]byte, 32)} {
		if _, err := newSealedSocket(NewTunnel(nil), ours, theirs, true); err == nil {
			t.Errorf("%x was taken", theirs)
		}
	}
}
