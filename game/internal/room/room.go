// Package room is one player's place in a room. Swimming alone is a room with
// no peers.
//
// A Room has no goroutine or lock. Its owner calls Step once a tick. It is made
// of parts, each of which owns some state and is handed only the parts that it
// needs. None knows the Room, which steps them.
//
//	roster    who is here, and the line to each
//	outage    whether this machine's own line is down
//	election  who should host
//	hosting   following that host, or running a host.Host
//	round     the song that is on: countdown, scores and result
//	water     the copies of what others own
//	swimmer   this player's own fish
//	playlist  the songs that this machine needs, and those that it brought
//	presence  what players are told of each other
//	news      the event log, notices, things to show and sounds to make
//	keptRoom    what this player remembers of a kept room
//	post      packets out
//	inbox     packets in
package room

import (
	"log/slog"
	"math/rand/v2"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/intent"
	"shoal/game/internal/jukebox"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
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
	self      link.ID
	reluctant bool
	prefer    func(*wire.Rules)
	rand      *rand.Rand

	// These go with the player from room to room.
	now      moment
	me       swimmer
	playlist playlist
	news     news

	state     wire.RoomState // the host's latest
	roster    roster
	outage    outage
	election  election
	hosting   hosting
	round     round
	water     water
	lineup    lineup
	presence  presence
	keptRoom  keptRoom
	chat      chat
	orders    orders
	admission admission
	post      post
	reporter  reporter
	inbox     inbox
}

// New returns a player's own pond.
func New(c Config) *Room {
	r := &Room{
		self: c.Self, prefer: c.Prefer, rand: c.Rand, now: newMoment(c.Now),
		reluctant: c.Reluctant,
	}
	r.news = news{now: &r.now, self: c.Self, listener: &r.me.fish.Place, log: c.Log}
	r.me = swimmer{
		now: &r.now, rand: c.Rand, state: &r.state, post: &r.post, news: &r.news, water: &r.water, round: &r.round,
		id: c.Self, name: wire.Clean(c.Name, wire.MaxName), look: c.Look, fish: pond.NewFish(c.Rand), opacity: 1,
	}
	r.playlist = newPlaylist(ownSongs{self: c.Self, rand: c.Rand, state: &r.state, post: &r.post, news: &r.news, jukebox: c.Jukebox}, &r.roster, &r.now)
	r.reset(nil)
	return r
}

// reset forgets the room that was, but for the player's fish and songs, and builds the parts afresh.
func (r *Room) reset(l link.Link) {
	r.playlist.own.reclaim()
	r.playlist.jukebox.Attach(l)
	r.water.clear()
	r.now.settled, r.now.guessed, r.state = l == nil, false, wire.RoomState{}

	now, state, news, me, playlist := &r.now, &r.state, &r.news, &r.me, &r.playlist
	r.roster = newRoster(r.self, state)
	r.outage = outage{roster: &r.roster}
	r.election = election{roster: &r.roster, outage: &r.outage, hostSeen: now.At}
	r.post = post{now: now, roster: &r.roster, term: &r.election.term, link: l}
	r.orders = orders{now: now, post: &r.post}
	r.admission = admission{link: l}
	r.keptRoom = keptRoom{now: now, state: state, roster: &r.roster, post: &r.post, orders: &r.orders, prefer: r.prefer}
	r.round = round{now: now, state: state, news: news, playlist: playlist}
	r.water = water{now: now, state: state, roster: &r.roster, post: &r.post, news: news, own: &me.fish}
	r.water.food = food{now: now, post: &r.post, news: news, self: r.self, own: &me.fish}
	r.chat = chat{now: now, roster: &r.roster, post: &r.post, news: news, water: &r.water}
	r.lineup = lineup{now: now, state: state, roster: &r.roster, round: &r.round, water: &r.water, me: me, playlist: playlist}
	r.presence = presence{
		now: now, roster: &r.roster, election: &r.election, hosting: &r.hosting, post: &r.post, news: news,
		me: me, playlist: playlist, lineup: &r.lineup, reluctant: r.reluctant,
	}
	r.hosting = hosting{
		now: now, rand: r.rand, state: state, roster: &r.roster, election: &r.election, post: &r.post, news: news,
		water: &r.water, round: &r.round, orders: &r.orders, hostEnv: &hostEnv{now: now, roster: &r.roster, post: &r.post, me: me, playlist: playlist},
	}
	r.reporter = reporter{now: now, roster: &r.roster, post: &r.post, hosting: &r.hosting, water: &r.water, me: me}
	r.inbox = inbox{
		now: now, state: state, post: &r.post, admission: &r.admission, roster: &r.roster, election: &r.election, hosting: &r.hosting,
		round: &r.round, water: &r.water, me: me, playlist: playlist, presence: &r.presence, keptRoom: &r.keptRoom, chat: &r.chat, news: news,
	}
	r.playlist.follow()
}

// Open makes the player's own pond a room that others can enter.
func (r *Room) Open(l link.Link) {
	r.post.link, r.admission.link = l, l
	r.playlist.jukebox.Attach(l)
	r.news.opened(l.Code())
	r.news.host(r.election.term.Host)
	r.news.leader(r.state.Leader())
	r.roster.self.ready = false // and so is logged again, for this room
}

// Enter leaves the player's own pond for a room that is already open.
func (r *Room) Enter(l link.Link) {
	r.reset(l)
	r.now.clock.Doubt()
	r.news.opened(l.Code())
}

// Reopen is Enter for a kept room, in which there may be nobody yet.
func (r *Room) Reopen(l link.Link, memory wire.Keep) {
	r.Enter(l)
	r.keptRoom.memory, r.election.founding = memory, true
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
		r.election.adrift = true
		r.hosting.resign()
	}
}

// Removed reports whether the leader has put this player out.
func (r *Room) Removed() bool { return r.admission.bars(r.self) }

// Step brings the room up to the present, and returns when to call it again.
func (r *Room) Step() time.Time {
	gap, jumped := r.now.advance()
	if gap > fallsSilent {
		r.outage.excuse(r.now.At)
	}
	if gap > hostSilence {
		r.hosting.thaw()
	}
	present := pond.TickAt(r.now.Time)
	if jumped || present > r.now.tick+pond.Second {
		r.renumber(present, jumped)
	}
	due := r.now.nextTick()
	for r.now.tick < present {
		r.now.tick++
		r.simulate()
	}
	r.inbox.receive()
	if r.outage.step(r.now.At) {
		r.news.update(lineTopic, "Your connection dropped out for a moment")
	}
	r.hosting.step()
	r.playlist.step()
	r.round.step()
	r.presence.step()
	r.keptRoom.step()
	r.roster.prune(r.now.At)
	r.admission.step(r.now.At)
	r.reporter.flush(false)
	r.now.finish(due)
	return r.now.nextTick()
}

// simulate moves everything on by one tick.
func (r *Room) simulate() {
	r.water.step()
	r.me.swim()
	r.water.foresee(r.water.whoReaches)
	r.water.followRuns()
	if host := r.hosting.host; host != nil {
		host.Step(r.now.tick, pond.TickAt(r.now.TimeAt(r.outage.sureUntil(r.now.At))))
	}
}

// renumber carries the room over a gap in its ticks: a jump of room time, or a long freeze.
func (r *Room) renumber(present pond.Tick, jumped bool) {
	by := present - r.now.tick
	r.now.tick = present
	r.me.shift(by)
	r.news.happenings = nil
	if jumped {
		r.election.adrift = false
		r.water.shift(by)
		r.hosting.register()
	}
}

// Steer takes the player's newest steering.
func (r *Room) Steer(s pond.Steering) { r.me.steer(s) }

// Autopilot leaves the steering to a mind with that habit.
func (r *Room) Autopilot(h pond.Habit) { r.me.mind = &pond.Mind{Habit: h} }

// Do carries out an intent. Invite, Join and Leave are for whoever dials.
func (r *Room) Do(i intent.Intent) {
	switch i := i.(type) {
	case intent.Say:
		r.chat.say(wire.Say{Text: wire.Clean(i.Text, wire.MaxChat)})
	case intent.Emote:
		r.chat.say(wire.Say{Emote: i.Emote})
	case intent.Mute:
		if p := r.roster.find(i.Player); p != nil && p != r.roster.self {
			p.muted = i.On
		}
	case intent.Start:
		if i.Anyway || r.roster.allReady(r.now.At) {
			r.orders.give(wire.Order{Verb: wire.Start, Song: host.Next(&r.state).Mark()})
		}
	case intent.Skip:
		r.post.tellHost(&wire.Order{Verb: wire.Skip})
	case intent.SetRules:
		r.orders.give(wire.Order{Verb: wire.SetRules, Rules: i.Rules})
	case intent.Keep:
		r.keptRoom.name(i.Name)
	case intent.Remove:
		r.orders.give(wire.Order{Verb: wire.Remove, Player: i.Player})
	case intent.PassLead:
		r.orders.give(wire.Order{Verb: wire.PassLead, Player: i.Player})
	default: // each ignores what is not its own
		r.me.do(i)
		r.playlist.do(i)
	}
}

// Notify tells the player of trouble that arose outside the room.
func (r *Room) Notify(text string) { r.news.trouble(text) }

// Cues returns the sounds to make now. They are valid until the next Step or Do.
func (r *Room) Cues() []sound.Cue { return r.news.takeCues() }

// Music returns what the mixer should be playing, and the timeline to play it on.
func (r *Room) Music() (sound.Programme, sound.Timeline) {
	return r.playlist.programme(r.me.calibrating), sound.Timeline(r.now.Reading)
}

// View returns a snapshot that shares nothing with the room that the room will change.
func (r *Room) View() *view.View {
	who := r.lineup.cast()
	v := &view.View{
		Time: r.now.Time, Scene: newScene(&r.me, &r.water, &r.playlist, who),
		Self: r.self, Leader: r.state.Leader(), Players: who.players, Screens: who.screens, Me: r.me.view(),
		Round: r.round.view(), Result: r.round.result(who), Rules: r.state.Rules,
		Queue: r.playlist.queue(who), Next: host.Next(&r.state).Title,
		Songs: r.playlist.view(), Clicks: r.playlist.clicks(r.me.calibrating),
		Reading: r.playlist.own.bringing(), ReadShare: r.playlist.jukebox.ReadShare(),
		Tally: evening(&r.state, who), Match: match(&r.state, who), Kept: r.state.Kept,
		Chat: r.chat.view(who), Notices: r.news.view(), Network: r.network(),
	}
	if l := r.post.link; l != nil {
		if v.Connection = (view.Connection{State: view.InRoom, Code: l.Code()}); r.roster.stranded(r.now.At) {
			v.Connection.State = view.Reconnecting
		}
	}
	return v
}

func (r *Room) network() view.Network {
	n := view.Network{
		Host: r.election.term.Host, ClockError: r.now.clock.Error(r.now.At),
		Upload: r.post.upload, Correction: r.water.correction(), Unreadable: r.inbox.unreadable,
	}
	for _, p := range r.roster.others {
		if n.Loss = max(n.Loss, p.stats.loss()); p.id == n.Host || n.Host == r.self {
			n.RoundTrip = max(n.RoundTrip, p.stats.roundTrip)
		}
	}
	return n
}
