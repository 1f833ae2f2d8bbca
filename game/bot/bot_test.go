package bot_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"shoal/game/bot"
	"shoal/net/link"
	"shoal/net/link/linktest"
)

// A party is bots on one in-memory network, in virtual time.
type party struct {
	*testing.T

	ctx     context.Context
	network *linktest.Network
	running sync.WaitGroup
}

func throw(t *testing.T, test func(*party)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		p := &party{T: t, ctx: ctx, network: linktest.New(1, time.Now(), linktest.Conditions{Delay: 10 * time.Millisecond})}
		p.running.Go(func() { p.network.Run(ctx) })
		defer p.running.Wait()
		defer stop()
		test(p)
	})
}

// A guest is a bot's event log.
type guest struct {
	mu  sync.Mutex
	log bytes.Buffer
}

type event struct {
	Time                             time.Time
	Msg, Player, Name, Reason, Title string
	Fish                             []struct {
		Player string
		X, Y   float64
	}
}

func (g *guest) Write(line []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.log.Write(line)
}

func (g *guest) events(msg string) (found []event) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for line := range bytes.Lines(g.log.Bytes()) {
		var e event
		if json.Unmarshal(line, &e) == nil && e.Msg == msg {
			found = append(found, e)
		}
	}
	return found
}

func (p *party) complete(c bot.Config) (bot.Config, *guest) {
	g := new(guest)
	c.Dial, c.Log = p.network.Dial, slog.New(slog.NewJSONHandler(g, nil))
	if c.Home == "" {
		c.Home = p.TempDir()
	}
	return c, g
}

// run plays a bot to its end.
func (p *party) run(c bot.Config) (*guest, error) {
	c, g := p.complete(c)
	return g, bot.Run(p.ctx, c)
}

// start gives a bot, which must not fail, a second to settle in.
func (p *party) start(c bot.Config) *guest {
	c, g := p.complete(c)
	p.running.Go(func() {
		if err := bot.Run(p.ctx, c); err != nil {
			p.Error(err)
		}
	})
	time.Sleep(time.Second)
	return g
}

func (p *party) file(name string, content []byte) string {
	path := filepath.Join(p.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		p.Fatal(err)
	}
	return path
}

// hum writes a WAV file three seconds long.
func (p *party) hum(name string) string {
	const rate, frames = 8000, 3 * 8000
	le := binary.LittleEndian
	wav := append(le.AppendUint32([]byte("RIFF"), 36+frames), "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...)
	wav = append(le.AppendUint32(le.AppendUint32(wav, rate), rate), "\x01\x00\x08\x00data"...)
	wav = le.AppendUint32(wav, frames)
	for i := range frames {
		wav = append(wav, byte(128+60*math.Sin(float64(i*len(name))/40)))
	}
	return p.file(name, wav)
}

func TestABotOpensARoomAndAnotherVisitsForAWhile(t *testing.T) {
	throw(t, func(p *party) {
		opened := make(chan string, 2)
		tell := func(code string) { opened <- code }
		ann := p.start(bot.Config{Opened: tell})
		began := time.Now()
		_, err := p.run(bot.Config{Code: <-opened, Player: bot.Player{Name: " Bob\u202e "}, For: 5 * time.Second, Opened: tell})
		if stayed := time.Since(began); err != nil || stayed.Round(time.Second) != 5*time.Second || len(opened) > 0 {
			p.Fatalf("the visit took %v, ended in %v, and printed %d codes", stayed, err, len(opened))
		}
		time.Sleep(time.Second)
		joined, left := ann.events("joined"), ann.events("left")
		if len(joined) != 1 || joined[0].Name != "Bob" || len(left) != 1 || left[0].Reason != "goodbye" {
			p.Errorf("the opener saw %+v, then %+v", joined, left)
		}
	})
}

func TestABotThatCannotJoinSaysWhy(t *testing.T) {
	throw(t, func(p *party) {
		g, err := p.run(bot.Config{Code: "some other room", For: time.Millisecond})
		if !errors.Is(err, link.ErrNoRoom) || len(g.events("failed")) != 1 || len(g.events("room")) > 0 {
			p.Errorf("got %v, having logged\n%s", err, &g.log)
		}
	})
}

func TestABotHuntsFood(t *testing.T) {
	throw(t, func(p *party) {
		g, _ := p.run(bot.Config{For: 30 * time.Second})
		meals, self := 0, g.events("room")[0].Player
		for _, e := range g.events("ate") {
			if e.Player == self {
				meals++
			}
		}
		if meals < 3 {
			p.Errorf("it ate %d pellets in half a minute", meals)
		}
	})
}

func TestABotFollowsItsPointer(t *testing.T) {
	throw(t, func(p *party) {
		// A pointer that trembles in the top left, so that the fish keeps turning to it.
		pointer := p.file("pointer.csv", []byte("ms,x,y\n0,0.1,0.2\n100,0.12,0.22\n"))
		g, _ := p.run(bot.Config{Pointer: pointer, For: 15 * time.Second, Player: bot.Player{LogFrames: true}})
		self, frames := g.events("room")[0].Player, g.events("frame")
		near := 0
		for _, frame := range frames[len(frames)-300:] {
			for _, f := range frame.Fish {
				if f.Player == self && math.Hypot(f.X-176, f.Y-189) < 250 {
					near++
				}
			}
		}
		if near < 270 {
			p.Errorf("it was near the pointer in %d of the last 300 frames", near)
		}
	})
}

func TestStartWaitsForEnoughPeopleAndPlaysTheBotsSongsOneAfterAnother(t *testing.T) {
	throw(t, func(p *party) {
		ann := p.start(bot.Config{StartWith: 2, Songs: []string{p.hum("One.wav"), p.hum("Another.wav")}})
		time.Sleep(5 * time.Second)
		if songs := ann.events("song"); len(songs) > 0 {
			p.Fatalf("alone among wild koi, it started %+v", songs)
		}
		p.start(bot.Config{Code: linktest.Code})
		time.Sleep(20 * time.Second)
		songs, results := ann.events("song"), ann.events("result")
		if len(songs) != 2 || songs[0].Title != "One" || songs[1].Title != "Another" || len(results) == 0 {
			p.Fatalf("it played %+v, to %d results", songs, len(results))
		}
		if podium := songs[1].Time.Sub(results[0].Time); podium < 5*time.Second {
			p.Errorf("the podium stood for %v", podium)
		}
	})
}

func TestAFileThatCannotBeReadStopsTheBot(t *testing.T) {
	throw(t, func(p *party) {
		for name, c := range map[string]bot.Config{
			"absent.mp3": {Songs: []string{"absent.mp3"}},
			"notes.mp3":  {Songs: []string{p.hum("good.wav"), p.file("notes.mp3", []byte("milk, eggs, fish food"))}},
			"absent.csv": {Pointer: "absent.csv"},
			"pixels.csv": {Pointer: p.file("pixels.csv", []byte("ms,x,y\n0,640,360\n"))},
		} {
			c.For, c.StartWith = time.Minute, 1
			if g, err := p.run(c); err == nil || !strings.Contains(err.Error(), name) || len(g.events("song")) > 0 {
				p.Errorf("%s: got %v, having logged\n%s", name, err, &g.log)
			}
		}
	})
}

func TestABotPlaysAFolderPastASongThatItCannotRead(t *testing.T) {
	throw(t, func(p *party) {
		album := filepath.Dir(p.file("1 Foreign.m4a", []byte("\x00\x00\x00\x20ftypM4A ")))
		var said []string
		c := bot.Config{Songs: []string{album}, For: 10 * time.Second, StartWith: 1, Trouble: func(text string) { said = append(said, text) }}
		if _, err := p.run(c); err == nil || !strings.Contains(err.Error(), "Foreign.m4a") || len(said) > 0 {
			p.Fatalf("with nothing else to play it gave %v, and said %q", err, said)
		}

		if err := os.Rename(p.hum("Good.wav"), filepath.Join(album, "2 Good.wav")); err != nil {
			p.Fatal(err)
		}
		g, err := p.run(c)
		if songs := g.events("song"); err != nil || len(songs) == 0 || songs[0].Title != "2 Good" {
			p.Errorf("it played %+v, and gave %v", songs, err)
		}
		if len(said) != 1 || !strings.Contains(said[0], "Foreign.m4a") {
			p.Errorf("it said %q", said)
		}
	})
}

func TestABotWithNoHomePlaysOnAndSaysSo(t *testing.T) {
	throw(t, func(p *party) {
		var said []string
		g, err := p.run(bot.Config{Home: p.file("home", nil), For: time.Second, Trouble: func(text string) { said = append(said, text) }})
		if err != nil || len(g.events("room")) != 1 || len(said) != 1 || !strings.Contains(said[0], "--home") {
			p.Errorf("got %v, and it said %q", err, said)
		}
	})
}

func TestABotThatStarvesComesBack(t *testing.T) {
	throw(t, func(p *party) {
		pointer := p.file("pointer.csv", []byte("ms,x,y\n0,0,1\n100,0.02,1\n"))
		g, _ := p.run(bot.Config{Pointer: pointer, For: 7 * time.Minute})
		if deaths := len(g.events("starved")); deaths < 2 {
			p.Errorf("in a corner with no food it starved %d times", deaths)
		}
	})
}
