package room

import (
	"log/slog"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/room/internal/roster"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
	"shoal/sound"
)

// Bounds on what waits to be shown or heard.
const (
	maxNotices    = 8
	maxHappenings = 256
	maxCues       = 32
	noticeFor     = 30 * time.Second
)

// Topics of notices, besides each player's coming and going.
const (
	codeTopic       = "the code"
	leadTopic       = "the lead"
	waitTopic       = "the wait"
	connectionTopic = "the connection"
)

// news is what the room has to tell: the event log, notices, things to show and sounds to make.
type news struct {
	now      *moment
	self     link.ID
	listener pond.Vec // where this player's fish is
	log      *slog.Logger

	notices    []notice
	happenings []happening
	cues       []sound.Cue
}

type notice struct {
	view.Notice
	at    time.Time
	topic string // if it has one, a later notice on the same topic outdates it
}

type happening struct {
	view.Happening
	at pond.Tick
}

// takeCues returns the sounds to make now. They are valid until the next cue.
func (n *news) takeCues() []sound.Cue {
	cues := n.cues
	n.cues = cues[:0]
	return cues
}

func (n *news) view() (notices []view.Notice) {
	for _, x := range n.notices {
		if x.Age = n.now.At.Sub(x.at); x.Age < noticeFor {
			notices = append(notices, x.Notice)
		}
	}
	return notices
}

// happen shows and sounds something. Other fish are quieter, and more so far away.
func (n *news) happen(h view.Happening, effect sound.Effect) {
	gain := 1.0
	if everyones := h.Kind == view.Burst || h.Kind == view.Catch || h.Kind == view.Rescue; h.Fish != n.self && !everyones {
		gain = 0.4 / (1 + h.Place.Dist(n.listener)/400)
	}
	n.show(h)
	n.cue(sound.Cue{Effect: effect, Pan: pan(h.Place), Gain: gain, Step: (max(1, h.Run) - 1) % pond.FullRun})
}

// dashed shows a dash. One on the beat rings a note, which climbs with the run.
func (n *news) dashed(id link.ID, fish *pond.Fish) {
	effect := sound.Dash
	if fish.Run > 0 {
		effect = sound.OnBeat
	}
	n.happen(view.Happening{Kind: view.Dash, Fish: id, Place: fish.Place, Run: int(fish.Run)}, effect)
}

// jaws sounds a pike's warning.
func (n *news) jaws(place pond.Vec) {
	n.cue(sound.Cue{Effect: sound.Jaws, Pan: pan(place), Gain: 1 / (1 + place.Dist(n.listener)/500)})
}

func (n *news) listenAt(place pond.Vec) { n.listener = place }

func (n *news) clearHappenings() { n.happenings = nil }

func pan(place pond.Vec) float64 { return max(-1, min(2*place.X/pond.Width-1, 1)) }

func (n *news) cue(c sound.Cue) { n.cues = appendNewest(n.cues, c, maxCues) }

func (n *news) show(h view.Happening) {
	now := n.now.tick
	n.happenings = slices.DeleteFunc(n.happenings, func(h happening) bool { return (now - h.at).Time() > view.HappeningFor })
	n.happenings = appendNewest(n.happenings, happening{h, now}, maxHappenings)
}

func (n *news) trouble(text lang.Message) {
	n.notices = appendNewest(n.notices, notice{Notice: view.Notice{Text: text, Trouble: true}, at: n.now.At}, maxNotices)
}

// refusal is trouble that keeps one of this player's songs out of the queue.
func (n *news) refusal(text lang.Message) {
	n.trouble(text)
	n.notices[len(n.notices)-1].Refusal = true
}

// refused tells the player why the host did not carry out their order.
func (n *news) refused(why wire.Refusal, leader string) {
	switch why {
	case wire.NotLeader:
		n.trouble(lang.M("Only the leader can do that, and %s leads now", leader))
	case wire.SongChanged:
		n.trouble(lang.M("The next song changed just as you pressed Start: press it again"))
	case wire.SongGone:
		n.trouble(lang.M("Too late: that song has ended or left the queue"))
	case wire.PlayerGone:
		n.trouble(lang.M("That player is away, and cannot lead until they are back"))
	case wire.ChampionShown:
		n.trouble(lang.M("Everybody is seeing the champion: start again in a few seconds"))
	case wire.OtherVote:
		n.trouble(lang.M("Another vote is open: ask again when it is over"))
	}
}

// voteEnded tells those who were for a vote that nothing came of it.
func (n *news) voteEnded(v wire.Vote) {
	if slices.Contains(v.For, n.self) {
		n.update(leadTopic, lang.M("The vote is over, and did not pass"))
	}
}

// update gives a notice in place of any that it outdates.
func (n *news) update(topic string, text lang.Message) {
	n.withdraw(topic)
	n.notices = appendNewest(n.notices, notice{view.Notice{Text: text}, n.now.At, topic}, maxNotices)
}

func (n *news) withdraw(topic string) {
	n.notices = slices.DeleteFunc(n.notices, func(old notice) bool { return old.topic == topic })
}

// waiting says what the host is holding up, if anything.
func (n *news) waiting(state *wire.RoomState) {
	switch {
	case !state.Waiting:
		n.withdraw(waitTopic)
	case state.Round.Closed:
		n.update(waitTopic, lang.M("The result is waiting for a player who was cut off. The leader can press Skip to have it now."))
	default:
		n.update(waitTopic, lang.M("You are cut off from most of the room. Your points are safe, and the food returns with the connection."))
	}
}

func player(id link.ID) slog.Attr { return slog.String("player", id.String()) }

func (n *news) opened(code string) { n.log.Info("room", "code", code, player(n.self)) }

func (n *news) moved(code string) {
	n.opened(code)
	n.update(codeTopic, lang.M("The room has a new code. Earlier invitations no longer work."))
}

// logPlayer logs an event that only names a player, unless that is nobody.
func (n *news) logPlayer(event string, id link.ID) {
	if id != (link.ID{}) {
		n.log.Info(event, player(id))
	}
}

func (n *news) ate(id link.ID, pellet wire.Name) {
	n.log.Info("ate", player(id), "pellet", pellet.String())
}

func (n *news) joined(p *roster.Peer) {
	n.log.Info("joined", player(p.ID()), "name", p.Name(), "route", string(p.Route()))
	n.cue(sound.Cue{Effect: sound.Arrive, Gain: 1})
}

func (n *news) left(id link.ID, why link.Reason) {
	n.log.Info("left", player(id), "reason", string(why))
	n.cue(sound.Cue{Effect: sound.Leave, Gain: 1})
}

func (n *news) rerouted(id link.ID, route link.Route) {
	n.log.Info("route", player(id), "route", string(route))
}

func (n *news) song(round wire.Round) {
	source := "file"
	if round.Track.Live() {
		source = "live"
	} else if round.Track.Builtin != "" {
		source = "built-in"
	}
	n.log.Info("song", "title", round.Track.Title, "starts", n.now.Instant(round.Starts).UnixMicro(), "players", round.Players, "mode", round.Mode.String(), "source", source)
}

func (n *news) result(result *wire.Result) {
	scores, pellets, teams := map[string]int{}, map[string]int{}, map[string]int{}
	for _, s := range result.Standings {
		if wire.Wild(s.ID) == 0 {
			scores[s.ID.String()], pellets[s.ID.String()] = s.Tally.Points(), int(s.Tally.Pellets)
			if s.Team != pond.NoTeam {
				teams[s.ID.String()] = int(s.Team - pond.Sun)
			}
		}
	}
	fields := []any{slog.Any("scores", scores), slog.Any("pellets", pellets), slog.String("mode", result.Mode.String())}
	if result.Mode.Ruleset().Teams {
		fields = append(fields, slog.Any("teams", teams), slog.Any("goals", result.Outcome.Goals))
	}
	if result.Mode.Ruleset().Stars {
		fields = append(fields, slog.Int("stars", result.Outcome.Stars()))
	}
	n.log.Info("result", fields...)
	n.logPlayer("champion", result.Champion)
	n.cue(sound.Cue{Effect: sound.Fanfare, Gain: 1})
}

// appendNewest appends an item, and drops the oldest to keep within most.
func appendNewest[T any](items []T, item T, most int) []T {
	return append(slices.Delete(items, 0, max(0, len(items)+1-most)), item)
}
