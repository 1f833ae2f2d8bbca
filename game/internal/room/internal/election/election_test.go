package election

import (
	"math/rand/v2"
	"testing"
	"time"

	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

const step = 50 * time.Millisecond

// A voter is one machine's election, among peers whose heartbeats the test makes up.
type voter struct {
	Election
	now  time.Time
	says map[int]wire.Heartbeat // by seat; the others are silent
	seq  uint16
}

func id(seat int) link.ID { return link.ID{byte(1 + seat)} }

func following(seat int) wire.Heartbeat {
	return wire.Heartbeat{Follows: wire.PrefixOf(id(seat)), HearsHost: true}
}

// newVoter returns the player in seat self, in a room of n that seat 0 hosts.
func newVoter(n, self int) *voter {
	r := roster.New(id(self))
	v := &voter{now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), says: map[int]wire.Heartbeat{}}
	v.Election = New(&r, func(id link.ID) int { return int(id[0]) - 1 }, rand.New(rand.NewPCG(1, 1)), v.now)
	for seat := range n {
		if seat != self {
			r.Arrive(link.Arrived{Peer: id(seat)}, v.now)
			v.says[seat] = following(0)
		}
	}
	if self == 0 {
		v.TakeOver(Local{Now: v.now, HasClock: true})
	} else {
		v.says[0] = wire.Heartbeat{Weight: 2 * n, Term: 1}
	}
	v.next(step)
	return v
}

// next runs until the election decides something, or for that long, and returns how long it ran.
func (v *voter) next(limit time.Duration) (d Decision, took time.Duration) {
	for ; d.Move == Stay && took < limit; took += step {
		v.now, v.seq = v.now.Add(step), v.seq+1
		for seat, h := range v.says {
			h.Seq = v.seq
			v.roster.Find(id(seat)).Hear(&h, v.now)
		}
		v.Watch(v.roster.Others(), v.now)
		d = v.Decide(Local{Now: v.now, HasClock: true})
	}
	return d, took
}

// loseHost has the host fall silent for everybody.
func (v *voter) loseHost() {
	delete(v.says, 0)
	for seat := range v.says {
		v.says[seat] = wire.Heartbeat{}
	}
}

// dropOut has this machine hear nobody for that long, and then everybody for five seconds.
func (v *voter) dropOut(length time.Duration) {
	says := v.says
	v.says = nil
	v.next(length)
	v.says = says
	v.next(5 * time.Second)
}

func (v *voter) setStatus(seat int, s wire.Status) { v.roster.Find(id(seat)).SetStatus(s, v.now) }

func TestPlayersTakeOverInOrderOfSeniority(t *testing.T) {
	for self := 1; self < 4; self++ {
		v := newVoter(4, self)
		v.loseHost()
		want := roster.Timeout + time.Duration(self-1)*stagger
		if d, took := v.next(time.Minute); d.Move != TakeOver || took != want || v.Former() != id(0) || v.Term().Number <= 1 {
			t.Errorf("seat %d decided %+v after %v, want %v", self, d, took, want)
		}
	}
}

func TestAFitterJuniorTakesOverFirst(t *testing.T) {
	for _, senior := range []wire.Status{{Away: true}, {Shaky: true}, {Reluctant: true}} {
		v := newVoter(3, 2)
		v.setStatus(1, senior)
		v.loseHost()
		if _, took := v.next(time.Minute); took != roster.Timeout {
			t.Errorf("behind %+v it waited %v", senior, took)
		}
	}
}

func TestAHostThatOthersStillHearIsNotReplacedInHaste(t *testing.T) {
	v := newVoter(3, 1)
	delete(v.says, 0)
	if _, took := v.next(time.Minute); took != roster.Timeout+othersHearWait {
		t.Errorf("it waited %v", took)
	}
}

func TestAPlayerWhoHearsNobodySuspectsItsOwnConnection(t *testing.T) {
	v := newVoter(4, 1)
	clear(v.says)
	if _, took := v.next(time.Minute); took != roster.Timeout+cutOffWait {
		t.Errorf("it waited %v", took)
	}
}

func TestAClaimCountsOnlyForTheFollowersWhoAreHeard(t *testing.T) {
	v := newVoter(3, 0)
	v.says[1] = wire.Heartbeat{Weight: 60}
	if d, _ := v.next(time.Second); d.Move != Stay {
		t.Errorf("against a boast: %+v", d)
	}
	v.says[2] = following(1)
	if d, _ := v.next(time.Second); d.Move != Follow || !d.NewHost || v.Term().Host != id(1) {
		t.Errorf("against two: %+v", d)
	}
}

func TestAHostOutbidsALighterRivalsTerm(t *testing.T) {
	v := newVoter(4, 0)
	v.says[1] = wire.Heartbeat{Weight: 2, Term: 1 << 20}
	if d, _ := v.next(time.Second); d.Move != Renew || v.Term().Number <= 1<<20 || v.Term().Host != id(0) {
		t.Errorf("it decided %+v, under %v", d, v.Term())
	}
}

func TestABrowserHandsOverToADesktopOnceThatHasTheRoom(t *testing.T) {
	v := newVoter(2, 0)
	v.setStatus(0, wire.Status{Reluctant: true})
	if d, _ := v.next(time.Second); d.Move != Stay {
		t.Errorf("before it registered: %+v", d)
	}
	v.SetRegistered(id(1), true)
	if d, _ := v.next(step); d.Move != StepDown || d.Heir != id(1) || v.Heartbeat(Local{Now: v.now}).Weight != 0 {
		t.Errorf("afterwards: %+v", d)
	}
	v.says[1] = wire.Heartbeat{}
	if d, took := v.next(time.Minute); d.Move != TakeOver || took < roster.Timeout+handoverWait {
		t.Errorf("with the handover lost, it decided %+v after %v", d, took)
	}
}

func TestAHandoverThatOvertakesTheOldHostsHeartbeatsStands(t *testing.T) {
	v := newVoter(4, 1)
	v.TakeOver(Local{Now: v.now, HasClock: true})
	if d, _ := v.next(time.Second); d.Move != Stay {
		t.Errorf("it decided %+v", d)
	}
}

func TestOneOfTwoWaitsLongerAfterADropoutAtEitherEnd(t *testing.T) {
	for dropout, want := range map[time.Duration]time.Duration{0: roster.Timeout, time.Second / 2: roster.LongSilence} {
		v := newVoter(2, 1)
		v.dropOut(dropout)
		v.loseHost()
		if d, took := v.next(time.Minute); d.Move != TakeOver || took != want {
			t.Errorf("after a dropout of %v it decided %+v in %v, want %v", dropout, d, took, want)
		}
	}
}

func TestAShakyHostIsGivenLongerOnlyByAShakyCandidate(t *testing.T) {
	for dropout, want := range map[time.Duration]time.Duration{0: roster.Timeout, time.Second: roster.Timeout + shakyWait} {
		v := newVoter(3, 1)
		v.setStatus(0, wire.Status{Shaky: true})
		v.dropOut(dropout)
		v.loseHost()
		if d, took := v.next(time.Minute); d.Move != TakeOver || took != want {
			t.Errorf("after a dropout of %v it decided %+v in %v, want %v", dropout, d, took, want)
		}
	}
}
