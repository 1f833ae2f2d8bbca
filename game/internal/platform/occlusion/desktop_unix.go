//go:build unix && !darwin

package occlusion

import (
	"io"
	"os"
	"sync"
	"sync/atomic"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// A desktop listens for the X server's VisibilityNotify. Under a compositor
// every window has a buffer of its own, and the server never calls one covered.
type desktop struct {
	conn      *xgb.Conn // nil if there is none
	obscured  atomic.Bool
	listening sync.WaitGroup
}

// open comes before the window is shown, so that no event is missed.
func (d *desktop) open() {
	xgb.Logger.SetOutput(io.Discard) // It complains of a missing .Xauthority even when none is needed.
	conn, err := xgb.NewConn()
	if err != nil {
		return
	}
	// Processes in two sandboxes may have one id, and then neither knows its window.
	own := ownWindows(conn)
	if len(own) != 1 || xproto.ChangeWindowAttributesChecked(conn, own[0], xproto.CwEventMask, []uint32{xproto.EventMaskVisibilityChange}).Check() != nil {
		conn.Close()
		return
	}
	d.conn = conn
	d.listening.Go(d.listen)
}

// ownWindows returns the outermost windows that are marked with this process's id.
// Ebitengine does not give out its own, and a window manager may have framed it already.
func ownWindows(conn *xgb.Conn) (own []xproto.Window) {
	const name = "_NET_WM_PID"
	pid, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
	if err != nil {
		return nil
	}
	level := []xproto.Window{xproto.Setup(conn).DefaultScreen(conn).Root}
	for len(level) > 0 && len(own) == 0 {
		// All of a level is asked about before any reply is awaited.
		owners, trees := map[xproto.Window]xproto.GetPropertyCookie{}, map[xproto.Window]xproto.QueryTreeCookie{}
		for _, window := range level {
			owners[window] = xproto.GetProperty(conn, false, window, pid.Atom, xproto.AtomCardinal, 0, 1)
			trees[window] = xproto.QueryTree(conn, window)
		}
		level = nil
		for window, asked := range owners {
			if owner, err := asked.Reply(); err == nil && len(owner.Value) == 4 && int(xgb.Get32(owner.Value)) == os.Getpid() {
				own = append(own, window)
			}
			if tree, err := trees[window].Reply(); err == nil {
				level = append(level, tree.Children...)
			}
		}
	}
	return own
}

func (d *desktop) listen() {
	defer d.obscured.Store(false)
	for {
		event, err := d.conn.WaitForEvent()
		if event == nil && err == nil { // The connection is closed.
			return
		}
		if change, ok := event.(xproto.VisibilityNotifyEvent); ok {
			d.obscured.Store(change.State == xproto.VisibilityFullyObscured)
		}
	}
}

func (d *desktop) covers() bool { return d.obscured.Load() }

func (d *desktop) close() {
	if d.conn != nil {
		d.conn.Close()
		d.listening.Wait()
	}
}
