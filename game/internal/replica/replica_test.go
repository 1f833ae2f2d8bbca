package replica

import (
	"math"
	"math/rand/v2"
	"testing"

	"shoal/game/internal/pond"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func TestACopyIsExactWhileTheSteeringHolds(t *testing.T) {
	owner := pond.NewFish(seeded(1))
	owner.Steer(pond.Steering{Kind: pond.Toward, To: pond.Vec{X: 1500, Y: 100}})
	report := owner
	for range 20 {
		owner.Step()
	}
	var c Fish
	if c.Report(100, report, 120); c.Picture(0).Place.Dist(owner.Place) > 1e-9 {
		t.Errorf("the copy is at %v, and the fish at %v", c.Picture(0).Place, owner.Place)
	}
}

func TestAShoveByAFishThatAllCanSeeNeedsNoReport(t *testing.T) {
	owner := pond.NewFish(seeded(1))
	alone, shover := owner, owner
	shover.Place = owner.Place.Add(pond.Polar(owner.Heading+math.Pi/2, 5))
	others := []*pond.Fish{&shover}
	var c Fish
	var shadow Shadow
	c.Report(0, owner, 0)
	shadow.Reported(owner, 0)
	for tick := pond.Tick(1); tick <= 20; tick++ {
		shover.Step()
		alone.Step()
		owner.Swim(others)
		c.Step(tick, others)
		if c.Now.Place != owner.Place || shadow.Astray(owner, others, tick, 0.1) {
			t.Fatalf("at tick %d the copy is at %v, and the fish at %v", tick, c.Now.Place, owner.Place)
		}
	}
	if moved := owner.Place.Dist(alone.Place); moved < 10 {
		t.Errorf("the shove moved it by only %v", moved)
	}
}

func TestStaleAndImpossibleReportsAreIgnored(t *testing.T) {
	fish := pond.NewFish(seeded(2))
	near, far := fish, fish
	near.Place.X, far.Place.X = fish.Place.X+5, fish.Place.X+700
	for name, r := range map[string]struct {
		tick pond.Tick
		fish pond.Fish
	}{"repeated": {100, near}, "older": {97, near}, "from the future": {200, near}, "teleported": {103, far}} {
		var c Fish
		c.Report(100, fish, 103)
		before := c
		if c.Report(r.tick, r.fish, 103); c != before {
			t.Errorf("a report that was %s moved the copy", name)
		}
	}
}

func TestASilentFishGlidesAndFades(t *testing.T) {
	var c Fish
	fish := pond.NewFish(seeded(3))
	for tick := range 4 * pond.Second {
		if c.Step(tick, nil); tick < pond.Second {
			fish.Step()
			c.Report(tick, fish, tick)
		}
		if tick == 2*pond.Second && c.Opacity() != 1 {
			t.Error("it faded over a few lost reports")
		}
	}
	if c.Opacity() != 0 || c.Now.Place.Dist(fish.Place) > 250 {
		t.Errorf("it has opacity %v, %v from its last report", c.Opacity(), c.Now.Place.Dist(fish.Place))
	}
}

func randomPush(r *rand.Rand, tick pond.Tick) Push {
	return Push{tick, pond.Push{Kick: pond.Polar(2*math.Pi*r.Float64(), 100+300*r.Float64()), Spin: 4 * r.NormFloat64()}}
}

// One pearl gets each push on time, one gets it late and rewinds, and one is
// rewound to a past state at every tick. They must never differ by a bit.
func TestRewindingAndReplayingGivesTheSameState(t *testing.T) {
	r := seeded(4)
	start := pond.NewBody(pond.Pearl, 0, r).Motion
	straight, late, rewound := NewPearl(0, start, 0), NewPearl(0, start, 0), NewPearl(0, start, 0)
	const lag = 11
	history, pushes := map[pond.Tick]pond.Motion{}, map[pond.Tick]Push{}
	for tick := pond.Tick(1); tick < 120*pond.Second; tick++ {
		straight.Step(tick)
		late.Step(tick)
		rewound.Step(tick)
		if r.IntN(25) == 0 {
			pushes[tick] = randomPush(r, tick)
			straight.Push(pushes[tick])
			rewound.Push(pushes[tick])
		}
		history[tick] = straight.Now.Motion
		if push, ok := pushes[tick-lag]; ok {
			late.Push(push)
		}
		if then, ok := history[tick-lag]; ok {
			rewound.Correct(tick-lag, then, tick-lag)
			if *late.at(tick - lag) != then {
				t.Fatalf("tick %d: a late push gave %+v, not %+v", tick, *late.at(tick - lag), then)
			}
		}
		if rewound.Now != straight.Now || rewound.Correction() != 0 {
			t.Fatalf("tick %d: replay gave %+v, not %+v", tick, rewound.Now, straight.Now)
		}
	}
}

func TestASnapshotThatLacksMyPushDoesNotUndoIt(t *testing.T) {
	rolling := pond.Body{Motion: pond.Motion{Place: pond.Vec{X: 800, Y: 400}, Velocity: pond.Vec{X: 90}}}
	mine := NewPearl(0, rolling.Motion, 0)
	for tick := range pond.Tick(10) {
		mine.Step(tick + 1)
		rolling.Step(tick + 1)
		if tick == 4 {
			mine.Push(Push{tick + 1, pond.Push{Kick: pond.Vec{Y: 300}}})
		}
	}
	if mine.Correct(10, rolling.Motion, 0); mine.Correction() > 1e-6 || mine.Now.Velocity.Y < 250 {
		t.Errorf("it was corrected by %v, to %+v", mine.Correction(), mine.Now.Motion)
	}
}

func TestACorrectionCarriesThePearlRoundARock(t *testing.T) {
	rock := pond.Rocks[0]
	side := func(x float64) pond.Motion {
		return pond.Motion{Place: pond.ClearOfRocks(pond.Vec{X: rock.Centre.X + x, Y: pond.Sand})}
	}
	p := NewPearl(0, side(-200), 1)
	p.Correct(1, side(200), 0)
	for tick := pond.Tick(2); tick < 2*pond.Second; tick++ {
		before := p.Picture(0).Place
		p.Step(tick)
		if at := p.Picture(0).Place; at.Dist(rock.Centre) < rock.Radius+pond.PearlRadius-1e-6 || at.Dist(before) > 2*pond.PearlRadius {
			t.Fatalf("it was drawn at %v and then at %v", before, at)
		}
	}
	if at := p.Picture(0).Place; at.Dist(side(200).Place) > 0.1 {
		t.Errorf("it ended at %v", at)
	}
}

func TestAJellyfishRidesOutTwoLostSnapshotsOnAJitteryLine(t *testing.T) {
	const interval = 6
	r := seeded(5)
	jelly, track := pond.NewBody(pond.Jellyfish, 0, r), NewTrack(interval)
	path, due := []pond.Motion{jelly.Motion}, map[pond.Tick][]pond.Tick{}
	for tick := pond.Tick(1); tick < 40*pond.Second; tick++ {
		jelly.Step(tick)
		path = append(path, jelly.Motion)
		if tick%interval == 0 && tick/interval%7 > 1 {
			at := tick + 3 + pond.Tick(r.IntN(2+int(tick/300))) // the jitter grows
			due[at] = append(due[at], tick)
		}
		track.Step(tick)
		for _, sent := range due[tick] {
			track.Add(sent, path[sent], tick)
			track.Add(sent, path[sent], tick)
		}
		if tick < 2*pond.Second {
			continue
		}
		shown := track.Shown(0)
		whole, part := math.Modf(shown)
		truth := path[int(whole)].Place.Lerp(path[int(whole)+1].Place, part)
		if newest, _ := track.Newest(); shown > float64(newest)+1 || track.Picture(0).Place.Dist(truth) > 0.5 {
			t.Fatalf("tick %d: it shows tick %.1f of %d at %v, not %v", tick, shown, newest, track.Picture(0).Place, truth)
		}
	}
}
