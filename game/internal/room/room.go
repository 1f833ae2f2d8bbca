// Package room is one player's place in a room. Swimming alone is a room with
// no peers.
//
// A Room has no goroutine or lock. Its owner calls Step once a tick. It is made
// of parts, which are the fields of core and then those of Room. Each changes
// only its own state and uses only the parts before it, as a test checks. The
// Room steps them, and hands them their messages in inbox.go.
package room

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"shoal/game/internal/host"
	"shoal/game/internal/intent"
	"shoal/game/internal/jukebox"
	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/election"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/room/internal/round"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound"
	"shoal/sound/song"
)

// Config is who the player is, and what the room runs on.
type Config struct {
	Self      link.ID
	Name      string
	Look      pond.Look
	Reluctant bool              // it would rather not host
	Prefer    func(*wire.Rules) // changes the rules whenever this player gains the lead; may be nil
	Jukebox   *jukebox.Jukebox
	Log       *slog.Logger
	Now       func() time.Time
	Rand      *rand.Rand
}

// A Room is the world as one player has it.
type Room struct {
	core
	playlist  playlist  // the songs that this machine needs, and those that it brought
	water     water     // the copies of what others own
	me        swimmer   // this player's own fish
	hosting   hosting   // following a host, or running one
	presence  presence  // what players are told of each other
	reporter  reporter  // when this player's fish is reported
	chat      chat      // what has been said
	keptRoom  keptRoom  // what this player remembers of a kept room
	admission admission // who may enter

	prefer     func(*wire.Rules)
	unreadable int // packets, in this room
}

// New returns a player's own pond.
func New(c Config) *Room {
	r := &Room{core: core{self: c.Self, rand: c.Rand, now: newMoment(c.Now)}, prefer: c.Prefer}
	r.news = news{now: &r.now, self: c.Self, log: c.Log}
	r.playlist = newPlaylist(&r.core, c.Jukebox)
	r.me = swimmer{
		core: &r.core, water: &r.water,
		name: wire.Clean(c.Name, wire.MaxName), look: c.Look, reluctant: c.Reluctant, fish: pond.NewFish(c.Rand), opacity: 1,
	}
	r.reset(nil)
	return r
}

// reset forgets the room that was. The player's clock, news, songs and fish go with them.
func (r *Room) reset(l link.Link) {
	r.playlist.own.reclaim()
	r.playlist.jukebox.Attach(l)
	r.water.clear()
	r.me.digest()
	r.now.unsync()

	c := &r.core
	r.state, r.unreadable = wire.RoomState{}, 0
	r.roster = roster.New(r.self)
	r.election = election.New(r.roster, r.state.Seat, r.rand, r.now.At)
	r.round = round.New(func(t wire.Track) song.Chart { return *r.playlist.chart(t) })
	r.post = post{now: &r.now, roster: r.roster, link: l, outboxes: map[link.ID]*outbox{}}
	r.water = water{food: food{core: c}}
	r.hosting = hosting{
		core: c, water: &r.water, requests: map[link.ID]*rate.Limiter{},
		env: hostEnv{core: c, playlist: &r.playlist, water: &r.water, me: &r.me},
	}
	r.presence = presence{core: c, playlist: &r.playlist, water: &r.water, me: &r.me, hosting: &r.hosting}
	r.reporter = reporter{core: c, water: &r.water, me: &r.me, hosting: &r.hosting}
	r.chat = chat{core: c, limits: map[link.ID]*rate.Limiter{}, muted: map[link.ID]bool{}}
	r.keptRoom = keptRoom{core: c, prefer: r.prefer}
	r.admission = admission{core: c}
	if l == nil {
		r.now.lead()
	}
	r.presence.reset()
	r.roster.Self().SetStatus(r.presence.status(), r.now.At)
	r.playlist.follow()
}

// Open makes the player's own pond a room that others can enter.
func (r *Room) Open(l link.Link) {
	r.post.attach(l)
	r.playlist.jukebox.Attach(l)
	r.presence.reset()
	r.admission.open(wire.Membership{})
	r.news.opened(l.Code())
	r.news.logPlayer("host", r.hostID())
	r.news.logPlayer("leader", r.state.Leader())
}

// Enter leaves the player's own pond for a room that is already open.
func (r *Room) Enter(l link.Link) { r.enter(l, wire.Membership{}) }

func (r *Room) enter(l link.Link, members wire.Membership) {
	r.reset(l)
	r.admission.open(members)
	r.now.clock.Doubt()
	r.news.opened(l.Code())
}

// Reopen is Enter for a kept room, in which there may be nobody yet.
func (r *Room) Reopen(l link.Link, memory wire.Keep, members wire.Membership) {
	r.enter(l, members)
	r.keptRoom.recall(memory)
	r.election.Found()
}

// Leave returns to the player's own pond, handing over first if this machine
// hosts. The caller closes the link.
func (r *Room) Leave() {
	if r.post.link == nil {
		return
	}
	r.hosting.resign()
	r.reporter.flush(true)
	r.reset(nil)
}

// Wake says that the machine may have slept, and its clock with it.
func (r *Room) Wake() {
	if r.post.link != nil {
		r.election.SetAdrift(true)
		r.hosting.resign()
	}
}

// Removed reports whether the leader has put this player out.
func (r *Room) Removed() bool { return r.admission.bars(r.self) }

// Redirect returns how to reach the room, if a member has said that it moved to
// a new code while this player was away from it.
func (r *Room) Redirect() (intent.Reopen, bool) {
	members := r.admission.members
	if members == nil || members.Redirect() == "" {
		return intent.Reopen{}, false
	}
	return intent.Reopen{Code: members.Redirect(), Memory: r.keptRoom.memory, Members: members.Record()}, true
}

// Step brings the room up to the present, and returns when to call it again.
func (r *Room) Step() time.Time {
	gap, jumped := r.now.advance()
	r.hosting.carryOut(r.election.Unfreeze(gap, r.now.At), nil)
	present := pond.TickAt(r.now.Time)
	if jumped || present > r.now.tick+pond.Second {
		r.skipTo(present, jumped)
	}
	due := r.now.nextTick()
	for r.now.tick < present {
		r.simulate(r.now.tick + 1)
	}
	r.receive()
	r.me.digest()
	if r.election.Watch(r.roster.Others(), r.now.At) {
		r.news.update(connectionTopic, lang.M("Your connection dropped out for a moment"))
	}
	r.hosting.step()
	r.playlist.step()
	for _, effect := range r.round.Step(r.now.Time) {
		r.news.cue(sound.Cue{Effect: effect, Gain: 1})
	}
	r.presence.step()
	r.keptRoom.step()
	for _, id := range r.roster.Prune(r.now.At) {
		r.hosting.forget(id)
		r.chat.forget(id)
	}
	r.admission.step()
	r.reporter.flush(false)
	r.now.measureLag(due)
	return r.now.nextTick()
}

// simulate moves everything on to the next tick.
func (r *Room) simulate(tick pond.Tick) {
	r.now.skipTo(tick)
	r.water.step()
	r.me.swim()
	r.water.predict()
	if host := r.hosting.host; host != nil {
		host.Step(tick, pond.TickAt(r.now.TimeAt(r.election.SureUntil(r.now.At))))
	}
}

// skipTo carries the room over a gap in its ticks: a jump of room time, or a long freeze.
func (r *Room) skipTo(present pond.Tick, jumped bool) {
	by := present - r.now.tick
	r.now.skipTo(present)
	r.me.shift(by)
	r.news.clearHappenings()
	if jumped {
		r.election.SetAdrift(false)
		r.water.shift(by)
		r.hosting.register()
	}
}

// fishOf returns any player's fish or a wild koi, or nil if it is not there.
func (r *Room) fishOf(id link.ID) *pond.Fish {
	if id == r.self {
		return &r.me.fish
	}
	return r.water.fishOf(id)
}

// Steer takes the player's newest steering.
func (r *Room) Steer(s pond.Steering) { r.me.steer(s) }

// Autopilot leaves the steering to a mind with that habit.
func (r *Room) Autopilot(h pond.Habit) { r.me.autopilot(h) }

// Do carries out an intent. Invite, Join and Leave are for whoever dials.
func (r *Room) Do(i intent.Intent) {
	switch i := i.(type) {
	case intent.Say:
		r.chat.say(wire.Say{Text: wire.Clean(i.Text, wire.MaxChat)}, pan(r.me.fish.Place))
	case intent.Emote:
		r.chat.say(wire.Say{Emote: i.Emote}, pan(r.me.fish.Place))
	case intent.Mute:
		r.chat.mute(i.Player, i.On)
	case intent.Start:
		if i.Anyway || r.presence.allReady() {
			r.order(wire.Order{Verb: wire.Start, Song: host.Next(&r.state).Mark()})
		}
	case intent.Skip:
		r.tellHost(&wire.Order{Verb: wire.Skip})
	case intent.SetRules:
		r.keptRoom.setRules(i.Rules)
	case intent.Keep:
		r.keptRoom.name(i.Name)
	case intent.Remove:
		r.admission.remove(i.Player)
	case intent.PassLead:
		r.order(wire.Order{Verb: wire.PassLead, Player: i.Player})
	default: // each ignores what is not its own
		r.me.do(i)
		r.playlist.do(i)
	}
}

// Notify tells the player of trouble that arose outside the room.
func (r *Room) Notify(text lang.Message) { r.news.trouble(text) }

// Cues returns the sounds to make now. They are valid until the next Step or Do.
func (r *Room) Cues() []sound.Cue { return r.news.takeCues() }

// Music returns what the mixer should be playing, and the timeline to play it on.
func (r *Room) Music() (sound.Programme, sound.Timeline) {
	return r.playlist.programme(r.clicks()), sound.Timeline(r.now.Reading)
}

// clicks reports whether calibration replaces the music. Nobody else's can spoil a scored round.
func (r *Room) clicks() bool {
	return r.me.calibrating || !r.state.Round.Mode.Scored() &&
		slices.ContainsFunc(r.roster.Others(), func(p *roster.Peer) bool { return p.Status().Calibrating && !r.chat.muted[p.ID()] })
}
