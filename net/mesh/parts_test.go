package mesh

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"shoal/net/link"
)

// These try one part at a time, with no connection under it.

// connect records a neighbour with that roster.
func connect(ps *peers, id link.ID, r roster) *peer {
	p := ps.record(id)
	p.active, p.roster = &connection{peer: p}, r
	return p
}

func TestTheLastSeatGoesToTheLowerID(t *testing.T) {
	lower, higher := link.ID{1}, link.ID{2}
	r := roster{lower: expected, higher: expected}
	for i := range link.MaxPlayers - 3 {
		r[link.ID{0xff, byte(i)}] = adjacent
	}
	d := admission{peers: newPeers(link.ID{9})}
	connect(d.peers, link.ID{8}, r)
	if a, b := d.refusalOf(lower), d.refusalOf(higher); a != admitted || b != full {
		t.Errorf("the lower id is told %d and the higher %d", a, b)
	}
}

func TestOnlyANeighbourThatIsHeardAndAdjacentCarries(t *testing.T) {
	ps, far := newPeers(link.ID{9}), link.ID{7}
	able := connect(ps, link.ID{1}, roster{far: adjacent})
	connect(ps, link.ID{2}, roster{far: distant})
	connect(ps, link.ID{3}, roster{far: adjacent}).active.suspect = true
	if got := ps.carriers(far); !slices.Equal(got, []*connection{able.active}) {
		t.Errorf("there are %d carriers, want only the able one", len(got))
	}
}

func TestASearchAsksLessOftenTheLongerAFriendIsMissing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ps := newPeers(link.ID{9})
		s := search{join: newJoin(link.Call{}), peers: ps, admission: &admission{peers: ps}}
		connect(ps, link.ID{1}, nil)
		missing := ps.record(link.ID{2})
		missing.lostAt = time.Now()
		for _, step := range []struct{ after, pause time.Duration }{{0, 2 * time.Second}, {time.Minute, 4 * time.Second}, {8 * time.Minute, 30 * time.Second}} {
			time.Sleep(step.after)
			if sought, pause := s.plan(); !slices.Equal(sought, missing.id[:]) || pause != step.pause {
				t.Errorf("it seeks %x every %v, want %v", sought, pause, step.pause)
			}
		}
		time.Sleep(time.Minute)
		if _, pause := s.plan(); pause != 0 {
			t.Errorf("after ten minutes it still asks every %v", pause)
		}
	})
}
