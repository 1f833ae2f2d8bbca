//go:build e2e && linux

package window

import (
	"image"
	"maps"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

// Where things are in a small window.
var (
	inviteButton = image.Pt(70, 27)
	songCorner   = image.Rect(660, 380, 800, 450)
	nextSong     = image.Rect(500, 300, 700, 440) // on the podium
	sheet        = image.Rect(80, 40, 700, 440)
)

// meet opens two windows, invites from the first, and has the second enter the code.
func meet(t *testing.T, enter func(ann, bob *desk), annArgs ...string) (ann, bob *desk) {
	t.Helper()
	m := rig.Isolated(t)
	ann = newDesk(t, m, small).launch(append(annArgs, "--name", "Ann", "--log-frames")...)
	bob = newDesk(t, m, small).launch("--name", "Bob", "--log-frames")
	ann.see("Ann's own pond", gold, songCorner)
	ann.click(inviteButton)
	ann.Await("room")
	bob.see("Bob's own pond", gold, songCorner)
	bob.xdotool("key", "j")
	bob.see("the field for the code", mint, sheet)
	enter(ann, bob)
	bob.Await("joined", rig.About(ann.ID()))
	if name := ann.Await("joined", rig.About(bob.ID())).Name; name != "Bob" {
		t.Errorf("Ann sees %q", name)
	}
	return ann, bob
}

// pressUntil presses the gold button in an area until that has an effect. A
// button may change under the pointer, or not be ready for a press.
func (d *desk) pressUntil(what string, area image.Rectangle, done func() bool) {
	d.t.Helper()
	var clicked time.Time
	rig.Eventually(d.t, what, func() bool {
		if time.Since(clicked) < 3*time.Second || done() {
			return done()
		}
		d.stir()
		if at, found := d.find(gold, area); found {
			d.click(at)
			clicked = time.Now()
		}
		return false
	})
}

// start has the leader press the gold button, and returns the song that then begins for both.
func start(t *testing.T, ann, bob *desk, area image.Rectangle) rig.Event {
	t.Helper()
	fresh := rig.After(time.Now())
	ann.pressUntil("a song", area, func() bool { return len(ann.Events("song", fresh)) > 0 })
	hers := ann.Await("song", fresh)
	checkOneStart(t, hers, bob.Await("song", fresh))
	return hers
}

// checkOneStart shows only that two players logged the same start. How close they are is for a benchmark to say.
func checkOneStart(t *testing.T, hers, his rig.Event) {
	t.Helper()
	if apart := time.Duration(hers.Starts-his.Starts) * time.Microsecond; hers.Title != his.Title || apart.Abs() > 250*time.Millisecond {
		t.Errorf("Ann's %q and Bob's %q start %v apart", hers.Title, his.Title, apart)
	}
}

// fish returns where a player's fish is in this window now, near enough.
func (d *desk) fish(id string) (x, y float64) {
	// A fish's place is unwrapped, and each wrap is the pond's size and about 140 more.
	wrap := func(at, size float64) float64 { return at - (size+140)*math.Floor((at+70)/(size+140)) }
	f, _ := d.Last("frame").FishOf(id)
	return wrap(f.X, 1600), wrap(f.Y, 900)
}

// steer points at a place in the pond. The pointer trembles, because a fish swims on past one that rests.
func (d *desk) steer(x, y float64) {
	at := image.Pt(int(x/2), int(y/2)).Add(image.Pt(int(time.Now().UnixMicro()%5), 0))
	d.point(at, "sleep", "0.1")
}

// revive presses Swim again, if the fish has starved.
func (d *desk) revive() {
	if _, swims := d.Last("frame").FishOf(d.ID()); !swims {
		d.xdotool("key", "space")
	}
}

// hunt steers at the nearest food that is in the window.
func (d *desk) hunt() {
	x, y := d.fish(d.ID())
	food := rig.Body{X: 800, Y: 450}
	least := math.Inf(1)
	for _, b := range d.Last("frame").Bodies {
		if far := math.Hypot(b.X-x, b.Y-y); b.Kind == "food" && b.X > 0 && b.X < 1590 && b.Y > 0 && b.Y < 890 && far < least {
			food, least = b, far
		}
	}
	d.steer(food.X, food.Y)
}

func TestTwoWindowsMeetByACodeSwimEatAndStart(t *testing.T) {
	t.Parallel()
	ann, bob := meet(t, func(ann, bob *desk) {
		bob.xdotool("type", strings.ToUpper(strings.ReplaceAll(ann.Code(), "-", " "))+".")
		bob.xdotool("key", "Return")
	})
	for _, to := range []struct{ x, y float64 }{{350, 650}, {1100, 300}, {400, 280}} {
		rig.Eventually(t, "Ann to see Bob's fish follow his pointer", func() bool {
			bob.revive()
			bob.steer(to.x, to.y)
			x, y := ann.fish(bob.ID())
			return math.Hypot(x-to.x, y-to.y) < 130
		})
	}
	his := []rig.Match{rig.About(bob.ID()), rig.After(time.Now())}
	rig.Eventually(t, "Bob to eat", func() bool {
		bob.revive()
		bob.hunt()
		return len(bob.Events("ate", his...)) > 0
	})
	pellet := bob.Await("ate", his...).Pellet
	ann.Await("ate", rig.About(bob.ID()), func(e rig.Event) bool { return e.Pellet == pellet })

	start(t, ann, bob, songCorner)
	bob.Stop()
	ann.Await("left", rig.About(bob.ID()))
	ann.Stop()
}

func TestAFeastIsPlayedToThePodiumAndAgain(t *testing.T) {
	t.Parallel()
	var songs []string
	pitches := []string{"A3", "C4", "D4", "E4", "G4", "A4"} // which are the songs' titles too
	for _, pitch := range pitches {
		path := filepath.Join(t.TempDir(), pitch+".wav")
		if out, err := exec.Command("sox", "-n", "-r", "22050", "-b", "16", path, "synth", "0.5", "pluck", pitch, "repeat", "29").CombinedOutput(); err != nil {
			t.Fatalf("sox: %v: %s", err, out)
		}
		songs = append(songs, "--song", path)
	}
	ann, bob := meet(t, func(ann, bob *desk) {
		var copied string
		ann.xdotool("keydown", "ctrl") // held, since a slow frame would see it come and go at once
		rig.Eventually(t, "Ann to copy the code", func() bool {
			ann.xdotool("key", "c")
			copied = ann.here().Run("sh", "-c", "xclip -o -selection clipboard || true")
			return copied == ann.Code()
		})
		ann.xdotool("keyup", "ctrl")
		owner := exec.Command("xclip", "-quiet", "-selection", "clipboard")
		owner.Stdin = strings.NewReader("“" + copied + "”\n")
		bob.here().StartCmd(owner)
		bob.here().Run("sh", "-c", "until xclip -o -selection clipboard; do sleep 0.1; done")
		bob.xdotool("keydown", "ctrl", "key", "v")
		bob.see("the pasted code to enable Join", gold, sheet)
		bob.xdotool("keyup", "ctrl")
		bob.pressUntil("Bob to join", sheet, func() bool { return len(bob.Events("room")) > 0 })
	}, songs...)

	if song := start(t, ann, bob, songCorner); song.Title != pitches[0] {
		t.Fatalf("Start played %q", song.Title)
	}
	// In so short a song the wild koi may get all the food, or a sting take the points back. Then there is another.
	for played, next := range pitches[1:] {
		rig.Eventually(t, "the feast to end", func() bool {
			ann.hunt()
			bob.hunt()
			return len(ann.Events("result")) > played && len(bob.Events("result")) > played
		})
		scores := ann.Last("result").Scores
		if his := bob.Last("result").Scores; !maps.Equal(scores, his) {
			t.Errorf("Ann's scores are %v, and Bob's %v", scores, his)
		}
		if song := start(t, ann, bob, nextSong); song.Title != next {
			t.Errorf("Next song played %q", song.Title)
		}
		if scores[ann.ID()]+scores[bob.ID()] > 0 {
			return
		}
	}
	t.Error("neither player scored in any of the songs")
}
