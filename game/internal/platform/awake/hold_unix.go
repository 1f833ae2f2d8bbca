//go:build unix && !darwin

package awake

import (
	"context"
	"io"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// hold asks twice. A desktop, above all one on Wayland, blanks the screen itself
// and listens on the session bus. Under a bare window manager the X server does it.
func hold(ctx context.Context) {
	// The desktop lifts the request when the connection closes, as it does with ctx.
	if bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx)); err == nil {
		defer bus.Close()
		if bus.Auth(nil) == nil && bus.Hello() == nil {
			const saver = "org.freedesktop.ScreenSaver"
			bus.Object(saver, "/org/freedesktop/ScreenSaver").Go(saver+".Inhibit", dbus.FlagNoAutoStart, nil, "Shoal", "A game is on")
		}
	}
	xgb.Logger.SetOutput(io.Discard) // It complains of a missing .Xauthority even when none is needed.
	x, err := xgb.NewConn()
	if err != nil {
		<-ctx.Done()
		return
	}
	defer x.Close()
	for ctx.Err() == nil {
		xproto.ForceScreenSaver(x, xproto.ScreenSaverReset)
		select {
		case <-ctx.Done():
		case <-time.After(5 * time.Second):
		}
	}
}
