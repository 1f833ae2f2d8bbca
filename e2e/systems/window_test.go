//go:build e2e && linux

package systems

import (
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
	"github.com/jezek/xgb/xproto"

	"shoal/e2e/internal/rig"
)

func init() { xgb.Logger.SetOutput(io.Discard) }

// A display is an X server, with no window manager.
type display struct {
	t    *testing.T
	x    *xgb.Conn
	root xproto.Drawable
}

var monitor = image.Rect(0, 0, 800, 600)

func newDisplay(t *testing.T, m *rig.Machine) display {
	t.Helper()
	// The socket is a file, which the namespace does not keep from other tests.
	name := fmt.Sprint(":", 50000+os.Getpid()%10000)
	server := m.Start("Xvfb", name, "-displayfd", "1", "-noreset", "-ac", "-screen", "0", fmt.Sprintf("%dx%dx24", monitor.Dx(), monitor.Dy()))
	t.Cleanup(func() {
		server.Signal(syscall.SIGTERM) // so that it removes its socket
		server.Wait()
	})
	rig.Eventually(t, "the display", func() bool { return strings.HasSuffix(server.Stdout(), "\n") })
	m.Setenv("DISPLAY", name)
	x, err := xgb.NewConnDisplay(name)
	must(t, err)
	t.Cleanup(x.Close)
	return display{t, x, xproto.Drawable(xproto.Setup(x).DefaultScreen(x).Root)}
}

// water returns where the screen shows a picture of many colours that are mostly blue or green, if it does.
func (d display) water() (lit image.Rectangle, shown bool) {
	d.t.Helper()
	time.Sleep(200 * time.Millisecond) // Reading the screen takes the time that the game needs to draw.
	picture, err := xproto.GetImage(d.x, xproto.ImageFormatZPixmap, d.root, 0, 0, uint16(monitor.Dx()), uint16(monitor.Dy()), ^uint32(0)).Reply()
	must(d.t, err)
	watery, colours := 0, map[[3]byte]bool{}
	for i := range monitor.Dx() * monitor.Dy() {
		if bgr := [3]byte(picture.Data[4*i:]); bgr[0] > bgr[2] || bgr[1] > bgr[2] {
			x, y := i%monitor.Dx(), i/monitor.Dx()
			watery, colours[bgr], lit = watery+1, true, lit.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return lit, len(colours) > 1000 && watery > lit.Dx()*lit.Dy()/2
}

// awaitWater waits for water, and returns where it is.
func (d display) awaitWater() (lit image.Rectangle) {
	d.t.Helper()
	rig.Eventually(d.t, "water on the screen", func() (shown bool) {
		lit, shown = d.water()
		return shown
	})
	return lit
}

// homeWith returns a home whose first player has those settings.
func homeWith(t *testing.T, settings string) string {
	home := t.TempDir()
	must(t, os.Mkdir(filepath.Join(home, "player-1"), 0o700))
	must(t, os.WriteFile(filepath.Join(home, "player-1", "settings.json"), []byte(settings), 0o600))
	return home
}

// Wine's own HLSL compiler refuses Ebitengine's shaders, as a bad driver might.
func drawUnderWine(t *testing.T, exe string) {
	m := rig.Isolated(t)
	d := newDisplay(t, m)
	m.StartWine()
	friend := m.Bot()
	home := homeWith(t, `{"window_width": 480, "window_height": 270, "frame_cap": 15}`)
	first := m.Play("wine", exe, friend.Code(), "--home", home)
	rig.Eventually(t, "OpenGL to be remembered", func() bool { return saved(home).OpenGL })
	failed := time.Now()
	d.awaitWater()
	friend.Await("joined", rig.After(failed))
	if said := first.Stderr(); !strings.Contains(said, "with DirectX") || strings.Contains(said, "float4") {
		t.Errorf("it said:\n%s", said)
	}

	m.Run("wine", "taskkill", "/f", "/im", "shoal.exe")
	first.Wait()
	rig.Eventually(t, "the first window to go", func() bool {
		_, shown := d.water()
		return !shown
	})
	killed := time.Now()
	again := m.Play("wine", exe, friend.Code(), "--home", home)
	d.awaitWater()
	friend.Await("ready", rig.About(again.ID()), rig.After(killed))
	again.Await("ate", rig.About(friend.ID())) // The bot hunts, and nobody steers the window's fish.
	if said := again.Stderr(); strings.Contains(said, "DirectX") {
		t.Errorf("it tried DirectX again:\n%s", said)
	}
}

// A saver stands in for a desktop's screen saver on the session bus.
type saver chan dbus.Sender

func (s saver) Inhibit(from dbus.Sender, _, _ string) (uint32, *dbus.Error) {
	s <- from
	return 1, nil
}

func newSaver(t *testing.T, m *rig.Machine) (saver, *dbus.Conn) {
	const name, address = "org.freedesktop.ScreenSaver", "unix:abstract=session"
	daemon := m.Start("dbus-daemon", "--session", "--print-address", "--address", address)
	rig.Eventually(t, "the session bus", func() bool { return daemon.Stdout() != "" })
	m.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
	var bus *dbus.Conn
	var err error
	m.Do(func() { bus, err = dbus.Connect(address) })
	must(t, err)
	t.Cleanup(func() { _ = bus.Close() })
	s := make(saver, 8)
	must(t, bus.Export(s, "/org/freedesktop/ScreenSaver", name))
	_, err = bus.RequestName(name, 0)
	must(t, err)
	return s, bus
}

func TestAWindowFromALargerScreenOpensInReachAndStaysLitForASong(t *testing.T) {
	m := rig.Isolated(t)
	d := newDisplay(t, m)
	must(t, screensaver.Init(d.x))
	inhibited, bus := newSaver(t, m)
	leader := m.Bot("--start-with", "3", "--song", rig.Tune(t, t.TempDir(), songTitle, 12))
	home := homeWith(t, `{"window_width": 480, "window_height": 270, "window_x": 3000, "window_y": -500, "frame_cap": 15}`)
	window := m.Window(leader.Code(), "--home", home)
	if at, want := d.awaitWater(), image.Rect(320, 40, 800, 310); at != want {
		t.Errorf("it opened at %v, not %v", at, want)
	}
	m.Run("xdotool", "search", "--onlyvisible", "--name", "^Shoal", "windowmove", "123", "100")
	rig.Eventually(t, "its new place to be saved", func() bool { return saved(home).WindowX == 123 })
	if len(inhibited) > 0 {
		t.Error("it kept the screen lit with no song on")
	}

	m.Bot(leader.Code())
	rig.Eventually(t, "the desktop to be asked", func() bool { return len(inhibited) > 0 })
	var last uint32
	rig.Eventually(t, "the X server's idle time to start again", func() bool {
		info, err := screensaver.QueryInfo(d.x, d.root).Reply()
		must(t, err)
		was := last
		last = info.MsSinceUserInput
		return last < was
	})
	window.Await("result")
	asker := string(<-inhibited)
	rig.Eventually(t, "the request to be lifted", func() (gone bool) {
		var there bool
		must(t, bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, asker).Store(&there))
		return !there
	})
}
