package screentest

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/profile"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// FinishMatchSong ends that song of a match of three just now, with the players in their order.
func (r *Room) FinishMatchSong(played int) {
	v := &r.Shows
	r.Finish(uint32(played), 2480)
	v.Rules.Match, v.Match = 3, view.Match{Match: wire.Match{Songs: 3, Played: played}}
	for i, p := range v.Players {
		v.Match.Table = append(v.Match.Table, view.Player{ID: p.ID, Name: p.Name, Look: p.Look, Points: played * 460 / (4 + i), Gained: 400 / (4 + i*7%5)})
	}
	if !v.Match.Open() {
		v.Result.Champion = v.Players[0].ID
	}
}

// Keep makes the room a kept one, in which each player has won.
func (r *Room) Keep(name string) {
	v := &r.Shows
	v.Kept = wire.Kept{Name: name}
	for i := range 2 * len(v.Players) {
		p := v.Players[i*i%len(v.Players)]
		v.Kept.Wins = append(v.Kept.Wins, wire.Win{Number: uint32(i), Player: p.ID, Name: p.Name, Look: p.Look})
	}
}

// OpenKeepsakes opens a page of them, by way of the drawer where the menu has no button.
func (s *Seat) OpenKeepsakes(page string) {
	s.Wait(time.Second)
	if _, inMenu := s.Find("Keepsakes"); !inMenu {
		s.Strike('p')
	}
	s.Press("Keepsakes")
	s.Choose("keepsakes", page)
}

// Choose presses an option of a Choice, by its text.
func (s *Seat) Choose(id, option string) {
	s.Wait(8 * frame)
	box, _ := s.Find(id)
	for _, m := range s.UI.Marks() {
		if m.Text == lang.M(option).Local() && box.Contains(m.Box.Centre()) {
			s.Click(m.Box.Centre())
			return
		}
	}
	panic("there is no option " + option)
}

func afterPodium(s *Seat, played int) {
	s.FinishMatchSong(played)
	s.Shows.Me.Summary = view.Summary{Dashes: 80, OnBeat: 52, BestRun: 12}
	s.Wait(time.Second)
	s.Shows.Time += 6 * time.Second
}

func withKeptRooms(s *Seat) {
	s.Keep("")
	for i, name := range Names[:4] {
		s.Settings.Keep(profile.NewKeptRoom("marble-walnut-harbor-"+name, wire.Kept{Name: name, Wins: s.Shows.Kept.Wins[:i%3]}, wire.Rules{}, nil))
	}
	s.Shows.Connection, s.Settings.LastRoom = view.Connection{}, "a-b-c-d"
}

var eveningScenes = []Scene{
	{"match", func(s *Seat) { afterPodium(s, 2); lag(s) }},
	{"ceremony", func(s *Seat) { s.Shows.Players[0].Look.Pattern = pond.Kujaku; afterPodium(s, 3) }},
	{"keep", func(s *Seat) { s.OpenKeepsakes("Rooms") }},
	{"champions", func(s *Seat) { s.Keep(Names[1]); s.OpenKeepsakes("Rooms") }},
	{"kept room", withKeptRooms},
	{"kept rooms", func(s *Seat) { withKeptRooms(s); s.OpenKeepsakes("Rooms") }},
	{"records", func(s *Seat) {
		for i, title := range append([]string{Song.Title}, Names...) {
			s.Settings.Score(wire.Track{Builtin: title, Title: title}, pond.Feast+pond.Mode(i%3), false, 9000/(1+i))
		}
		s.OpenKeepsakes("Records")
	}},
	{"patterns", func(s *Seat) {
		s.Settings.Feats, s.Settings.Look.Pattern = profile.Feats{Songs: 9, Records: 3, Wins: 4}, pond.Matsuba
		s.OpenKeepsakes("Patterns")
	}},
}
