//go:build !windows && !darwin && !js

package clipboard

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// A Clipboard is the X server's CLIPBOARD selection. X keeps no text itself:
// whoever copied last is asked for it at each paste, so an unseen window stays
// to answer. The zero value is ready to use, from one goroutine.
type Clipboard struct {
	conn    *xgb.Conn
	window  xproto.Window
	copied  atomic.Pointer[string]
	answers chan xproto.SelectionNotifyEvent
	serving sync.WaitGroup

	selection, targets, utf8 xproto.Atom
}

const (
	patience  = 500 * time.Millisecond // for the program that copied
	mostWords = 1024                   // of four bytes: more than any field holds
)

var errNoText = errors.New("the clipboard holds no text")

func (c *Clipboard) connect() error {
	if c.conn != nil {
		return nil
	}
	xgb.Logger.SetOutput(io.Discard) // It complains of a missing .Xauthority even when none is needed.
	conn, err := xgb.NewConn()
	if err != nil {
		return fmt.Errorf("no X server: %w", err)
	}
	if err := c.prepare(conn); err != nil {
		conn.Close()
		return fmt.Errorf("the X server refused: %w", err)
	}
	c.conn, c.answers = conn, make(chan xproto.SelectionNotifyEvent, 1)
	c.serving.Go(c.serve)
	return nil
}

func (c *Clipboard) prepare(conn *xgb.Conn) (err error) {
	for name, atom := range map[string]*xproto.Atom{"CLIPBOARD": &c.selection, "TARGETS": &c.targets, "UTF8_STRING": &c.utf8} {
		reply, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
		if err != nil {
			return err
		}
		*atom = reply.Atom
	}
	if c.window, err = xproto.NewWindowId(conn); err != nil {
		return err
	}
	root := xproto.Setup(conn).DefaultScreen(conn).Root
	return xproto.CreateWindowChecked(conn, 0, c.window, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check()
}

func (c *Clipboard) serve() {
	for {
		event, err := c.conn.WaitForEvent()
		switch e := event.(type) {
		case nil:
			if err == nil { // The connection is closed.
				return
			}
		case xproto.SelectionRequestEvent:
			c.answer(e)
		case xproto.SelectionNotifyEvent:
			select {
			case c.answers <- e:
			default:
			}
		}
	}
}

// answer hands the copied text to a program that is pasting.
func (c *Clipboard) answer(e xproto.SelectionRequestEvent) {
	reply := xproto.SelectionNotifyEvent{Time: e.Time, Requestor: e.Requestor, Selection: e.Selection, Target: e.Target, Property: e.Property}
	switch text := c.copied.Load(); {
	case e.Target == c.targets:
		list := make([]byte, 8)
		xgb.Put32(list, uint32(c.targets))
		xgb.Put32(list[4:], uint32(c.utf8))
		xproto.ChangeProperty(c.conn, xproto.PropModeReplace, e.Requestor, e.Property, xproto.AtomAtom, 32, 2, list)
	case text != nil && (e.Target == c.utf8 || e.Target == xproto.AtomString):
		xproto.ChangeProperty(c.conn, xproto.PropModeReplace, e.Requestor, e.Property, e.Target, 8, uint32(len(*text)), []byte(*text))
	default:
		reply.Property = xproto.AtomNone
	}
	xproto.SendEvent(c.conn, false, e.Requestor, xproto.EventMaskNoEvent, string(reply.Bytes()))
}

// Write puts text on the clipboard, until Close or until something else is copied.
func (c *Clipboard) Write(text string) error {
	if err := c.connect(); err != nil {
		return err
	}
	c.copied.Store(&text)
	return xproto.SetSelectionOwnerChecked(c.conn, c.window, c.selection, xproto.TimeCurrentTime).Check()
}

// Read returns the text on the clipboard, or the start of a long one.
func (c *Clipboard) Read() (string, error) {
	if err := c.connect(); err != nil {
		return "", err
	}
	select {
	case <-c.answers: // one that came too late for the last Read
	default:
	}
	xproto.ConvertSelection(c.conn, c.window, c.selection, c.utf8, c.selection, xproto.TimeCurrentTime)
	select {
	case e := <-c.answers:
		if e.Property == xproto.AtomNone {
			return "", errNoText
		}
	case <-time.After(patience):
		return "", errNoText
	}
	reply, err := xproto.GetProperty(c.conn, true, c.window, c.selection, c.utf8, 0, mostWords).Reply()
	if err != nil || reply.Type != c.utf8 {
		return "", errNoText
	}
	return string(reply.Value), nil
}

// Close lets go of the X server, and with it of what was copied.
func (c *Clipboard) Close() {
	if c.conn != nil {
		c.conn.Close()
		c.serving.Wait()
	}
}
