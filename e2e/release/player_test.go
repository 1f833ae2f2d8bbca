//go:build e2e && linux

package release

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"shoal/e2e/internal/rig"
)

const nobody = 65534

func asNobody(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return cmd
}

// publicFolder is t.TempDir for an ordinary user.
func publicFolder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	sh(t, dir, "chmod 755 .. && chmod 777 .")
	return dir
}

// A desk is a machine with an ordinary user at it.
type desk struct {
	*rig.Machine

	t    *testing.T
	home string
}

func newDesk(t *testing.T) desk { return desk{rig.Isolated(t), t, publicFolder(t)} }

func (d desk) withScreen() desk {
	// Its only socket is an abstract one, which belongs to the machine.
	x := d.Start("Xvfb", ":0", "-displayfd", "1", "-nolock", "-nolisten", "unix", "-noreset", "-ac", "-screen", "0", "1280x720x24")
	rig.Eventually(d.t, "the display", func() bool { return x.Stdout() != "" })
	d.Setenv("DISPLAY", ":0")
	return d
}

func (d desk) start(program string, args ...string) *rig.Process {
	cmd := asNobody(program, args...)
	cmd.Dir, cmd.Env = d.home, []string{"HOME=" + d.home}
	return d.StartCmd(cmd)
}

// doubleClick starts the game as a launcher does: with no arguments, and nobody
// reading its output. It finds other programs only in path.
func (d desk) doubleClick(binary, path string) *rig.Process {
	return d.start("sh", "-c", `PATH=$1 exec "$0" >/dev/null 2>&1`, binary, path)
}

func (d desk) awaitWindow() string {
	return strings.TrimSpace(d.Run("xdotool", "search", "--sync", "--onlyvisible", "--limit", "1", "--name", "^Shoal"))
}

func (d desk) reportPath() string {
	return filepath.Join(d.home, ".config", "shoal", "crash-report.txt")
}

// play joins a friend, who must see the fish follow the pointer.
func play(t *testing.T, binary string) {
	d := newDesk(t).withScreen()
	friend := d.Bot("--log-frames")
	game := d.start(binary, append(strings.Split(friend.Code(), "-"), "--no-public")...)
	player := friend.Await("joined").Player
	window := d.awaitWindow()
	moves := 0
	rig.Eventually(t, "the fish to circle the pointer", func() bool {
		moves++ // A fish swims on past a pointer that rests.
		d.Run("xdotool", "mousemove", "--window", window, strconv.Itoa(500+moves*37%200), "300", "sleep", "0.2")
		return circles(player, friend.Events("frame", rig.After(time.Now().Add(-5*time.Second))))
	})
	game.Stop()
	if left := friend.Await("left", rig.About(player)); left.Reason != "goodbye" || game.Stderr() != "" {
		t.Errorf("it left by %q, having printed %q", left.Reason, game.Stderr())
	}
	read(t, d.home, ".config", "shoal", "player-1", "identity.json")
}

// circles reports whether a fish swam far and got nowhere, which one left to itself never does.
func circles(player string, frames []rig.Event) bool {
	var path []rig.Fish
	for _, frame := range frames {
		if fish, ok := frame.FishOf(player); ok {
			path = append(path, fish)
		}
	}
	apart := func(i, j int) float64 { return math.Hypot(path[i].X-path[j].X, path[i].Y-path[j].Y) }
	var swum float64
	for i := 1; i < len(path); i++ {
		swum += apart(i-1, i)
	}
	return swum > 300 && apart(0, len(path)-1) < swum/3
}

func runWithNoDisplay(t *testing.T, binary string) {
	d := newDesk(t)
	window := d.start(binary, "--no-public")
	if code, said := window.Wait(), window.Stderr(); code != 1 || strings.Count(said, "\n") != 1 || !strings.Contains(said, "shoal bot") {
		t.Errorf("the window exited with %d, printing %q", code, said)
	}
	bot := d.start(binary, "bot", "--no-public")
	rig.Eventually(t, "the code", func() bool { return strings.Count(bot.Stdout(), "-") == 3 })
	bot.Signal(os.Interrupt)
	if code := bot.Wait(); code != 0 || bot.Stderr() != "" {
		t.Errorf("on SIGINT the bot exited with %d, printing %q", code, bot.Stderr())
	}
}

// doubleClickWithNoDisplay is a desktop that has only Wayland, and so a dialog but no X11.
func doubleClickWithNoDisplay(t *testing.T, binary string) {
	d := newDesk(t)
	sh(t, d.home, `printf '#!/bin/sh\necho "$@" > told\n' > zenity && chmod 755 zenity`)
	code := d.doubleClick(binary, d.home).Wait()
	if told := string(read(t, d.home, "told")); code != 1 || !strings.Contains(told, "window") || !strings.Contains(told, d.reportPath()) {
		t.Errorf("it exited with %d, and the dialog said %q", code, told)
	}
	read(t, d.reportPath())
}

func doubleClickAndCrash(t *testing.T, binary string) {
	d := newDesk(t).withScreen()
	game := d.doubleClick(binary, d.home)
	d.awaitWindow()
	game.Signal(syscall.SIGABRT)
	game.Wait()
	d.awaitWindow() // The game's own is gone, so this is the alert.
	if report := string(read(t, d.reportPath())); !strings.Contains(report, "SIGABRT") || !strings.Contains(report, "shoal/game.Run") {
		t.Errorf("the report is\n%.2000s", report)
	}
}
