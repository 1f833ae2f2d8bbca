// Package intent is everything that a player can ask for. The window and the
// bot speak it; what comes of it shows in the next view. An intent that the
// player has no right to, or that makes no sense just then, does nothing.
package intent

import (
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// An Intent is one of the types in this package.
type Intent interface{ intent() }

type is struct{}

func (is) intent() {}

// Coming and going.
type (
	// Invite opens a room, keeping the fish and the song.
	Invite struct{ is }
	// Join enters the room that has that code.
	Join struct {
		is
		Code string
	}
	// Reopen enters a kept room, opening it if nobody is there.
	Reopen struct {
		is
		Code    string
		Memory  wire.Keep
		Members wire.Membership
		Songs   []string // paths, to queue again
	}
	// Leave returns to one's own pond, or gives up a Join.
	Leave struct{ is }
)

// One's own fish.
type (
	// Dash spends fat on a burst of speed.
	Dash struct{ is }
	// Play brings back a fish that starved or is watching.
	Play struct{ is }
	// Watch takes the fish out of the water.
	Watch struct{ is }
	// Rest pauses hunger, outside a feast, while the player types or chooses.
	Rest struct {
		is
		On bool
	}
	// Screen makes this game a big screen, with no fish and no part in the scores or the lead.
	Screen struct {
		is
		On bool
	}
	// Pad makes this game a controller for a big screen: it fetches and plays no music.
	Pad struct {
		is
		On bool
	}
	// Away says that nobody is looking: the fish waits out of the water, and nobody waits for it.
	Away struct {
		is
		On bool
	}
	// SetLook sets the player's name and koi.
	SetLook struct {
		is
		Name string
		Look pond.Look
	}
)

// Being together.
type (
	// Say sends a line of chat.
	Say struct {
		is
		Text string
	}
	// Emote shows a feeling.
	Emote struct {
		is
		Emote wire.Emote
	}
	// Mute hides a player's chat and emotes, on this machine only.
	Mute struct {
		is
		Player link.ID
		On     bool
	}
	// Calibrate plays clicks on every machine, in step.
	Calibrate struct {
		is
		On bool
	}
)

// For the leader only.
type (
	// Start begins a feast, or is Again. Unless Anyway, everyone must be ready.
	Start struct {
		is
		Anyway bool
	}
	// Skip ends the song that is on.
	Skip struct{ is }
	// Reorder moves a song to that place in the queue, counted from zero.
	Reorder struct {
		is
		Entry wire.EntryID
		To    int
	}
	// SetRules locks the room, turns hunger off, or lets the queue play on.
	SetRules struct {
		is
		Rules wire.Rules
	}
	// Keep has every player keep the room, under that name.
	Keep struct {
		is
		Name string
	}
	// Remove puts a player out, and moves the room to a new code.
	Remove struct {
		is
		Player link.ID
	}
	// PassLead makes another player the leader.
	PassLead struct {
		is
		Player link.ID
	}
)
