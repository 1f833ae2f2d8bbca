// Package player runs one player: their room on a goroutine of its own, the
// dialling that takes them into and out of rooms, and the room's sound. The window
// and the bot both drive one.
package player

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/jukebox"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/room"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound"
	"shoal/sound/listen"
)

// Config is what is chosen for one run, as opposed to what the profile keeps. Only Dial is required.
type Config struct {
	Name      string // stands in for the saved name
	Dial      link.Dial
	Mixer     *sound.Mixer // nil is silent, and renders no song
	NoEffects bool
	Screen    bool          // start as a big screen, with no fish of its own
	Mode      string        // as leader, play that mode; empty leaves the room's choice
	Match     int           // as leader, play matches of that many songs; zero leaves the room's choice
	Today     bool          // as leader, play today's song first
	Hear      listen.Source // as leader, listen along to that; zero does not
	Log       *slog.Logger  // the event log; may be nil
	LogFrames bool
}

// maxIntents is far more than a player can ask for in one step.
const maxIntents = 1024

// A Player is safe to use from any goroutine.
type Player struct {
	config  Config
	view    atomic.Pointer[view.View]
	intents chan intent.Intent

	steering atomic.Pointer[pond.Steering]

	// The rest belongs to Run.
	jukebox  *jukebox.Jukebox
	room     *room.Room
	dialer   dialer
	listener listener
	log      *slog.Logger
	frames   frameLog
	resting  bool
	pad      bool

	viewEvery time.Duration // zero renews the view at every step
	published time.Time
}

// New returns a player in their own pond. Nothing moves until Run.
func New(c Config, me *profile.Profile) *Player {
	saved := me.Settings()
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	p := &Player{
		config:   c,
		listener: listener{sources: listen.Sources(), open: openRecorder, asLeader: c.Hear},
		intents:  make(chan intent.Intent, maxIntents),
		jukebox:  jukebox.New(jukebox.Config{Cache: me.SongCache, Profile: me, Silent: c.Mixer == nil}),
		dialer:   dialer{dial: c.Dial, key: me.Key, server: saved.Server},
	}
	// While a player waits for a room, what happens in their own pond is not logged.
	p.log = slog.New(gatedHandler{c.Log.Handler(), func() bool { return p.dialer.pending == nil }})
	p.room = room.New(room.Config{
		Self: link.IDOf(ed25519.PublicKey(me.Key[ed25519.SeedSize:])), Name: cmp.Or(wire.Clean(c.Name, wire.MaxName), saved.Name), Look: saved.Look,
		Prefer: c.prefer, Reluctant: runtime.GOOS == "js",
		Jukebox: p.jukebox, Log: p.log, Now: time.Now, Rand: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
	})
	p.room.Do(intent.Screen{On: c.Screen})
	if c.Today {
		p.Do(intent.PlayToday{})
	}
	p.view.Store(p.room.View())
	p.Steer(pond.Steering{})
	return p
}

// View returns the newest snapshot.
func (p *Player) View() *view.View { return p.view.Load() }

// Steer replaces the steering.
func (p *Player) Steer(s pond.Steering) { p.steering.Store(&s) }

// Autopilot makes the fish hunt by itself. Nothing is then drawn or steered, so the view
// is renewed only that often. Unlike the other methods, it must be called before Run.
func (p *Player) Autopilot(viewEvery time.Duration) {
	p.room.Autopilot(pond.Hunter)
	p.viewEvery = viewEvery
}

// Do asks for something, at the next step. It never blocks.
func (p *Player) Do(i intent.Intent) {
	select {
	case p.intents <- i:
	default:
	}
}

// Run plays until ctx ends, and then leaves the room politely.
func (p *Player) Run(ctx context.Context) {
	defer p.jukebox.Close()
	defer p.dialer.work.Wait()
	defer p.leave()
	defer p.listener.close()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for last := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
		now := time.Now()
		if slept(last, now) {
			p.room.Wake()
		}
		last = now
		timer.Reset(time.Until(p.step(ctx)))
	}
}

// slept reports whether the wall clock has outrun the monotonic one, which may stop while a laptop sleeps.
func slept(last, now time.Time) bool {
	return now.Round(0).Sub(last.Round(0))-now.Sub(last) > time.Second
}

func (p *Player) step(ctx context.Context) (next time.Time) {
	steering := *p.steering.Load()
	p.room.Steer(steering)
	p.answer() // before any new call, so that a pond has had a step, and has a host, by the time that it opens
	for range len(p.intents) {
		p.do(ctx, <-p.intents)
	}
	p.room.Do(intent.Rest{On: p.resting || p.dialer.state() == view.Joining})
	p.listen()
	next = p.room.Step()
	if reopen, moved := p.room.Redirect(); moved {
		p.do(ctx, reopen)
	} else if p.room.Removed() {
		p.dialer.removedFrom = p.dialer.link.Code()
		p.leave()
		p.room.Notify(lang.M("The leader removed you from the room"))
	}
	if advice := p.dialer.newAdvice(); advice != nil {
		p.room.Notify(lang.M("%s", advice))
	}
	p.sound()
	if p.config.LogFrames {
		p.frames.write(p.log, p.publish(), steering)
	} else if time.Since(p.published) >= p.viewEvery {
		p.publish()
	}
	return next
}

// publish renews the view.
func (p *Player) publish() *view.View {
	v := p.room.View()
	p.dialer.describe(&v.Connection)
	p.listener.describe(&v.Live)
	p.view.Store(v)
	p.published = time.Now()
	return v
}

func (p *Player) do(ctx context.Context, i intent.Intent) {
	p.dialer.name = p.room.Name()
	switch i := i.(type) {
	case intent.Invite:
		if p.dialer.state() == view.Alone {
			p.dialer.call(ctx, view.Opening, "", nil)
		}
	case intent.Join:
		p.leave()
		p.dialer.call(ctx, view.Joining, i.Code, nil)
	case intent.Reopen:
		p.leave()
		p.dialer.call(ctx, view.Joining, i.Code, &i)
	case intent.UseServer:
		p.dialer.server = i.Address
	case intent.Leave:
		p.leave()
	case intent.Pad:
		p.pad = i.On
		p.room.Do(i)
	case intent.Rest:
		p.resting = i.On
	default: // each ignores what is not its own
		p.listener.do(i, time.Now(), p.View())
		p.room.Do(i)
	}
}

// answer takes the outcome of a call, if one has come.
func (p *Player) answer() {
	switch c := p.dialer.answer(); {
	case c == nil:
	case c.err != nil:
		p.log.Info("failed", "reason", c.err.Error())
	case c.purpose == view.Opening:
		p.room.Open(c.link)
	case c.kept == nil:
		p.room.Enter(c.link)
	default:
		p.room.Reopen(c.link, c.kept.Memory, c.kept.Members)
		for _, path := range c.kept.Songs {
			p.room.Do(intent.Bring{Path: path})
		}
	}
}

func (p *Player) leave() {
	p.room.Leave()
	p.dialer.hangUp()
}

func (p *Player) listen() {
	report, err := p.listener.step(time.Now(), p.View())
	if err != nil {
		p.room.Notify(lang.M("Shoal has stopped listening: %v", err))
	}
	p.room.Hear(report)
}

func (p *Player) sound() {
	p.config.Mixer.Pause(p.pad)
	if !p.pad && p.dialer.state() != view.Joining { // Synthesis would slow the handshake.
		p.config.Mixer.Prepare()
	}
	programme, timeline := p.room.Music()
	p.config.Mixer.Follow(timeline)
	p.config.Mixer.Play(programme)
	for _, cue := range p.room.Cues() {
		if cue.Gain *= p.listener.effectsGain(); !p.config.NoEffects {
			p.config.Mixer.Cue(cue)
		}
	}
}
