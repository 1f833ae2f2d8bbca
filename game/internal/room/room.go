// Package room is one player's place in a room. Swimming alone is a room with
// no peers.
//
// A Room has no goroutine or lock. Its owner calls Step once a tick. It is made
// of parts, which are its fields. Each changes
// only its own state and uses only the parts before it, as a test checks. The
// Room steps them, and carries between them: the player's intents in intents.go,
// packets in inbox.go and report.go, and what is shown in view.go and scene.go.
package room

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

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
	self link.ID
	rand *rand.Rand

	state     wire.RoomState    // the host's latest; only the Room writes it
	now       moment            // the time of this step
	roster    roster.Roster     // who is here
	election  election.Election // who should host
	round     round.Round       // the song that is on, and the scores
	names     names             // what each fish is called
	post      post              // the packets going out
	news      news              // the log, notices and sounds
	playlist  playlist          // the songs that this machine needs, and those that it brought
	water     water             // the copies of what others own
	me        swimmer           // this player's own fish
	hosting   hosting           // following a host, or running one
	presence  presence          // who is listed
	reports   reports           // what the peers last heard of this player
	chat      chat              // what has been said
	keptRoom  keptRoom          // what this player remembers of a kept room
	admission admission         // who may enter
	callers   callers           // whom the lock has kept out

	hearing    wire.Hearing // as this player last told the room
	unreadable int          // packets, in this room
	scratch    []byte
}

// New returns a player's own pond.
func New(c Config) *Room {
	r := &Room{self: c.Self, rand: c.Rand, now: newMoment(c.Now), keptRoom: keptRoom{prefer: c.Prefer}}
	now, state, post := &r.now, &r.state, &r.post
	r.names = names{state, &r.roster}
	r.news = news{now: now, self: c.Self, log: c.Log}
	news := &r.news
	r.playlist = playlist{
		now: now, state: state, roster: &r.roster, names: &r.names, post: post, news: news, jukebox: c.Jukebox,
		own: ownSongs{self: c.Self, rand: c.Rand, state: state, post: post, news: news, jukebox: c.Jukebox},
		fix: beatFix{now: now, state: state, jukebox: c.Jukebox},
	}
	r.me = swimmer{
		self: c.Self, rand: c.Rand, now: now, state: state, round: &r.round, post: post, news: news, water: &r.water,
		name: wire.Clean(c.Name, wire.MaxName), look: c.Look, reluctant: c.Reluctant, fish: pond.NewFish(c.Rand), opacity: 1,
	}
	r.reset(nil)
	return r
}

// reset forgets the room that was. The player's clock, news, songs and fish go with them.
func (r *Room) reset(l link.Link) {
	r.playlist.own.reclaim()
	r.playlist.played.leaveRoom()
	r.playlist.jukebox.Attach(l)
	r.water.clear()
	r.me.digest()
	r.now.unsync()

	now, state, news := &r.now, &r.state, &r.news
	r.state, r.reports, r.callers, r.unreadable = wire.RoomState{}, reports{}, callers{}, 0
	r.roster = roster.New(r.self)
	r.election = election.New(&r.roster, state.Seat, r.rand, now.At)
	late := r.round.Live().Late
	r.round = round.New(r.self, func(t wire.Track) song.Chart { return *r.playlist.chart(t) })
	r.round.SetLate(late)
	r.post = post{now: now, roster: &r.roster, link: l, outboxes: map[link.ID]*outbox{}}
	r.water = water{food: food{self: r.self, now: now, post: &r.post, news: news}, state: state, roster: &r.roster}
	r.hosting = hosting{
		rand: r.rand, now: now, state: state, election: &r.election, round: &r.round, post: &r.post, news: news, water: &r.water,
		env: hostEnv{now: now, roster: &r.roster, election: &r.election, post: &r.post, playlist: &r.playlist, water: &r.water, me: &r.me},
	}
	r.presence = presence{now: now, roster: &r.roster, names: &r.names, news: news, water: &r.water}
	r.chat = chat{muted: map[link.ID]bool{}}
	r.keptRoom = keptRoom{self: r.self, now: now, state: state, post: &r.post, prefer: r.keptRoom.prefer}
	r.admission = admission{self: r.self, now: now, state: state}
	if l == nil {
		now.lead()
	}
	r.presence.reset()
	r.playlist.follow()
	r.tellStatus()
}

// Open makes the player's own pond a room that others can enter.
func (r *Room) Open(l link.Link) {
	r.post.attach(l)
	r.playlist.jukebox.Attach(l)
	r.presence.reset()
	r.admission.open(l, wire.Membership{})
	r.news.opened(l.Code())
	r.news.logPlayer("host", r.post.host)
	r.news.logPlayer("leader", r.state.Leader())
}

// Enter leaves the player's own pond for a room that is already open.
func (r *Room) Enter(l link.Link) { r.enter(l, wire.Membership{}) }

func (r *Room) enter(l link.Link, members wire.Membership) {
	r.reset(l)
	r.admission.open(l, members)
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
	r.send(true)
	r.reset(nil)
}

// Wake says that the machine may have slept, and its clock with it.
func (r *Room) Wake() {
	if r.post.link != nil {
		r.election.SetAdrift(true)
		r.hosting.resign()
	}
}

// Name returns what the player calls themselves.
func (r *Room) Name() string { return r.me.name }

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
	r.tellStatus()
	r.presence.step(r.playlist.mark)
	r.keptRoom.step()
	r.roster.Prune(r.now.At)
	if r.admission.step() {
		r.news.moved(r.post.link.Code())
	}
	r.send(false)
	r.now.measureLag(due)
	return r.now.nextTick()
}

// simulate moves everything on to the next tick.
func (r *Room) simulate(tick pond.Tick) {
	r.now.skipTo(tick)
	r.water.step(r.me.swimmingFish())
	if r.me.fish.Run == 0 { // the beat never moves under a run
		r.round.ApplyLate()
	}
	r.me.swim()
	r.water.predict()
	if host := r.hosting.host; host != nil {
		host.Step(tick)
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

func (r *Room) seated() bool { return r.state.Seat(r.self) >= 0 }

// fishOf returns any player's fish or a wild koi, or nil if it is not there.
func (r *Room) fishOf(id link.ID) *pond.Fish {
	if id == r.self {
		return &r.me.fish
	}
	return r.water.fishOf(id)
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
