package screentest

import (
	"time"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/net/link"
	"shoal/sound/listen"
	"shoal/sound/song"
)

// FixBeat opens the sheet that fixes the beat of the next song.
func FixBeat(s *Seat) {
	s.Shows.Queue = []view.Entry{{Track: Song, Owner: s.Shows.Self}}
	s.Shows.Songs.Fixable = true
	s.Shows.Songs.Fix = &view.BeatFix{Title: Song.Title, Chart: new(song.Calm(Song.Length)), Starts: s.Shows.Time, Changed: true}
	s.Strike('l')
	s.Press("Fix the beat")
}

func chooseBuiltin(s *Seat) {
	for _, name := range []string{"Lantern", "Current", "Moonpool"} {
		s.Shows.Songs.Builtins = append(s.Shows.Songs.Builtins, wire.Track{Builtin: name, Title: name, Length: 3 * time.Minute})
	}
	s.Strike('l')
	s.Press("Built-in")
}

// OpenToday opens today's song on a Tuesday. In a kept room, each player has a score for Monday, and every other one for today.
func OpenToday(s *Seat) {
	v := &s.Shows
	v.Songs.Day = wire.DayOf(time.Date(2027, 1, 5, 0, 0, 0, 0, time.UTC))
	v.Songs.Today = wire.Track{Builtin: "day-2027-01-05", Title: "Cinnamon Lighthouse", Length: 140 * time.Second}
	for i, p := range v.Players {
		best := wire.Best{Day: v.Songs.Day - 1, Player: p.ID, Name: p.Name, Look: p.Look, Points: 2100 - 90*i}
		if v.Kept.Bests = append(v.Kept.Bests, best); i%2 == 1 {
			best.Day, best.Points = v.Songs.Day, 1800+70*i
			v.Kept.Bests = append(v.Kept.Bests, best)
		}
	}
	s.Strike('l')
	s.Press("Today's song")
}

// voteToSkip is a guest's own long song, far in, with a full queue behind it.
func voteToSkip(s *Seat) {
	s.Feast(80 * time.Second)
	s.Shows.Leader, s.Shows.Round.Track.From = ID(len(s.Shows.Players)-1), 100*time.Minute
	s.Shows.Songs = view.Songs{On: view.Song{Artist: Names[1]}, Waiting: 12, Fixable: true, Skip: view.SkipVote{Votes: 3, Needed: 9}}
	for i := range wire.MaxQueue {
		s.Shows.Queue = append(s.Shows.Queue, view.Entry{ID: wire.EntryID(i), Track: Song, Artist: Names[1], By: Names[0]})
	}
	s.Wait(time.Second)
	s.Strike('l')
}

// OfferListening opens the sheet for listening along, on a machine that has every source.
func OfferListening(s *Seat) {
	s.Shows.Live.Sources = []listen.Source{listen.Speakers, listen.Microphone}
	s.Strike('l')
	s.Press("Listen along")
}

// Listen has that player listen along to music at 120 beats a minute.
func Listen(s *Seat, listener link.ID) {
	s.Shows.Live = view.Live{Listener: listener, State: listen.Playing, BPM: 120}
	if listener == s.Shows.Self {
		s.Shows.Live.Source = listen.Speakers
	}
}
