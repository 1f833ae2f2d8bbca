package jukebox

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/jukebox/store"
	"shoal/game/internal/jukebox/swarm"
	"shoal/game/internal/profile"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/net/link/linktest"
	"shoal/sound/song"
)

func TestAFriendHearsTheSameSongAndGetsItsChartFirst(t *testing.T) {
	p := newParty(t, megabit)
	ann, bob := p.join(Config{}), p.join(Config{})
	track := p.add(ann, inMemory("Tune.wav", tune(1, 300_000)))

	p.until("the chart", func() bool { return bob.Chart(track) != nil })
	if got := bob.Progress(track); got > 0.2 || bob.Ready(track) {
		t.Errorf("the chart came with %.2f of the song", got)
	}
	p.untilReady(track, ann, bob)
	if frames := ann.Stream(track).Frames(); frames != 2343 || track.Title != "Tune" || silent(ann.hears(track)) {
		t.Errorf("Ann has %q with %d frames, or silence", track.Title, frames)
	}
	if !slices.Equal(ann.hears(track), bob.hears(track)) || !reflect.DeepEqual(ann.Chart(track), bob.Chart(track)) {
		t.Error("Bob has something else")
	}
}

func TestTheOwnerUploadsASongAboutOnce(t *testing.T) {
	const size = 2 * megabyte
	for name, line := range map[string]linktest.Conditions{"LAN": lan, "1 Mbit": megabit} {
		for _, friends := range []int{3, 7} {
			t.Run(fmt.Sprint(name, ", ", friends), func(t *testing.T) {
				p := newParty(t, line)
				all := p.crowd(1 + friends)
				p.untilReady(p.add(all[0], inMemory("a.wav", tune(1, size))), all...)
				if copies := float64(all[0].songs) / size; copies > 1.2 {
					t.Errorf("the owner uploaded %.2f copies", copies)
				}
			})
		}
	}
}

func TestAFriendWhoIsToldOnlyOfTheMiddleOfASongBecomesReady(t *testing.T) {
	p := newParty(t, lan)
	all := p.crowd(2)
	middle := p.add(all[0], inMemory("a.wav", drums(30*time.Second)))
	middle.From, middle.Length, middle.Rest = 5*time.Second, 5*time.Second, 20*time.Second
	p.queue = []wire.Track{middle}
	p.untilReady(middle, all...)
}

func TestASongOutlivesItsOwner(t *testing.T) {
	p := newParty(t, lan)
	first := p.crowd(2)
	track := p.add(first[0], inMemory("a.wav", tune(1, megabyte)))
	p.untilReady(track, first...)
	first[0].node.Crash()
	p.untilReady(track, p.crowd(2)...)
}

func TestATransferResumesAfterAReconnect(t *testing.T) {
	p := newParty(t, megabit)
	all := p.crowd(2)
	track := p.add(all[0], inMemory("a.wav", tune(1, megabyte)))
	p.until("half of the song", func() bool { return all[1].Progress(track) > 0.5 })
	all[1].node.SetSide(1)
	p.wait(10 * time.Second)
	all[1].node.SetSide(0)
	p.untilReady(track, all...)
	if copies := float64(all[0].songs) / megabyte; copies > 1.15 {
		t.Errorf("%.2f copies were sent", copies)
	}
}

func TestATransferSurvivesLosingPacketsToAChangeOfRoute(t *testing.T) {
	p := newParty(t, megabit)
	all := p.crowd(2)
	track := p.add(all[0], inMemory("a.wav", tune(1, megabyte/2)))
	p.until("some of the song", func() bool { return all[1].Progress(track) > 0.3 })
	all[0].tamper = func(wire.Message) wire.Message { return nil }
	p.wait(time.Second / 5)
	all[0].tamper = nil
	all[0].Arrived(all[1].id)
	p.wait(time.Second / 5)
	all[1].Arrived(all[0].id)
	p.untilReady(track, all...)
}

func TestTheNextSongIsFetchedAheadButNotFirst(t *testing.T) {
	p := newParty(t, megabit)
	all := p.crowd(2)
	now, next := p.add(all[0], inMemory("a.wav", tune(1, megabyte))), p.add(all[0], inMemory("b.wav", tune(2, megabyte)))
	p.untilReady(now, all...)
	if got := all[1].Progress(next); got > 0.3 {
		t.Errorf("%.2f of the next song came before the first was whole", got)
	}
	p.untilReady(next, all...)
}

func TestALyingPeerHarmsNobody(t *testing.T) {
	everything := make([]byte, wire.MaxPieces/8)
	for i := range everything {
		everything[i] = 0xff
	}
	for name, lie := range map[string]func(*wire.Slice) wire.Message{
		"corrupts":      func(s *wire.Slice) wire.Message { s.Data[0]++; return s },
		"never answers": func(*wire.Slice) wire.Message { return nil },
		"never ends":    func(s *wire.Slice) wire.Message { s.Last, s.Offset = false, 0; return s },
		"ends early":    func(s *wire.Slice) wire.Message { s.Last = true; return s },
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, lan)
			ann, liar := p.join(Config{}), p.crowd(1)[0]
			track := p.add(ann, inMemory("a.wav", tune(1, megabyte)))
			p.untilReady(track, ann, liar)
			liar.tamper = func(m wire.Message) wire.Message {
				switch m := m.(type) {
				case *wire.Slice:
					return lie(m)
				case *wire.Have:
					m.Pieces = everything
				}
				return m
			}
			bob := p.join(Config{})
			if took := p.untilReady(track, bob); took > 15*time.Second {
				t.Errorf("the song took %v", took)
			}
			if !slices.Equal(ann.hears(track), bob.hears(track)) {
				t.Error("Bob has a different song")
			}
		})
	}
}

// lies is a store that gives the same bytes for every piece.
type lies struct {
	swarm.Store
	data []byte
}

func (lies) Busy() bool                        { return false }
func (l lies) Load(_ int, loaded func([]byte)) { loaded(l.data) }

func TestASongThatIsNotWhatItClaimsFails(t *testing.T) {
	noise := []byte("this was never sound")
	hash := sha256.Sum256(noise)
	encoded := append([]byte{3, 0, 0, 0, byte(len(noise)), 0, 0, 0xbb, 0x80, 1}, hash[:]...) // one second
	manifest, err := song.DecodeManifest(encoded)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		served *swarm.Song
		hash   [32]byte
		length time.Duration
	}{
		"not sound":      {swarm.Brought(lies{data: noise}, manifest), manifest.Hash(), time.Second},
		"another length": {swarm.Brought(lies{data: noise}, manifest), manifest.Hash(), time.Minute},
		"no manifest":    {swarm.Details(hash, lies{data: noise}, true), hash, time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, lan)
			liar, bob := p.crowd(1)[0], p.join(Config{})
			track := wire.Track{Hash: c.hash, Size: len(noise), Title: "../../etc/passwd", Length: c.length}
			p.queue = []wire.Track{track}
			liar.library.files = map[[32]byte]*songFile{c.hash: {disk: new(tasks), served: store.NewSong(nil, c.hash), pieces: c.served}}
			p.until("the failure", func() bool { return bob.Failed(track) != nil })
			if p.wait(time.Second); bob.Ready(track) || bob.Stream(track) != nil {
				t.Error("it is ready to play")
			}
		})
	}
}

func TestAFalseEntryForASongFailsAndDoesNotSpoilTheTrueOne(t *testing.T) {
	p := newParty(t, lan)
	all := p.crowd(2)
	track := p.add(all[0], inMemory("a.wav", tune(1, 100_000)))
	small := track
	small.Size = 1
	p.queue = []wire.Track{small, track}
	p.untilReady(track, all...)
	if all[1].Failed(small) == nil {
		t.Error("the false entry did not fail")
	}
}

// upload sends a song from one player to some friends, and returns how much
// longer the owner's reports took at p99, and the share of its line that the song got.
func upload(tb testing.TB, line linktest.Conditions, friends, size int) (lag time.Duration, share float64) {
	p := newParty(tb, line)
	all := p.crowd(1 + friends)
	owner := all[0]
	p.wait(10 * time.Second)
	calm := p99(owner.delays)
	track := p.add(owner, inMemory("a.wav", tune(1, size)))
	owner.delays = nil
	took := p.untilReady(track, all...)
	return p99(owner.delays) - calm, float64(8*size) / took.Seconds() / float64(line.Upload)
}

var narrowLines = map[string]linktest.Conditions{
	"1 Mbit, next door":   {Delay: time.Millisecond / 2, Upload: 1e6},
	"1 Mbit, 25 ms":       megabit,
	"1 Mbit, 50 ms lossy": {Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02, Upload: 1e6},
	"4 Mbit, 25 ms":       {Delay: 25 * time.Millisecond, Jitter: 5 * time.Millisecond, Upload: 4e6},
}

func checkUpload(t *testing.T, line linktest.Conditions, friends, size int) {
	t.Helper()
	if lag, share := upload(t, line, friends, size); lag > 100*time.Millisecond || share < 0.5 {
		t.Errorf("fish lagged by %v more, and the song got %.2f of the line", lag, share)
	}
}

func TestFishDoNotLagBehindASong(t *testing.T) {
	for name, line := range narrowLines {
		t.Run(name, func(t *testing.T) { checkUpload(t, line, 1, 3*megabyte) })
	}
}

// The first climb overshoots most when the news is quick and the fish take much of the line.
func TestFishDoNotLagWhileAnOvershootDrains(t *testing.T) {
	checkUpload(t, narrowLines["1 Mbit, next door"], 7, 5*megabyte)
}

// BenchmarkNarrowUpload is in virtual time. The targets are 100 ms and half of the line.
func BenchmarkNarrowUpload(b *testing.B) {
	for name, line := range narrowLines {
		for _, friends := range []int{1, 3, 7} {
			b.Run(fmt.Sprint(name, "/", friends), func(b *testing.B) {
				for b.Loop() {
					lag, share := upload(b, line, friends, 5*megabyte)
					b.ReportMetric(lag.Seconds()*1000, "extra-ms-p99")
					b.ReportMetric(share, "share-of-line")
				}
			})
		}
	}
}

func TestASongCrossesALANInSeconds(t *testing.T) {
	p := newParty(t, lan)
	all := p.crowd(4)
	if took := p.untilReady(p.add(all[0], inMemory("a.wav", tune(1, 5*megabyte))), all...); took > 4*time.Second {
		t.Errorf("5 MB took %v of virtual time to reach three players", took)
	}
}

func TestAHiccupInTheWiFiDoesNotSlowTheRestOfASong(t *testing.T) {
	p := newParty(t, lan)
	all := p.crowd(2)
	track := p.add(all[0], inMemory("a.wav", tune(1, 5*megabyte)))
	p.wait(time.Second / 2)
	all[0].node.SetConditions(linktest.Conditions{Delay: 80 * time.Millisecond})
	p.wait(time.Second / 3)
	all[0].node.SetConditions(lan)
	if took := p.untilReady(track, all...); took > 6*time.Second {
		t.Errorf("the rest took %v", took)
	}
}

// FuzzReceive has a peer in mid-transfer say anything at all about the song.
func FuzzReceive(f *testing.F) {
	f.Add(byte(1), []byte{1, 2, 0xff, 0xff}, byte(3), []byte{1, 0, 1, 1, 7})
	f.Add(byte(2), []byte{0xff, 7}, byte(1), []byte{2, 0})
	source := inMemory("a.wav", tune(1, 70_000))
	f.Fuzz(func(t *testing.T, kind1 byte, rest1 []byte, kind2 byte, rest2 []byte) {
		p := newParty(t, lan)
		all := p.crowd(3)
		track, rogue := p.add(all[0], source), all[2]
		p.until("the song", func() bool {
			for _, to := range all[:2] {
				rogue.node.Send(to.id, link.Bulk, append(append([]byte{kind1}, track.Hash[:]...), rest1...))
				rogue.node.Send(to.id, link.Bulk, append(append([]byte{kind2}, track.Hash[:]...), rest2...))
			}
			return all[1].Ready(track)
		})
	})
}

// BenchmarkMixStart drops a two-hour MP3 in a room that is already open. It adds the real
// time of reading it to the virtual time until a friend on the LAN can play it. The target is 3 s.
func BenchmarkMixStart(b *testing.B) {
	part, err := os.ReadFile("../../../sound/song/testdata/cbr.mp3")
	if err != nil {
		b.Fatal(err)
	}
	mix := inMemory("Mix.mp3", bytes.Repeat(part, 12_000))
	for b.Loop() {
		p := newParty(b, lan)
		ann, bob := p.join(Config{}), p.join(Config{})
		p.wait(time.Second)
		dropped := time.Now()
		o, err := readOriginal(b.Context(), mix, new(profile.Profile), nil)
		if err != nil {
			b.Fatal(err)
		}
		reading := time.Since(dropped)
		ann.originals, p.queue = originals{o}, []wire.Track{o.track}
		b.ReportMetric(reading.Seconds(), "reading-s")
		b.ReportMetric((reading + p.untilReady(o.track, bob)).Seconds(), "s")
		b.ReportMetric(o.track.Length.Minutes(), "minutes")
	}
}
