package swarm

import (
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/song"
)

// A downlink is a peer's own narrow line, which package linktest does not model.
type downlink struct {
	rate, queued, total float64 // in bytes
}

func (d *downlink) delay() time.Duration {
	return time.Duration(d.queued / d.rate * float64(time.Second))
}

type downlinks struct {
	link.Link
	to map[link.ID]*downlink
}

func (l downlinks) Backlog(to link.ID) int { return int(l.to[to].queued) }

func (l downlinks) Send(to link.ID, _ link.Lane, data []byte) {
	l.to[to].queued += float64(len(data))
	l.to[to].total += float64(len(data))
}

// zeros is a store whose every piece is at hand at once.
type zeros struct{ Store }

func (zeros) Busy() bool                      { return false }
func (zeros) Load(_ int, loaded func([]byte)) { loaded(make([]byte, 32<<10)) }

func TestASlowFriendIsNotSwampedAndDoesNotSlowAFastOne(t *testing.T) {
	const (
		tick    = time.Second / 60
		seconds = 60
	)
	slow, fast := &downlink{rate: 100e3}, &downlink{rate: 3e6}
	lines := downlinks{to: map[link.ID]*downlink{{1}: slow, {2}: fast}}
	s := New()
	s.Attach(lines)
	entry := "\x00\x00\x80\x00\x00\x00\x00\x01\x01" + string(make([]byte, 32)) // 32 KiB, and one frame
	manifest, err := song.DecodeManifest([]byte("\x03" + strings.Repeat(entry, 8)))
	if err != nil {
		t.Fatal(err)
	}
	s.Share([]*Song{Brought(zeros{}, manifest)})
	s.Arrived(link.ID{1})
	s.Arrived(link.ID{2})

	var delays []time.Duration
	for step := range seconds * 60 {
		for id, line := range lines.to {
			line.queued = max(line.queued-line.rate*tick.Seconds(), 0)
			for piece := range 8 { // each peer asks for ever
				s.Receive(link.Packet{From: id, Data: wire.EncodeSong(&wire.Ask{Song: manifest.Hash(), Piece: 1 + piece})})
			}
		}
		delays = append(delays, slow.delay())
		s.Step(time.Unix(0, 0).Add(time.Duration(step)*tick), func(id link.ID) time.Duration {
			return 20*time.Millisecond + lines.to[id].delay()
		})
	}
	slices.Sort(delays)
	lag, slowShare, fastShare := delays[len(delays)*99/100], slow.total/seconds/slow.rate, fast.total/seconds/fast.rate
	if lag > 150*time.Millisecond || slowShare < 0.5 || fastShare < 0.5 {
		t.Errorf("the slow friend's fish lagged %v, and the two got %.2f and %.2f of their lines", lag, slowShare, fastShare)
	}
}
