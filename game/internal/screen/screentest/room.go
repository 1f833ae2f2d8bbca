// Package screentest makes up rooms, and plays the part of a player at the
// screens, for tests and benchmarks that have no network and no display.
package screentest

import (
	"cmp"
	"math"
	"math/rand/v2"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
)

// A Room shows whatever it is told to, and notes what it is asked.
type Room struct {
	Shows    view.View
	Asked    []intent.Intent
	Happens  []view.Happening // in every frame
	Newcomer bool             // its player has yet to choose a name
	Huddled  bool             // the fish swim close together
	Pad      bool             // its player starts as a controller
	Beat     *view.Beat       // in every frame, unless it is nil
	OwnPlace *pond.Vec        // where the player's fish stays, unless it is nil
	began    time.Time
}

// Names are as wide as names can be, and in every script, with a few plain ones among them.
var Names = []string{
	"Maximiliana Wetherby", "WWWWWWWWWWWWWWWWWWWW", "Екатерина Андреевна", "錦鯉が大好きな水族館の飼育係の山田太郎です",
	"Bo", "Αλέξανδρος ο Μέγας", "Quiet Otter", "Zoë", "Brave Minnow", "Jean-Baptiste Émile", "さくら",
}

// Song is a track with a long title.
var Song = wire.Track{Hash: [32]byte{1}, Title: "Concerto for Two Pianos and an Unusually Large Aquarium (Live, Remastered)", Length: 214 * time.Second}

// NewRoom returns an open room of that many players, seen by its leader.
func NewRoom(players int) *Room {
	r := &Room{}
	v := &r.Shows
	*v = view.View{
		Time: time.Minute, Scene: r, Self: ID(0), Leader: ID(0), Next: Song.Title, Me: view.Me{Girth: 0.6, CanDash: true},
		Connection: view.Connection{State: view.InRoom, Code: "marble-walnut-harbor-meadow"},
		Network:    view.Network{Host: ID(players - 1)},
	}
	for i := range players {
		p := view.Player{
			ID: ID(i), Name: Names[i%len(Names)], Look: pond.LookFrom([4]byte{byte(i), byte(i), byte(i + 5), byte(i)}),
			Pellets: (i*37 + 128) % 400, Points: (i*733 + 640) % 2100, Wins: (i + 1) % 3, Total: (i*1733 + 2640) % 12000, Ready: true, Progress: 1,
		}
		if i > 0 {
			p.Route, p.RoundTrip = []link.Route{link.Direct, link.Forwarded, link.Relay}[i%3], time.Duration(i*97%240)*time.Millisecond
		}
		v.Players = append(v.Players, p)
	}
	return r
}

// ID returns the id of the ith player.
func ID(i int) link.ID { return link.ID{byte(i + 1)} }

// View returns Shows.
func (r *Room) View() *view.View { return &r.Shows }

// Steer does nothing: these fish keep to their rounds.
func (*Room) Steer(pond.Steering) {}

// Do adds to Asked.
func (r *Room) Do(i intent.Intent) { r.Asked = append(r.Asked, i) }

// Frame shows each player's fish on a round of its own, among bodies and food.
func (r *Room) Frame(now time.Time, _ pond.Steering, f *view.Frame) {
	if r.began.IsZero() {
		r.began = now
	}
	v := &r.Shows
	*f = view.Frame{Time: v.Time + now.Sub(r.began), Fish: f.Fish[:0], Pellets: f.Pellets[:0], Bodies: f.Bodies[:0], Happenings: f.Happenings[:0]}
	f.Happenings, f.Twist = append(f.Happenings, r.Happens...), v.Round.Twist
	t, dice := f.Time.Seconds(), rand.New(rand.NewPCG(1, 2))
	somewhere := func() pond.Vec { return pond.Vec{X: 200 + 1200*dice.Float64(), Y: 190 + 470*dice.Float64()} }
	feast := v.Round.Phase == view.Playing
	for i, p := range v.Players {
		angle := t + 7*dice.Float64()
		place := somewhere().Add(pond.Polar(angle, 150))
		if r.Huddled {
			place = place.Lerp(pond.Vec{X: pond.Width / 2, Y: pond.Height / 2}, 0.55)
		}
		if p.ID == v.Self && r.OwnPlace != nil {
			place = *r.OwnPlace
		}
		if p.Watching {
			continue
		}
		f.Fish = append(f.Fish, view.Fish{
			ID: p.ID, Name: p.Name, Look: p.Look, Mine: p.ID == v.Self, Team: p.Team, Place: place, Unwrapped: place,
			Heading: pond.Turn(0, angle+math.Pi/2), Speed: 150, Girth: 0.6, Length: 110, Opacity: 1,
		})
		if age := (f.Time + time.Duration(i)*310*time.Millisecond) % view.HappeningFor; feast {
			gulp := view.Happening{Kind: view.Gulp, Fish: p.ID, Place: place, Age: age, Streak: 3}
			f.Happenings = append(f.Happenings, gulp, view.Happening{Kind: view.Score, Fish: p.ID, Place: place, Age: age, Points: 14 + 30*(i%2)})
		}
	}
	pellets := 6
	if feast {
		pellets, f.Music = 10+2*len(v.Players), view.Music{Theme: "guest", Song: view.Song{Track: Song}, Beat: 2 * t, Energy: 0.8}
		since := f.Time % (time.Second / 2)
		f.Beat = view.Beat{Shown: true, Since: since, Next: time.Second/2 - since}
	}
	if r.Beat != nil {
		f.Beat = *r.Beat
	}
	for i := range pellets {
		f.Pellets = append(f.Pellets, view.Pellet{Place: somewhere(), Radius: 9, Age: time.Second, Golden: i%12 == 5})
	}
	f.Bodies = append(f.Bodies, view.Body{Kind: pond.Clam, Place: pond.ClamPlace, Gape: 1, Opacity: 1}, view.Body{Kind: pond.Pearl, Place: somewhere(), Opacity: 1})
	for range 3 {
		f.Bodies = append(f.Bodies, view.Body{Kind: pond.Jellyfish, Place: somewhere(), Pulse: math.Mod(t/2, 1), Opacity: 1})
	}
}

// Feast puts on a song that began that long ago, or is yet to.
func (r *Room) Feast(since time.Duration) {
	v := &r.Shows
	v.Round = view.Round{Phase: view.Playing, Mode: pond.Feast, Track: Song, Starts: v.Time - since, Ends: v.Time - since + Song.Length, Players: len(v.Players)}
	if v.Result = nil; since < 0 {
		v.Round.Phase = view.Countdown
	}
}

// PearlMatch is Feast for two teams, at that score.
func (r *Room) PearlMatch(since time.Duration, sun, moon int) {
	r.Feast(since)
	r.Shows.Round.Mode, r.Shows.Round.Outcome.Goals = pond.PearlMatch, [2]int{sun, moon}
	for i := range r.Shows.Players {
		r.Shows.Players[i].Team = pond.Sun + pond.Team(i%2)
	}
}

// Together is Feast for the whole shoal, with that many stars filled.
func (r *Room) Together(since time.Duration, stars float64) {
	r.Feast(since)
	r.Shows.Round.Mode, r.Shows.Round.Outcome.Meter = pond.Together, int(stars*pond.Star)
}

// Finish ends the round, or else a feast, just now, with the players in their order and that score for the first.
func (r *Room) Finish(id uint32, points int) {
	v := &r.Shows
	v.Round, v.Result = view.Round{}, &view.Result{Result: wire.Result{Round: wire.RoundID(id), Track: Song, Ended: v.Time, Mode: cmp.Or(v.Round.Mode, pond.Feast), Outcome: v.Round.Outcome}}
	v.Tally = nil
	for i, p := range v.Players {
		v.Tally = append(v.Tally, view.Player{ID: p.ID, Name: p.Name, Look: p.Look, Wins: 3 / (i + 1), Total: 12000 / (i + 1), Away: i == 2})
		v.Result.Standings = append(v.Result.Standings, wire.Standing{ID: p.ID, Name: p.Name, Look: p.Look, Team: p.Team, Tally: pond.Tally{Earned: uint32(points * 9 / (9 + i))}, Assisted: i == 1})
	}
	for i, title := range []string{"Bite streak", "Pearl master", "Most stung"} {
		v.Result.Awards = append(v.Result.Awards, view.Award{Title: lang.M(title), Winner: v.Result.Standings[(i+1)%len(v.Players)], Count: 14 - 5*i})
	}
}

// Say adds a line of chat, or an emote, from one of the players.
func (r *Room) Say(player int, text string, emote wire.Emote) {
	p := r.Shows.Players[player%len(r.Shows.Players)]
	r.Shows.Chat = append(r.Shows.Chat, view.ChatLine{From: p.ID, Name: p.Name, Look: p.Look, Text: text, Emote: emote, Age: time.Second})
}
