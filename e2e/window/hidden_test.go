//go:build e2e && linux

package window

import (
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"

	"shoal/e2e/internal/rig"
)

// launchManaged is launch under a window manager, without which nothing can be minimised.
func (d *desk) launchManaged(args ...string) *desk {
	d.t.Helper()
	ready := filepath.Join(d.t.TempDir(), "ready")
	d.here().Start("openbox", "--sm-disable", "--startup", "touch "+ready)
	rig.Eventually(d.t, "the window manager", func() bool {
		_, err := os.Stat(ready)
		return err == nil
	})
	d.machine.Setenv("LP_NUM_THREADS", "2") // On one core, software OpenGL would start no threads.
	d.launch(args...)
	rig.Eventually(d.t, "the first frame", d.lit)
	return d
}

// A hiding is a way to put the window out of sight. It returns how to bring it back.
type hiding struct {
	name string
	hide func(*desk) (show func())
}

var hidings = []hiding{
	{"minimised", func(d *desk) func() {
		window := strings.TrimSpace(d.here().Run("xdotool", "search", "--onlyvisible", "--name", "^Shoal"))
		d.xdotool("windowminimize", "--sync", window)
		return func() { d.xdotool("windowactivate", window) }
	}},
	{"covered", func(d *desk) func() {
		cover, err := xproto.NewWindowId(d.x)
		if err != nil {
			d.t.Fatal(err)
		}
		root := xproto.Setup(d.x).DefaultScreen(d.x).Root
		xproto.CreateWindow(d.x, 0, cover, root, 0, 0, uint16(d.size.X), uint16(d.size.Y), 0, xproto.WindowClassInputOutput, 0,
			xproto.CwBackPixel|xproto.CwOverrideRedirect, []uint32{0, 1})
		xproto.MapWindow(d.x, cover)
		return func() { xproto.DestroyWindow(d.x, cover) }
	}},
	{"elsewhere", func(d *desk) func() {
		d.xdotool("set_desktop", "1")
		return func() { d.xdotool("set_desktop", "0") }
	}},
}

// cpu returns how long a process's threads have run, of those whose names begin so.
func cpu(p *rig.Player, prefix string) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", p.PID())) // The pattern is sound.
	for _, thread := range threads {
		name, _ := os.ReadFile(thread + "/comm") // A thread that has just ended counts for nothing.
		stat, _ := os.ReadFile(thread + "/schedstat")
		ran, _, _ := strings.Cut(string(stat), " ")
		if ns, err := strconv.ParseInt(ran, 10, 64); err == nil && strings.HasPrefix(string(name), prefix) {
			total += time.Duration(ns)
		}
	}
	return total
}

// drawsWhileItPlays reports whether software OpenGL's threads run at all during the room's next 60 steps.
func (d *desk) drawsWhileItPlays() bool {
	d.t.Helper()
	drawn, steps := cpu(d.Player, "llvmpipe"), len(d.Events("frame"))
	rig.Eventually(d.t, "the room to go on", func() bool { return len(d.Events("frame")) >= steps+60 })
	return cpu(d.Player, "llvmpipe") != drawn
}

func TestAHiddenWindowDrawsNothingAndPlaysOn(t *testing.T) {
	t.Parallel()
	m := rig.Isolated(t)
	friend := m.Bot("--start-with", "3", "--song", rig.Tune(t, t.TempDir(), "Unseen", 12))
	ann := newDesk(t, m, small).launchManaged(friend.Code(), "--name", "Ann", "--log-frames")
	ann.Await("joined", rig.About(friend.ID()))
	for _, way := range hidings {
		show := way.hide(ann)
		rig.Eventually(t, "no drawing while "+way.name, func() bool { return !ann.drawsWhileItPlays() })
		if way.name == "covered" {
			playAndHost(t, ann, friend)
		}
		show()
		rig.Eventually(t, "drawing after being "+way.name, ann.drawsWhileItPlays)
	}
	ann.Stop()
}

// playAndHost has Ann sit through a song, which the friend starts when a third player
// comes. They both leave, so that she is the host, and then she lets another in.
func playAndHost(t *testing.T, ann *desk, friend *rig.Player) {
	t.Helper()
	third := ann.machine.Bot(friend.Code())
	checkOneStart(t, ann.Await("song"), friend.Await("song"))
	if hers, his := ann.Await("result").Scores, friend.Await("result").Scores; !maps.Equal(hers, his) {
		t.Errorf("Ann's scores are %v, and her friend's %v", hers, his)
	}
	rig.Eventually(t, "the song to be counted in Ann's records", func() bool {
		saved, _ := os.ReadFile(filepath.Join(ann.Home, "player-1", "settings.json")) // It may not be there yet.
		return strings.Contains(string(saved), `"counted"`)
	})
	third.Stop()
	friend.Stop()
	rig.Eventually(t, "Ann to host", func() bool { return ann.Last("host").Player == ann.ID() })
	ann.Await("ate", rig.About(ann.machine.Bot(ann.Code()).ID()))
}

// BenchmarkHidden takes the share of a core that a window in a room uses, in view and
// out of it. The baseline is a bot with sound, which does all but draw.
func BenchmarkHidden(b *testing.B) {
	m := rig.Isolated(b)
	bot := m.Bot("--sound")
	d := newDesk(b, m, image.Pt(1280, 720)).launchManaged(bot.Code(), "--name", "Ann")
	measure := func(name string, p *rig.Player) {
		const settle, span = 2 * time.Second, 5 * time.Second
		time.Sleep(settle)
		before := cpu(p, "")
		time.Sleep(span)
		b.ReportMetric(100*(cpu(p, "")-before).Seconds()/span.Seconds(), name+"-%")
	}
	for b.Loop() {
		time.Sleep(5 * time.Second) // Both synthesise their sounds at launch.
		measure("shown", d.Player)
		for _, way := range hidings {
			show := way.hide(d)
			if measure(way.name, d.Player); way.name == "covered" {
				measure("bot", bot)
			}
			show()
			time.Sleep(time.Second)
		}
	}
	b.ReportMetric(0, "ns/op")
}
