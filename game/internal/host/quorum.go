package host

import (
	"maps"
	"slices"

	"shoal/game/internal/pond"
	"shoal/net/link"
)

const (
	// A follower that is silent for replacedAfter may have chosen another host.
	replacedAfter = pond.Second * 9 / 10
	// A silence shorter than longDropout usually ends with the room as it was.
	longDropout = pond.Second * 5 / 2
	// A host that has lost half of the voters, or more than half, waits this long
	// for them. After that it takes them to have crashed.
	waitForHalf = 30 * pond.Second
	waitForMost = 60 * pond.Second
	// waitForHost is how long a result waits for a host that was replaced, whose
	// last awards may have reached nobody else.
	waitForHost = 10 * pond.Second
)

// A quorum decides what a host may confirm when the room may have split. The voters
// are the games that the last host with a majority could hear.
//
//	more than half follow it   it confirms bites and results
//	exactly half               it confirms bites, of food that the other half lacks
//	fewer                      it confirms neither, except the bites of free swim
//
// So two parts of a room never pay for one pellet, or give one song two results.
type quorum struct {
	began    pond.Tick
	heard    map[link.ID]pond.Tick // when each seated player was last heard to follow this host
	majority pond.Tick             // the same for more than half of the voters; zero if never
	sure     pond.Tick             // deeds up to this tick may be confirmed
	ownsFood bool                  // no other host can have had a majority since this one did
	apart    bool                  // it confirms bites without a majority

	former    link.ID          // the host that this one replaced, while a result would wait for it
	confirmed map[link.ID]bool // who has the final scores of the round
}

func newQuorum(former link.ID, now pond.Tick) quorum {
	return quorum{began: now, former: former, heard: map[link.ID]pond.Tick{}, confirmed: map[link.ID]bool{}}
}

// step counts the voters. It reports whether the host is about to go on without
// a majority, with food that another host may also have.
func (q *quorum) step(w *world) (sharedFood bool) {
	heard := q.listen(w)
	if q.majority = max(q.majority, heard[(len(heard)-1)/2]); !q.inDoubt(w.now) {
		q.sure, q.ownsFood, q.apart = q.majority, true, false
		q.enrol(w, longDropout)
		return false
	}
	half, wasApart := w.now-heard[len(heard)/2] <= replacedAfter, q.apart
	q.ownsFood = q.ownsFood && half
	if waited := q.waited(w.now); waited > waitForMost || half && waited > waitForHalf {
		return q.giveUp(w)
	}
	if q.apart = q.waited(w.now) > longDropout && (half || !w.state.Round.Mode.Scored()); q.apart {
		q.sure = w.now
	}
	return q.apart && !wasApart && !q.ownsFood
}

// listen notes who follows this host, and stops counting on those who have said that
// they are leaving or away. It returns when each voter was last heard, in rising order.
func (q *quorum) listen(w *world) (heard []pond.Tick) {
	maps.DeleteFunc(q.heard, func(id link.ID, _ pond.Tick) bool { return w.state.Seat(id) < 0 })
	for i := range w.state.Seats {
		s := &w.state.Seats[i]
		g, connected := w.guest(s.ID)
		if q.heard[s.ID] = max(q.heard[s.ID], g.Followed); s.ID == w.state.Term.Host {
			q.heard[s.ID] = w.now
		} else if connected && g.Status.Away || w.room.Left(s.ID) {
			s.Voter, q.heard[s.ID] = false, 0
		}
		if s.Voter {
			heard = append(heard, q.heard[s.ID])
		}
	}
	if g, _ := w.guest(q.former); g.Followed != 0 || w.room.Left(q.former) || w.now > q.began+waitForHost {
		q.former = link.ID{}
	}
	if len(heard) == 0 { // the room is new
		return []pond.Tick{w.now}
	}
	slices.Sort(heard)
	return heard
}

// enrol makes a voter of each player who follows this host, and drops those who have been silent for that long.
func (q *quorum) enrol(w *world, silence pond.Tick) {
	for i := range w.state.Seats {
		s := &w.state.Seats[i]
		heard := q.heard[s.ID]
		s.Voter = heard != 0 && w.now-heard <= replacedAfter || s.Voter && w.now-max(heard, q.began) <= silence
	}
}

// giveUp stops waiting for the voters who are missing. It reports the same as step.
func (q *quorum) giveUp(w *world) (sharedFood bool) {
	sharedFood = !q.apart && !q.ownsFood
	q.majority, q.sure, q.ownsFood, q.apart, q.former = w.now, w.now, true, false, link.ID{}
	q.enrol(w, replacedAfter)
	return sharedFood
}

// inDoubt reports whether the host lacks a majority.
func (q *quorum) inDoubt(now pond.Tick) bool {
	return q.majority == 0 || now-q.majority > replacedAfter
}

// waited returns for how long it has lacked one.
func (q *quorum) waited(now pond.Tick) pond.Tick { return now - max(q.majority, q.began) }

// holds reports whether it may confirm nothing.
func (q *quorum) holds(now pond.Tick) bool { return q.inDoubt(now) && !q.apart }

// askAgain forgets who has confirmed the final scores.
func (q *quorum) askAgain() { clear(q.confirmed) }

func (q *quorum) confirm(id link.ID) { q.confirmed[id] = true }

// agreed reports whether a majority has the round's final scores, so that any
// later host would make the same result of them.
func (q *quorum) agreed(w *world) bool {
	margin := 0
	for _, s := range w.state.Seats {
		if s.Voter && q.confirmed[s.ID] {
			margin++
		} else if s.Voter {
			margin--
		}
	}
	return margin > 0 && q.former == link.ID{}
}
