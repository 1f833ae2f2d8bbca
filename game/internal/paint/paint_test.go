package paint

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
)

func newPainter(t *testing.T) *Painter {
	t.Helper()
	p, err := New() // which compiles every shader
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// fullPond returns a frame with something of every kind in it.
func fullPond() *view.Frame {
	f := &view.Frame{Time: time.Hour, Music: view.Music{Theme: "current", Energy: 1}}
	for i := range uint8(32) {
		fish := cruiser()
		fish.ID[0], fish.Look = i, pond.LookFrom([4]byte{i, i, i, i})
		fish.Mine, fish.Dashing, fish.Stunned = i == 0, i == 1, i == 2
		f.Fish = append(f.Fish, fish)
		f.Pellets = append(f.Pellets, view.Pellet{Radius: 9, Age: time.Duration(i) * 50 * time.Millisecond, Golden: i%4 == 0})
	}
	f.Fish[3].Starved, f.Fish[4].Held, f.Fish[5].Run, f.Fish[6].Team = time.Second, time.Second, 8, pond.Moon
	for kind := range pond.Kind(pond.Kinds) {
		f.Bodies = append(f.Bodies, view.Body{Kind: kind, Opacity: 1})
	}
	for kind := range view.Rescue + 1 {
		f.Happenings = append(f.Happenings, view.Happening{Kind: kind, Age: 200 * time.Millisecond})
	}
	return f
}

func TestAJumpInRoomTimeDoesNotTangleTheFish(t *testing.T) {
	p, f, screen := newPainter(t), fullPond(), ebiten.NewImage(320, 200)
	for i, now := range []time.Duration{time.Hour, 0, 0, -time.Minute, 1000 * time.Hour} {
		f.Time, f.Fish[0].Heading = now, float64(i)
		p.Draw(screen, f, Options{Light: i%2 == 0})
		sp := &p.school[f.Fish[0].ID].spine
		if span := sp.places[0].Dist(sp.places[joints-1]) / sp.length; !(span > 0.4 && span <= tailTip) {
			t.Errorf("at %v the fish spans %.2f of its length", now, span)
		}
	}
}

func TestTheGroundFadesFromWhatWasShownAndThenKeepsOnePainting(t *testing.T) {
	p, f, screen := newPainter(t), &view.Frame{}, ebiten.NewImage(320, 200)
	play := func(theme string, length time.Duration) {
		f.Music.Theme = theme
		for end := f.Time + length; f.Time < end; f.Time += 250 * time.Millisecond {
			p.Draw(screen, f, Options{})
		}
	}
	d := &p.scenery.backdrop
	play("lantern", time.Second)
	painted := d.after
	if play("current", time.Second); d.before != painted || d.after.palette != paletteOf("current") {
		t.Error("the fade does not go from the last song's painting to this one's")
	}
	shown := p.mood.palette
	if play("moonpool", time.Second); d.before.palette != shown {
		t.Error("a fade that cuts another short does not begin with the palette that was shown")
	}
	if play("moonpool", 2*time.Second); d.before != (ground{}) || d.after.palette != paletteOf("moonpool") {
		t.Error("after the fade, there is not just this song's painting")
	}
}

func TestAFishThatLeavesIsForgotten(t *testing.T) {
	p, f := newPainter(t), fullPond()
	p.follow(f, Options{})
	f.Fish = f.Fish[5:7]
	p.follow(f, Options{})
	if got := len(p.school); got != 2 {
		t.Errorf("%d koi are remembered for 2 fish", got)
	}
}

func TestAHappeningIsGoneBeforeItLeavesTheFrame(t *testing.T) {
	md := newMood("")
	for kind := range view.Rescue + 1 {
		if kind == view.Score {
			continue
		}
		visible := func(age time.Duration) bool {
			m := mesh{fit: Fit{Scale: 1}}
			addHappening(&m, &view.Happening{Kind: kind, Age: age}, &md)
			return slices.ContainsFunc(m.vertices, func(v ebiten.Vertex) bool { return v.ColorR+v.ColorA > 0.01 })
		}
		if young, old := visible(100*time.Millisecond), visible(view.HappeningFor); !young || old {
			t.Errorf("happening %d: visible when young %v, and at its end %v", kind, young, old)
		}
	}
}

func TestTheSpansCoverEachStoneOnce(t *testing.T) {
	stones, d := layStones(), random(1)
	spans := cover(stones)
	for _, s := range stones {
		for range 200 {
			q := pond.Polar(d.between(0, 2*math.Pi), d.between(0, stoneReach))
			at, times := s.centre.Add(xy(q.X*s.radii.X, q.Y*s.radii.Y)), 0
			for _, p := range spans {
				if at.X >= p.from.X && at.X < p.to.X && at.Y >= p.from.Y && at.Y < p.to.Y {
					times++
				}
			}
			if seen := at.X > 0 && at.X < pond.Width && at.Y < min(s.buried, pond.Height); times > 1 || seen && times == 0 {
				t.Fatalf("%v, on the stone at %v, is covered %d times", at, s.centre, times)
			}
		}
	}
}

func TestThePearlBouncesOffTheRocksThatAreDrawnNearest(t *testing.T) {
	var near []pond.Rock
	for _, s := range layStones() {
		if radius := math.Max(s.radii.X, s.radii.Y); radius > pond.PearlRadius && s.haze < 0.3 {
			near = append(near, pond.Rock{Centre: s.centre, Radius: radius})
		}
	}
	if !slices.Equal(near, pond.Rocks[:]) {
		t.Errorf("the near boulders are %v, want %v", near, pond.Rocks)
	}
}
