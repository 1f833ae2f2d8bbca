package room

import (
	"slices"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/replica"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

const (
	// lingers is how long a spent pellet is remembered, for its award to find it.
	lingers = host.LatestBite
	// dissolve is how long a retired pellet or a removed body takes to fade, and a new body to appear.
	dissolve = pond.Second / 3
)

// water is this machine's copy of what others own: food, bodies and fish.
type water struct {
	food
	state  *wire.RoomState
	roster *roster.Roster

	fish   []*fishCopy // other players' and wild
	bodies []*body
	rivals []*pond.Fish // those of fish that were swimming at the last step
}

type fishCopy struct {
	id link.ID
	replica.Fish
}

// swim takes the report of a fish: the sender's own or, from the host, a wild koi.
func (w *water) swim(from link.ID, s *wire.Swim) {
	if w.now.sync == unsynced || s.Wild > 0 && from != w.post.host {
		return
	}
	if s.Wild > 0 {
		from = wire.WildID(s.Wild)
	}
	if w.copyOf(from) == nil {
		w.fish = append(w.fish, &fishCopy{id: from})
	}
	w.copyOf(from).Report(s.Tick, s.Fish, w.now.tick)
}

// step moves every copy on by a tick. Own is this player's fish, or nil if it is not swimming.
func (w *water) step(own *pond.Fish) {
	now := w.now.tick
	w.rivals = slices.Grow(w.rivals[:0], len(w.fish)+1)
	for _, f := range w.fish {
		if f.Swimming() {
			w.rivals = append(w.rivals, &f.Now)
		}
	}
	crowd := w.rivals
	if own != nil {
		crowd = append(crowd, own)
	}
	w.fish = slices.DeleteFunc(w.fish, func(f *fishCopy) bool {
		p := w.roster.Find(f.id)
		if p != nil && (!p.Connected() || p.Status().Watching) {
			f.Dismiss()
		}
		f.Step(now, crowd)
		return p == nil && f.Opacity() == 0
	})
	w.food.step()
	for _, b := range w.bodies {
		if b.step(now); b.pike.Warned() {
			w.news.jaws(b.pike.Now.Place)
		}
	}
	w.bodies = slices.DeleteFunc(w.bodies, func(b *body) bool { return b.removed && b.opacity == 0 })
}

// predict shows the other fish's gulps and their dashes on the beat, without waiting for the host.
func (w *water) predict() {
	w.predictGulps(w.whoReaches)
	for id, fish := range w.copies {
		if fish.DashedOnBeat() {
			w.news.dashed(id, &fish.Now)
		}
	}
}

// clear forgets all that the host owns.
func (w *water) clear() {
	w.food.clear()
	w.bodies = nil
	w.fish = slices.DeleteFunc(w.fish, func(f *fishCopy) bool { return wire.Wild(f.id) > 0 })
}

// shift follows a jump of room time. The host will send the rest again.
func (w *water) shift(by pond.Tick) {
	w.clear()
	for _, f := range w.fish {
		f.Shift(by)
	}
}

// copies yields the other players' fish and the wild koi, those that are fading too.
func (w *water) copies(yield func(link.ID, *replica.Fish) bool) {
	for _, f := range w.fish {
		if f.Opacity() > 0 && !yield(f.id, &f.Fish) {
			return
		}
	}
}

// copyOf returns the copy of a fish, visible or not, or nil.
func (w *water) copyOf(id link.ID) *replica.Fish {
	if i := slices.IndexFunc(w.fish, func(f *fishCopy) bool { return f.id == id }); i >= 0 {
		return &w.fish[i].Fish
	}
	return nil
}

// fishOf returns another player's fish or a wild koi, or nil if it is not visible.
func (w *water) fishOf(id link.ID) *pond.Fish {
	if fish := w.copyOf(id); fish != nil && fish.Opacity() > 0 {
		return &fish.Now
	}
	return nil
}

// lastReport returns a player's fish as they last reported it, unless they have said goodbye since.
func (w *water) lastReport(id link.ID) (pond.Fish, bool) {
	if fish := w.copyOf(id); fish != nil {
		return fish.Last()
	}
	return pond.Fish{}, false
}

func (w *water) farewell(id link.ID) {
	if fish := w.copyOf(id); fish != nil {
		fish.ForgetLast()
	}
}

// whoReaches returns the first of the other fish that has a pellet within its reach.
func (w *water) whoReaches(p pond.Pellet) (link.ID, bool) {
	for id, fish := range w.copies {
		if fish.Swimming() && fish.Now.Reaches(p, w.now.tick) {
			return id, true
		}
	}
	return link.ID{}, false
}

// show adds what is in the water to a fish's sight. A jellyfish stings where this player sees it.
func (w *water) show(s *pond.Sight) {
	s.Rivals = append(s.Rivals, w.rivals...)
	for i := range w.pellets {
		if p := &w.pellets[i]; p.edible() {
			s.Pellets = append(s.Pellets, pond.SeenPellet{Pellet: p.Pellet.Pellet, Index: i, Taken: p.hidden(s.Now)})
		}
	}
	for _, b := range w.bodies {
		switch {
		case b == w.pearl():
			s.Bodies = append(s.Bodies, b.pearl.Now)
		case b.pearl == nil && b.solid() && b.opacity == 1:
			s.Bodies = append(s.Bodies, pond.Body{Kind: b.Kind, Born: b.Born, Motion: b.motion(0)})
		}
	}
}

// pearl returns the pearl that is in play, or nil.
func (w *water) pearl() *body {
	if i := slices.IndexFunc(w.bodies, func(b *body) bool { return b.pearl != nil && b.solid() }); i >= 0 {
		return w.bodies[i]
	}
	return nil
}

// push predicts a push on the pearl by this player's fish, and returns where the pearl is.
func (w *water) push(push pond.Push) pond.Vec {
	pearl := w.pearl().pearl
	pearl.Push(replica.Push{Tick: w.now.tick, Push: push})
	return pearl.Now.Place
}

// appendPushes adds this player's pushes that the host has not yet been seen to have.
func (w *water) appendPushes(packet []byte) []byte {
	if b := w.pearl(); b != nil {
		for _, p := range b.pearl.Pushes() {
			packet = wire.Append(packet, w.self, &wire.Push{Serial: b.Name.Serial, Tick: p.Tick, Push: p.Push})
		}
	}
	return packet
}

func (w *water) rehost() {
	if b := w.pearl(); b != nil {
		b.pearl.Rehost()
	}
}

// correction returns the largest that is being smoothed away, in pond units.
func (w *water) correction() (largest float64) {
	if b := w.pearl(); b != nil {
		largest = b.pearl.Correction()
	}
	for _, fish := range w.copies {
		largest = max(largest, fish.Correction())
	}
	return largest
}

// confirm shows what the host has awarded, unless that was predicted. The fish is the player's, or nil.
func (w *water) confirm(a *wire.Award, fish *pond.Fish) {
	id := a.Row.Player
	switch {
	case a.Deed == pond.Ate:
		w.ate(id, a.Pellet)
	case a.Deed == pond.SankPearl:
		clam, _ := w.state.Round.Mode.Ruleset().GoalOf(a.Team)
		w.news.happen(view.Happening{Kind: view.Burst, Fish: id, Place: clam, Team: a.Team}, sound.Burst)
	case fish == nil:
	case a.Deed == pond.SavedFriend:
		w.news.happen(view.Happening{Kind: view.Rescue, Fish: id, Place: fish.Place}, sound.Rescue)
	case a.Deed == pond.FilledRun:
		w.news.happen(view.Happening{Kind: view.FullRun, Fish: id, Place: fish.Place}, sound.FullRun)
	case a.Deed == pond.WasLost:
		w.news.happen(view.Happening{Kind: view.Loss, Fish: id, Place: fish.Bubble()}, sound.Starve)
	case id == w.self: // the rest was shown as it happened
	case a.Deed == pond.WasStung:
		w.news.happen(view.Happening{Kind: view.Sting, Fish: id, Place: fish.Place}, sound.Sting)
	case a.Deed == pond.WasCaught:
		w.news.happen(view.Happening{Kind: view.Catch, Fish: id, Place: fish.Bubble()}, sound.Catch)
	}
}

// populate takes the host's list of bodies, and so their births and removals.
func (w *water) populate(list []wire.Body) {
	for _, b := range w.bodies {
		b.removed = !slices.ContainsFunc(list, func(x wire.Body) bool { return x.Name == b.Name })
	}
	const most = 64 // with those that are fading
	for _, x := range list {
		if len(w.bodies) < most && !slices.ContainsFunc(w.bodies, func(b *body) bool { return b.Name == x.Name }) {
			w.bodies = append(w.bodies, &body{Body: x, track: replica.NewTrack(host.JellyInterval)})
		}
	}
}

// move takes a body's snapshot. One for an unknown body does nothing.
func (w *water) move(m *wire.Move) {
	i := slices.IndexFunc(w.bodies, func(b *body) bool { return !b.removed && b.Name.Serial == m.Serial })
	if i >= 0 && m.Tick <= w.now.tick+pond.Second {
		w.bodies[i].move(m, w.now.tick)
	}
}

// snapshot returns the bodies and wild koi, for a new host to carry on from.
func (w *water) snapshot() (s host.Snapshot) {
	for _, b := range w.bodies {
		if b.solid() {
			s.Bodies = append(s.Bodies, b.state(w.now.tick))
		}
	}
	for i := range s.Wild {
		s.Wild[i] = w.fishOf(wire.WildID(uint8(i + 1)))
	}
	return s
}
