package paint

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

func cruiser() view.Fish {
	return view.Fish{Place: xy(800, 400), Speed: 115, Girth: 0.6, Length: 104, Opacity: 1}
}

// outline returns the mesh of a koi, at one pixel to the pond unit.
func outline(k *koi, f *view.Fish) *mesh {
	m := &mesh{fit: Fit{Scale: 1}}
	k.skin = &skin{size: 1}
	k.settle(f)
	k.draw(m)
	return m
}

// shown returns how far into the pond a mesh reaches from its nearest edge.
func shown(m *mesh) (depth float64) {
	for _, v := range m.vertices {
		depth = max(depth, float64(min(v.DstX, pond.Width-v.DstX, v.DstY, pond.Height-v.DstY)))
	}
	return depth
}

func TestAKoiBendsAlikeAtAnyFrameRate(t *testing.T) {
	turned := func(rate int) animation {
		f := cruiser()
		s := newAnimation(&f)
		for frame := 1; frame <= rate; frame++ {
			f.Heading = pond.Turn(0, 4*float64(frame)/float64(rate)) // it passes the seam at π
			s.swim(&f, 0, 1/float64(rate))
		}
		return s
	}
	want := turned(240)
	if want.curl() < 0.9 {
		t.Fatalf("a hard turn curled the body by only %.2f", want.curl())
	}
	for _, rate := range []int{10, 30, 60, 144} {
		for i, got := range turned(rate).angles {
			if math.Abs(got-want.angles[i]) > 0.05 {
				t.Errorf("at %d frames a second joint %d faces %.2f, want %.2f", rate, i, got, want.angles[i])
			}
		}
	}
}

func TestAKoiStaysWholeThroughTurnsAndWraps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	fish, f := pond.NewFish(r), cruiser()
	k := koi{animation: newAnimation(&f)}
	wraps := 0
	for tick := range 120 * pond.Second {
		if tick%(12*pond.Second) < 3*pond.Second && r.IntN(20) == 0 {
			fish.Steer(pond.Steering{Kind: pond.Toward, To: xy(r.Float64()*pond.Width, r.Float64()*pond.Height)})
		}
		wrapsBefore, shownBefore := fish.Wraps, shown(outline(&k, &f))
		fish.Step()
		f.Place, f.Heading, f.Speed = fish.Place, fish.Heading, fish.Speed
		k.swim(&f, 0, pond.Tick(1).Seconds())
		m := outline(&k, &f)

		if fish.Wraps != wrapsBefore {
			wraps++
			// The corners of a tail's mesh are clear, and may still be in view.
			if most := max(shownBefore, shown(m)); most > 0.1*f.Length {
				t.Errorf("tick %d: it wrapped with %.0f units in view", tick, most)
			}
		}
		for _, v := range m.vertices {
			if reach := xy(float64(v.DstX), float64(v.DstY)).Dist(f.Place) / f.Length; !(reach < tailTip) {
				t.Fatalf("tick %d: part of the fish is %.2f lengths from its head", tick, reach)
			}
		}
		if gap := k.spine.places[0].Dist(k.spine.places[joints-1]) / f.Length; gap < 0.4 {
			t.Fatalf("tick %d: its tail is only %.2f lengths from its nose", tick, gap)
		}
	}
	if wraps == 0 {
		t.Error("the fish never wrapped")
	}
}

func TestAKoiBeatsItsTailFasterWhenItHurries(t *testing.T) {
	beats := func(speed float64, dashing bool) (count int) {
		f := cruiser()
		f.Speed, f.Dashing = speed, dashing
		s, above := newAnimation(&f), false
		for range 600 {
			s.swim(&f, 0, 1.0/60)
			if now := s.pose(f.Place, f.Length).places[joints-1].Y < f.Place.Y; now != above {
				above, count = now, count+1
			}
		}
		return count / 2
	}
	if cruise, chase, dash := beats(115, false), beats(320, false), beats(700, true); cruise < 5 || chase < cruise*3/2 || dash < chase*3/2 {
		t.Errorf("in ten seconds it beat %d times cruising, %d chasing and %d dashing", cruise, chase, dash)
	}
}

func TestTheBellyIsTheHungerMeter(t *testing.T) {
	thin, fat := koi{animation: animation{girth: 0}}, koi{animation: animation{girth: 1}}
	if belly := fat.breadth(0.4) / thin.breadth(0.4); belly < 2.5 {
		t.Errorf("a fat belly is only %.1f times a starving one", belly)
	}
	if skull := fat.breadth(0.05) / thin.breadth(0.05); skull > 1.4 {
		t.Errorf("a fat skull is %.1f times a starving one", skull)
	}
}

func TestAStarvedKoiHasFadedBeforeItIsTakenAway(t *testing.T) {
	f := cruiser()
	k := koi{animation: newAnimation(&f)}
	last := float32(1)
	for f.Starved = 0; f.Starved <= view.StarvedFor; f.Starved += 20 * time.Millisecond {
		k.settle(&f)
		if step := last - k.wash.a; step < 0 || step > 0.05 {
			t.Fatalf("after %v its opacity went from %.2f to %.2f", f.Starved, last, k.wash.a)
		}
		last = k.wash.a
	}
	if last != 0 {
		t.Errorf("it vanished at opacity %.2f", last)
	}
}

func TestAKoiOpensItsMouthOnlyForFoodAhead(t *testing.T) {
	f := cruiser()
	for ahead, want := range map[float64]float64{30: 1, 200: 0, -40: 0} {
		frame := view.Frame{Pellets: []view.Pellet{{Place: f.Place.Add(xy(ahead, 0))}}}
		if got := appetite(&f, &frame); got != want {
			t.Errorf("with food %v ahead it gapes %v, want %v", ahead, got, want)
		}
	}
}

func TestASkinIsPaintedOnceWhileItIsWorn(t *testing.T) {
	w := atlas{side: 2, largest: 256}
	w.makeRoom(100)
	lastUsed := pond.Look{Pattern: pond.Showa}
	first, _ := w.take(lastUsed, 100)
	for seed := range uint8(20) {
		if other, blank := w.take(pond.Look{Seed: seed}, 100); !blank || other == first {
			t.Fatalf("look %d was given a skin in use", seed)
		}
		if _, blank := w.take(lastUsed, 100+float64(seed)/10); blank {
			t.Fatalf("after %d others, the skin in use was lost", seed+1)
		}
	}
	if huge, _ := w.take(lastUsed, 5000); huge.size > float64(w.width) {
		t.Errorf("a skin of %v pixels overflows its place of %d", huge.size, w.width)
	}
}
