// Package bot is a player with no window. It drives the same room as the window
// does, by the same intents, so other players cannot tell the two apart.
package bot

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/player"
	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/view"
	"shoal/internal/lang"
)

// Config says who a bot is and what it does. Only Dial is required.
type Config struct {
	Player

	Home  string   // the folder of settings, identity and songs; empty for the system's usual ones
	Code  string   // the room to join; empty opens a new one
	Songs []string // files or folders to queue

	Pointer   string        // a CSV file of ms,x,y to steer by, looped; empty hunts food
	For       time.Duration // how long to stay, from entering the room; zero is until ctx ends
	StartWith int           // as leader, press Start once so many are ready; zero is never

	Opened  func(code string) // is told the code of the room that the bot opened
	Trouble func(text string) // is told of what went wrong without stopping the bot
}

// Player is the part of Config that the window has too.
type Player = player.Config

// How often the bot looks at its view: a hand moves a pointer at every frame,
// and nothing else that it does is urgent.
const (
	steerEvery  = time.Second / 60
	glanceEvery = time.Second / 20
)

// Run plays until ctx ends or the time is up, leaves politely, and returns nil.
// It fails if a file cannot be read, the bot cannot listen, or it cannot enter or is put out. A bot
// that is given a folder reports the songs that it cannot read, and plays the rest.
func Run(ctx context.Context, config Config) error {
	b := &bot{Config: config, starter: starter{with: config.StartWith, live: config.Hear != 0}}
	if err := b.prepare(); err != nil {
		return err
	}
	me := profile.Open(b.Home)
	defer me.Close()
	for _, notice := range me.Notices {
		b.report(notice.String())
	}
	b.settings = me.Settings()
	b.settings.ApplyTo(b.Mixer)
	b.player = player.New(b.Player, me)
	every := steerEvery
	if b.pointer == nil {
		every = glanceEvery
		b.player.Autopilot(every)
	}

	ctx, leave := context.WithCancel(ctx)
	var playing sync.WaitGroup
	playing.Go(func() { b.player.Run(ctx) })
	defer playing.Wait()
	defer leave()
	return b.play(ctx, every)
}

type bot struct {
	Config

	player   *player.Player
	settings profile.Settings
	pointer  recording
	starter  starter
	entered  time.Time // zero until it is in the room
	troubles []string  // those of the last view
	setlist  setlist
}

// prepare finds the commonest mistakes before anyone is disturbed by them.
func (b *bot) prepare() (err error) {
	if b.setlist, err = newSetlist(b.Songs); err != nil {
		return err
	}
	if b.Pointer != "" {
		b.pointer, err = readPointer(b.Pointer)
	}
	return err
}

func (b *bot) play(ctx context.Context, every time.Duration) error {
	if b.Code == "" {
		b.player.Do(intent.Invite{})
	} else {
		b.player.Do(intent.Join{Code: b.Code})
	}
	for tick := time.Tick(every); ; {
		select {
		case <-ctx.Done():
			return nil
		case now := <-tick:
			if b.For > 0 && !b.entered.IsZero() && now.Sub(b.entered) >= b.For {
				return nil
			}
			if err := b.step(now, b.player.View()); err != nil && ctx.Err() == nil {
				return err
			}
		}
	}
}

func (b *bot) step(now time.Time, v *view.View) error {
	switch c := v.Connection; {
	case c.Failure != nil:
		return c.Failure
	case v.Live.Failure != nil:
		return v.Live.Failure
	case b.entered.IsZero() && c.State != view.InRoom:
		return nil
	case b.entered.IsZero():
		b.enter(now, c.Code)
	case c.State == view.Alone:
		return errors.New("the leader removed the bot from the room")
	}
	b.settings.ApplyTo(b.Mixer)
	b.reportTroubles(v)
	if err := b.setlist.follow(v, b.report); err != nil {
		return err
	}
	if b.pointer != nil {
		b.player.Steer(pond.Steering{Kind: pond.Toward, To: b.pointer.at(now.Sub(b.entered))})
	}
	if v.Me.Life == view.Starved {
		b.player.Do(intent.Play{})
	}
	if b.setlist.settled && b.starter.due(now, v) {
		b.player.Do(intent.Start{Anyway: true})
	}
	return nil
}

func (b *bot) enter(now time.Time, code string) {
	b.entered = now
	if b.Code == "" && b.Opened != nil {
		b.Opened(code)
	}
	for _, path := range b.Songs {
		b.player.Do(intent.Bring{Path: path})
	}
}

// reportTroubles reports each new one, but leaves the refusals of its songs to the setlist.
func (b *bot) reportTroubles(v *view.View) {
	notices := v.Notices
	if speaker := b.Mixer.Trouble(); speaker != nil {
		notices = append(slices.Clip(notices), view.Notice{Text: lang.M("%v", speaker), Trouble: true})
	}
	var troubles []string
	for _, notice := range notices {
		text := notice.Text.String()
		if !notice.Trouble || slices.Contains(troubles, text) {
			continue
		}
		switch troubles = append(troubles, text); {
		case slices.Contains(b.troubles, text):
		case notice.Refusal && !b.setlist.settled:
			b.setlist.refusals = append(b.setlist.refusals, text)
		default:
			b.report(text)
		}
	}
	b.troubles = troubles
}

func (b *bot) report(text string) {
	if b.Trouble != nil {
		b.Trouble(text)
	}
}
