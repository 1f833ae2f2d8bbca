package game

import (
	"shoal/game/internal/profile"
	"shoal/game/internal/view"
)

// Status is what the program around the window may need to show.
type Status struct {
	Room     string // its code, which may change; empty outside a room
	HideCode bool
	Renamed  bool // the player has chosen a name since the start
}

// A statusWatch calls Config.OnStatus.
type statusWatch struct {
	changed   func(Status) // may be nil
	savedName string       // at the start
	last      *Status
}

func (w *statusWatch) update(room view.Connection, settings *profile.Settings) {
	status := Status{HideCode: settings.HideCode, Renamed: settings.Name != w.savedName}
	if room.State == view.InRoom || room.State == view.Reconnecting {
		status.Room = room.Code
	}
	if w.changed != nil && (w.last == nil || *w.last != status) {
		w.last = new(status)
		w.changed(status)
	}
}
