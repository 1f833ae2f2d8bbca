package room

import (
	"errors"
	"slices"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/intent"
	"shoal/game/internal/jukebox"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/room/internal/round"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound"
	"shoal/sound/song"
)

// maxOrphans is how many songs are kept, as far as they came, for owners who may return.
const maxOrphans = 3

// A playlist ties the room's queue to this machine's jukebox.
type playlist struct {
	now     *moment
	state   *wire.RoomState
	roster  *roster.Roster
	names   *names
	post    *post
	news    *news
	jukebox *jukebox.Jukebox

	own    ownSongs
	played playedSongs
	fix    beatFix

	wanted  []wire.Track
	orphans []wire.Track
	reading bool       // songs were on their way to the queue when wanted was worked out
	awaited wire.Track // the one that readiness is about
	mark    uint32
	skip    wire.RoundID // the round that this player has voted to skip

	// What the player was last told of, so that nothing is said twice.
	failed  wire.Track // it would not play
	stalled wire.Track // it stopped arriving

	calm *song.Chart
}

// follow works out from the room state which songs this machine needs, and in what order.
func (l *playlist) follow() {
	c := l.state
	l.wanted = nil
	if c.Round.ID != 0 {
		l.wanted = append(l.wanted, c.Round.Track)
	}
	for _, e := range c.Queue.Entries {
		l.wanted = append(l.wanted, e.Track)
	}
	// Synthesising a built-in song would only slow the reading of one that is to take its place.
	if l.reading = l.own.bringing() > 0; len(c.Queue.Entries) == 0 && c.Term.Number != 0 && !l.reading {
		l.wanted = append(l.wanted, host.Next(c))
	}
	for _, e := range l.own.offered {
		l.wanted = append(l.wanted, e.Track)
	}
	l.wanted = slices.DeleteFunc(append(l.wanted, l.orphans...), wire.Track.Live)
	if l.awaited = host.Next(c); c.Round.Mode.Scored() {
		l.awaited = c.Round.Track
	}
	l.mark = l.awaited.Mark()
}

// adopt acts on a new room state.
func (l *playlist) adopt(was *wire.RoomState) {
	if q := was.Queue.Entries; len(q) > 0 && q[0].Owner != l.roster.Self().ID() && slices.Contains(l.state.Queue.Orphaned, q[0].ID) {
		l.orphans = appendNewest(l.orphans, q[0].Track, maxOrphans)
		l.news.trouble(lang.M("“%s” has left the queue: %s left before anybody else had a copy", q[0].Track.Title, l.names.called(q[0].Owner)))
	}
	if on := l.state.Round; on.ID != 0 && on.ID != was.Round.ID {
		l.played.add(on.Track, l.post.link != nil)
	}
	l.own.adopt(&was.Queue)
	l.follow()
}

func (l *playlist) do(i intent.Intent) {
	switch i := i.(type) {
	case intent.Bring:
		l.own.bring(i)
	case intent.QueueBuiltin:
		l.own.addBuiltin(i.Name)
	case intent.PlayToday:
		l.own.wantToday()
	case intent.QueueComposed:
		l.own.addComposed(i.Style)
		l.follow()
	case intent.QueueAgain:
		if slices.Contains(l.played.all, i.Track) {
			l.own.add(i.Track)
			l.follow()
		}
	case intent.VoteSkip:
		if l.skip = 0; i.On {
			l.skip = l.state.Round.ID
		}
	case intent.Pad:
		l.jukebox.SetDetailsOnly(i.On)
	case intent.FixBeat:
		l.fix.show(i.On)
	case intent.Retime:
		l.fix.retime(i)
		l.own.revise()
	}
}

func (l *playlist) step() {
	l.own.offerToday(l.now.At)
	if l.own.step() || l.reading != (l.own.bringing() > 0) {
		l.follow()
	}
	var played time.Duration
	if round := l.state.Round; round.ID != 0 {
		played = max(0, round.Position(l.now.Time))
	}
	l.jukebox.Want(l.wanted, played)
	l.jukebox.Step(l.now.At, l.roster.LatestTrip)
	l.fix.step()
	if err := l.jukebox.Failed(l.awaited); err != nil && l.failed != l.awaited && !l.awaited.Live() {
		l.failed = l.awaited
		l.news.trouble(lang.M("“%s” will not play here: %v", l.awaited.Title, err))
		if errors.Is(err, jukebox.ErrLost) {
			l.own.withdrawLost()
		}
	}
	l.explainStall()
}

// explainStall speaks once each time that the song which is on, or else the next, stops arriving.
func (l *playlist) explainStall() {
	c := l.state
	track, owner := c.Round.Track, c.Queue.LastOwner
	if q := c.Queue.Entries; c.Round.ID == 0 && len(q) > 0 {
		track, owner = q[0].Track, q[0].Owner
	}
	lost := l.jukebox.LostBy(track, owner)
	if !lost && !l.jukebox.Stalled(track) {
		track = wire.Track{}
	}
	if track == l.stalled {
		return
	}
	switch p := l.roster.Find(owner); {
	case track == wire.Track{}:
	case lost:
		l.news.trouble(lang.M("“%s” cannot be played: %s no longer has its file", track.Title, l.names.called(owner)))
	case owner == l.roster.Self().ID(): // after a restart, the room still lists what the last run brought
		l.news.trouble(lang.M("Nobody has “%s” since Shoal was restarted: add the song again", track.Title))
		l.own.withdrawLost()
	case p == nil || !p.Connected() || p.Silent(l.now.At):
		l.news.trouble(lang.M("“%s” has stopped arriving: %s has gone, and nobody here has the rest", track.Title, l.names.called(owner)))
	default:
		l.news.trouble(lang.M("“%s” has stopped arriving, though %s is here. Try another network, or without a VPN", track.Title, p.Name()))
	}
	l.stalled = track
}

// progress returns how much of the awaited song is here, from 0 to 1.
func (l *playlist) progress() float64 {
	if l.awaited.Live() {
		return 1
	}
	return l.jukebox.Progress(l.awaited)
}

// ready reports whether the others need not wait for this machine's music. A
// song that will never play here is not worth waiting for. One that this player
// is about to put at the head of the queue is.
func (l *playlist) ready() bool {
	loaded := l.jukebox.Ready(l.awaited) || l.failed == l.awaited
	bringing := l.own.bringing() > 0 && len(l.state.Queue.Entries) == 0 && !l.state.Round.Mode.Scored()
	return loaded && !bringing || l.awaited.Live()
}

// chart returns a track's beats, or an even pulse until they have come.
func (l *playlist) chart(t wire.Track) *song.Chart {
	if chart := l.jukebox.Chart(t); chart != nil {
		return chart
	}
	if l.calm == nil || l.calm.Length != t.Length {
		l.calm = new(song.Calm(t.Length))
	}
	return l.calm
}

// programme returns what the mixer should be playing.
func (l *playlist) programme(clicks bool) sound.Programme {
	track, starts := l.state.Round.Track, l.state.Round.Starts
	p := sound.Programme{Clicks: clicks, Metronome: l.fix.chart}
	if l.fix.chart != nil {
		track, starts = l.fix.track, l.fix.starts
	}
	if track.Length > 0 {
		p.Stream, p.From, p.Starts, p.Ends = l.jukebox.Stream(track), track.From, starts, starts+track.Length
	}
	if round := l.state.Round; round.OnHold() && l.fix.chart == nil {
		p.Ends = round.Paused
	}
	if l.state.Listener != (link.ID{}) && (track.Length == 0 || track.Live()) {
		p.Stream, p.Starts, p.Ends = nil, 0, l.now.Time+time.Minute // silence: the quiet loop would be taken for the music
	}
	return p
}

func (l *playlist) queue() (entries []view.Entry) {
	for _, e := range l.state.Queue.Entries {
		entry := view.Entry{ID: e.ID, Track: e.Track, Owner: e.Owner, Progress: l.jukebox.Progress(e.Track)}
		entry.By = l.names.called(e.Owner)
		entry.Artist, entry.Cover = l.jukebox.Details(e.Track)
		if own, ok := l.jukebox.Own(e.Track); ok {
			entry.Path, entry.File = own.Path, own.Name
		} else if e.Track.Builtin != "" {
			entry.File = e.Track.Builtin + jukebox.BuiltinEnding
		}
		entries = append(entries, entry)
	}
	return entries
}

func (l *playlist) view() view.Songs {
	round := l.state.Round
	v := view.Songs{Next: l.song(host.Next(l.state)), Waiting: l.own.waiting(), Stalled: l.stalled != wire.Track{}, Builtins: host.Builtins()}
	v.Day = wire.DayOf(l.now.At)
	v.Today, _ = host.BuiltinTrack(sound.DayName(l.now.At))
	_, v.Fixable = l.fix.target()
	v.Fix, v.Played = l.fix.view(), l.played.all
	if round.ID == 0 {
		return v
	}
	v.On = l.song(round.Track)
	guests := make([]host.Guest, 0, link.MaxPlayers)
	for p := range l.roster.Everyone {
		guests = append(guests, host.Guest{Status: p.Status(), Absent: l.roster.Absent(p, l.now.At)})
	}
	v.Skip.Votes, v.Skip.Needed = host.SkipVotes(guests, round.ID)
	v.Skip.Mine = l.skip == round.ID
	return v
}

func (l *playlist) song(t wire.Track) view.Song {
	s := view.Song{Track: round.Titled(t), Chart: l.jukebox.Chart(t)}
	if s.Artist, s.Cover = l.jukebox.Details(t); t == l.state.Round.Track {
		s.Chart = l.chart(t)
	}
	return s
}
