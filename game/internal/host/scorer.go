package host

import (
	"cmp"
	"maps"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// A scorer counts what the fish do, and tells everyone.
type scorer struct {
	scores    wire.Scores
	merged    bool // rows have come from a player since the scores were last sent
	records   map[link.ID]*record
	unsettled []deed      // in order of time
	untold    []sentAward // the same
}

// A sentAward has gone to the other players, and not yet to the host's own.
type sentAward struct {
	*wire.Award
	due pond.Tick // a player who is heard at this tick has had it
}

// A deed is an act that waits for the quorum.
type deed struct {
	pond.Act
	by   link.ID
	tick pond.Tick
}

// A record is what the scorer remembers of one fish.
type record struct {
	streak pond.Streak
	held   uint16 // as of the last tick
	run    uint8

	// The earliest that each counts again. No honest fish is quicker.
	nextSting, nextCatch, nextRun pond.Tick
}

func newScorer(scores wire.Scores) scorer {
	return scorer{scores: scores, records: map[link.ID]*record{}}
}

// record returns a fish's record. A new one takes the fish as it is, since an
// earlier host has counted how it came to be so.
func (s *scorer) record(w *world, id link.ID) *record {
	if s.records[id] == nil {
		maps.DeleteFunc(s.records, func(id link.ID, _ *record) bool { return wire.Wild(id) == 0 && w.state.Seat(id) < 0 })
		f := cmp.Or(w.fishOf(id), &pond.Fish{})
		s.records[id] = &record{held: f.Held, run: f.Run}
	}
	return s.records[id]
}

// merge takes in what a player was told by earlier hosts, and reports whether any of it was news.
func (s *scorer) merge(w *world, theirs *wire.Scores) (news bool) {
	theirs.Keep(w.state.Round.ID)
	news = s.scores.Merge(theirs.Rows...)
	s.merged = s.merged || news
	return news
}

// publish sends the scores if a merge has changed them, and returns how many rows it sent.
func (s *scorer) publish(w *world) (rows int) {
	if !s.merged {
		return 0
	}
	s.merged = false
	w.room.Broadcast(&s.scores)
	return len(s.scores.Rows)
}

// keepRound forgets the scores of any round but the one that is on.
func (s *scorer) keepRound(w *world) { s.scores.Keep(w.state.Round.ID) }

func (s *scorer) note(w *world, by link.ID, act pond.Act) {
	s.unsettled = append(s.unsettled, deed{act, by, w.now})
}

// settle awards the deeds that were done by that tick.
func (s *scorer) settle(w *world, by pond.Tick) {
	for ; len(s.unsettled) > 0 && s.unsettled[0].tick <= by; s.unsettled = s.unsettled[1:] {
		d := s.unsettled[0]
		s.award(w, d.by, d.Act, wire.Name{}, d.tick)
	}
}

func (s *scorer) dropUnsettled() { s.unsettled = nil }

func (s *scorer) points(w *world, id link.ID) int {
	return s.scores.Sum(w.state.Round.ID, id).Points()
}

func (s *scorer) ate(w *world, id link.ID, p wire.Pellet, tick pond.Tick) {
	best := 0
	for _, f := range w.fish {
		best = max(best, s.points(w, f.id))
	}
	act := pond.Act{Deed: pond.Ate, Pellet: p.Pellet, Streak: s.record(w, id).streak.Bite(tick), Behind: best - s.points(w, id)}
	s.award(w, id, act, p.Name, tick)
}

func (s *scorer) stung(w *world, id link.ID) {
	if r := s.record(w, id); w.now >= r.nextSting {
		r.nextSting, r.streak = w.now+pond.NumbTicks/2, pond.Streak{}
		s.note(w, id, pond.Act{Deed: pond.WasStung})
	}
}

// sank counts a pearl in that team's clam.
func (s *scorer) sank(w *world, id link.ID, team pond.Team) {
	s.note(w, id, pond.Act{Deed: pond.SankPearl, Team: team, OwnGoal: team != w.state.Team(id)})
}

// watch counts what a fish's reports show by themselves: a catch, how it ended,
// and a full run. None needs a message that could be lost. It reports whether a run filled.
func (s *scorer) watch(w *world, f fish) (filled bool) {
	const burst = 20 // a bubble with fewer ticks left than this burst by itself
	if wire.Wild(f.id) == 0 && w.state.Seat(f.id) < 0 {
		return false
	}
	r := s.record(w, f.id)
	switch {
	case f.Caught() && r.held == 0 && w.now >= r.nextCatch:
		r.nextCatch, r.streak = w.now+pond.NumbTicks/2, pond.Streak{}
		s.note(w, f.id, pond.Act{Deed: pond.WasCaught})
	case f.Caught() && r.held == 0:
		return false // too soon: it is looked at again next tick
	case !f.Caught() && r.held > 0 && r.held <= burst:
		s.note(w, f.id, pond.Act{Deed: pond.WasLost})
	case !f.Caught() && r.held > burst:
		if friend := w.nearest(f.Bubble(), f.id); friend != (link.ID{}) {
			s.note(w, friend, pond.Act{Deed: pond.SavedFriend})
		}
	}
	filled = f.Run != r.run && f.Run > 0 && f.Run%pond.FullRun == 0 && w.now >= r.nextRun
	if r.held, r.run = f.Held, f.Run; filled {
		r.nextRun = w.now + (pond.FullRun-1)*pond.DashRest
		s.note(w, f.id, pond.Act{Deed: pond.FilledRun})
	}
	return filled
}

// award records an act done at that tick, and tells the other players.
func (s *scorer) award(w *world, id link.ID, act pond.Act, pellet wire.Name, tick pond.Tick) {
	if act.Deed != pond.SankPearl {
		act.Team = w.state.Team(id)
	}
	a := wire.Award{Deed: act.Deed, Pellet: pellet, Team: act.Team, Row: wire.Row{Key: wire.Key{Term: w.state.Term, Player: id}}}
	if a.Pellets = s.scores.Tally(a.Row.Key).Pellets; act.Deed == pond.Ate {
		a.Pellets++
	}
	if mode := w.mode(tick); mode.Scored() {
		act.Points, act.TeamPoints = s.points(w, id), s.points(w, wire.TeamID(act.Team))
		act.Wild, act.Players, act.Plan = wire.Wild(id) > 0, w.players(), w.plan()
		if f := w.fishOf(id); f != nil {
			act.Run = int(f.Run)
		}
		own, team := mode.Ruleset().Score(act)
		a.Row.Round = w.state.Round.ID
		if a.Row.Tally = s.scores.Tally(a.Row.Key).Plus(own); team != (pond.Tally{}) {
			a.TeamTally = s.scores.Tally(a.TeamKey()).Plus(team)
		}
	}
	s.scores.Merge(a.Rows()...)
	w.room.BroadcastToOthers(&a)
	s.untold = append(s.untold, sentAward{&a, w.now + roundTrip(w.guests)})
}

// tellOwnPlayer sends the host's own player the awards that have reached those who were
// heard at that tick. If it had them at once, it could be shown points that a dropout then kept from the room.
func (s *scorer) tellOwnPlayer(w *world, heard pond.Tick) {
	for ; len(s.untold) > 0 && s.untold[0].due <= heard; s.untold = s.untold[1:] {
		w.room.Send(w.state.Term.Host, s.untold[0].Award)
	}
}
