package roster

import (
	"math"
	"testing"
	"time"

	"shoal/game/internal/wire"
	"shoal/net/clock"
	"shoal/net/link"
)

var (
	epoch    = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	ann, bob = link.ID{1}, link.ID{2}
)

func pair() (*Roster, *Peer) {
	r := New(ann)
	return &r, r.Arrive(link.Arrived{Peer: bob}, epoch)
}

func TestALostPlayerIsRememberedForTwoMinutes(t *testing.T) {
	r, lost := pair()
	r.Depart(lost, link.Lost)
	if r.Prune(epoch.Add(remember - time.Second)); r.Find(bob) != lost || !r.Stranded(epoch) {
		t.Error("they were forgotten early")
	}
	if r.Prune(epoch.Add(remember)); r.Find(bob) != nil || r.Stranded(epoch) {
		t.Error("they are remembered still")
	}
}

func TestAStreamOfVisitorsCannotGrowTheRoster(t *testing.T) {
	r, _ := pair()
	for i := range 200 {
		r.Depart(r.Arrive(link.Arrived{Peer: link.ID{9, byte(i)}}, epoch), link.Goodbye)
		r.Prune(epoch)
	}
	if len(r.all) != wire.MaxSeats || r.Find(bob) == nil {
		t.Errorf("it holds %d, and Bob is %v", len(r.all), r.Find(bob))
	}
}

func TestWhoCountsAsAbsent(t *testing.T) {
	later := epoch.Add(LongSilence + time.Second)
	for name, c := range map[string]struct {
		status       wire.Status
		since, heard time.Time
		absent       bool
	}{
		"a player":               {wire.Status{}, epoch, later, false},
		"a silent player":        {wire.Status{}, epoch, epoch, true},
		"a big screen":           {wire.Status{Screen: true}, later, later, true},
		"a tab that is hidden":   {wire.Status{Away: true}, epoch, later, true},
		"a tab only just hidden": {wire.Status{Away: true}, later, later, false},
	} {
		r, p := pair()
		p.SetStatus(c.status, c.since)
		if p.Hear(&wire.Heartbeat{}, c.heard); r.Absent(p, later) != c.absent {
			t.Errorf("%s is absent: %v", name, !c.absent)
		}
	}
}

func TestAnOvertakenHeartbeatChangesNothing(t *testing.T) {
	_, p := pair()
	p.Hear(&wire.Heartbeat{Seq: 0, Weight: 4}, epoch)
	if p.Hear(&wire.Heartbeat{Seq: math.MaxUint16}, epoch.Add(time.Second)); p.Heartbeat().Weight != 4 || !p.Heard().Equal(epoch) {
		t.Errorf("it has %+v, from %v", p.Heartbeat(), p.Heard())
	}
}

func TestHeartbeatsMeasureTheRoundTripAndTheLoss(t *testing.T) {
	const oneWay, held = 30 * time.Millisecond, 7 * time.Millisecond
	_, there := pair()
	_, back := pair()
	for i := range 1000 {
		var h wire.Heartbeat
		now := epoch.Add(time.Duration(i) * 100 * time.Millisecond)
		there.Stamp(&h, clock.Reading{At: now})
		back.Hear(&h, now.Add(oneWay))
		if back.Stamp(&h, clock.Reading{At: now.Add(oneWay + held)}); i%4 != 0 {
			there.Hear(&h, now.Add(2*oneWay+held))
		}
	}
	if there.RoundTrip() != 2*oneWay || math.Abs(there.Loss()-0.25) > 0.02 || back.Loss() != 0 {
		t.Errorf("the round trip is %v, and the losses are %.2f and %.2f", there.RoundTrip(), there.Loss(), back.Loss())
	}
}
