//go:build e2e && linux

// Package window plays real windows, as a person would: by looking, pointing and typing.
package window

import (
	"fmt"
	"image"
	"io"
	"os"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"shoal/e2e/internal/rig"
)

// A desk is a display of its own, which one window fills.
type desk struct {
	*rig.Player

	t       testing.TB
	machine *rig.Machine
	display string
	size    image.Point
	x       *xgb.Conn
}

// small is cheap to draw in software, and is half the pond's size.
var small = image.Pt(800, 450)

// Colours of the interface that nothing in the water has a long run of.
const (
	gold = 0xffcc66 // the button that a newcomer should press
	mint = 0x80e6c2 // the edge of a field that has the focus
)

var displays atomic.Int32

func init() { xgb.Logger.SetOutput(io.Discard) }

func newDesk(t testing.TB, m *rig.Machine, size image.Point) *desk {
	t.Helper()
	// The socket is a file, which the namespace does not keep from other tests.
	d := &desk{t: t, machine: m, size: size, display: fmt.Sprintf(":%d", 1000+os.Getpid()%3000*16+int(displays.Add(1))%16)}
	server := m.Start("Xvfb", d.display, "-noreset", "-ac", "-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	t.Cleanup(func() {
		server.Signal(syscall.SIGTERM) // so that it removes that file
		server.Wait()
	})
	rig.Eventually(t, "the X server", func() bool {
		var err error
		d.x, err = xgb.NewConnDisplay(d.display)
		return err == nil
	})
	t.Cleanup(d.x.Close)
	return d
}

// here makes the next program start at this desk.
func (d *desk) here() *rig.Machine {
	d.machine.Setenv("DISPLAY", d.display)
	return d.machine
}

func (d *desk) launch(args ...string) *desk {
	d.t.Helper()
	d.Player = d.here().Window(args...)
	return d
}

func (d *desk) xdotool(args ...string) {
	d.t.Helper()
	d.here().Run("xdotool", args...)
}

func (d *desk) point(at image.Point, then ...string) {
	d.t.Helper()
	d.xdotool(append([]string{"mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y)}, then...)...)
}

// click leaves the pointer where it clicked, since a slow frame reads both at once.
func (d *desk) click(at image.Point) {
	d.t.Helper()
	d.point(at, "click", "1")
}

// find returns the middle of the longest row of pixels of a colour, if it is long enough for a control.
func (d *desk) find(colour uint32) (middle image.Point, found bool) {
	d.t.Helper()
	root := xproto.Drawable(xproto.Setup(d.x).DefaultScreen(d.x).Root)
	picture, err := xproto.GetImage(d.x, xproto.ImageFormatZPixmap, root, 0, 0, uint16(d.size.X), uint16(d.size.Y), ^uint32(0)).Reply()
	if err != nil {
		d.t.Fatal(err)
	}
	near := func(a byte, b uint32) bool { return a-byte(b)+2 <= 4 }
	run, longest := 0, 50
	for i := range d.size.X * d.size.Y {
		if p := picture.Data[4*i:]; !near(p[0], colour) || !near(p[1], colour>>8) || !near(p[2], colour>>16) {
			run = 0
		} else if run++; run > longest {
			longest, middle, found = run, image.Pt(i%d.size.X-run/2, i/d.size.X), true
		}
	}
	return middle, found
}

// see waits until find finds a colour inside an area.
func (d *desk) see(what string, colour uint32, area image.Rectangle) {
	d.t.Helper()
	rig.Eventually(d.t, what, func() bool {
		at, found := d.find(colour)
		return found && at.In(area)
	})
}
