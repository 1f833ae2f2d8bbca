//go:build !js

package mesh

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/net/link"
)

func TestALockedRoomAdmitsOnlyThoseItKnows(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		host, friend, stranger := l.machine().open(), l.machine(), l.machine()
		host.SetAdmission(link.Admission{Locked: true, Known: []link.ID{friend.id}})
		wantFailure(t, stranger, link.ErrLocked, time.Second)
		friend.enter()
		host.SetAdmission(link.Admission{})
		stranger.enter()
	})
}

func TestALockedRoomHearsWhomItTurnedAway(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		host, friend := l.machine().open(), l.machine()
		host.SetAdmission(link.Admission{Locked: true})
		_, err := friend.dial(t.Context(), link.Call{Code: "any", Name: "Cat"})
		host.seen.Lock()
		defer host.seen.Unlock()
		if !errors.Is(err, link.ErrLocked) || len(host.callers) == 0 || host.callers[0] != (link.TurnedAway{Peer: friend.id, Name: "Cat"}) {
			t.Errorf("the friend was told %v, and the host %v", err, host.callers)
		}
	})
}

func TestALockTurnedDuringAJoinStillHolds(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		host := l.machine().open()
		time.AfterFunc(6*oneWay, func() { host.SetAdmission(link.Admission{Locked: true}) }) // after the answer
		wantFailure(t, l.machine(), link.ErrLocked, 2*time.Second)
		if len(host.sees()) != 0 {
			t.Error("the host saw the caller arrive")
		}
	})
}

func TestOneCarelessMemberDoesNotLetAStrangerInToTheRest(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		careful, careless := players[0], players[1]
		careful.SetAdmission(link.Admission{Locked: true})
		stranger := l.machine().enter()
		time.Sleep(30 * time.Second)
		wantHistory(t, careless, stranger, stranger.arrived(link.Direct))
		wantHistory(t, careful, stranger)

		careful.SetAdmission(link.Admission{})
		l.within(time.Second, "everyone meets", meshed(careful, careless, stranger))
	})
}

func TestARemovedPlayerHearsWhyAndCannotReturn(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(3)
		leader, other, pest := players[0], players[1], players[2]
		count(leader, pest, link.Reliable, 1, 10, 0)
		for _, p := range []*player{leader, other} {
			p.SetAdmission(link.Admission{Barred: []link.ID{pest.id}})
			time.Sleep(5 * time.Second) // Meanwhile the other could introduce it again.
		}
		l.within(0, "the last words arrive", counted(leader, pest, link.Reliable, 1))
		wantHistory(t, leader, pest, pest.arrived(link.Direct), pest.departed(link.Removed))
		wantHistory(t, pest, leader, leader.arrived(link.Direct), leader.departed(link.Goodbye))
		wantFailure(t, pest.twin(), link.ErrRemoved, time.Second)
	})
}

// occupy makes a player claim to be connected to some who do not exist. To its
// neighbours the room is then that much fuller, without 496 connections to run.
func (p *player) occupy(seats int) {
	p.do(func() {
		r := p.peers.roster()
		for i := range seats {
			r[link.ID{0xff, byte(i)}] = distant
		}
		for id := range p.peers.all {
			p.peers.neighbour(id).send(r.frame())
		}
	})
}

func TestTwoWhoRaceForTheLastSeatDoNotBothGetIt(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(3)
		time.Sleep(time.Second)
		crowd, members := players[0], players[1:]
		crowd.hubs.with(hub.Close)
		crowd.occupy(link.MaxPlayers - 1 - len(players))
		time.Sleep(time.Second)

		// Each newcomer hears only its own member.
		racers := l.several(2)
		l.set(func() {
			l.deaf[[2]string{racers[0].address, members[1].address}] = true
			l.deaf[[2]string{racers[1].address, members[0].address}] = true
		})
		seated, errs := rush(racers, 0)
		if len(seated) != 1 || !slices.ContainsFunc(errs, func(err error) bool { return errors.Is(err, link.ErrFull) }) {
			t.Errorf("%d got the last seat, and the rest were told %v", len(seated), errs)
		}
	})
}

func TestThe33rdPlayerIsToldThatTheRoomIsFull(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players, late := l.room(2), l.machine()
		crowd := players[0]
		time.Sleep(time.Second)
		crowd.hubs.with(hub.Close)
		crowd.occupy(link.MaxPlayers - len(players))
		time.Sleep(time.Second)
		wantFailure(t, late, link.ErrFull, time.Second)
		crowd.occupy(link.MaxPlayers - len(players) - 1)
		time.Sleep(time.Second)
		late.enter()
	})
}

func TestAPlayerRemovedDuringAnOutageIsToldWhy(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players := l.room(2)
		leader, pest := players[0], players[1]
		pest.cut()
		time.Sleep(10 * time.Second)
		leader.SetAdmission(link.Admission{Locked: true, Barred: []link.ID{pest.id}})
		pest.heal()
		l.within(15*time.Second, "it is told", func() bool { return strings.Contains(fmt.Sprint(pest.Reach().Advice), "removed you") })

		leader.SetAdmission(link.Admission{})
		l.within(time.Minute, "it is let back in", meshed(leader, pest))
		if advice := fmt.Sprint(pest.Reach().Advice); strings.Contains(advice, "removed you") {
			t.Errorf("it is still told %q", advice)
		}
	})
}
