package room

import (
	"log/slog"
	"testing"
	"time"

	"shoal/game/internal/jukebox"
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

// seated returns the roster of the player in seat self, among n who are all here and alike.
func seated(n, self int) *roster {
	state := new(wire.RoomState)
	r := newRoster(link.ID{byte(1 + self)}, state)
	for i := range n {
		id := link.ID{byte(1 + i)}
		if state.Seats = append(state.Seats, wire.Seat{ID: id, Present: true}); i != self {
			p := r.arrive(link.Arrived{Peer: id}, epoch)
			p.known, p.announced = true, true
		}
	}
	return &r
}

func TestPlayersTakeOverInOrderOfSeniority(t *testing.T) {
	for self := 1; self < 4; self++ {
		e := election{roster: seated(4, self), outage: new(outage), term: wire.Term{Number: 1, Host: link.ID{1}}, hostSeen: epoch}
		now := epoch
		for ; e.decide(localState{now: now}).move != takeOver; now = now.Add(50 * time.Millisecond) {
			for _, p := range e.roster.others[1:] {
				p.heard = now
			}
		}
		if got, want := now.Sub(epoch), hostSilence+time.Duration(self-1)*stagger; got != want {
			t.Errorf("seat %d took over after %v, want %v", self, got, want)
		}
	}
}

func TestAClaimCountsOnlyForTheFollowersWhoAreHeard(t *testing.T) {
	e := election{roster: seated(3, 0), outage: new(outage), term: wire.Term{Number: 9, Host: link.ID{1}}}
	boaster, follower := e.roster.others[0], e.roster.others[1]
	boaster.heartbeat.Weight, boaster.heartbeat.Term = 60, 5
	follower.heartbeat.Follows = wire.PrefixOf(e.term.Host)
	if v := e.decide(localState{now: epoch, hosting: true}); v.move != stay {
		t.Errorf("against a boast: %+v", v)
	}
	follower.heartbeat.Follows = wire.PrefixOf(boaster.id)
	if v := e.decide(localState{now: epoch, hosting: true}); v.move != follow || v.term.Host != boaster.id {
		t.Errorf("against two: %+v", v)
	}
}

func TestOnlyThoseWhoAreThereAreWaitedFor(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*peer)
		ready  bool
	}{
		"a slow player":   {func(*peer) {}, false},
		"a silent player": {func(p *peer) { p.heard = epoch.Add(-time.Minute) }, true},
		"a hidden tab":    {func(p *peer) { p.status.Away = true }, true},
		"a big screen":    {func(p *peer) { p.status.Screen = true }, true},
	} {
		r := seated(2, 0)
		r.self.ready = true
		if c.change(r.others[0]); r.allReady(epoch) != c.ready {
			t.Errorf("with %s, all are ready: %v", name, !c.ready)
		}
	}
}

func TestALostPlayerIsRememberedForTwoMinutes(t *testing.T) {
	r := seated(2, 0)
	lost := r.others[0]
	r.depart(lost, link.Lost)
	if r.prune(epoch.Add(remember - time.Second)); r.find(lost.id) != lost || !r.stranded(epoch) {
		t.Error("they were forgotten early")
	}
	if r.prune(epoch.Add(remember)); r.find(lost.id) != nil || r.stranded(epoch) {
		t.Error("they are remembered still")
	}
}

func TestARoundCallsItsPlayersOnceAndCountsThemIn(t *testing.T) {
	now := newMoment(func() time.Time { return epoch })
	n := &news{now: &now, log: slog.New(slog.DiscardHandler)}
	box := jukebox.New(jukebox.Config{Silent: true})
	defer box.Close()
	r := round{now: &now, news: n, playlist: &playlist{jukebox: box}, state: &wire.RoomState{Round: wire.Round{ID: 1, Track: wire.Track{Length: time.Minute}, Mode: pond.Feast, Starts: 5 * time.Second}}}
	if !r.follow(&wire.RoomState{}) || r.follow(r.state) {
		t.Error("the players were not called just once")
	}
	for now.Time = time.Millisecond; now.Time < 7*time.Second; now.Time += 100 * time.Millisecond {
		r.step()
	}
	if cues := n.takeCues(); len(cues) != 5 || cues[0].Effect != sound.Tick {
		t.Errorf("the countdown sounded %v", cues)
	}
}
