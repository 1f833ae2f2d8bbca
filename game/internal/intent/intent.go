// Package intent is everything that a player can ask for. The window and the
// bot speak it; what comes of it shows in the next view. An intent that the
// player has no right to, or that makes no sense just then, does nothing.
package intent

import (
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/net/link"
)

// An Intent is one of the types in this package.
type Intent interface{ intent() }

// Coming and going.
type (
	// Invite opens a room, keeping the fish and the song.
	Invite struct{}
	// Join enters the room that has that code.
	Join struct{ Code string }
	// Reopen enters a kept room, opening it if nobody is there.
	Reopen struct {
		Code    string
		Memory  wire.Keep
		Members wire.Membership
		Songs   []string // paths, to queue again
	}
	// UseServer names a shoal serve or a TURN relay, or none, for the rooms that are entered from now on.
	UseServer struct{ Address string }
	// Leave returns to one's own pond, or gives up a Join.
	Leave struct{}
)

// One's own fish.
type (
	// Dash spends fat on a burst of speed.
	Dash struct{}
	// Play brings back a fish that starved or is watching.
	Play struct{}
	// Watch takes the fish out of the water.
	Watch struct{}
	// Rest pauses hunger, outside a feast, while the player types or chooses.
	Rest struct{ On bool }
	// Screen makes this game a big screen, with no fish and no part in the scores or the lead.
	Screen struct{ On bool }
	// Pad makes this game a controller for a big screen: it fetches no music, and is silent.
	Pad struct{ On bool }
	// Away says that nobody is looking: the fish waits out of the water, and nobody waits for it.
	Away struct{ On bool }
	// ChooseTeam asks for that side in the pearl matches to come. NoTeam is either.
	ChooseTeam struct{ Team pond.Team }
	// Assist sets the help that the player has.
	Assist pond.Assist
	// SetLook sets the player's name and koi.
	SetLook struct {
		Name string
		Look pond.Look
	}
)

// Being together.
type (
	// Say sends a line of chat.
	Say struct{ Text string }
	// Emote shows a feeling.
	Emote struct{ Emote wire.Emote }
	// Mute hides a player's chat and emotes, on this machine only.
	Mute struct {
		Player link.ID
		On     bool
	}
	// HearLate says how much later than the listener this player hears live music, as on a call.
	HearLate struct{ By time.Duration }
	// Calibrate plays clicks on every machine, in step.
	Calibrate struct{ On bool }
)

// An Order goes to the host as it is: a vote, a pause, a skip, a change to the queue or a passing of the lead.
type Order wire.Order

// For the leader only.
type (
	// Start begins a feast, or is Again. Unless Anyway, everyone must be ready.
	Start struct{ Anyway bool }
	// SetRules locks the room, turns hunger off, or lets the queue play on.
	SetRules struct{ Rules wire.Rules }
	// Keep has every player keep the room, under that name.
	Keep struct{ Name string }
	// ShareBests tells a kept room of scores for the days' songs.
	ShareBests struct{ Bests []wire.Best }
	// Remove puts a player out, and moves the room to a new code.
	Remove struct{ Player link.ID }
	// Answer lets a player through the lock, or ignores them for the evening.
	Answer struct {
		Player link.ID
		LetIn  bool
	}
)

func (Invite) intent()     {}
func (Join) intent()       {}
func (Reopen) intent()     {}
func (UseServer) intent()  {}
func (Leave) intent()      {}
func (Dash) intent()       {}
func (Play) intent()       {}
func (Watch) intent()      {}
func (Rest) intent()       {}
func (Screen) intent()     {}
func (Pad) intent()        {}
func (Away) intent()       {}
func (Assist) intent()     {}
func (SetLook) intent()    {}
func (Say) intent()        {}
func (Emote) intent()      {}
func (Mute) intent()       {}
func (Calibrate) intent()  {}
func (Order) intent()      {}
func (Start) intent()      {}
func (HearLate) intent()   {}
func (SetRules) intent()   {}
func (ShareBests) intent() {}
func (Keep) intent()       {}
func (Remove) intent()     {}
func (Answer) intent()     {}
func (ChooseTeam) intent() {}
