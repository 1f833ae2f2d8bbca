package linktest_test

import (
	"slices"
	"testing"
	"time"

	"shoal/net/link"
	"shoal/net/link/linktest"
)

type couple struct {
	net      *linktest.Network
	now      time.Time
	ann, bob *linktest.Node
}

var annID, bobID = link.ID{1}, link.ID{2}

func meet(conditions linktest.Conditions) *couple {
	c := &couple{now: time.Unix(0, 0)}
	c.net = linktest.New(1, c.now, conditions)
	c.ann, c.bob = c.net.Attach(annID), c.net.Attach(bobID)
	c.run(time.Second)
	return c
}

// run returns the first byte of each packet that Bob got, by lane, and his other events.
func (c *couple) run(d time.Duration) (lanes [3][]byte, others []link.Event) {
	for end := c.now.Add(d); c.now.Before(end); {
		c.now = c.now.Add(10 * time.Millisecond)
		for c.net.Advance(c.now); len(c.bob.Events()) > 0; {
			e := <-c.bob.Events()
			if p, ok := e.(link.Packet); ok {
				lanes[p.Lane] = append(lanes[p.Lane], p.Data[0])
			} else {
				others = append(others, e)
			}
		}
	}
	return lanes, others
}

func TestOnlyTheFastLaneLosesAndReorders(t *testing.T) {
	c := meet(linktest.Conditions{Delay: 50 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.2})
	for i := range byte(200) {
		c.ann.Send(bobID, link.Fast, []byte{i})
		c.ann.Send(bobID, link.Reliable, []byte{i})
	}
	got, _ := c.run(3 * time.Second)
	if fast := got[link.Fast]; len(fast) < 140 || len(fast) > 180 || slices.IsSorted(fast) {
		t.Errorf("the fast lane gave %v", fast)
	}
	if reliable := got[link.Reliable]; len(reliable) != 200 || !slices.IsSorted(reliable) {
		t.Errorf("the reliable lane gave %v", reliable)
	}
}

func TestAShortCutDelaysAndALongOneDisconnects(t *testing.T) {
	c := meet(linktest.Conditions{Delay: 10 * time.Millisecond})
	c.ann.SetSide(1)
	c.ann.Send(bobID, link.Reliable, []byte{7})
	c.run(2 * time.Second)
	c.ann.SetSide(0)
	if got, events := c.run(time.Second); len(got[link.Reliable]) != 1 || len(events) != 0 {
		t.Errorf("after a short cut: %v and %v", got, events)
	}
	c.ann.SetSide(1)
	_, events := c.run(10 * time.Second)
	c.ann.SetSide(0)
	_, more := c.run(time.Second)
	want := []link.Event{link.Departed{Peer: annID, Reason: link.Lost}, link.Arrived{Peer: annID, Route: link.Direct}}
	if events = append(events, more...); !slices.Equal(events, want) {
		t.Errorf("after a long cut: %v", events)
	}
}

func TestLastWordsComeBeforeTheGoodbye(t *testing.T) {
	c := meet(linktest.Conditions{Delay: 100 * time.Millisecond})
	c.ann.Send(bobID, link.Reliable, []byte{7})
	_ = c.ann.Close()
	got, events := c.run(time.Second)
	if len(got[link.Reliable]) != 1 || !slices.Equal(events, []link.Event{link.Departed{Peer: annID, Reason: link.Goodbye}}) {
		t.Errorf("got %v and %v", got, events)
	}
}
