package pond

import (
	"math"
	"testing"
)

func TestThePearlNeverEntersARockOrAWall(t *testing.T) {
	r := seeded(1)
	pearl := NewBody(Pearl, 0, r)
	for tick := range 3600 * Second {
		if tick%40 == 0 {
			pearl.Take(Push{Polar(2*math.Pi*r.Float64(), 2*MaxPearlSpeed*r.Float64()), 30 * r.NormFloat64()})
		}
		before := pearl.Place
		pearl.Step(tick)
		p := pearl.Place
		if p.X < PearlRadius || p.X > Width-PearlRadius || p.Y < PearlRadius || p.Y > Sand-PearlRadius || p.Dist(before) > PearlRadius {
			t.Fatalf("it went from %v to %v", before, p)
		}
		for _, rock := range Rocks {
			if p.Dist(rock.Centre) < rock.Radius+PearlRadius-1e-6 {
				t.Fatalf("it is at %v, inside %v", p, rock)
			}
		}
	}
}

func TestThePearlBouncesSpinsAndComesToRest(t *testing.T) {
	pearl := Body{Motion: Motion{Place: Vec{600, Sand - 60}, Velocity: Vec{150, 300}}}
	for tick := range Second / 2 {
		pearl.Step(tick)
	}
	if pearl.Velocity.Y >= 0 || pearl.Spin <= 0 {
		t.Errorf("after meeting the sand: %+v", pearl.Motion)
	}
	for tick := range 10 * Second {
		pearl.Step(tick)
	}
	if !pearl.Resting() {
		t.Errorf("it still moves: %+v", pearl.Motion)
	}
}

func TestJellyfishComeInAndStayInThePond(t *testing.T) {
	for born := range Tick(50) {
		jelly := NewBody(Jellyfish, born*37, seeded(uint64(born)))
		for age := range JellyLife {
			jelly.Step(jelly.Born + age)
			if p := jelly.Place; age > 8*Second && (p.X < 0 || p.X > Width || p.Y < 0 || p.Y > Sand) {
				t.Fatalf("born at %d, it is at %v after %v", jelly.Born, p, age.Time())
			}
		}
	}
}

func TestLouderMusicServesMoreAndAllOfItIsInReach(t *testing.T) {
	last := 0
	for _, bar := range []foodBeat{{energy: 0.1}, {energy: 0.5}, {energy: 0.9}, {energy: 0.9, surge: true}} {
		served := 0
		for beat := range 400 {
			bar.bar, bar.step = beat/stepsInBar, beat%stepsInBar
			for _, p := range (&Plan{seed: 9, foodBeats: []foodBeat{bar}}).Serve(0, 1) {
				served++
				if at := p.Place(PelletLife.Seconds() / 2); at.X < 0 || at.X > Width || at.Y < 0 || at.Y > Sand {
					t.Fatalf("%+v drifts to %v", p, at)
				}
			}
		}
		if served <= last {
			t.Errorf("%+v serves %d, and quieter music %d", bar, served, last)
		}
		last = served
	}
}

func TestStreaksAndUnderdogsEarnMore(t *testing.T) {
	var s Streak
	if s.Bite(1000) != 1 || s.Bite(1000+streakWindow) != 2 || s.Bite(1001+2*streakWindow) != 1 {
		t.Error("a streak did not build and then lapse")
	}
	plain := biteTally(Pellet{}, 1, 0).Points()
	for name, better := range map[string]Tally{
		"golden": biteTally(Pellet{Golden: true}, 1, 0), "streak": biteTally(Pellet{}, 3, 0), "underdog": biteTally(Pellet{}, 1, 200),
	} {
		if better.Points() <= plain {
			t.Errorf("%s: %d points, and a plain bite %d", name, better.Points(), plain)
		}
	}
	if owed := (Tally{Earned: 5}).Plus(Act{Deed: WasStung, Points: 5}.tally()).Plus(Tally{Earned: 10}).Points(); owed != 10 {
		t.Errorf("a sting left a debt: %d points", owed)
	}
}

func TestThePearlOfAMatchRollsOutOfEveryCorner(t *testing.T) {
	for _, corner := range []Vec{{0, 0}, {Width, 0}, {0, Sand}, {Width, Sand}} {
		pearl := Body{Motion: Motion{Place: ClearOfRocks(corner)}}
		for tick := range 4 * Second {
			pearl.Take(Push{Kick: bowl(pearl.Place)})
			pearl.Step(tick)
		}
		if bowl(pearl.Place) != (Vec{}) {
			t.Errorf("from %v it got no further than %v", corner, pearl.Place)
		}
	}
}
