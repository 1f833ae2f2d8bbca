package screentest

import (
	"time"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

var leadingScenes = []Scene{
	{"vote to lead", func(s *Seat) { s.OpenVote(ID(len(s.Shows.Players) - 1)) }},
	{"vote at the podium", func(s *Seat) {
		s.Shows.Leader, s.Shows.Me.Summary = ID(len(s.Shows.Players)-1), view.Summary{Dashes: 80, OnBeat: 52, BestRun: 12}
		s.Finish(1, 2480)
		s.OpenVote(link.ID{})
	}},
	{"caller", func(s *Seat) { s.Shows.Callers = []wire.Caller{{ID: ID(50), Name: Names[1]}} }},
	{"paused", func(s *Seat) { s.Feast(80 * time.Second); s.Shows.Round.Paused = true }},
	{"resuming", func(s *Seat) { s.Feast(80 * time.Second); s.Shows.Round.Resumes = s.Shows.Time + 3*time.Second }},
	{"removal", func(s *Seat) {
		s.Shows.Players = NewRoom(3).Shows.Players
		s.Strike('p')
		s.Press("remove " + ID(1).String())
	}},
	{"reviving", func(s *Seat) {
		s.Feast(time.Minute)
		s.Shows.Me.Life, s.Shows.Players[0].Watching = view.Reviving, true
	}},
	{"skipping", func(s *Seat) { s.Feast(time.Minute); s.Wait(time.Second); s.Strike('l'); s.Press("Skip") }},
	{"leaving", func(s *Seat) { s.Shows.Match.Match = wire.Match{Songs: 3, Played: 1}; s.PressLeave() }},
	{"wiping a match", func(s *Seat) {
		s.Shows.Rules.Match, s.Shows.Match.Match = 3, wire.Match{Songs: 3, Played: 1}
		s.Strike('h')
		s.Choose("match", "Match of 5")
	}},
	{"played songs", func(s *Seat) {
		s.Shows.Songs.Played = []wire.Track{Song, {Builtin: "lantern", Title: "Paper Lanterns", Length: 163 * time.Second}}
		s.Strike('l')
		s.Press("Queue a song again")
	}},
}

// OpenVote has the last player ask that lead be the leader or, if that is zero, to start.
func (r *Room) OpenVote(lead link.ID) {
	r.Shows.Vote, r.Shows.VotesNeeded = wire.Vote{For: []link.ID{ID(len(r.Shows.Players) - 1)}, Lead: lead, Opened: r.Shows.Time}, 1
}

// PressLeave presses Leave, by way of the invitation where the bar has no room for it.
func (s *Seat) PressLeave() {
	s.Wait(time.Second)
	if _, inBar := s.Find("Leave"); !inBar {
		s.Strike('i')
	}
	s.Press("Leave")
}
