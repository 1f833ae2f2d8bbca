package room

import (
	"slices"
	"time"

	"shoal/game/internal/host"
	"shoal/game/internal/pond"
	"shoal/game/internal/replica"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/clock"
)

// maxAhead is how far a scene is extrapolated, should the room be late with the next.
const maxAhead = float64(pond.Second / 4)

// A scene is a copy of the water at one tick. It implements view.Scene.
type scene struct {
	reading clock.Reading
	tick    pond.Tick
	round   wire.Round
	song    view.Song
	plan    *pond.Plan
	beat    bool // is shown

	mine      view.Fish // with no opacity if it is not in the water
	fish      pond.Fish
	steerable bool
	moving    bool

	others     []sceneFish
	pellets    []pellet
	bodies     []sceneBody
	happenings []happening
}

type sceneFish struct {
	view.Fish
	copy replica.Fish
}

// A sceneBody is a body without the pearl's replay buffers, which the room goes on changing.
type sceneBody struct {
	body
	rolling replica.Rolling
}

func (r *Room) scene() *scene {
	now, me, w := &r.now, &r.me, &r.water
	s := &scene{
		reading: now.Reading, tick: now.tick, round: r.state.Round, happenings: slices.Clone(r.news.happenings),
		mine: view.Fish{ID: r.self, Mine: true, Team: r.state.Team(r.self), Opacity: me.opacity},
		fish: me.fish, moving: me.swimming(), steerable: me.mind == nil,
		others:  make([]sceneFish, 0, len(w.fish)),
		pellets: make([]pellet, 0, len(w.pellets)),
		bodies:  make([]sceneBody, 0, len(w.bodies)),
	}
	const reminder = 10 * pond.Second // in free swim, after a dash
	s.plan = r.round.Plan()
	s.beat = s.round.Mode.Scored() || me.dashedAt != 0 && now.tick < me.dashedAt+reminder
	if s.round.ID != 0 {
		s.song = r.playlist.song(s.round.Track)
	}
	if s.mine.Name, s.mine.Look = r.names.shown(r.self); me.fish.Starved() {
		s.mine.Starved = (now.tick - me.starvedAt + 1).Time()
	}
	for id, fish := range w.copies {
		f := view.Fish{ID: id, Wild: wire.Wild(id) > 0, Team: r.state.Team(id), Opacity: fish.Opacity(), Starved: fish.Starved().Time()}
		f.Name, f.Look = r.names.shown(id)
		s.others = append(s.others, sceneFish{f, *fish})
	}
	for i := range w.pellets {
		if p := &w.pellets[i]; !p.hidden(now.tick) && p.retired < dissolve {
			s.pellets = append(s.pellets, *p)
		}
	}
	for _, b := range w.bodies {
		if !b.moved {
			continue
		}
		shown := sceneBody{body: *b}
		if b.pearl != nil {
			shown.pearl, shown.rolling = nil, b.pearl.Rolling
		}
		s.bodies = append(s.bodies, shown)
	}
	return s
}

func (s *scene) Frame(now time.Time, steering pond.Steering, f *view.Frame) {
	at := s.reading.TimeAt(now)
	ahead := max(0, min((at-s.tick.Time()).Seconds()*float64(pond.Second), maxAhead))
	*f = view.Frame{Time: at, Music: s.music(at), Fish: f.Fish[:0], Pellets: f.Pellets[:0], Bodies: f.Bodies[:0], Happenings: f.Happenings[:0]}
	tick := pond.TickAt(at)
	f.Chorus, f.Twist = s.plan.Chorus(tick), s.plan.Twist(tick)
	if last, next, ok := s.plan.Beats(tick); ok {
		f.Beat = view.Beat{Shown: s.beat, Since: at - last.Time(), Next: next.Time() - at}
	}
	for i := range s.others {
		f.Fish = appendFish(f.Fish, s.others[i].Fish, s.others[i].copy.Picture(ahead))
	}
	mine := s.fish
	if s.steerable {
		mine.Steer(steering)
	}
	if s.moving {
		mine = replica.Ahead(mine, ahead)
	}
	f.Fish = appendFish(f.Fish, s.mine, mine)
	for _, p := range s.pellets {
		if age := at - p.Born.Time(); age >= 0 && age < pond.PelletLife.Time() {
			radius := p.Radius(age.Seconds()) * (1 - float64(p.retired)/float64(dissolve))
			f.Pellets = append(f.Pellets, view.Pellet{ID: p.Name, Place: p.Place(age.Seconds()), Radius: radius, Age: age, Golden: p.Golden})
		}
	}
	for i := range s.bodies {
		f.Bodies = append(f.Bodies, s.bodies[i].picture(ahead, s.round.Mode))
	}
	for _, h := range s.happenings {
		if h.Age = max(0, at-h.at.Time()); h.Age < view.HappeningFor {
			f.Happenings = append(f.Happenings, h.Happening)
		}
	}
}

func appendFish(all []view.Fish, v view.Fish, f pond.Fish) []view.Fish {
	if v.Opacity == 0 || v.Starved >= view.StarvedFor {
		return all
	}
	v.Place, v.Unwrapped, v.Heading, v.Speed = f.Place, f.Unwrapped(), f.Heading, f.Speed
	v.Girth, v.Length, v.Dashing, v.Stunned = f.Girth, f.Length, f.Dashing(), f.Stunned()
	v.Run, v.Held = int(f.Run), pond.Tick(f.Held).Time()
	return append(all, v)
}

func (b *sceneBody) picture(ahead float64, mode pond.Mode) view.Body {
	v := view.Body{ID: b.Name, Kind: b.Kind, Gape: b.gape, Opacity: b.opacity}
	m := b.motion(ahead)
	switch b.Kind {
	case pond.Pearl:
		m = b.rolling.Picture(ahead)
	case pond.Jellyfish:
		v.Pulse = pond.PulsePhase(b.track.Shown(ahead) - float64(b.Born))
	case pond.Pike:
		v.Turning, v.Warning, v.Lunging = m.Spin, m.Warning(), m.Lunging()
	case pond.Clam:
		v.Team = mode.Ruleset().TeamAt(m.Place)
	}
	v.Place, v.Velocity, v.Angle = m.Place, m.Velocity, m.Angle
	return v
}

// music finds a room time among the song's beats.
func (s *scene) music(at time.Duration) (m view.Music) {
	if m.Beat, m.Energy = s.plan.Music(at); s.round.ID != 0 {
		m.Theme, m.Song = s.round.Track.Builtin, s.song
		if !slices.ContainsFunc(host.Builtins(), func(t wire.Track) bool { return t.Builtin == m.Theme }) {
			m.Theme = view.Guest
		}
	}
	return m
}
