package room

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/intent"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link/linktest"
)

// thuds returns a WAV file of 8,000 bytes a second, with a thud twice in each.
func thuds(length time.Duration) []byte {
	const rate = 8000
	le, frames := binary.LittleEndian, int(length/time.Second)*rate
	b := le.AppendUint32([]byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"), rate)
	b = le.AppendUint32(append(le.AppendUint32(b, rate), "\x01\x00\x08\x00data"...), uint32(frames))
	for i := range frames {
		b = append(b, byte(128+max(0, 100-i%(rate/2)/10)*(i/40%2*2-1)))
	}
	return b
}

// settle is await, with virtual time standing still while the jukeboxes work.
func (p *party) settle(what string, limit time.Duration, done func() bool) {
	p.tb.Helper()
	p.await(what, limit, func() bool {
		for _, g := range p.guests {
			g.playlist.jukebox.Settle()
		}
		return done()
	})
}

// bring runs until a song of the guest's is next for everybody.
func (g *guest) bring(title string, length time.Duration) {
	name := title + ".wav"
	g.Do(intent.Bring{FS: fstest.MapFS{name: {Data: thuds(length)}}, Path: name})
	g.party.settle("the song to be queued", 5*time.Second, func() bool {
		return !slices.ContainsFunc(g.party.guests, func(g *guest) bool { return g.View().Next != title })
	})
}

func (g *guest) readyToStart() bool { return g.presence.allReady() }

func TestAStartPressedAsTheQueueChangesBeginsNoOtherSong(t *testing.T) {
	p := newParty(t, 1, 3, lan)
	leader, host := p.guests[0], p.host()
	if leader == host {
		leader.Do(intent.Order{Verb: wire.PassLead, Player: p.guests[1].id})
		leader = p.guests[1]
		p.run(time.Second)
	}
	host.Do(intent.QueueBuiltin{Name: host.View().Songs.Builtins[2].Builtin})
	leader.Do(intent.Start{})
	if p.run(2 * time.Second); leader.View().Round.Phase != view.Idle {
		t.Fatalf("%q began, for which nobody was ready", leader.View().Round.Track.Title)
	}
	leader.Do(intent.Start{})
	if p.run(time.Second); leader.View().Round.Track != leader.View().Songs.Builtins[2] {
		t.Errorf("the next Start began %+v", leader.View().Round.Track)
	}
}

func TestMostOfTheRoomCanSkipASong(t *testing.T) {
	p := newParty(t, 2, 4, fair)
	p.feast()
	vote := func(guest int, on bool) view.SkipVote {
		p.guests[guest].Do(intent.VoteSkip{On: on})
		p.run(time.Second)
		return p.guests[guest].View().Songs.Skip
	}
	vote(1, true)
	vote(2, true)
	vote(2, false)
	if got := vote(3, true); got != (view.SkipVote{Votes: 2, Needed: 3, Mine: true}) {
		t.Fatalf("the vote stands at %+v", got)
	}
	if vote(2, true); p.guests[0].View().Result == nil || !p.guests[0].View().Result.Skipped {
		t.Fatal("three of four did not end the song")
	}
	if p.feast(); p.guests[1].View().Songs.Skip.Votes != 0 {
		t.Error("the votes were held against the next song")
	}
}

func TestAFullQueueMakesRoomForAFriendAndLosesNothing(t *testing.T) {
	p := newParty(t, 3, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	for range wire.MaxQueue {
		ann.Do(intent.QueueBuiltin{Name: host.Builtins()[0].Builtin})
	}
	p.run(3 * time.Second)
	for range 2 {
		bob.Do(intent.QueueBuiltin{Name: host.Builtins()[1].Builtin})
	}
	p.run(5 * time.Second)
	v := ann.View()
	if v.Queue[1].Owner != bob.id || v.Queue[3].Owner != bob.id || v.Songs.Waiting != 2 || v.Reading != 0 {
		t.Fatalf("Bob has %d songs queued, and Ann %d waiting", ann.state.Queue.Owned(bob.id), v.Songs.Waiting)
	}
	ann.Do(intent.Order{Verb: wire.Unqueue, Entry: v.Queue[1].ID})
	ann.Do(intent.Order{Verb: wire.Unqueue, Entry: v.Queue[3].ID})
	if p.run(5 * time.Second); ann.state.Queue.Owned(ann.id) != wire.MaxQueue {
		t.Errorf("Ann has %d of her songs back", ann.state.Queue.Owned(ann.id))
	}
}

func TestTheRoomMovesOnWhenASongsOwnerDropsOutAndCarriesOnWhenTheyReturn(t *testing.T) {
	p := newParty(t, 4, 3, linktest.Conditions{Delay: 20 * time.Millisecond, Upload: 1e6})
	ann, owner := p.guests[0], p.guests[2]
	owner.bring("Half", 3*time.Minute)
	track := ann.View().Songs.Next.Track
	p.settle("half of it", time.Minute, func() bool { return ann.playlist.progress() > 0.5 })

	owner.node.SetSide(1)
	p.settle("the room to be ready for another song", 8*time.Second, func() bool { return ann.View().Next != "Half" && ann.readyToStart() })
	if !ann.told(fmt.Sprintf("“Half” has left the queue: %s left", owner.me.name)) {
		t.Errorf("Ann was told %v", ann.View().Notices)
	}
	p.run(10 * time.Second)
	owner.node.SetSide(0)
	p.settle("the song to be back", 15*time.Second, func() bool { return ann.View().Next == "Half" })
	if got := ann.playlist.jukebox.Progress(track); got < 0.5 {
		t.Errorf("only %.2f of it was kept", got)
	}
	p.settle("the rest", time.Minute, ann.readyToStart)
}

func TestAnOwnerWhoRestartsAtOnceDoesNotKeepTheRoomWaitingForALostSong(t *testing.T) {
	p := newParty(t, 8, 2, linktest.Conditions{Delay: 20 * time.Millisecond, Upload: 1e6})
	ann, owner := p.guests[0], p.guests[1]
	owner.bring("Lost", 3*time.Minute)
	owner.crash()
	owner = p.enter(owner.id)
	p.settle("the room to be ready for another song", 12*time.Second, func() bool { return ann.View().Next != "Lost" && ann.readyToStart() })
	if !owner.told("Nobody has “Lost”") {
		t.Errorf("the owner was told %v", owner.View().Notices)
	}
}

func TestAFileThatIsEmptiedBeforeAFriendHasItLeavesTheQueueAndBothAreToldWhy(t *testing.T) {
	p := newParty(t, 8, 2, linktest.Conditions{Delay: 20 * time.Millisecond, Upload: 1e6})
	ann, owner := p.guests[0], p.guests[1]
	path := filepath.Join(t.TempDir(), "Gone.wav")
	if err := os.WriteFile(path, thuds(3*time.Minute), 0o600); err != nil {
		t.Fatal(err)
	}
	owner.Do(intent.Bring{Path: path})
	p.settle("the song to be queued", 5*time.Second, func() bool { return ann.View().Next == "Gone" })
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	p.settle("the room to be ready for another song", 12*time.Second, func() bool { return ann.View().Next != "Gone" && ann.readyToStart() })
	if !owner.told("“Gone” will not play here: its file has changed") || !ann.told("“Gone” cannot be played: "+owner.me.name) || ann.told("“Gone” has stopped") {
		t.Errorf("the owner was told %v, and the friend %v", owner.View().Notices, ann.View().Notices)
	}
}

func TestASongThatStopsArrivingIsExplained(t *testing.T) {
	p := newParty(t, 5, 2, lan)
	ann, bob := p.guests[0], p.guests[1]
	bob.playlist.jukebox.Attach(nil) // as a path that drops every large packet
	bob.bring("Stuck", 10*time.Second)
	p.settle("a word", 10*time.Second, func() bool { return ann.told("“Stuck” has stopped arriving, though " + bob.me.name) })
	if !ann.View().Songs.Stalled || bob.View().Songs.Stalled {
		t.Error("the wrong player is shown that it is stuck")
	}
}

func TestFeastsTakeALongSongAFewMinutesAtATime(t *testing.T) {
	p := newParty(t, 6, 3, lan)
	ann := p.guests[0]
	ann.bring("Mix", 18*time.Minute)

	start := func() wire.Track {
		p.settle("everyone to be ready", 20*time.Second, func() bool { return ann.readyToStart() })
		ann.Do(intent.Start{})
		p.settle("the feast", time.Second, func() bool { return ann.state.Round.Mode.Scored() })
		return ann.state.Round.Track
	}
	if got := start(); got.From != 0 || got.Length != wire.PartLength {
		t.Errorf("the first feast took %v from %v", got.Length, got.From)
	}
	ann.Do(intent.Order{Verb: wire.Skip})
	ann.Do(intent.SetRules{Rules: wire.Rules{PlayOn: true}})
	p.settle("the rest to play on", time.Minute, func() bool { return ann.state.Round.Track.Length == 14*time.Minute })
	p.run(12 * time.Second)
	got := start()
	if into := got.From - wire.PartLength; into < 9*time.Second || into > 12*time.Second || got.Length != wire.PartLength {
		t.Errorf("a feast in the middle of it took %v from %v", got.Length, got.From)
	}
	if q := ann.View().Queue; len(q) != 1 || q[0].Track != got.After(got.Length) {
		t.Errorf("the queue is left with %+v", q)
	}
	if programme, _ := ann.Music(); programme.From != got.From || programme.Ends-programme.Starts != got.Length {
		t.Errorf("the mixer is given %+v", programme)
	}
}

func TestABeatThatIsFixedByEarChangesForTheWholeRoom(t *testing.T) {
	p := newParty(t, 7, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	bob.bring("Off", time.Minute)
	p.settle("the song", 20*time.Second, ann.readyToStart)
	if ann.View().Songs.Fixable || !bob.View().Songs.Fixable {
		t.Fatal("the wrong player may fix it")
	}
	found := ann.View().Songs.Next.Chart

	bob.Do(intent.FixBeat{On: true})
	p.step()
	bob.Do(intent.Retime{How: intent.Shifted})
	mine, _ := bob.Music()
	if theirs, _ := ann.Music(); mine.Metronome == nil || mine.Ends == 0 || theirs.Ends != 0 {
		t.Errorf("before the feast Bob hears %+v, and Ann %+v", mine, theirs)
	}
	p.run(2 * time.Second)
	gap := found.Beats[21] - found.Beats[20]
	if off := (ann.View().Songs.Next.Chart.Beats[20] - found.Beats[20]).Abs(); (off - gap/2).Abs() > 20*time.Millisecond {
		t.Errorf("Ann's beat has moved by %v of %v", off, gap)
	}

	p.feast()
	bob.Do(intent.Retime{How: intent.Halved})
	p.run(2 * time.Second)
	if got := ann.View().Songs.On.Chart.BPM; got > 0.51*found.BPM {
		t.Errorf("in the feast, %.0f beats a minute were halved to %.0f", found.BPM, got)
	}
	bob.Do(intent.FixBeat{})
	p.step()
	if programme, _ := bob.Music(); programme.Metronome != nil {
		t.Error("the click goes on")
	}
}

func TestAGuestsEmptyCopyOfMySongHasNoBeatToFix(t *testing.T) {
	p := newParty(t, 7, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	bob.bring("Mine", time.Minute)
	p.settle("the song", 20*time.Second, ann.readyToStart)
	entry := ann.View().Queue[0]
	entry.Track.Length = 0
	ann.post.tellHost(&wire.Enqueue{ID: entry.ID + 1, Track: entry.Track})
	ann.Do(intent.Order{Verb: wire.Unqueue, Entry: entry.ID})
	bob.Do(intent.FixBeat{On: true})
	p.run(2 * time.Second)
	if songs := bob.View().Songs; songs.Next.Track != entry.Track || songs.Fixable {
		t.Errorf("next is %+v, and it is fixable: %v", songs.Next.Track, songs.Fixable)
	}
}

func TestAControllerIsReadyWithTheChartAndFetchesNoSound(t *testing.T) {
	p := newParty(t, 1, 2, lan)
	ann, pad := p.guests[0], p.guests[1]
	pad.Do(intent.Pad{On: true})
	ann.bring("Thuds", time.Minute)
	track, box := ann.playlist.awaited, pad.playlist.jukebox
	p.settle("the controller to be ready", 10*time.Second, ann.readyToStart)
	if box.Chart(track) == nil || box.Stream(track) != nil {
		t.Errorf("it has the chart %v and the sound %v", box.Chart(track), box.Stream(track))
	}
	p.run(5 * time.Second)
	pad.Do(intent.Pad{})
	if have := box.Progress(track); have != 0 {
		t.Errorf("it had fetched %.0f%% of the song", 100*have)
	}
	p.settle("the song to come, once the phone plays it again", time.Minute, func() bool { return box.Progress(track) == 1 })
}
