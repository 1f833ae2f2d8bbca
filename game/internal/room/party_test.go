package room

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/jukebox"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/view"
	"shoal/net/link"
	"shoal/net/link/linktest"
)

// The three lines on which the game is measured.
var (
	lan  = linktest.Conditions{Delay: 500 * time.Microsecond, Jitter: 200 * time.Microsecond}
	fair = linktest.Conditions{Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}
	poor = linktest.Conditions{Delay: 125 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1}
)

// A party is some players on the in-memory link, on one goroutine, in virtual time.
type party struct {
	tb     testing.TB
	rand   *rand.Rand
	net    *linktest.Network
	now    time.Time
	guests []*guest // those who are running
	all    []*guest // and those who were
}

// A guest is one run of one player's game, with a clock of its own.
type guest struct {
	*Room
	party  *party
	id     link.ID
	node   *linktest.Node
	link   link.Link // the node, or something in front of it
	skew   time.Duration
	drift  float64
	frozen bool
	events []event
}

type event struct {
	at     time.Time
	msg    string
	fields map[string]slog.Value
}

func (e event) text(key string) string { return e.fields[key].String() }

var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// newParty returns a party of n, who came in that order and have all met.
func newParty(tb testing.TB, seed uint64, n int, line linktest.Conditions) *party {
	tb.Helper()
	return newPartyOf(tb, seed, line, slices.Repeat([]device{desktop}, n)...)
}

func newPartyOf(tb testing.TB, seed uint64, line linktest.Conditions, devices ...device) *party {
	tb.Helper()
	p := &party{tb: tb, rand: rand.New(rand.NewPCG(seed, 1)), net: linktest.New(seed, epoch, line), now: epoch}
	for _, b := range devices {
		g := p.enterAs(p.newID(), b)
		p.await("a seat", 10*time.Second, func() bool { return g.presence.ready(g.id) })
	}
	p.await("everyone to meet", 10*time.Second, func() bool {
		return !slices.ContainsFunc(p.guests, func(g *guest) bool {
			return len(g.people())+len(g.View().Screens) != len(devices) || !g.allReady()
		})
	})
	return p
}

func (p *party) newID() (id link.ID) {
	for i := range id {
		id[i] = byte(p.rand.Uint32())
	}
	return id
}

// start runs a game, alone in its own pond.
func (p *party) start(id link.ID) *guest {
	g := &guest{party: p, id: id, skew: time.Duration(p.rand.Int64N(int64(48 * time.Hour))), drift: (2*p.rand.Float64() - 1) * 100e-6}
	box := jukebox.New(jukebox.Config{Silent: true, Profile: new(profile.Profile)})
	p.tb.Cleanup(box.Close)
	g.Room = New(Config{
		Self: id, Name: fmt.Sprint("Koi ", len(p.all)), Jukebox: box, Log: slog.New(recorder{g}),
		Now: func() time.Time { return g.local(p.now) }, Rand: rand.New(rand.NewPCG(p.rand.Uint64(), 2)),
	})
	p.guests, p.all = append(p.guests, g), append(p.all, g)
	return g
}

// enter runs a game that opens the room or, if anybody is there, joins it.
func (p *party) enter(id link.ID) *guest { return p.enterAs(id, desktop) }

func (p *party) enterAs(id link.ID, b device) *guest {
	g := p.start(id)
	g.attach()
	if b(g); len(p.guests) == 1 {
		g.Open(g.link)
	} else {
		g.Enter(g.link)
	}
	return g
}

func (g *guest) attach() {
	g.node = g.party.net.Attach(g.id)
	g.node.SetClock(g.local)
	g.link = g.node
}

func (g *guest) local(t time.Time) time.Time {
	return t.Add(g.skew + time.Duration(g.drift*float64(t.Sub(epoch))))
}

func (p *party) step() {
	p.now = p.now.Add(time.Second / 60)
	p.net.Advance(p.now)
	for _, g := range p.guests {
		if !g.frozen {
			g.Step()
		}
	}
}

func (p *party) run(d time.Duration) {
	for end := p.now.Add(d); p.now.Before(end); {
		p.step()
	}
}

// await runs until done, and returns how long that took.
func (p *party) await(what string, limit time.Duration, done func() bool) time.Duration {
	p.tb.Helper()
	began := p.now
	for !done() {
		if p.step(); p.now.Sub(began) > limit {
			p.tb.Fatalf("waited over %v for %s", limit, what)
		}
	}
	return p.now.Sub(began)
}

func (p *party) hunt() {
	for _, g := range p.guests {
		g.Autopilot(pond.Hunter)
	}
}

// host returns the one host that everyone who is awake follows, or nil.
func (p *party) host() (host *guest) {
	for _, g := range p.guests {
		if g.hosting.host != nil && !g.frozen {
			host = g
		}
	}
	if host == nil || slices.ContainsFunc(p.guests, func(g *guest) bool { return !g.frozen && g.election.Term() != host.election.Term() }) {
		return nil
	}
	return host
}

// feast presses Start, and runs until the song begins.
func (p *party) feast() {
	p.tb.Helper()
	p.run(p.guests[0].state.CeremonyEnds() - p.guests[0].now.Time)
	for _, g := range p.guests {
		g.Do(intent.Start{Anyway: true})
	}
	p.await("the feast", 7*time.Second, func() bool { return p.guests[0].roundView().Phase == view.Playing })
}

func (g *guest) stop() {
	g.party.guests = slices.DeleteFunc(g.party.guests, func(x *guest) bool { return x == g })
}

func (g *guest) crash() {
	g.node.Crash()
	g.stop()
}

func (g *guest) quit() {
	g.Leave()
	_ = g.node.Close()
	g.stop()
}

// freeze stops the game and its network, or lets them go again.
func (g *guest) freeze(on bool) {
	if g.frozen = on; on {
		g.node.SetSide(-1 - slices.Index(g.party.all, g))
	} else {
		g.node.SetSide(0)
	}
}

func (g *guest) allReady() bool { return g.presence.allReady() }

func (g *guest) roundView() view.Round { return g.round.View(g.now.Time) }

func (g *guest) people() []view.Player {
	players, _ := g.players()
	return slices.DeleteFunc(players, func(p view.Player) bool { return p.Wild })
}

func (g *guest) scoreboard() (lines []string) {
	for _, p := range g.people() {
		lines = append(lines, fmt.Sprintf("%s: %d pellets, %d points;", p.Name, p.Pellets, p.Points))
	}
	return lines
}

// told reports whether one of the guest's notices begins so.
func (g *guest) told(text string) bool {
	return slices.ContainsFunc(g.View().Notices, func(n view.Notice) bool { return strings.HasPrefix(n.Text.String(), text) })
}

func (g *guest) logged(msg string) []event {
	return slices.DeleteFunc(slices.Clone(g.events), func(e event) bool { return e.msg != msg })
}

func (g *guest) frame() *view.Frame {
	var f view.Frame
	g.View().Scene.Frame(g.local(g.party.now), g.me.steering, &f)
	return &f
}

// sees returns a fish as this guest would draw it.
func (g *guest) sees(id link.ID) (view.Fish, bool) {
	fish := g.frame().Fish
	if i := slices.IndexFunc(fish, func(f view.Fish) bool { return f.ID == id }); i >= 0 {
		return fish[i], true
	}
	return view.Fish{}, false
}

func (g *guest) roomTime() time.Duration { return g.now.clock.Reading(g.local(g.party.now)).Time }

// recorder is a guest's event log.
type recorder struct{ *guest }

func (recorder) Enabled(context.Context, slog.Level) bool { return true }
func (r recorder) WithAttrs([]slog.Attr) slog.Handler     { return r }
func (r recorder) WithGroup(string) slog.Handler          { return r }

func (r recorder) Handle(_ context.Context, record slog.Record) error {
	e := event{r.party.now, record.Message, map[string]slog.Value{}}
	for a := range record.Attrs {
		e.fields[a.Key] = a.Value
	}
	r.events = append(r.events, e)
	return nil
}

func (e event) String() string {
	return fmt.Sprintf("%v %s %v", e.at.Sub(epoch).Round(time.Millisecond), e.msg, e.fields)
}
