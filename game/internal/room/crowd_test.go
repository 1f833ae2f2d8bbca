package room

import (
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/roster"
	"shoal/net/link"
)

// A fastCounter counts the fast packets that a guest sends to each peer.
type fastCounter struct {
	link.Link
	to map[link.ID]int
}

func (c fastCounter) Send(to link.ID, lane link.Lane, data []byte) {
	if lane == link.Fast {
		c.to[to]++
	}
	c.Link.Send(to, lane, data)
}

func (g *guest) countFast() map[link.ID]int {
	c := fastCounter{g.post.link, map[link.ID]int{}}
	g.post.attach(c)
	return c.to
}

func TestALargeRoomSendsLeastWhenItIsInTrouble(t *testing.T) {
	p := newParty(t, 1, largeRoom+1, lan)
	host, ann, bob := p.host(), p.guests[5], p.guests[6] // neither is next to host
	sent := ann.countFast()
	second := func(each func()) (toHost, toBob int) {
		clear(sent)
		for range pond.Second {
			each()
			p.step()
		}
		return sent[host.id], sent[bob.id]
	}
	const least = int(time.Second / roster.MaxInterval)
	zigzag := func() {
		ann.Steer(pond.Steering{Kind: pond.Along, To: pond.Polar(float64(ann.now.tick/5), 1)})
	}

	if toHost, toBob := second(func() {}); toHost < 10 || toHost > 10+toBob || toBob > least+1 {
		t.Errorf("swimming straight, she sent %d to the host and %d to Bob", toHost, toBob)
	}
	if _, toBob := second(zigzag); toBob < 2*least-1 {
		t.Errorf("turning all the time, she sent Bob only %d", toBob)
	}
	if _, toBob := second(func() { zigzag(); ann.now.lag = 100 * time.Millisecond }); toBob != least {
		t.Errorf("with her steps late, she sent Bob %d, want %d", toBob, least)
	}
	ann.now.lag = 0
	ann.Steer(pond.Steering{})
	p.run(time.Second)
	host.crash()
	const changes = 3 // of whom she follows, and whether she hears them
	if _, toBob := second(func() {}); toBob > least+changes {
		t.Errorf("with the host gone, she sent Bob %d", toBob)
	}
}

func TestAJoinerAsksASlowHostTheTimeNoMoreThanItNeeds(t *testing.T) {
	p := newParty(t, 1, 1, lan)
	host, ann := p.guests[0], p.enter(p.newID())
	sent := ann.countFast()
	p.await("her to follow the host", time.Second, func() bool { return ann.post.host == host.id })
	host.frozen = true
	p.run(roster.Timeout / 2)
	const trips, steady = 50, 12
	if n := sent[host.id]; ann.now.clock.Sure() || n < trips || n > trips+steady {
		t.Errorf("she sent %d heartbeats, and is sure of the time: %v", n, ann.now.clock.Sure())
	}
	host.frozen = false
	p.await("her clock", time.Second/4, ann.now.clock.Sure)
}
