package window

import (
	"testing"
	"time"

	"shoal/game/internal/profile"
)

// play runs frames that each take a time, and returns when the last one ended.
func play(p *Pacer, now time.Time, frames int, each time.Duration, limit int, quality profile.Quality) time.Time {
	for range frames {
		now = now.Add(p.Wait(now))
		p.Begin(now, limit, quality)
		now = now.Add(each)
	}
	return now
}

var start = time.Unix(1e9, 0)

func TestFramesKeepToTheCap(t *testing.T) {
	var p Pacer
	took := play(&p, start, 300, 2*time.Millisecond, 30, profile.Auto).Sub(start)
	if took < 9900*time.Millisecond || took > 10*time.Second || p.Light {
		t.Errorf("300 frames at 30 a second took %v; lighter: %v", took, p.Light)
	}
	if took := play(new(Pacer), start, 144, time.Second/144, 0, profile.Auto).Sub(start); took > time.Second {
		t.Errorf("with no cap, 144 frames took %v", took)
	}
}

func TestThePictureLightensWhenFramesRunLongButNotForAHitch(t *testing.T) {
	var p Pacer
	now := start
	for range 20 {
		now = play(&p, now, 2, 600*time.Millisecond, 0, profile.Auto)
		now = play(&p, now, 60, 16*time.Millisecond, 0, profile.Auto)
	}
	if now = play(&p, now, 30, time.Second, 0, profile.Auto); p.Light {
		t.Fatal("hitches, or being covered, lightened the picture")
	}
	if now = play(&p, now, 25, 40*time.Millisecond, 0, profile.Auto); !p.Light {
		t.Fatal("a second of long frames did not lighten the picture")
	}
	if now = play(&p, now, 600, 5*time.Millisecond, 0, profile.Auto); !p.Light {
		t.Fatal("the picture went back to what was too slow")
	}
	if play(&p, now, 100, 80*time.Millisecond, 0, profile.Full); p.Light {
		t.Fatal("the player's choice was overruled")
	}
}

func TestThePictureLightensOnAMachineThatIsNeverQuick(t *testing.T) {
	var p Pacer
	if play(&p, start, 8, 2*time.Second, 0, profile.Auto); !p.Light {
		t.Error("it did not")
	}
}

func TestAHiddenWindowRests(t *testing.T) {
	var p Pacer
	if p.Idle(start); p.Wait(start) != idleFrame {
		t.Errorf("it waits %v", p.Wait(start))
	}
}
