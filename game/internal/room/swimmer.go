package room

import (
	"math/rand/v2"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/round"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound"
)

// A swimmer is this player's own fish, and what they have asked of it. Whatever
// the fish touches takes effect at once, and the host is told afterwards.
type swimmer struct {
	self  link.ID
	rand  *rand.Rand
	now   *moment
	state *wire.RoomState
	round *round.Round
	post  *post
	news  *news
	water *water

	name   string
	look   pond.Look
	assist pond.Assist
	team   pond.Team // that the player has chosen

	fish      pond.Fish
	life      view.Life
	starvedAt pond.Tick
	opacity   float64
	streak    pond.Streak
	swimmer   pond.Swimmer

	steering    pond.Steering
	dash        bool // was pressed since the last tick
	dashedAt    pond.Tick
	summary     view.Summary
	mind        *pond.Mind
	sight       pond.Sight
	resting     bool
	calibrating bool

	screen    bool // this game only shows the room
	away      bool // nobody is looking at it
	reluctant bool // it would rather not host
}

func (s *swimmer) do(i intent.Intent) {
	switch i := i.(type) {
	case intent.Dash:
		s.dash = true
	case intent.Play:
		if s.life != view.Reviving {
			s.play(s.state.Round.ModeAt(s.now.Time).Scored())
		}
	case intent.Watch:
		s.life = view.Watching
	case intent.Rest:
		s.resting = i.On
	case intent.Calibrate:
		s.calibrating = i.On
	case intent.Screen:
		s.screen = i.On
	case intent.Away:
		s.away = i.On
	case intent.ChooseTeam:
		s.team = i.Team
	case intent.Assist:
		s.assist = pond.Assist(i)
	case intent.SetLook:
		if name := wire.Clean(i.Name, wire.MaxName); name != "" {
			s.name = name
		}
		s.look = i.Look
	}
}

func (s *swimmer) steer(to pond.Steering) {
	if s.mind == nil {
		s.steering = to
	}
}

func (s *swimmer) autopilot(h pond.Habit) { s.mind = &pond.Mind{Habit: h} }

// restore gives the fish back the size that it had before a crash.
func (s *swimmer) restore(w *wire.Welcome) { s.fish.Girth, s.fish.Length = w.Girth, w.Length }

// digest corrects the fish's size for the bites that the host judged otherwise than predicted.
func (s *swimmer) digest() {
	refused, unforeseen := s.water.takeCorrections()
	if s.fish.Starved() {
		return
	}
	for _, meal := range refused {
		s.fish.Uneat(meal)
	}
	for range unforeseen {
		s.fish.Eat()
	}
}

// out reports whether the fish is kept out of the water, unchanged, because nobody is there to steer it.
func (s *swimmer) out() bool { return s.screen || s.away }

func (s *swimmer) swimming() bool { return s.life == view.Swimming && !s.out() }

// swimmingFish returns the fish if it is there to be bumped into, or else nil.
func (s *swimmer) swimmingFish() *pond.Fish {
	if !s.swimming() {
		return nil
	}
	return &s.fish
}

// inWater reports whether there is a fish to show and to report.
func (s *swimmer) inWater() bool {
	if s.fish.Starved() {
		return !s.out() && s.now.tick < s.starvedAt+pond.TickAt(view.StarvedFor)
	}
	return s.swimming()
}

func (s *swimmer) play(fry bool) {
	if s.fish.Starved() {
		if !s.inWater() {
			s.opacity = 0
		}
		s.fish = s.fish.Reborn(fry)
	}
	s.life = view.Swimming
}

// joinRound readies the fish for a round. Only a player who chose to watch sits out.
func (s *swimmer) joinRound() {
	if s.summary = (view.Summary{}); s.life != view.Watching {
		s.play(false)
	}
}

// swim plays the fish for one tick.
func (s *swimmer) swim() {
	round, tick := s.state.Round, s.now.tick
	mode := round.ModeAt(tick.Time())
	s.opacity = approach(s.opacity, s.inWater(), dissolve)
	s.news.listenAt(s.fish.Place)
	dash := s.dash
	s.dash = false
	if s.life == view.Reviving && tick >= s.starvedAt+pond.FryDelay {
		s.play(true)
	}
	if !s.swimming() {
		return
	}
	s.sight.Clear()
	s.sight.Now, s.sight.Mode, s.sight.Plan = tick, mode, s.round.Plan()
	s.sight.Team = s.state.Team(s.self)
	s.water.show(&s.sight)
	in := pond.Input{Steering: s.steering}
	if s.mind != nil {
		in = s.mind.Think(&s.fish, &s.sight, s.rand)
	}
	countdown := round.Mode.Scored() && tick.Time() < round.Starts
	s.steering, in.Dash, in.Assist = in.Steering, in.Dash || dash, s.assist
	in.NoHunger = countdown || round.PausedAt(tick.Time()) || s.resting || s.state.Rules.NoHunger && !mode.Scored()
	s.react(s.swimmer.Play(&s.fish, in, &s.sight), mode)
	if countdown {
		s.fish.Fortify()
	}
}

// react shows and sounds what the fish met, and tells the host.
func (s *swimmer) react(e pond.Events, mode pond.Mode) {
	if e.Dashed {
		s.dashedAt = s.now.tick
		s.news.dashed(s.self, &s.fish)
		if run, was := int(s.fish.Run), s.summary; mode.Scored() {
			s.summary = view.Summary{Dashes: was.Dashes + 1, OnBeat: was.OnBeat + min(1, run), BestRun: max(was.BestRun, run)}
		}
	}
	if e.Starved {
		if s.life, s.starvedAt = view.Starved, s.now.tick; mode.Scored() {
			s.life = view.Reviving
		}
		s.news.cue(sound.Cue{Effect: sound.Starve, Gain: 1})
	}
	for _, seen := range e.Bites {
		s.bite(seen, mode)
	}
	if e.Stung {
		s.streak = pond.Streak{}
		s.post.tellHost(&wire.Stung{})
		s.news.happen(view.Happening{Kind: view.Sting, Fish: s.self, Place: s.fish.Place}, sound.Sting)
	}
	if e.Caught {
		s.streak = pond.Streak{}
		s.news.happen(view.Happening{Kind: view.Catch, Fish: s.self, Place: s.fish.Bubble()}, sound.Catch)
	}
	if e.Pushed {
		if place := s.water.push(e.Push); e.Bumped {
			s.news.happen(view.Happening{Kind: view.Bump, Fish: s.self, Place: place}, sound.Bump)
		}
	}
}

// bite eats a pellet without waiting for the host, unless another fish seems to have been first.
func (s *swimmer) bite(p pond.SeenPellet, mode pond.Mode) {
	if p.Taken {
		s.water.bite(p.Index)
		return
	}
	streak := s.streak.Bite(s.now.tick)
	s.water.swallow(p.Index, s.fish.Eat(), streak)
	if mode.Scored() && streak > 1 {
		s.news.cue(sound.Cue{Effect: sound.Streak, Pan: pan(s.fish.Place), Gain: 1, Step: streak - 2})
	}
}

// shift renumbers the fish's ticks.
func (s *swimmer) shift(by pond.Tick) {
	s.starvedAt, s.dashedAt, s.swimmer.Pushed, s.streak = s.starvedAt+by, 0, s.swimmer.Pushed+by, pond.Streak{}
}

func (s *swimmer) view() view.Me {
	v := view.Me{Life: s.life, Screen: s.screen, Girth: s.fish.Girth, Streak: s.streak.Length(s.now.tick), CanDash: s.fish.CanDash()}
	v.Caught, v.Summary = s.fish.Caught(), s.summary
	if s.screen {
		v.Life = view.Watching
	}
	return v
}
