package pond

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A Mind steers a wild koi or a bot, through the same controls as a player.
type Mind struct {
	Habit
	// Helper leaves food that scores to the others, until it is hungry.
	Helper bool

	aim     aim
	pellet  Pellet
	spot    Vec
	rethink Tick
	dashed  Tick
	press   Tick // when it means to dash for the next beat
}

type aim uint8

const (
	wander aim = iota
	feed
	dribble
	gather // where a chorus will burst
	rescue
)

// Think returns how to play for one tick.
func (m *Mind) Think(me *Fish, s *Sight, r *rand.Rand) Input {
	dash := false
	lapsed := m.rethink > s.Now+4*Second // room time has jumped
	if s.Now >= m.rethink || lapsed || m.aim == feed && !s.has(m.pellet) {
		dash = m.choose(me, s, r)
	}
	to := m.target(me, s)
	if m.Wary {
		to = s.skirt(me.Place, to)
	}
	away, fleeing := s.escape(me, m.Reaction)
	if fleeing {
		to = away
	}
	if me.Dashing() {
		m.dashed = s.Now
	}
	if m.Rhythm > 0 {
		dash = m.keepTime(me, to, s, r) || dash && r.Float64() > 2*m.Rhythm
	}
	return Input{Steering: Steering{Toward, to}, Dash: dash}
}

// target returns where its aim leads at this tick.
func (m *Mind) target(me *Fish, s *Sight) Vec {
	switch m.aim {
	case wander:
		if me.Place.Dist(m.spot) < 2*easeWithin || !s.Mode.Scored() && me.facing(m.spot, 0.3) {
			return me.Place.Add(Polar(me.Heading, arrival/2)) // as good as there: it cruises
		}
	case feed:
		return m.pellet.Place((s.Now - m.pellet.Born).Seconds())
	case dribble:
		if pearl, goal, ok := s.pearl(); ok {
			return behind(pearl, goal, me)
		}
	case gather:
		return m.spot.Add(Polar(3*s.Now.Seconds(), 70)) // a fish cannot stop, so it circles
	case rescue:
	}
	return m.spot
}

// choose picks the aim that pays best for the time that it takes, and reports whether to dash for it.
func (m *Mind) choose(me *Fish, s *Sight, r *rand.Rand) (dash bool) {
	m.rethink = s.Now + m.Reaction
	m.aim, m.spot = wander, openWater(r, 200)
	blunders := r.Float64() < m.Blunder
	if friend, ok := s.friendInNeed(me); ok && !blunders {
		m.aim, m.spot = rescue, friend
		return false
	}
	if blunders || (!s.Mode.Scored() || m.Helper) && me.Girth > m.Appetite {
		m.rethink += Tick(r.IntN(int(Second)))
		return false
	}
	best, raced := m.choosePellet(me, s)
	if c := s.Plan.Chorus(s.Now); c.At != 0 && s.Mode.Scored() && !m.Helper && (c.At-s.Now).Seconds() < me.timeTo(c.Place)+0.5 {
		m.aim, m.spot, best = gather, c.Place, 2*goldenPoints
	}
	if pearl, goal, ok := s.pearl(); ok && m.wantsPearl(me, s, pearl, goal, best) {
		m.aim = dribble
		return s.Team != NoTeam && me.Girth > fryGirth && shot(pearl, goal, me) && r.Float64() < m.Dash
	}
	aimed := m.aim == feed && me.facing(m.pellet.Origin.Add(m.pellet.Throw), 0.4)
	return raced && aimed && me.Girth > fryGirth && r.Float64() < m.Dash
}

// choosePellet aims at the best pellet, if there is one. It returns its points
// for each second, and whether a dash would help to win it.
func (m *Mind) choosePellet(me *Fish, s *Sight) (best float64, raced bool) {
	for _, seen := range s.Pellets {
		p := seen.Pellet
		if seen.Taken || s.Now < p.Born+m.Reaction {
			continue
		}
		age := (s.Now - p.Born).Seconds()
		place := p.Place(age)
		eta := me.timeTo(place)
		worth := s.worth(p) / (0.3 + eta)
		if worth <= best || age+eta > PelletLife.Seconds() {
			continue
		}
		rival := s.soonest(place, me)
		if rival < eta-dashGain || m.Wary && s.guarded(place) {
			worth /= 3
		}
		if worth > best {
			best, m.aim, m.pellet = worth, feed, p
			raced = (rival < eta+dashGain || me.Girth > plenty) && eta > 0.6
		}
	}
	return best, raced
}

// wantsPearl reports whether the pearl pays better than food. On a team it always
// does, unless the fish is famished or the pearl has a crowd already.
func (m *Mind) wantsPearl(me *Fish, s *Sight, pearl Body, goal Vec, food float64) bool {
	const (
		rolling = 110 // the speed at which a pearl can be dribbled
		crowd   = 5
	)
	if s.Team != NoTeam {
		return me.Girth > fryGirth/2 && s.nearer(pearl.Place, me) < crowd
	}
	return me.Girth > fryGirth && m.Pearl*pearlPoints/(1+me.timeTo(pearl.Place)+pearl.Place.Dist(goal)/rolling) > food
}

// keepTime reports whether to dash now, as near to a beat as its sense of rhythm allows.
func (m *Mind) keepTime(me *Fish, to Vec, s *Sight, r *rand.Rand) bool {
	const room = 150 // a nearer target would be overshot
	due := s.Now == m.press
	if last, next, ok := s.Plan.Beats(s.Now); ok && s.Now == (last+next)/2 {
		m.press = next + Tick(math.Round(r.NormFloat64()*lerp(9, 1.5, m.Rhythm)))
	}
	if !due || m.aim == wander || !me.facing(to, 0.6) || r.Float64() >= m.Dash {
		return false
	}
	if pearl, goal, ok := s.pearl(); ok && m.aim == dribble && shot(pearl, goal, me) {
		return true
	}
	return me.Place.Dist(to) > room || me.Run > 0 && s.Now > m.dashed+runLapse/2
}

const (
	dashGain = 0.5  // about how many seconds a dash saves
	plenty   = 0.75 // a fish fatter than this may as well spend some
	berth    = JellyRadius + 55
)

func (f *Fish) timeTo(p Vec) float64 {
	to := p.Sub(f.Place)
	return to.Len()/topSpeed + math.Abs(Turn(f.Heading, to.Angle()))/fatTurn
}

// facing reports whether a place lies within that angle of the fish's heading.
func (f *Fish) facing(p Vec, within float64) bool {
	return math.Abs(Turn(f.Heading, p.Sub(f.Place).Angle())) < within
}

// behind returns where to swim so as to knock the pearl toward a goal.
func behind(pearl Body, goal Vec, me *Fish) Vec {
	line := goal.Sub(pearl.Place).Unit()
	approach := pearl.Place.Sub(me.Place).Unit()
	if approach.Dot(line) > 0.85 {
		return pearl.Place.Add(line.Scale(PearlRadius / 4))
	}
	aside := Vec{line.Y, -line.X}.Scale(math.Copysign(80*max(0, 0.3-approach.Dot(line)), line.Cross(approach)))
	return pearl.Place.Sub(line.Scale(100)).Add(aside)
}

// shot reports whether a dash now would send the pearl toward a goal.
func shot(pearl Body, goal Vec, me *Fish) bool {
	lined := pearl.Place.Sub(me.Place).Unit().Dot(goal.Sub(pearl.Place).Unit()) > 0.9
	return lined && me.facing(pearl.Place, 0.25) && me.Place.Dist(pearl.Place) < 260
}

func (s *Sight) has(pellet Pellet) bool {
	return pellet.Alive(s.Now) && slices.ContainsFunc(s.Pellets, func(p SeenPellet) bool { return p.Pellet == pellet && !p.Taken })
}

// pearl returns the pearl and where to roll it, if there are both.
func (s *Sight) pearl() (pearl Body, goal Vec, ok bool) {
	i := slices.IndexFunc(s.Bodies, func(b Body) bool { return b.Kind == Pearl })
	if goal, ok = s.Mode.Ruleset().GoalOf(s.Team); !ok || i < 0 {
		return Body{}, Vec{}, false
	}
	return s.Bodies[i], goal, true
}

// worth is a pellet's points, and a little for each that was served beside it.
func (s *Sight) worth(p Pellet) float64 {
	worth := float64(biteTally(p, 1, 0).Earned)
	for _, other := range s.Pellets {
		if d := other.Origin.Sub(p.Origin); !other.Taken && other.Born <= s.Now && d.Dot(d) < 150*150 {
			worth += pelletPoints / 4.0
		}
	}
	return worth
}

// soonest returns how soon any rival could be at a place.
func (s *Sight) soonest(place Vec, me *Fish) float64 {
	soonest := math.Inf(1)
	for _, rival := range s.Rivals {
		if rival != me && !rival.Caught() && rival.Place.Dist(place) < soonest*topSpeed {
			soonest = min(soonest, rival.timeTo(place))
		}
	}
	return soonest
}

// nearer counts the free fish that are nearer to a place than this one is.
func (s *Sight) nearer(place Vec, me *Fish) (n int) {
	for _, rival := range s.Rivals {
		if rival != me && !rival.Caught() && rival.Place.Dist(place) < me.Place.Dist(place) {
			n++
		}
	}
	return n
}

// friendInNeed returns the bubble of a caught fish, if this one is the nearest to it.
func (s *Sight) friendInNeed(me *Fish) (Vec, bool) {
	for _, friend := range s.Rivals {
		if friend != me && friend.Caught() && s.nearer(friend.Bubble(), me) == 0 {
			return friend.Bubble(), true
		}
	}
	return Vec{}, false
}

// escape returns where to swim to get out of a pike's lunge, once its warning has been noticed.
func (s *Sight) escape(me *Fish, reaction Tick) (Vec, bool) {
	for _, b := range s.Bodies {
		if b.Kind != Pike || b.Warning() == 0 && !b.Lunging() || Tick(StrikeTicks-b.Strike) < 2*reaction {
			continue
		}
		line, out := Polar(b.Angle, 1), me.Place.Sub(b.Place)
		if ahead, aside := out.Dot(line), line.Cross(out); ahead > -JawRadius && ahead < PikeReach+berth && math.Abs(aside) < 2*berth {
			side := math.Copysign(topSpeed, aside+0.3*line.Cross(me.Velocity()))
			return me.Place.Add(Vec{-line.Y, line.X}.Scale(side)).Sub(line.Scale(100)), true
		}
	}
	return Vec{}, false
}

// guarded reports whether a jellyfish is close to a place.
func (s *Sight) guarded(place Vec) bool {
	return slices.ContainsFunc(s.Bodies, func(b Body) bool { return b.Kind == Jellyfish && b.Place.Dist(place) < berth })
}

// skirt bends a course round any jellyfish that lies close ahead on it.
func (s *Sight) skirt(from, to Vec) Vec {
	course := to.Sub(from).Unit()
	for _, b := range s.Bodies {
		ahead, aside := b.Place.Sub(from).Dot(course), course.Cross(b.Place.Sub(from))
		if b.Kind == Jellyfish && ahead > 0 && ahead < 2.5*berth && math.Abs(aside) < berth {
			return b.Place.Add(Vec{course.Y, -course.X}.Scale(math.Copysign(1.3*berth, aside)))
		}
	}
	return to
}
