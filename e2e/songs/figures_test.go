//go:build e2e && linux

package songs_test

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

const (
	songBytes = 5_000_000
	// longWait is for what takes minutes by design.
	longWait = 6 * time.Minute
)

var playFor = flag.Duration("play", time.Minute, "how long BenchmarkMemory plays")

// fourMinuteMP3 needs lame.
func fourMinuteMP3(b *testing.B, folder, title string) string {
	mp3 := folder + "/" + title + ".mp3"
	rig.Isolated(b).Run("lame", "--quiet", "-q", "7", "-b", "192", rig.Tune(b, b.TempDir(), title, 240), mp3)
	return mp3
}

// playing starts a bot and waits until it is playing a song of songBytes.
func playing(b *testing.B, m *rig.Machine, flags ...string) *rig.Player {
	// Slowed to 8 kHz, the song outlasts its transfer.
	path := rig.Tune(b, b.TempDir(), "Heavy", songBytes/float64(rig.TuneBytes))
	wav, err := os.ReadFile(path)
	if err == nil {
		binary.LittleEndian.PutUint32(wav[24:], 8000)
		err = os.WriteFile(path, wav, 0o600)
	}
	if err != nil {
		b.Fatal(err)
	}
	owner := m.Bot(append(flags, "--song", path, "--start-with", "1")...)
	owner.Await("song", rig.Titled("Heavy"))
	return owner
}

// fetch joins the owner from each machine, and returns when the first was in
// the room and when the last had the song.
func fetch(owner *rig.Player, machines []*rig.Machine) (from, to time.Time) {
	var friends []*rig.Player
	for _, m := range machines {
		friends = append(friends, m.Bot(owner.Code()))
	}
	var entered, ready []time.Time
	for _, p := range friends {
		entered = append(entered, p.Await("room").Time)
		ready = append(ready, p.AwaitWithin(longWait, "ready", rig.About(p.ID())).Time)
	}
	for _, p := range append(friends, owner) {
		p.Stop()
	}
	return slices.MinFunc(entered, time.Time.Compare), slices.MaxFunc(ready, time.Time.Compare)
}

// BenchmarkLAN times a 5 MB song on its way to three players. The target is 5 s.
func BenchmarkLAN(b *testing.B) {
	var worst time.Duration
	for b.Loop() {
		home := rig.NewLab(b).Home(rig.Offline)
		from, to := fetch(playing(b, home.Machine()), []*rig.Machine{home.Machine(), home.Machine(), home.Machine()})
		worst = max(worst, to.Sub(from))
	}
	b.ReportMetric(worst.Seconds(), "worst-s")
}

// BenchmarkNarrowUpload sends a 5 MB song from a home that uploads at 1 Mbit/s.
// Datagrams sent beside the fish reports, through the same queue, show how much
// longer those take. The targets are 100 ms and half of the line.
func BenchmarkNarrowUpload(b *testing.B) {
	const upload = 1_000_000
	for name, line := range map[string]rig.Conditions{
		"near":  {Upload: upload},
		"far":   {Upload: upload, Delay: 12 * time.Millisecond, Jitter: 3 * time.Millisecond},
		"lossy": {Upload: upload, Delay: 25 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.01},
	} {
		for _, friends := range []int{1, 3} {
			b.Run(fmt.Sprint(name, "/", friends), func(b *testing.B) {
				for b.Loop() {
					lab := rig.NewLab(b)
					lab.Server.Shoal("serve", "--public-ip", rig.ServerIP)
					lab.Server.AwaitPort(rig.ServerIP + ":7273")
					var machines []*rig.Machine
					for range 1 + friends {
						home := lab.Home(rig.Cone)
						home.Set(line)
						machines = append(machines, home.Machine())
					}
					owner := playing(b, machines[0], "--server", rig.ServerIP+":7273")
					stop, began := probe(b, machines[0], lab.Server), time.Now()
					time.Sleep(3 * time.Second)
					from, to := fetch(owner, machines[1:])
					p99 := stop()
					b.ReportMetric((p99(from, to)-p99(began, began.Add(3*time.Second))).Seconds()*1000, "extra-ms-p99")
					b.ReportMetric(8*songBytes/to.Sub(from).Seconds()/upload, "share-of-line")
				}
			})
		}
	}
}

// probe sends 20 datagrams a second until stop, whose result gives the 99th
// percentile of the delay of those sent between two instants.
func probe(b *testing.B, from, to *rig.Machine) (stop func() func(from, to time.Time) time.Duration) {
	var (
		out, in       *net.UDPConn
		errOut, errIn error
	)
	address := &net.UDPAddr{IP: net.ParseIP(rig.ServerIP), Port: 9}
	to.Do(func() { in, errIn = net.ListenUDP("udp", address) })
	from.Do(func() { out, errOut = net.DialUDP("udp", nil, address) })
	if errIn != nil || errOut != nil {
		b.Fatal(errIn, errOut)
	}
	var running sync.WaitGroup
	running.Go(func() {
		for err := error(nil); err == nil; time.Sleep(time.Second / 20) {
			err = binary.Write(out, binary.BigEndian, time.Now().UnixNano())
		}
	})
	delays := map[time.Time]time.Duration{}
	running.Go(func() {
		for nanos := int64(0); binary.Read(in, binary.BigEndian, &nanos) == nil; {
			delays[time.Unix(0, nanos)] = time.Since(time.Unix(0, nanos))
		}
	})
	return func() func(from, to time.Time) time.Duration {
		_, _ = out.Close(), in.Close()
		running.Wait()
		return func(from, to time.Time) time.Duration {
			var within []time.Duration
			for sent, delay := range delays {
				if sent.After(from) && sent.Before(to) {
					within = append(within, delay)
				}
			}
			slices.Sort(within)
			return within[len(within)*99/100]
		}
	}
}

// BenchmarkReady times a four-minute MP3 from the launch of a bot until it is
// read, charted, decoded and started, five times. The target is 2 s, with no frame
// dropped. The first half second is reported apart: opening the room then stretches
// its code on every core, while the song is being decoded.
func BenchmarkReady(b *testing.B) {
	mp3, m := fourMinuteMP3(b, b.TempDir(), "Long"), rig.Isolated(b)
	rig.Binary(b)
	var worst, opening, longestFrame time.Duration
	for b.Loop() {
		for range 5 {
			launched := time.Now()
			p := m.Bot("--song", mp3, "--sound", "--start-with", "1", "--log-frames")
			worst = max(worst, p.Await("song", rig.Titled("Long")).Time.Sub(launched))
			p.Stop()
			frames := p.Events("frame")
			for i := 1; i < len(frames); i++ {
				if gap := frames[i].Time.Sub(frames[i-1].Time); frames[i].Time.Sub(launched) < 500*time.Millisecond {
					opening = max(opening, gap)
				} else {
					longestFrame = max(longestFrame, gap)
				}
			}
		}
	}
	b.ReportMetric(worst.Seconds(), "worst-s")
	b.ReportMetric(longestFrame.Seconds()*1000, "longest-frame-ms")
	b.ReportMetric(opening.Seconds()*1000, "longest-opening-frame-ms")
}

func save(b *testing.B, path string, parts ...[]byte) string {
	if err := os.WriteFile(path, slices.Concat(parts...), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

// mp3Frames returns four minutes of MP3, without the first frame, which would state that length.
func mp3Frames(b *testing.B) []byte {
	mp3, err := os.ReadFile(fourMinuteMP3(b, b.TempDir(), "Long"))
	if err != nil {
		b.Fatal(err)
	}
	return mp3[1000 : len(mp3)-10_000]
}

// BenchmarkMix times a two-hour MP3, from the launch of its owner, who has yet to join a friend, until it starts for both.
func BenchmarkMix(b *testing.B) {
	mix := save(b, b.TempDir()+"/Mix.mp3", bytes.Repeat(mp3Frames(b), 30))
	for b.Loop() {
		m := rig.Isolated(b)
		friend := m.Bot("--sound", "--start-with", "2")
		code, launched := friend.Code(), time.Now()
		owner := m.Bot(code, "--song", mix, "--sound")
		started := friend.AwaitWithin(longWait, "song", rig.Titled("Mix")).Time
		b.ReportMetric(started.Sub(launched).Seconds(), "from-launch-s")
		owner.Stop()
		friend.Stop()
	}
}

// BenchmarkMemory gives the peaks of two bots, from their launch until they have played for
// as long as -play says. The target is 110 MB, and 120 MB with a huge cover or a full disk.
func BenchmarkMemory(b *testing.B) {
	mp3 := mp3Frames(b)
	for name, fill := range map[string]func(folder string){
		"album": func(folder string) {
			for i := range 12 { // a few frames fewer make another song
				save(b, fmt.Sprintf("%s/%d.mp3", folder, i+1), mp3[1000*i:])
			}
		},
		"mix": func(folder string) { save(b, folder+"/1.mp3", bytes.Repeat(mp3, 30)) },
		"cover": func(folder string) {
			const size = 200 << 20
			tag := binary.BigEndian.AppendUint32([]byte{'I', 'D', '3', 3, 0, 0, size >> 21, 0, 0, 0, 'A', 'P', 'I', 'C'}, size-10)
			save(b, folder+"/1.mp3", tag, make([]byte, size-8), mp3)
		},
		"full-disk": func(folder string) { // 500 MB, in a quarter of an hour
			header := "RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x00\x77\x01\x00\x00\x00\x00\x00\x06\x00\x18\x00data\xff\xff\xff\xff"
			save(b, folder+"/1.wav", []byte(header), bytes.Repeat(mp3[:1e6], 500))
		},
	} {
		b.Run(name, func(b *testing.B) {
			folder, home := b.TempDir(), b.TempDir()
			if fill(folder); name == "full-disk" {
				save(b, home+"/songs") // a file, where the cache's folder would be
			}
			for b.Loop() {
				m := rig.Isolated(b)
				m.StartSpeakers() // Without a card nothing is decoded.
				owner := m.Bot("--song", folder, "--sound", "--start-with", "2")
				friend := m.Bot(owner.Code(), "--sound", "--home", home)
				friend.AwaitWithin(longWait, "song", rig.Titled("1"))
				time.Sleep(*playFor)
				b.ReportMetric(peakMegabytes(b, owner), "owner-peak-MB")
				b.ReportMetric(peakMegabytes(b, friend), "friend-peak-MB")
				for _, p := range []*rig.Player{owner, friend} {
					if p.Stop(); p.Stderr() != "" {
						b.Errorf("%s wrote:\n%s", p, p.Stderr())
					}
				}
			}
		})
	}
}

// peakMegabytes returns the most that a player has had resident.
func peakMegabytes(b *testing.B, p *rig.Player) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.PID()))
	_, after, _ := strings.Cut(string(status), "VmHWM:")
	figure, _, _ := strings.Cut(after, "kB")
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(figure), 64)
	if err != nil {
		b.Fatal(err)
	}
	return kilobytes * 1024 / 1e6
}
