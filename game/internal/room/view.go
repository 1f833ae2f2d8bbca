package room

import (
	"cmp"
	"math"
	"slices"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/room/internal/round"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// View returns a snapshot that shares nothing with the room that the room will change.
func (r *Room) View() *view.View {
	v := &view.View{
		Time: r.now.Time, Scene: r.scene(), Self: r.self, Leader: r.state.Leader(), Me: r.me.view(),
		Round: r.round.View(r.now.Time), Latest: r.round.Latest(), Rules: r.state.Rules,
		Queue: r.playlist.queue(), Next: round.Titled(host.Next(&r.state)).Title, Live: r.round.Live(), Songs: r.playlist.view(), Clicks: r.clicks(),
		Reading: r.playlist.own.bringing(), ReadShare: r.playlist.jukebox.ReadShare(),
		Tally: round.Evening(&r.state, r.names.shown), Match: round.Match(&r.state, r.names.shown), Kept: r.state.Kept,
		Chat: r.chat.view(&r.names, r.now.At), Notices: r.news.view(), Network: r.network(),
		Vote: r.state.Vote, VotesNeeded: r.state.VotesNeeded(), CeremonyEnds: r.state.CeremonyEnds(), Callers: r.callers.view(r.now.At),
	}
	if !r.state.Round.Mode.Scored() {
		v.Result = round.Result(&r.state.Result, r.names.shown)
	}
	v.Players, v.Screens = r.players()
	if l := r.post.link; l != nil {
		v.Members = r.admission.members.Record()
		if v.Connection = (view.Connection{State: view.InRoom, Code: l.Code()}); r.roster.Stranded(r.now.At) {
			v.Connection.State = view.Reconnecting
		}
	}
	return v
}

// players lists the people in order of arrival and then the wild koi, and apart from them the big screens.
func (r *Room) players() (players, screens []view.Player) {
	players = make([]view.Player, 0, len(r.roster.Others())+pond.Company)
	for _, p := range slices.SortedFunc(r.roster.Everyone, r.byArrival) {
		switch {
		case !r.presence.listed(p.ID()):
		case p.Status().Screen:
			screens = append(screens, r.person(p))
		default:
			players = append(players, r.person(p))
		}
	}
	for n := range uint8(wire.WildKoi) {
		if id := wire.WildID(n + 1); r.fishOf(id) != nil {
			koi := r.player(id)
			koi.Wild, koi.Ready, koi.Progress = true, true, 1
			players = append(players, koi)
		}
	}
	return players, screens
}

func (r *Room) byArrival(p, q *roster.Peer) int {
	arrival := func(p *roster.Peer) uint32 {
		if seat := r.state.Seat(p.ID()); seat >= 0 {
			return r.state.Seats[seat].Arrival
		}
		return math.MaxUint32
	}
	return cmp.Or(cmp.Compare(arrival(p), arrival(q)), p.ID().Compare(q.ID()))
}

// player returns what there is to list of any fish, wild or not.
func (r *Room) player(id link.ID) view.Player {
	v := view.Player{ID: id, Team: r.state.Team(id), Pellets: int(r.round.Scores().Sum(0, id).Pellets), Points: r.round.Points(id)}
	v.Name, v.Look = r.names.shown(id)
	if fish := r.fishOf(id); fish != nil && r.state.Round.Mode.Scored() {
		v.Caught = fish.Caught()
	}
	if i := r.state.Seat(id); i >= 0 {
		v.Wins, v.Total = int(r.state.Seats[i].Wins), int(r.state.Seats[i].Total)
	}
	return v
}

func (r *Room) person(p *roster.Peer) view.Player {
	v, status := r.player(p.ID()), p.Status()
	v.Ready, v.Muted, v.Watching, v.Away = r.presence.ready(v.ID), r.chat.muted[v.ID], status.Watching, status.Away
	v.Assisted = status.Assisted
	v.Route, v.RoundTrip, v.Silent = p.Route(), p.RoundTrip(), v.ID != r.self && p.Silent(r.now.At)
	if v.Wants = status.Team; status.Song == r.playlist.mark {
		v.Progress = float64(status.Progress) / 100
	}
	return v
}

func (r *Room) network() view.Network {
	n := view.Network{
		Host: r.post.host, ClockError: r.now.clock.Error(r.now.At),
		Upload: r.post.upload, Correction: r.water.correction(), Unreadable: r.unreadable,
	}
	for _, p := range r.roster.Others() {
		if n.Loss = max(n.Loss, p.Loss()); p.ID() == n.Host || n.Host == r.self {
			n.RoundTrip = max(n.RoundTrip, p.RoundTrip())
		}
	}
	return n
}
