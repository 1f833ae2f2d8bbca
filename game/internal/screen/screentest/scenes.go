package screentest

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/internal/share"
	"shoal/net/link"
)

var errSilent = errors.New("no sound device was found, so the game is silent; connect one, and restart Shoal if sound does not return")

// Link is that of a game which serves the page itself.
var Link = share.Link{URL: "http://192.168.178.134:7274/#marble-walnut-harbor-meadow", Local: true}

// A Scene is a way to bring a new Seat to one of the screens.
type Scene struct {
	Name string
	Play func(*Seat)
}

// Scenes bring a new Seat to each of the screens, at its most crowded.
var Scenes = append(slices.Concat(eveningScenes, leadingScenes), []Scene{
	{"welcome", func(s *Seat) { s.Shows.Connection, s.Settings.LastRoom = view.Connection{}, "a-b-c-d" }},
	{"room", func(s *Seat) {
		s.Shows.Connection.Code += "@shoal.example.org:7273"
		s.Shows.Rules.Locked = true
		s.Shows.Notices = []view.Notice{{Text: lang.M("%s is here", Names[1]), Age: time.Second}}
		s.Silence = errSilent
		lag(s)
	}},
	{"misspelt", func(s *Seat) {
		s.Shows.Connection = view.Connection{}
		s.Screen.Join("chair sugar expert pirat")
	}},
	{"joining", func(s *Seat) {
		s.Shows.Connection = view.Connection{State: view.Joining, Stage: link.Found}
		s.Screen.Join("chair sugar expert pirate")
	}},
	{"refused", func(s *Seat) {
		s.Shows.Connection = view.Connection{Failure: link.ErrNoRoute}
		s.Screen.Join("chair sugar expert pirate")
	}},
	{"invitation", func(s *Seat) { s.Link.CanServe = true; s.Strike('i') }},
	{"making the page", func(s *Seat) { s.Link = share.Link{Preparing: true, Progress: 0.4}; s.Strike('i') }},
	{"link", func(s *Seat) { s.Link = Link; s.Strike('i') }},
	{"by address", ByAddress},
	{"on show", func(s *Seat) { s.Strike('b') }},
	{"sound hint", func(s *Seat) { s.Settings.Named, s.NeedsTap = true, true }},
	{"offer of a controller", func(s *Seat) { s.Settings.Named = true; s.AddScreen() }},
	{"pad", BecomePad},
	{"pad in a round", func(s *Seat) { BecomePad(s); s.Feast(80 * time.Second) }},
	{"pad in a team", func(s *Seat) {
		BecomePad(s)
		s.PearlMatch(80*time.Second, 2, 1)
		s.Happens = []view.Happening{{Kind: view.Burst, Team: pond.Moon}}
	}},
	{"beacon", func(s *Seat) { onShow(s); s.Feast(80 * time.Second); s.Say(2, "", wire.Here) }},
	{"big screen", func(s *Seat) { onShow(s); s.Shows.Connection.Code += "@example.org:7273"; s.Wait(4 * time.Second) }},
	{"big feast", func(s *Seat) { onShow(s); s.Feast(80 * time.Second) }},
	{"big podium", func(s *Seat) { onShow(s); s.Finish(1, 2480) }},
	{"players", func(s *Seat) {
		lag(s)
		s.AddScreen()
		s.Strike('p')
	}},
	{"songs", func(s *Seat) {
		s.Feast(80 * time.Second)
		for i, p := range s.Shows.Players {
			s.Shows.Queue = append(s.Shows.Queue, view.Entry{ID: wire.EntryID(i), Track: Song, Owner: p.ID, By: p.Name, Progress: 0.4 * float64(i)})
		}
		s.Shows.Reading = 12
		s.Wait(time.Second)
		s.Strike('l')
	}},
	{"no songs", func(s *Seat) { s.Shows.Leader = ID(len(s.Shows.Players) - 1); s.Strike('l') }},
	{"picker", func(s *Seat) { s.Strike('l'); s.Press("Add a song") }},
	{"built-in songs", chooseBuiltin},
	{"today's song", OpenToday},
	{"today's bests", func(s *Seat) { s.Keep("Tuesday pond"); OpenToday(s) }},
	{"vote", voteToSkip},
	{"beat", FixBeat},
	{"listen along", OfferListening},
	{"listening", func(s *Seat) { Listen(s, s.Shows.Self); s.Press("Listening") }},
	{"listening in a round", func(s *Seat) { Listen(s, s.Shows.Self); s.Feast(80 * time.Second) }},
	{"hearing it late", func(s *Seat) { Listen(s, link.ID{0xff}); OfferListening(s) }},
	{"calibration", func(s *Seat) { s.Strike('p'); s.Press("Calibrate sound") }},
	{"countdown", func(s *Seat) { s.Feast(-3400 * time.Millisecond) }},
	{"feast", func(s *Seat) { s.Feast(80 * time.Second); s.Shows.Me.Streak = 5 }},
	{"huddle", func(s *Seat) { s.Feast(80 * time.Second); s.Huddled = true }},
	{"dark", func(s *Seat) {
		s.Feast(80 * time.Second)
		s.Shows.Round.Twist = pond.Twist{Kind: pond.Darkness, From: pond.TickAt(s.Shows.Time - 5*time.Second), To: pond.TickAt(time.Hour)}
	}},
	{"how to play", func(s *Seat) { s.Shows.Rules.Match = 3; s.Strike('h') }},
	{"modes for a guest", func(s *Seat) {
		s.Shows.Leader = ID(len(s.Shows.Players) - 1)
		s.Strike('h')
	}},
	{"teams' countdown", func(s *Seat) { s.PearlMatch(-3400*time.Millisecond, 0, 0) }},
	{"goal", func(s *Seat) {
		s.PearlMatch(80*time.Second, 12, 3)
		s.Happens = []view.Happening{{Kind: view.Burst, Team: pond.Moon}}
	}},
	{"teams' podium", func(s *Seat) { s.PearlMatch(time.Minute, 2, 11); s.Finish(1, 2480) }},
	{"shoal's countdown", func(s *Seat) { s.Together(-3400*time.Millisecond, 0) }},
	{"rescue", func(s *Seat) { s.Together(80*time.Second, 1.6); s.Shows.Players[len(s.Shows.Players)/4].Caught = true }},
	{"stars", func(s *Seat) { s.Together(time.Minute, 2.4); s.Finish(1, 2480) }},
	{"twist", func(s *Seat) {
		s.Feast(80 * time.Second)
		s.Shows.Round.Twist = pond.Twist{Kind: pond.Golden, From: pond.TickAt(s.Shows.Time + 2*time.Second)}
	}},
	{"podium", func(s *Seat) { s.Finish(1, 1200); s.Wait(time.Second); s.Finish(2, 2480); lag(s) }},
	{"evening", func(s *Seat) { s.Finish(1, 2480); s.Strike(ui.Tab, ui.Right) }},
	{"starved", func(s *Seat) { s.Shows.Me.Life = view.Starved }},
	{"watching", func(s *Seat) { s.Shows.Me.Life, s.Shows.Players[0].Watching = view.Watching, true; chatter(s) }},
	{"fullest card", func(s *Seat) {
		s.Finish(1, 2480)
		s.Shows.Time += time.Minute
		s.Shows.Me.Life, s.Shows.Players[0].Watching = view.Watching, true
		lag(s)
	}},
	{"chat", func(s *Seat) { chatter(s); s.Strike('t'); s.Type("Bring on the next one") }},
	{"network", func(s *Seat) {
		s.Shows.Connection.State = view.Reconnecting
		for i := range 60 {
			n, wobble := &s.Shows.Network, i*i%13
			n.RoundTrip, n.ClockError = time.Duration(90+4*wobble)*time.Millisecond, time.Duration(wobble-6)*40*time.Microsecond
			n.Loss, n.Upload, n.Correction = float64(i/20)/50, 4e5+9e3*float64(wobble), float64(wobble*wobble)/10
			s.Wait(250 * time.Millisecond)
		}
		s.Strike(ui.F3)
	}},
	{"koi", func(s *Seat) { s.Strike(ui.Escape) }},
	{"sound", func(s *Seat) { s.Silence = errSilent; s.Strike(ui.Escape, ui.Tab, ui.Right) }},
	{"picture", func(s *Seat) { s.Strike(ui.Escape, ui.Tab, ui.Right, ui.Right) }},
	{"controls", func(s *Seat) { s.Strike(ui.Escape, ui.Tab, ui.Right, ui.Right, ui.Right) }},
	{"licences", func(s *Seat) {
		s.Strike(ui.Escape, ui.Tab, ui.Right, ui.Right, ui.Right, ui.Right)
		s.Press("Licences")
	}},
	{"more", func(s *Seat) { s.Strike(ui.Escape, ui.Tab, ui.Right, ui.Right, ui.Right, ui.Right) }},
}...)

// AddScreen brings a big screen into the room.
func (r *Room) AddScreen() { r.Shows.Screens = []view.Player{{ID: ID(99), Name: "Living room"}} }

// BecomePad makes the seat a controller, by way of the settings.
func BecomePad(s *Seat) {
	s.AddScreen()
	s.Strike(ui.Escape)
	s.Choose("page", "More")
	s.Press("Watch the big screen")
}

// onShow makes the seat a big screen, in a room that somebody else leads.
func onShow(s *Seat) {
	s.Link, s.Shows.Self, s.Shows.Me = Link, ID(99), view.Me{Screen: true, Life: view.Watching}
}

// lag leaves some of the others behind.
func lag(s *Seat) {
	for i := range s.Shows.Players {
		p := &s.Shows.Players[i]
		p.Silent, p.Muted, p.Assisted = i%5 == 2, i%5 == 3, i%5 == 1
		if i%5 == 1 {
			p.Ready, p.Progress = false, 0.45
		}
	}
}

func chatter(s *Seat) {
	s.Say(3, strings.Repeat("今夜の曲は最高ですね。", 10), 0)
	s.Say(1, "That was the closest finish of the whole evening, and I would have won if the jellyfish had minded its own business", 0)
	for e := range wire.Emote(wire.Emotes) {
		s.Say(4+int(e), "", e+1)
	}
	s.Say(2, "Ещё раз!", 0)
	s.Say(0, "one more?", 0)
}

// ByAddress opens the sheet of addresses, on a machine with a firewall, a LAN and a VPN.
func ByAddress(s *Seat) {
	s.Link = Link
	s.Link.Addresses[0] = netip.MustParseAddrPort("192.168.178.105:7274")
	s.Link.Addresses[1] = netip.MustParseAddrPort("100.64.0.7:7274")
	s.Shows.Connection.Reach.Advice = errors.New("friends nearby may not find you, because macOS keeps Shoal off the local network: turn it on in System Settings > Privacy & Security > Local Network")
	s.Strike('i')
	s.Press("By address")
}
