//go:build !js

package mesh

import (
	"errors"
	"slices"
	"testing"
	"time"

	"shoal/net/invite"
	"shoal/net/link"
)

func (m *machine) dialCode(code invite.Code, reopen bool) (link.Link, error) {
	l, err := m.environment().dial(m.lab.tb.Context(), code, link.Call{Code: code.String(), Key: m.key, Reopen: reopen})
	if err == nil {
		m.lab.tb.Cleanup(func() { check(l.Close()) })
	}
	return l, err
}

func TestARoomThatMovesKeepsItsConnectionsAndIsFoundAtItsNewCode(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		players, next := l.room(2), invite.New("")
		for _, p := range players {
			p.SetCodes(link.Codes{Current: next.Words()})
		}
		if _, err := l.machine().tryJoin(); !errors.Is(err, link.ErrNoRoom) {
			t.Errorf("at the old code: %v", err)
		}
		if _, err := l.machine().dialCode(next, false); err != nil || players[0].Code() != next.String() {
			t.Errorf("at the new code, which is %s: %v", players[0].Code(), err)
		}
		wantHistory(t, players[0], players[1], players[1].arrived(link.Direct))
	})
}

func TestAFormerCodeLeadsOnlyAMemberToTheRoom(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		old, next := invite.New(""), invite.New("")
		away, removed := l.machine(), l.machine()
		room := must(l.machine().dialCode(old, true))
		room.SetCodes(link.Codes{Current: next.Words(), Former: []string{old.Words()}, Members: []link.ID{away.id}})
		if _, err := removed.dialCode(old, false); !errors.Is(err, link.ErrMoved) {
			t.Errorf("the removed player got %v", err)
		}
		if back, err := away.dialCode(old, false); err != nil || back.Code() != next.String() {
			t.Errorf("the member got %v", err)
		}
	})
}

func TestAMemberWhoReopenedAFormerCodeHearsWhenTheRoomOpens(t *testing.T) {
	inLab(t, func(t *testing.T, l *lab) {
		old, next := invite.New(""), invite.New("")
		away, late := l.machine(), l.machine()
		twin := must(away.dialCode(old, true))
		time.Sleep(20 * time.Minute) // It has given up looking.
		room := must(late.dialCode(next, true))
		room.SetCodes(link.Codes{Current: next.Words(), Former: []string{old.Words()}, Members: []link.ID{away.id}})
		time.Sleep(time.Second)
		var got []link.Event
		for range len(twin.Events()) {
			got = append(got, <-twin.Events())
		}
		if !slices.Equal(got, []link.Event{link.Redirected{By: late.id, Code: next.Words()}}) || twin.Code() != old.String() {
			t.Errorf("at %s it got %v", twin.Code(), got)
		}
	})
}
