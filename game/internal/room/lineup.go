package room

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A lineup lists who is here, as players see each other.
type lineup struct {
	now      *moment
	state    *wire.RoomState
	roster   *roster
	round    *round
	water    *water
	me       *swimmer
	playlist *playlist
}

// A cast is the lineup at one instant.
type cast struct {
	players []view.Player // people in order of arrival, then wild koi
	screens []view.Player
	roster  *roster
}

// cast lists the players, each with a name and a colour of their own.
func (l *lineup) cast() cast {
	who := cast{players: make([]view.Player, 0, len(l.roster.others)+pond.Company), roster: l.roster}
	for _, p := range slices.SortedFunc(l.roster.everyone, l.roster.byArrival) {
		switch {
		case !p.announced:
		case p.status.Screen:
			who.screens = append(who.screens, l.line(p))
		default:
			who.players = append(who.players, l.line(p))
		}
	}
	for id := range l.water.copies {
		if n := wire.Wild(id); n > 0 {
			status := host.WildStatus(n)
			who.players = append(who.players, view.Player{ID: id, Name: status.Name, Look: status.Look, Wild: true, Ready: true, Progress: 1})
		}
	}
	for i := range who.players {
		l.score(&who.players[i])
		l.distinguish(&who.players[i], who.players[:i])
	}
	return who
}

func (l *lineup) line(p *peer) view.Player {
	line := view.Player{
		ID: p.id, Name: p.name(), Look: p.status.Look, Ready: p.ready, Muted: p.muted,
		Watching: p.status.Watching, Away: p.status.Away,
		Route: p.route, RoundTrip: p.stats.roundTrip, Loss: p.stats.loss(),
	}
	if p == l.roster.self {
		line.Name, line.Look = cmp.Or(l.me.name, wire.Nameless), l.me.look
	} else {
		line.Silent = p.silent(l.now.At)
	}
	if p.status.Song == l.playlist.mark {
		line.Progress = float64(p.status.Progress) / 100
	}
	return line
}

func (l *lineup) score(p *view.Player) {
	p.Pellets, p.Points = int(l.round.scores.Sum(0, p.ID).Pellets), l.round.points(p.ID)
	if p.Team = l.state.Team(p.ID); l.state.Round.Mode.Scored() {
		fish := l.water.fishOf(p.ID)
		p.Caught = fish != nil && fish.Caught()
	}
	if i := l.state.Seat(p.ID); i >= 0 {
		p.Wins, p.Total = int(l.state.Seats[i].Wins), int(l.state.Seats[i].Total)
	}
}

// called returns a player's name as the list shows it.
func (l *lineup) called(id link.ID) string {
	name, _ := l.cast().shown(id)
	return cmp.Or(name, wire.Nameless)
}

// distinguish gives a player the number and the colour that the host has settled.
// Where it has not, as for a wild koi or a name that has just changed, they are the
// first that no other seat and no earlier comer has.
func (l *lineup) distinguish(p *view.Player, earlier []view.Player) {
	var own wire.Seat
	if i := l.state.Seat(p.ID); i >= 0 {
		own = l.state.Seats[i]
	}
	taken := func(clashes func(name string, colour pond.Colour) bool) bool {
		return slices.ContainsFunc(earlier, func(q view.Player) bool { return clashes(q.Name, q.Look.Main) }) ||
			slices.ContainsFunc(l.state.Seats, func(s wire.Seat) bool { return s.ID != p.ID && s.Name != "" && clashes(s.Called(), s.Colour) })
	}
	if asked := p.Name; own.Name == asked {
		p.Name = own.Called()
	} else {
		for n := 2; taken(func(name string, _ pond.Colour) bool { return strings.EqualFold(name, p.Name) }); n++ {
			p.Name = fmt.Sprintf("%s %d", asked, n)
		}
	}
	switch {
	case p.Look.Chosen:
	case own.Name != "" && own.Look.Main == p.Look.Main:
		p.Look.Main = own.Colour
	default:
		for tries := 0; tries < pond.Colours && taken(func(_ string, c pond.Colour) bool { return c == p.Look.Main }); tries++ {
			p.Look.Main = (p.Look.Main + 1) % pond.Colours
		}
	}
}

// shown returns how a player is shown, or was before they left. A stranger has no name.
func (c cast) shown(id link.ID) (string, pond.Look) {
	for i := range c.players {
		if p := &c.players[i]; p.ID == id {
			return p.Name, p.Look
		}
	}
	if i := c.roster.state.Seat(id); i >= 0 && c.roster.state.Seats[i].Name != "" {
		return c.roster.state.Seats[i].Called(), c.roster.state.Seats[i].Shown()
	}
	if p := c.roster.find(id); p != nil {
		return p.name(), p.status.Look
	}
	if n := wire.Wild(id); n > 0 {
		return host.WildStatus(n).Name, host.WildStatus(n).Look
	}
	return "", pond.Look{}
}
