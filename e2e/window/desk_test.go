//go:build e2e && linux

// Package window plays real windows, as a person would: by looking, pointing and typing.
// A frame can take seconds here. So a test presses once and waits to see the effect, or repeats a press that is harmless twice.
package window

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"slices"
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
	stirs   int
}

// small is cheap to draw in software, and is half the pond's size.
var small = image.Pt(800, 450)

// Colours of the interface that nothing in the water has a long run of.
const (
	gold = 0xffcc66 // the button that a newcomer should press
	mint = 0x80e6c2 // the edge of a field that has the focus
	foam = 0xf0fafa // the knob of a switch that is off
	deep = 0x031421 // and of one that is on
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

// stir moves the pointer a little, clear of any control. Left alone the controls dim, and under the pointer a button is paler.
func (d *desk) stir() {
	d.t.Helper()
	d.stirs++
	d.point(image.Pt(400+d.stirs%2*8, 8))
}

// look returns what is on the display.
func (d *desk) look() *image.RGBA {
	d.t.Helper()
	root := xproto.Drawable(xproto.Setup(d.x).DefaultScreen(d.x).Root)
	reply, err := xproto.GetImage(d.x, xproto.ImageFormatZPixmap, root, 0, 0, uint16(d.size.X), uint16(d.size.Y), ^uint32(0)).Reply()
	if err != nil {
		d.t.Fatal(err)
	}
	for p := range slices.Chunk(reply.Data, 4) {
		p[0], p[2], p[3] = p[2], p[0], 0xff
	}
	return &image.RGBA{Pix: reply.Data, Stride: 4 * d.size.X, Rect: image.Rectangle{Max: d.size}}
}

func near(c color.RGBA, colour uint32) bool {
	return c.R-byte(colour>>16)+2 <= 4 && c.G-byte(colour>>8)+2 <= 4 && c.B-byte(colour)+2 <= 4
}

// find returns the middle of the longest row of pixels of a colour in an area, if it is long enough for a control.
func (d *desk) find(colour uint32, area image.Rectangle) (middle image.Point, found bool) {
	d.t.Helper()
	picture, longest := d.look(), 50
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x, run := area.Min.X, 0; x < area.Max.X; x++ {
			if !near(picture.RGBAAt(x, y), colour) {
				run = 0
			} else if run++; run > longest {
				longest, middle, found = run, image.Pt(x-run/2, y), true
			}
		}
	}
	return middle, found
}

// see waits until find finds a colour inside an area.
func (d *desk) see(what string, colour uint32, area image.Rectangle) {
	d.t.Helper()
	rig.Eventually(d.t, what, func() bool {
		d.stir()
		_, found := d.find(colour, area)
		return found
	})
}

// seeAt waits until each of some pixels has a colour, all at once.
func (d *desk) seeAt(what string, colour uint32, pixels ...image.Point) {
	d.t.Helper()
	rig.Eventually(d.t, what, func() bool {
		picture := d.look()
		return !slices.ContainsFunc(pixels, func(p image.Point) bool { return !near(picture.RGBAAt(p.X, p.Y), colour) })
	})
}
