package jukebox

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"go.uber.org/goleak"

	"shoal/game/internal/profile"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/net/link/linktest"
	"shoal/sound/song"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	tick     = time.Second / 60
	megabyte = 1_000_000
)

var (
	lan     = linktest.Conditions{Delay: time.Millisecond / 2}
	megabit = linktest.Conditions{Delay: 25 * time.Millisecond, Jitter: 5 * time.Millisecond, Upload: 1e6}
)

// A party is a room of jukeboxes in virtual time, which stands still while
// their workers are busy. Everyone wants the same queue.
type party struct {
	testing.TB
	net     *linktest.Network
	now     time.Time
	steps   int
	players []*player
	queue   []wire.Track
	played  time.Duration // of the first
}

// A player stands in for the room: it drives a jukebox, and sends each peer a
// report 20 times a second, whose delay is what its fish would suffer.
type player struct {
	*Jukebox
	id     link.ID
	node   *linktest.Node
	heard  map[link.ID]time.Duration // the latest one-way delay from each peer
	delays []time.Duration           // of every report that it has sent
	songs  int                       // bytes that it has sent on the Bulk lane
	sent   []byte                    // those bytes, unless it is nil to begin with
	tamper func(wire.Message) wire.Message
}

func newParty(tb testing.TB, line linktest.Conditions) *party {
	start := time.Unix(1e9, 0)
	return &party{TB: tb, net: linktest.New(1, start, line), now: start}
}

func (p *party) join(config Config) *player {
	if config.Profile == nil {
		config.Profile = new(profile.Profile)
	}
	pl := &player{Jukebox: New(config), id: link.ID{byte(len(p.players) + 1)}, heard: map[link.ID]time.Duration{}}
	pl.node = p.net.Attach(pl.id)
	pl.Attach(tap{pl.node, pl})
	p.Cleanup(pl.Close)
	p.players = append(p.players, pl)
	return pl
}

// crowd adds n silent players with no cache.
func (p *party) crowd(n int) (players []*player) {
	for range n {
		players = append(players, p.join(Config{Silent: true}))
	}
	return players
}

// A tap counts what a jukebox sends, and lets a test change it or, with nil, hold it back.
type tap struct {
	link.Link
	player *player
}

func (t tap) Send(to link.ID, lane link.Lane, data []byte) {
	if t.player.tamper != nil {
		m, _ := wire.DecodeSong(data)
		if m = t.player.tamper(m); m == nil {
			return
		}
		data = wire.EncodeSong(m)
	}
	if t.player.songs += len(data); t.player.sent != nil {
		t.player.sent = append(t.player.sent, data...)
	}
	t.Link.Send(to, lane, data)
}

func (p *party) step() {
	p.now, p.steps = p.now.Add(tick), p.steps+1
	p.net.Advance(p.now)
	for _, pl := range p.players {
		for len(pl.node.Events()) > 0 {
			p.handle(pl, <-pl.node.Events())
		}
		for _, other := range p.players {
			if p.steps%3 == 0 {
				pl.node.Send(other.id, link.Fast, binary.BigEndian.AppendUint64(make([]byte, 0, 48), uint64(p.now.UnixNano()))[:48])
			}
		}
		pl.Want(p.queue, p.played)
		pl.Step(p.now, func(peer link.ID) time.Duration {
			out, back := p.players[peer[0]-1].heard[pl.id], pl.heard[peer]
			if out == 0 || back == 0 {
				return 0
			}
			return out + back
		})
		pl.Settle()
		p.awaitStreams(pl)
	}
}

// awaitStreams lets real time pass while a stream has what it needs, and is still decoding it.
func (p *party) awaitStreams(pl *player) {
	for _, d := range pl.decks.loaded {
		if d.stream != nil && !d.ready && pl.Progress(d.track) == 1 {
			p.await(d.stream)
		}
	}
}

func (p *party) await(s *song.Stream) {
	for began := time.Now(); !s.Ready() && s.Err() == nil; time.Sleep(time.Millisecond) {
		if time.Since(began) > time.Minute {
			p.Fatal("a stream with all its pieces never became ready")
		}
	}
}

// hears returns the first 100 ms of a track, as a player's mixer would get them.
func (pl *player) hears(t wire.Track) []int16 {
	samples := make([]int16, 2*song.Rate/10)
	pl.Stream(t).Peek(samples, int64(t.From/time.Millisecond)*song.Rate/1000)
	return samples
}

func silent(samples []int16) bool { return slices.Max(samples) == 0 }

func (p *party) handle(pl *player, event link.Event) {
	switch e := event.(type) {
	case link.Arrived:
		pl.Arrived(e.Peer)
	case link.Departed:
		pl.Departed(e.Peer)
	case link.Packet:
		if e.Lane == link.Bulk {
			pl.Receive(e)
			return
		}
		sender, delay := p.players[e.From[0]-1], e.At.Sub(time.Unix(0, int64(binary.BigEndian.Uint64(e.Data))))
		pl.heard[e.From], sender.delays = delay, append(sender.delays, delay)
	}
}

func (p *party) wait(d time.Duration) {
	for range d / tick {
		p.step()
	}
}

// until returns how long it took for done to be true.
func (p *party) until(what string, done func() bool) time.Duration {
	p.Helper()
	start := p.now
	for !done() {
		if p.step(); p.now.Sub(start) > 10*time.Minute {
			p.Fatalf("gave up waiting for %s", what)
		}
	}
	return p.now.Sub(start)
}

func (p *party) untilReady(t wire.Track, players ...*player) time.Duration {
	p.Helper()
	return p.until(t.Title+" to be ready", func() bool {
		return !slices.ContainsFunc(players, func(pl *player) bool { return !pl.Ready(t) })
	})
}

func (p *party) read(pl *player, source Source) []Brought {
	p.Helper()
	pl.Bring(source)
	var brought []Brought
	p.until("the reading", func() bool {
		done := pl.Reading() == 0
		news := pl.Brought()
		if done && len(news) > 0 {
			p.Errorf("nothing was said to be left, and yet there came %v", news)
		}
		brought = append(brought, news...)
		return done
	})
	return brought
}

// add has a player bring one song, and queues it.
func (p *party) add(pl *player, source Source) wire.Track {
	p.Helper()
	brought := p.read(pl, source)
	if len(brought) != 1 || brought[0].Err != nil {
		p.Fatalf("bringing %s gave %v", source.Name, brought)
	}
	p.step()
	track := brought[0].Track
	own, _ := pl.Own(track)
	track.Details = own.Details // as the room would revise them, once a long song is charted
	p.queue = append(p.queue, track)
	return track
}

// tune returns a WAV file of about that size, of noise that the seed chooses. It
// has so many channels that it is short, and so is quick to chart.
func tune(seed byte, size int) []byte {
	const rate, channels, stride = 48000, 32, 4 * 32
	le, noise := binary.LittleEndian, make([]byte, (size-44)/stride*stride)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(noise)
	for i := 3; i < len(noise); i += 4 {
		noise[i] &= 7 // or the channels would add up to more than any recording holds
	}
	b := le.AppendUint32(le.AppendUint16([]byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00"), channels), rate)
	b = le.AppendUint16(le.AppendUint16(le.AppendUint32(b, stride*rate), stride), 32)
	return append(le.AppendUint32(append(b, "data"...), uint32(len(noise))), noise...)
}

func inMemory(name string, data []byte) Source {
	return Source{Name: name, FS: fstest.MapFS{name: {Data: data}}, Path: name}
}

func p99(delays []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(delays))[len(delays)*99/100]
}
