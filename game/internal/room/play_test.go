package room

import (
	"slices"
	"strings"
	"testing"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/net/link/linktest"
	"shoal/sound"
)

func TestAloneThereIsFoodCompanyAndAFeast(t *testing.T) {
	p := newParty(t, 1, 0, lan)
	g := p.start(p.newID())
	p.hunt()
	p.run(20 * time.Second)
	if v := g.View(); !v.Leads() || v.Connection.State != view.Alone || v.Players[0].Pellets == 0 || len(g.frame().Fish) != pond.Company {
		t.Fatalf("alone: %+v", v)
	}
	g.Do(intent.Start{})
	p.await("the podium", 4*time.Minute, func() bool { return g.View().Result != nil })
	v := g.View()
	if v.Round.Phase != view.Idle || len(v.Result.Standings) != pond.Company || len(v.Result.Awards) == 0 || v.Players[0].Total == 0 {
		t.Errorf("after the feast: %+v, with %+v", v, v.Result)
	}
	g.Do(intent.Start{})
	p.await("Again", time.Second, func() bool { return g.roundView().Phase == view.Countdown })
	if g.roundView().Track == v.Result.Track {
		t.Error("Again plays the same song")
	}
}

func TestWildKoiMakeWayForFriends(t *testing.T) {
	for people := 1; people <= pond.Company+1; people++ {
		p := newParty(t, 2, people, lan)
		p.run(3 * time.Second)
		if got, want := len(p.guests[people-1].frame().Fish), max(people, pond.Company); got != want {
			t.Errorf("%d people see %d fish, want %d", people, got, want)
		}
	}
}

func TestAStarvedPlayerChoosesButInAFeastIsBackAsAFry(t *testing.T) {
	p := newParty(t, 3, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	starve := func() {
		bob.me.fish.Girth = 1e-6
		p.run(time.Second)
	}
	starve()
	if p.run(5 * time.Second); bob.View().Me.Life != view.Starved || len(ann.logged("starved")) != 1 {
		t.Fatalf("Bob is %v, and Ann logged %v", bob.View().Me.Life, ann.logged("starved"))
	}
	bob.Do(intent.Watch{})
	p.feast()
	if _, seen := ann.sees(bob.id); seen {
		t.Error("a feast put a watcher in the water")
	}
	bob.Do(intent.Play{})
	p.await("Bob's return", time.Second, func() bool { _, seen := ann.sees(bob.id); return seen })
	starve()
	if p.run(3 * time.Second); bob.View().Me.Life != view.Swimming || bob.me.fish.Length > pond.FryLength+5 {
		t.Errorf("in a feast Bob is %v, and %v long", bob.View().Me.Life, bob.me.fish.Length)
	}
}

func TestHungerRestsWhileTypingOrWhenTheLeaderSays(t *testing.T) {
	for _, i := range []intent.Intent{intent.Rest{On: true}, intent.SetRules{Rules: wire.Rules{NoHunger: true}}} {
		p := newParty(t, 4, 1, lan)
		g := p.guests[0]
		g.Do(i)
		p.run(100 * time.Millisecond)
		g.me.fish.Numb = 255
		before := g.me.fish.Girth
		if p.run(time.Second); g.me.fish.Girth < before {
			t.Errorf("with %+v the fish went from %v to %v", i, before, g.me.fish.Girth)
		}
	}
}

// race puts two fish on one pellet, the second some ticks after the first, and returns who got it.
func race(p *party, first, second *guest, gap int) (winner string) {
	p.tb.Helper()
	var target wire.Pellet
	p.await("a fresh pellet", time.Minute, func() bool {
		i := slices.IndexFunc(first.water.pellets, func(x pellet) bool { return x.Born == first.now.tick })
		if i >= 0 {
			target = first.water.pellets[i].Pellet
		}
		return i >= 0
	})
	// Both wait beside it, pinned, until the host's copies of them are there too.
	pin := func(g *guest, place pond.Vec) {
		f := &g.me.fish
		f.Place, f.Heading, f.Speed, f.Drift, f.Girth = f.Place.Add(place.Sub(f.Place).Limit(14)), 0, 0, pond.Vec{}, max(f.Girth, 0.3)
	}
	for tick := range 240 {
		at := target.Place((first.now.tick - target.Born).Seconds())
		for i, g := range []*guest{first, second} {
			aside := 70.0
			if tick >= 200+i*gap {
				aside = 20
			}
			pin(g, at.Add(pond.Vec{X: -8, Y: aside * float64(1-2*i)}))
		}
		p.step()
	}
	for _, g := range p.guests {
		eaters := slices.DeleteFunc(g.logged("ate"), func(e event) bool { return e.text("pellet") != target.Name.String() })
		if len(eaters) != 1 || winner != "" && eaters[0].text("player") != winner {
			p.tb.Fatalf("%v logged %v; another said %q", g.id, eaters, winner)
		}
		winner = eaters[0].text("player")
	}
	return winner
}

func TestTheEarlierBiteWinsWhoeverHosts(t *testing.T) {
	p := newParty(t, 5, pond.Company, fair)
	host, far := p.guests[0], p.guests[1]
	for _, order := range [][2]*guest{{far, host}, {host, far}} {
		first, second := order[0], order[1]
		length := second.me.fish.Length
		eaten := second.round.Scores().Sum(0, second.id).Pellets
		if winner := race(p, first, second, 1); winner != first.id.String() {
			t.Errorf("%v bit a tick earlier, but %s won", first.id, winner)
		}
		if others := second.round.Scores().Sum(0, second.id).Pellets - eaten; others == 0 && second.me.fish.Length != length {
			t.Errorf("the loser kept its gulp: %v long, from %v", second.me.fish.Length, length)
		}
	}
}

func TestFeastFoodAppearsOnTheBeatOnEveryScreen(t *testing.T) {
	p := newParty(t, 6, 3, poor)
	p.feast()
	p.run(time.Second)
	g, seen := p.guests[2], map[wire.Name]bool{}
	round := g.state.Round
	beats := g.playlist.chart(round.Track).Beats
	for _, pellet := range g.frame().Pellets {
		seen[pellet.ID] = true
	}
	for range 30 * pond.Second {
		p.step()
		f := g.frame()
		for _, pellet := range f.Pellets {
			onBeat := slices.ContainsFunc(beats, func(b time.Duration) bool { return (f.Time - round.Starts - b).Abs() < 30*time.Millisecond })
			if !seen[pellet.ID] && !onBeat && pellet.Age < time.Second/2 && pellet.Place.Dist(pond.ClamPlace) > 200 {
				t.Fatalf("a pellet appeared %v into the song", f.Time-round.Starts)
			}
			seen[pellet.ID] = true
		}
	}
	if len(seen) < 20 {
		t.Errorf("only %d pellets in half a minute", len(seen))
	}
}

func TestEveryoneIsGivenTheSameStartFiveSecondsAhead(t *testing.T) {
	p := newParty(t, 7, 3, fair)
	p.guests[1].Do(intent.Start{})
	if p.run(time.Second); p.guests[1].roundView().Phase != view.Idle {
		t.Fatal("a player who does not lead started a song")
	}
	pressed := p.now
	p.feast()
	late := p.enter(p.newID())
	p.run(2 * time.Second)
	for _, g := range p.guests {
		songs := g.logged("song")
		if len(songs) != 1 || songs[0].fields["players"].Int64() != 3 {
			t.Fatalf("%v logged %v", g.id, songs)
		}
		starts := time.UnixMicro(songs[0].fields["starts"].Int64())
		if off := starts.Sub(g.local(pressed.Add(5 * time.Second))); off.Abs() > 40*time.Millisecond {
			t.Errorf("%v starts %v off", g.id, off)
		}
	}
	if f := late.frame(); len(f.Fish) != 4 || len(f.Bodies) < 3 || late.View().Me.Life != view.Swimming {
		t.Errorf("a late joiner has %d fish and %d bodies", len(f.Fish), len(f.Bodies))
	}
}

func TestALateJoinerSeesTheWholeWorldWithinASecond(t *testing.T) {
	p := newParty(t, 8, 2, fair)
	p.run(20 * time.Second)
	g := p.enter(p.newID())
	p.await("a connection", time.Second, func() bool { return len(g.roster.Others()) == 2 })
	p.await("the world", time.Second, func() bool {
		got, want := g.frame(), p.guests[0].frame()
		return len(got.Bodies) == len(want.Bodies) && len(got.Pellets) >= len(want.Pellets) && len(got.Fish) >= pond.Company
	})
}

func TestASkippedFeastEndsCleanlyAndTheQueuePlaysOn(t *testing.T) {
	p := newParty(t, 9, 2, fair)
	ann, bob := p.guests[0], p.guests[1]
	p.hunt()
	p.feast()
	p.run(10 * time.Second)
	ann.Do(intent.SetRules{Rules: wire.Rules{PlayOn: true}})
	ann.Do(intent.Order{Verb: wire.Skip})
	p.run(time.Second)
	if v := bob.View(); v.Round.Phase != view.Idle || !v.Result.Skipped || len(bob.logged("result")) != 1 {
		t.Fatalf("after Skip: %+v", v)
	}
	p.await("the next song", 20*time.Second, func() bool { return bob.roundView().Phase == view.Playing })
	if bob.roundView().Mode.Scored() {
		t.Error("playing on began a feast")
	}
}

func TestThePearlAnswersAtOnceAndEarnsItsPusherTheCredit(t *testing.T) {
	p := newParty(t, 10, pond.Company, fair)
	pusher := p.guests[2]
	pusher.Autopilot(pond.Habit{Reaction: 10, Appetite: 2, Pearl: 10})
	p.feast()
	p.await("the pearl to be sunk", time.Minute, func() bool {
		pusher.me.fish.Fortify()
		pushedAt := pusher.me.swimmer.Pushed
		if p.step(); pusher.me.swimmer.Pushed != pushedAt && !slices.ContainsFunc(pusher.frame().Bodies, func(b view.Body) bool {
			return b.Kind == pond.Pearl && b.Velocity != pond.Vec{}
		}) {
			t.Fatal("a push did not show in the same frame")
		}
		return p.guests[3].round.Scores().Sum(pusher.state.Round.ID, pusher.id).Pearls == 1
	})
}

func TestOnlyTheLeaderRemovesAndPassesTheLead(t *testing.T) {
	p := newParty(t, 11, 3, fair)
	ann, bob, cat := p.guests[0], p.guests[1], p.guests[2]
	cat.Do(intent.Remove{Player: bob.id})
	ann.Do(intent.Order{Verb: wire.PassLead, Player: bob.id})
	if p.run(time.Second); cat.View().Leader != bob.id || bob.Removed() {
		t.Fatalf("%v leads", cat.View().Leader)
	}
	bob.Do(intent.Remove{Player: ann.id})
	p.await("the host's removal", time.Second, ann.Removed)
	ann.quit()
	stranger := p.enter(p.newID())
	p.run(3 * time.Second)
	if len(cat.people()) != 2 || cat.View().Rules.Locked || cat.election.Term().Host != bob.id || len(stranger.roster.Others()) != 0 {
		t.Errorf("Cat has %v, under %v", cat.scoreboard(), cat.election.Term())
	}
	if !cat.told("Koi 0 was removed") {
		t.Errorf("Cat was told %v", cat.View().Notices)
	}
}

func TestARemovalMovesTheRoomToACodeThatTheRemovedPlayerNeitherGetsNorCanUse(t *testing.T) {
	p := newParty(t, 11, 3, fair)
	ann, bob, cat := p.guests[0], p.guests[1], p.guests[2]
	ann.Do(intent.Remove{Player: cat.id})
	p.await("the removal", time.Second, cat.Removed)
	p.run(2 * time.Second) // A cheat need not leave.
	code := ann.View().Connection.Code
	if logged := bob.logged("room"); code == linktest.Code || logged[len(logged)-1].text("code") != code || cat.link.Code() != linktest.Code {
		t.Fatalf("Ann has %s and Cat %s, and Bob logged %v", code, cat.link.Code(), logged)
	}
	cat.quit()
	ann.Do(intent.SetRules{})
	friend := p.newID()
	for _, id := range []link.ID{cat.id, friend} {
		g, node := p.start(id), p.net.AttachAt(id, code)
		node.SetClock(g.local)
		g.Enter(node)
	}
	if p.run(3 * time.Second); len(bob.people()) != 3 || bob.roster.Find(friend) == nil {
		t.Errorf("Bob has %v", bob.scoreboard())
	}
}

func TestChatIsCleanedLimitedAndCanBeMuted(t *testing.T) {
	p := newParty(t, 12, 3, fair)
	ann, bob, cat := p.guests[0], p.guests[1], p.guests[2]
	cat.Do(intent.Mute{Player: ann.id, On: true})
	ann.Do(intent.Say{Text: "\u202eこんにちは " + strings.Repeat("ы", 500)})
	for range 50 { // past the sender's own limit, as a changed client would
		ann.post.send(bob.id, &wire.Say{Emote: wire.Heart})
	}
	p.run(time.Second)
	chat := bob.View().Chat
	if len(chat) != 5 || chat[0].Text != "こんにちは "+strings.Repeat("ы", wire.MaxChat-6) || len(cat.View().Chat) != 0 {
		t.Errorf("Bob has %v, and Cat %v", chat, cat.View().Chat)
	}
}

func TestTwinsCanBeToldApart(t *testing.T) {
	p := newParty(t, 13, 3, lan)
	for _, g := range p.guests {
		g.Do(intent.SetLook{Name: "Kim"})
	}
	check := func() {
		t.Helper()
		p.run(time.Second)
		for _, g := range p.guests {
			for i, want := range []string{"Kim", "Kim 2", "Kim 3"} {
				if got := g.people()[i]; got.Name != want || got.ID != p.guests[i].id || got.Look.Main != pond.Colour(i) {
					t.Errorf("%v lists %+v for %s", g.id, got, want)
				}
			}
		}
	}
	check()
	first, second, third := p.guests[0], p.guests[1], p.guests[2]
	first.Do(intent.Order{Verb: wire.PassLead, Player: third.id})
	check()
	second.quit()
	p.run(time.Second)
	if !first.told("Kim 3 leads the room now") || !third.told("You lead the room now") || !first.told("Kim 2 left") {
		t.Errorf("the first was told %v, and the third %v", first.View().Notices, third.View().Notices)
	}
}

func TestAPlayerWhoIsCutOffIsNotToldThatTheyLead(t *testing.T) {
	p := newParty(t, 13, 3, lan)
	cat := p.guests[2]
	cat.node.SetSide(1)
	p.await("a room of one", 20*time.Second, func() bool { return cat.View().Leads() })
	if cat.told("You lead") {
		t.Errorf("Cat is told %v", cat.View().Notices)
	}
}

func TestAPlayerWhoIsBackIsNotAlsoSaidToBeLost(t *testing.T) {
	p := newParty(t, 13, 2, lan)
	ann, bob := p.guests[0], p.guests[1]
	bob.freeze(true)
	p.await("the loss", 20*time.Second, func() bool { return ann.told("Koi 1 lost the connection") })
	bob.freeze(false)
	p.await("the return", 10*time.Second, func() bool { return ann.told("Koi 1 is back") })
	if ann.told("Koi 1 lost the connection") {
		t.Errorf("Ann is told %v", ann.View().Notices)
	}
}

func TestAGuestCannotSpeakAsHostOrBiteFromAfar(t *testing.T) {
	p := newParty(t, 14, pond.Company, lan)
	p.run(10 * time.Second)
	ann, liar, cat := p.guests[0], p.guests[1], p.guests[2]
	term, bites := wire.Term{Number: 99, Host: liar.id}, 0
	before := cat.round.Scores().Sum(0, liar.id)
	liar.post.broadcast(&wire.RoomState{Term: term, Barred: []link.ID{cat.id}})
	liar.post.broadcast(&wire.Award{Row: wire.Row{Key: wire.Key{Term: term, Player: liar.id}}, Pellets: 1000})
	liar.post.broadcast(&wire.Handover{})
	for _, x := range liar.water.pellets {
		if x.Alive(liar.now.tick) && x.Origin.Dist(liar.me.fish.Place) > 450 {
			liar.post.tellHost(&wire.Bite{Pellet: x.Name, Tick: liar.now.tick})
			bites++
		}
	}
	for range 200 {
		junk := make([]byte, p.rand.IntN(60))
		for i := range junk {
			junk[i] = byte(p.rand.IntN(32))
		}
		liar.node.Send(ann.id, link.Fast, junk)
	}
	p.run(300 * time.Millisecond)
	if bites == 0 || p.host() != ann || cat.Removed() || cat.round.Scores().Sum(0, liar.id) != before {
		t.Errorf("after %d false bites: %v under %v", bites, cat.scoreboard(), cat.election.Term())
	}
}

func TestStartWaitsForASongOnItsWayAndTheQueueIsTheRooms(t *testing.T) {
	p := newParty(t, 15, 3, fair)
	ann, bob, cat := p.guests[0], p.guests[1], p.guests[2]
	for i, b := range sound.Builtins() {
		track := wire.Track{Builtin: b.Name, Title: b.Name, Length: b.Chart.Length}
		bob.playlist.own.offered = append(bob.playlist.own.offered, wire.Enqueue{ID: wire.EntryID(i + 1), Track: track})
	}
	if p.run(time.Second); ann.allReady() {
		t.Error("Start would not wait for Bob's songs")
	}
	bob.playlist.own.offer()
	p.run(time.Second)
	cat.Do(intent.Order{Verb: wire.Unqueue, Entry: 1})
	cat.Do(intent.Order{Verb: wire.Reorder, Entry: 1, To: 2})
	bob.Do(intent.Order{Verb: wire.Unqueue, Entry: 2})
	ann.Do(intent.Order{Verb: wire.Reorder, Entry: 3, To: 0})
	p.run(time.Second)
	ann.crash()
	p.run(3 * time.Second)
	if v := cat.View(); len(v.Queue) != 2 || v.Queue[0].ID != 3 || v.Queue[1].ID != 1 || v.Next != "moonpool" || !bob.allReady() {
		t.Errorf("the queue is %+v", v.Queue)
	}
}

func TestAnEagerStartDoesNotSwallowTheResult(t *testing.T) {
	p := newParty(t, 16, 2, lan)
	ann, bob := p.guests[0], p.guests[1]
	for id := range wire.EntryID(3) {
		ann.post.tellHost(&wire.Enqueue{ID: id, Track: wire.Track{Builtin: "lantern", Length: time.Second + time.Duration(id)*time.Second/30}})
	}
	p.await("the fourth feast", 30*time.Second, func() bool {
		if ann.now.tick%2 == 0 && ann.now.Time > ann.state.Round.Ends() {
			ann.Do(intent.Start{Anyway: true})
		}
		return len(bob.logged("song")) == 4
	})
	if results := bob.logged("result"); len(results) != 3 {
		t.Errorf("three feasts ended, with %d results", len(results))
	}
}

func TestASongThatNobodyHasDoesNotHoldUpTheRoomForEver(t *testing.T) {
	p := newParty(t, 16, 3, fair)
	ann, owner := p.guests[0], p.guests[2]
	builtin := sound.Builtins()[2]
	owner.post.tellHost(&wire.Enqueue{ID: 1, Track: wire.Track{Hash: [32]byte{1}, Size: 1 << 20, Title: "Lost", Length: time.Minute}})
	owner.post.tellHost(&wire.Enqueue{ID: 2, Track: wire.Track{Builtin: builtin.Name, Title: builtin.Title, Length: builtin.Chart.Length}})
	p.run(time.Second)
	owner.freeze(true)
	p.run(time.Second)
	owner.freeze(false)
	if p.run(5 * time.Second); ann.View().Next != "Lost" {
		t.Fatal("the song did not outlast a short outage")
	}
	owner.crash()
	p.await("a notice that names the song", 8*time.Second, func() bool { return ann.told("“Lost” has left the queue") })
	if p.run(10 * time.Second); len(ann.View().Queue) != 1 || ann.View().Next != builtin.Title || !ann.allReady() {
		t.Errorf("the queue is %+v", ann.View().Queue)
	}
}
