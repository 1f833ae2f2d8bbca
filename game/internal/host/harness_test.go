package host

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
	"shoal/sound/song"
)

var ann, bob, cat, dan = link.ID{1}, link.ID{2}, link.ID{3}, link.ID{4}

// A harness is the Room of one Host. Its players have no games of their own: the
// test speaks for them, and reads what the host broadcasts.
type harness struct {
	*Host
	tb     testing.TB
	now    pond.Tick
	guests []Guest
	cut    map[link.ID]bool // connected, but not heard
	left   map[link.ID]bool

	state  wire.RoomState
	scores wire.Scores
	food   []wire.Pellet
	awards []wire.Award
}

// newHarness returns a room that the first of those players hosts and leads.
func newHarness(tb testing.TB, seed uint64, ids ...link.ID) *harness {
	tb.Helper()
	h := &harness{tb: tb, now: pond.Second}
	h.open(seed, Snapshot{}, ids)
	h.run(time.Second)
	return h
}

func (h *harness) open(seed uint64, from Snapshot, ids []link.ID) {
	r := rand.New(rand.NewPCG(seed, uint64(ids[0][0])))
	h.cut, h.left = map[link.ID]bool{}, map[link.ID]bool{}
	h.Host = New(h, wire.Term{Number: from.RoomState.Term.Number + 1, Host: ids[0]}, from, h.now, r)
	for _, id := range ids {
		h.join(id, &wire.Register{})
	}
}

// successor returns the room that the first of those players hosts after taking over, with only them in it.
func (h *harness) successor(ids ...link.ID) *harness {
	from := Snapshot{RoomState: h.state.Clone(), Scores: h.scores.Clone()}
	for _, p := range h.food {
		from.Leftovers = append(from.Leftovers, p.Pellet)
	}
	next := &harness{tb: h.tb, now: h.now}
	next.open(0, from, ids)
	return next
}

func (h *harness) join(id link.ID, register *wire.Register) {
	h.drop(id)
	h.cut[id], h.left[id] = false, false
	fish := pond.NewFish(h.world.rand)
	h.guests = append(h.guests, Guest{ID: id, Status: &wire.Status{Name: id.String()}, Fish: &fish, Followed: h.now})
	h.Handle(id, register)
}

func (h *harness) drop(id link.ID) {
	h.guests = slices.DeleteFunc(h.guests, func(g Guest) bool { return g.ID == id })
}

func (h *harness) leave(id link.ID) {
	h.drop(id)
	h.left[id] = true
}

func (h *harness) guest(id link.ID) *Guest {
	return &h.guests[slices.IndexFunc(h.guests, func(g Guest) bool { return g.ID == id })]
}

func (h *harness) Guests() []Guest      { return h.guests }
func (h *harness) Left(id link.ID) bool { return h.left[id] }

var builtins = sound.Builtins()

func (*harness) Chart(t wire.Track) song.Chart {
	for _, b := range builtins {
		if b.Name == t.Builtin {
			return b.Chart
		}
	}
	return song.Calm(t.Length)
}

func (*harness) Send(link.ID, wire.Message) {}

func (h *harness) BroadcastToOthers(m wire.Message) { h.Broadcast(m) }

// Broadcast takes a message through its bytes, as a player would.
func (h *harness) Broadcast(m wire.Message) {
	host := h.world.state.Term.Host
	messages, err := wire.Decode(link.Packet{From: host, Lane: link.Reliable, Data: wire.Append(nil, host, m)})
	if err != nil {
		h.tb.Fatalf("the host sent %+v: %v", m, err)
	}
	switch m := messages[0].(type) {
	case *wire.RoomState:
		h.state = *m
	case *wire.Scores:
		h.scores.Merge(m.Rows...)
	case *wire.Food:
		if m.Whole {
			h.food = nil
		}
		h.food = append(h.food, m.Pellets...)
	case *wire.Award:
		h.awards = append(h.awards, *m)
		h.scores.Merge(m.Rows()...)
		h.food = slices.DeleteFunc(h.food, func(p wire.Pellet) bool { return p.Name == m.Pellet })
	}
}

func (h *harness) step() {
	h.now++
	for i := range h.guests {
		if g := &h.guests[i]; !h.cut[g.ID] {
			g.Followed = h.now
			if h.state.Round.Closed {
				h.Handle(g.ID, &wire.Confirm{Round: h.state.Round.ID})
			}
		}
	}
	h.food = slices.DeleteFunc(h.food, func(p wire.Pellet) bool { return h.now > p.Born+pond.PelletLife })
	h.Step(h.now)
}

func (h *harness) run(d time.Duration) {
	for range pond.TickAt(d) {
		h.step()
	}
}

func (h *harness) order(o wire.Order) { h.Handle(h.state.Leader(), &o) }

func (h *harness) setRules(rules wire.Rules) { h.order(wire.Order{Verb: wire.SetRules, Rules: rules}) }

// start begins a song of that length, and runs through its countdown.
func (h *harness) start(length time.Duration) {
	h.Handle(h.state.Leader(), &wire.Enqueue{ID: wire.EntryID(h.now), Track: wire.Track{Hash: [32]byte{1}, Length: length}})
	h.order(wire.Order{Verb: wire.Start})
	h.run(countdown + time.Second/10)
}

// give hands a fish points in the round, as an earlier host would have.
func (h *harness) give(id link.ID, points uint32) {
	key := wire.Key{Term: wire.Term{Number: 1, Host: dan}, Round: h.state.Round.ID, Player: id}
	h.Handle(h.state.Leader(), &wire.Scores{Rows: []wire.Row{{Key: key, Tally: pond.Tally{Earned: points}}}})
}

// play plays a song too short for food, in which each fish scores as it is told.
func (h *harness) play(points map[link.ID]uint32) {
	h.start(time.Second)
	for id, n := range points {
		h.give(id, n)
	}
	h.run(2 * time.Second)
}

// awaitPellet runs until a pellet is born.
func (h *harness) awaitPellet() wire.Pellet {
	h.tb.Helper()
	for range 10 * pond.Second {
		h.step()
		if i := slices.IndexFunc(h.food, func(p wire.Pellet) bool { return p.Born == h.now }); i >= 0 {
			return h.food[i]
		}
	}
	h.tb.Fatal("no food came")
	return wire.Pellet{}
}

// bite has a player bite the next pellet as it is born, before any wild koi can.
func (h *harness) bite(id link.ID) wire.Pellet {
	h.tb.Helper()
	p := h.awaitPellet()
	h.biteAt(id, p, h.now)
	return p
}

func (h *harness) biteAt(id link.ID, p wire.Pellet, tick pond.Tick) {
	h.guest(id).Fish.Place = p.Origin
	h.Handle(id, &wire.Bite{Pellet: p.Name, Tick: tick})
}

// eaters returns who was awarded a pellet.
func (h *harness) eaters(p wire.Pellet) (ids []link.ID) {
	for _, a := range h.awards {
		if a.Pellet == p.Name {
			ids = append(ids, a.Row.Player)
		}
	}
	return ids
}

// standings returns each fish's points in the result.
func (h *harness) standings() map[link.ID]int {
	points := map[link.ID]int{}
	for _, s := range h.state.Result.Standings {
		points[s.ID] = s.Tally.Points()
	}
	return points
}

func (h *harness) seat(id link.ID) wire.Seat { return h.state.Seats[h.state.Seat(id)] }
