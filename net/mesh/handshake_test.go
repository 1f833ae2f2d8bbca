//go:build !js

package mesh

import (
	"bytes"
	"crypto/ed25519"
	"regexp"
	"slices"
	"testing"
	"time"

	"shoal/net/link"
)

func TestReplayingTheSignalingGainsNothing(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(3)
		host, stayer, leaver := players[0], players[1], players[2]
		check(leaver.Close())
		recording, eavesdropper := l.signaling(), l.machine().listen()
		for _, pause := range []time.Duration{time.Second, time.Minute} {
			time.Sleep(pause)
			before := len(l.signaling())
			for _, data := range recording {
				eavesdropper.Send(data)
			}
			time.Sleep(time.Second)
			if replies := len(l.signaling()) - before - len(recording); replies != 0 {
				t.Errorf("a replay after %v drew %d messages", pause, replies)
			}
		}
		wantHistory(t, host, stayer, stayer.arrived(link.Direct))
		wantHistory(t, host, leaver, leaver.arrived(link.Direct), leaver.departed(link.Goodbye))
	})
}

func TestARecordedRoomDoesNotPassForALiveOne(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		check(players[0].Close())
		check(players[1].Close())
		recording, eavesdropper := l.signaling(), l.machine().listen()
		time.AfterFunc(time.Second, func() {
			for _, data := range recording {
				eavesdropper.Send(data)
			}
		})
		wantFailure(t, players[1].machine, link.ErrNoRoom, 15*time.Second)
	})
}

func TestAnIDCannotBeClaimedWithoutItsKey(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		l.machine().open()
		victim, impostor := l.machine(), l.machine()
		impostor.key = slices.Concat(impostor.key.Seed(), victim.key[ed25519.SeedSize:])
		wantFailure(t, impostor, link.ErrNoRoom, 15*time.Second)
	})
}

func TestOnlyTheCertificateThatWasSignedForIsAccepted(t *testing.T) {
	fingerprint := regexp.MustCompile(`sha-256 ..:..:..:..`)
	for _, kind := range []messageKind{offerMessage, answerMessage} {
		inSubLab(t, func(t *testing.T, l *lab) {
			host, guest := l.machine(), l.machine()
			keys := map[link.ID]ed25519.PrivateKey{host.id: host.key, guest.id: guest.key}
			// The signer names one certificate, and whoever connects shows another.
			l.tamper = func(data []byte) []byte {
				for reader := range keys {
					if sent, ok := parseMessage(data, reader); ok && sent.Kind == kind {
						sent.body = fingerprint.ReplaceAll(sent.body, []byte("sha-256 00:00:00:00"))
						return sent.sign(keys[sent.from()])
					}
				}
				return data
			}
			host.open()
			wantFailure(t, guest, link.ErrNoRoute, 15*time.Second)
		})
	}
}

func TestAnyChangeToAMessageSpoilsIt(t *testing.T) {
	reader := link.ID{1}
	data := message{header{Kind: offerMessage}, fields{To: reader}, []byte("v=0")}.sign(ed25519.NewKeyFromSeed(make([]byte, 32)))
	if _, ok := parseMessage(data, reader); !ok {
		t.Fatal("the message itself is refused")
	}
	if _, ok := parseMessage(data, link.ID{2}); ok {
		t.Error("it is read by somebody to whom it was not written")
	}
	for i := range data {
		changed := slices.Clone(data)
		changed[i] ^= 1
		if _, ok := parseMessage(changed, reader); ok {
			t.Errorf("a change to byte %d goes unnoticed", i)
		}
	}
}

func FuzzMessage(f *testing.F) {
	key, reader := ed25519.NewKeyFromSeed(make([]byte, 32)), link.ID{1}
	f.Add(message{body: reader[:]}.sign(key))
	f.Add(message{header{Kind: offerMessage}, fields{To: reader}, []byte("v=0")}.sign(key))
	f.Add(encode(header{2, mismatchMessage, nonce{}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if l, ok := parseMessage(data, reader); ok {
			l.seeks(reader)
			if !bytes.HasPrefix(data, slices.Concat(encode(l.header), encode(l.fields), l.body)) {
				t.Errorf("%x was read as %+v", data, l)
			}
		}
	})
}

func FuzzFrame(f *testing.F) {
	f.Add(uint8(link.Reliable), roster{{1}: adjacent, {2}: expected}.frame().bytes())
	f.Add(uint8(link.Fast), frame{kind: carryFrame, peer: link.ID{1}, body: []byte("datagram")}.bytes())
	f.Add(uint8(link.Bulk), frame{body: []byte("packet")}.bytes())
	f.Fuzz(func(t *testing.T, lane uint8, data []byte) {
		parsed, ok := parseFrame(link.Lane(lane%3), data)
		if ok && !bytes.Equal(parsed.bytes(), data) {
			t.Errorf("%x was read as %+v", data, parsed)
		}
		if r, ok := parseRoster(parsed.body); ok && len(r) > maxRoster {
			t.Errorf("a roster of %d was accepted", len(r))
		}
	})
}
