package pond

import "testing"

func TestAPikeWarnsBeforeItCatchesAndStaysInSight(t *testing.T) {
	r := seeded(3)
	pike, fish, swimmer := NewBody(Pike, 0, r), NewFish(r), Swimmer{}
	mind := Mind{Habit: Habit{Reaction: Second}} // too slow to dodge
	sight := Sight{Mode: Together, Plan: Interlude}
	catches, warned := 0, Tick(0)
	for sight.Now = range 300 * Second {
		pike.Step(sight.Now)
		if pike.Stalk([]*Fish{&fish}, r); pike.Strike == StrikeTicks {
			warned = sight.Now
		}
		sight.Bodies = append(sight.Bodies[:0], pike)
		in := mind.Think(&fish, &sight, r)
		if in.NoHunger = true; swimmer.Play(&fish, in, &sight).Caught {
			if catches++; sight.Now-warned < 2*Second/3 {
				t.Fatalf("it struck %v after its warning", (sight.Now - warned).Time())
			}
		}
		if p := pike.Place; p.X < -PikeLength || p.X > Width+PikeLength || p.Y < 0 || p.Y > Sand || pike.Velocity.Len() > MaxPearlSpeed {
			t.Fatalf("it is %+v", pike.Motion)
		}
	}
	if catches < 5 {
		t.Errorf("it caught an unwary fish %d times", catches)
	}
}

func TestADashOnTheBeatSlipsThroughAPikesJaws(t *testing.T) {
	for _, onBeat := range []bool{false, true} {
		f := NewFish(seeded(1))
		f.StartDash(onBeat)
		if caught := f.meetPike(Body{Kind: Pike, Motion: Motion{Place: f.Place, Strike: restTicks + 1}}); caught == onBeat {
			t.Errorf("on the beat %v, and caught %v", onBeat, caught)
		}
	}
}

func TestABubbleComesWithinReachAndBurstsInTheEnd(t *testing.T) {
	f := Fish{Place: Vec{-80, 10}, Girth: 1, Length: startLength, Held: HeldTicks}
	for range HeldTicks {
		f.Step()
	}
	if f.Caught() || f.Numb == 0 || f.Stunned() || f.Place.X < 0 || f.Place.Y < 0 {
		t.Errorf("afterwards it is %+v", f)
	}
}

func TestTheMeterNeverFallsAsTheShoalEarnsAndStopsAtThreeStars(t *testing.T) {
	last := Outcome{}
	for earned := uint32(0); earned < 2*wholePar; earned += 97 {
		now := OutcomeOf([Teams]Tally{{Earned: earned}})
		if now.Meter < last.Meter || now.Meter > last.Meter+Star/100 {
			t.Fatalf("at %d it went from %+v to %+v", earned, last, now)
		}
		last = now
	}
	if last.Meter != MostStars*Star {
		t.Errorf("it ends at %+v", last)
	}
}
