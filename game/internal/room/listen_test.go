package room

import (
	"slices"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/listen"
)

// A radio is music in another program, as a listener reports it.
type radio struct {
	*party
	listener *guest
	state    listen.State
	track    int
	next     time.Time // the beat that is to be announced
	count    int
}

const radioBeat = 500 * time.Millisecond

// tuneIn has the leader of a party listen along to music that is playing.
func tuneIn(p *party) *radio {
	r := &radio{party: p, listener: p.guests[0], state: listen.Playing, track: 1, next: p.now}
	r.play(3*time.Second, nil)
	return r
}

// play runs the party, and calls each, unless it is nil, after every step.
func (r *radio) play(d time.Duration, each func()) {
	for end := r.now.Add(d); r.now.Before(end); r.step() {
		report := listen.Report{State: r.state, Track: r.track, BPM: 120}
		for ; r.next.Sub(r.now) < 600*time.Millisecond+radioBeat; r.count++ {
			b := listen.Beat{At: r.listener.local(r.next), Downbeat: r.count%4 == 0, Chorus: r.count%64 == 32, Energy: 0.6}
			if r.next = r.next.Add(radioBeat); r.state != listen.Playing {
				b, r.next = listen.Beat{At: b.At, Calm: true, Energy: 0.3}, r.next.Add(radioBeat)
			}
			report.Beats = append(report.Beats, b)
		}
		if slices.Contains(r.guests, r.listener) {
			r.listener.Hear(&report)
		}
		if each != nil {
			each()
		}
	}
}

// start presses Start, and plays through the countdown.
func (r *radio) start() {
	r.tb.Helper()
	r.listener.Do(intent.Start{})
	r.play(6*time.Second, nil)
	if round := r.guests[1].View().Round; round.Phase != view.Playing || !round.Track.Live() {
		r.tb.Fatalf("after Start the round is %+v", round)
	}
}

func TestARoomPlaysThreeMinutesToLiveMusic(t *testing.T) {
	p := newPartyOf(t, 1, fair, reluctant, desktop)
	p.hunt()
	r, bob := tuneIn(p), p.guests[1]
	r.start()
	twists, choruses, runs := map[pond.TwistKind]bool{}, 0, uint8(0)
	r.play(wire.LiveTrack.Length, func() {
		round := bob.roundView()
		twists[round.Twist.Kind], runs = true, max(runs, bob.me.fish.Run)
		if round.Chorus.At == bob.now.tick+pond.Second/4 {
			choruses++
		}
	})
	result := bob.View().Result
	if result == nil || result.Skipped || slices.Min(pointsOf(p, result)) < 1000 || bob.logged("song")[0].text("source") != "live" {
		t.Fatalf("it ended %+v", result)
	}
	if len(twists) != 5 || choruses < 5 || runs < pond.FullRun {
		t.Errorf("Bob had the twists %v, %d choruses and a run of %d", twists, choruses, runs)
	}
}

func TestLiveFoodIsBornOnTheBeatAndNoMachinePlaysMusic(t *testing.T) {
	p := newParty(t, 2, pond.Company, fair)
	r, bob := tuneIn(p), p.guests[1]
	r.start()
	r.play(8*time.Second, func() {
		for _, notice := range bob.View().Notices {
			if notice.Trouble {
				t.Fatalf("Bob is told: %v", notice.Text)
			}
		}
	})
	next := r.listener.roomTime() + r.next.Sub(r.now)
	for _, x := range bob.water.pellets {
		if off := (next - x.Born.Time() + radioBeat/2) % radioBeat; x.Born.Time() > bob.state.Round.Starts && (off-radioBeat/2).Abs() > 15*time.Millisecond {
			t.Errorf("a pellet was born %v from the beat", off-radioBeat/2)
		}
	}
	if music, _ := bob.Music(); len(bob.water.pellets) < 10 || music.Stream != nil || music.Ends < bob.roomTime() {
		t.Errorf("Bob has %d pellets, and hears %+v", len(bob.water.pellets), music)
	}
}

func TestALiveMatchTakesATrackForEachModeAndPausesWithTheMusic(t *testing.T) {
	p := newParty(t, 3, 2, fair)
	p.choose(wire.Rules{Match: 3, Mix: true})
	p.hunt()
	r, bob := tuneIn(p), p.guests[1]
	for song := range 3 {
		r.start()
		r.play(15*time.Second, nil)
		r.state = listen.Paused
		r.play(2*time.Second, nil)
		points := bob.round.Points(bob.id)
		if r.play(5*time.Second, nil); !bob.View().Round.Paused || bob.round.Points(bob.id) != points {
			t.Fatalf("with the music paused the round is %+v", bob.View().Round)
		}
		r.state = listen.Playing
		r.play(20*time.Second, nil)
		r.track++
		r.play(2*time.Second, nil)
		result := bob.View().Result
		if result == nil || result.Skipped || (result.Track.Length-36*time.Second).Abs() > time.Second || bob.state.Match.Played != song+1 {
			t.Fatalf("after track %d the result is %+v", song+1, result)
		}
		if result.Mode == pond.Together && result.Outcome.Stars() == 0 {
			t.Errorf("two hunters earned no star in a short track: %+v", result.Outcome)
		}
	}
	if len(bob.logged("champion")) != 1 {
		t.Errorf("the match is %+v", bob.View().Match)
	}
}

func TestALiveRoundEndsWithItsScoresWhenTheListenerGoes(t *testing.T) {
	for name, goes := range map[string]func(*guest){
		"stops": func(g *guest) { g.Hear(nil) }, "leaves": (*guest).quit, "crashes": (*guest).crash,
	} {
		p := newParty(t, 4, 3, fair)
		p.hunt()
		r, bob := tuneIn(p), p.guests[1]
		r.start()
		r.play(10*time.Second, nil)
		points := bob.round.Points(bob.id)
		goes(r.listener)
		p.await("the result", 12*time.Second, func() bool { return bob.View().Result != nil })
		v := bob.View()
		if got := pointsOf(p, v.Result)[slices.Index(p.guests, bob)]; v.Result.Skipped || points == 0 || got < points-50 || v.Live.Listener != (link.ID{}) || v.Songs.Next.Track.Live() {
			t.Errorf("when the listener %s, Bob had %d points, and has %+v and %+v", name, points, v.Result, v.Live)
		}
	}
}

func TestOnlyTheLeaderCanBeginToListenAlong(t *testing.T) {
	p := newParty(t, 5, 2, lan)
	r := &radio{party: p, listener: p.guests[1], state: listen.Playing, next: p.now}
	if r.play(2*time.Second, nil); p.guests[0].View().Live.Listener != (link.ID{}) {
		t.Errorf("the room has %+v", p.guests[0].View().Live)
	}
}

func TestAPlayerWhoHearsLateIsJudgedLateOnceTheirRunIsOver(t *testing.T) {
	const late = 200 * time.Millisecond
	p := newParty(t, 6, 2, lan)
	r, ann, bob := tuneIn(p), p.guests[0], p.guests[1]
	behind := func() time.Duration {
		return (bob.frame().Beat.Next - ann.frame().Beat.Next + radioBeat + late/2) % radioBeat
	}
	r.play(2*time.Second, func() {
		if bob.frame().Beat.Since < 20*time.Millisecond {
			bob.Do(intent.Dash{})
		}
	})
	bob.Do(intent.HearLate{By: late})
	if r.play(time.Second, nil); bob.me.fish.Run == 0 || (behind()-late/2).Abs() > 20*time.Millisecond {
		t.Errorf("in a run of %d, Bob's beat is %v late", bob.me.fish.Run, behind()-late/2)
	}
	if r.play(5*time.Second, nil); (behind() - late*3/2).Abs() > 20*time.Millisecond {
		t.Errorf("after his run, Bob's beat is %v late", behind()-late/2)
	}
}
