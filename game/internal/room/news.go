package room

import (
	"log/slog"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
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

// news is what the room has to tell: the event log, notices, things to show and sounds to make.
type news struct {
	log        *slog.Logger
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

// Cues returns the sounds to make now. They are valid until the next Step or Do.
func (r *Room) Cues() []sound.Cue {
	cues := r.news.cues
	r.news.cues = cues[:0]
	return cues
}

// Notify tells the player of trouble that arose outside the room.
func (r *Room) Notify(text string) { r.news.trouble(text, r.reading.At) }

// happen shows and sounds something. Other fish are quieter, and more so far away.
func (r *Room) happen(h view.Happening, effect sound.Effect) {
	gain := 1.0
	if h.Fish != r.self && h.Kind != view.Burst {
		gain = 0.4 / (1 + h.Place.Dist(r.me.fish.Place)/400)
	}
	r.news.show(h, r.tick)
	r.news.cue(sound.Cue{Effect: effect, Pan: pan(h.Place), Gain: gain})
}

func pan(place pond.Vec) float64 { return max(-1, min(2*place.X/pond.Width-1, 1)) }

func (n *news) cue(c sound.Cue) { n.cues = appendNewest(n.cues, c, maxCues) }

func (n *news) show(h view.Happening, now pond.Tick) {
	n.happenings = slices.DeleteFunc(n.happenings, func(h happening) bool { return (now - h.at).Time() > view.HappeningFor })
	n.happenings = appendNewest(n.happenings, happening{h, now}, maxHappenings)
}

func (n *news) trouble(text string, at time.Time) {
	n.notices = appendNewest(n.notices, notice{Notice: view.Notice{Text: text, Trouble: true}, at: at}, maxNotices)
}

// update gives a notice in place of any that it outdates.
func (n *news) update(topic, text string, at time.Time) {
	n.notices = slices.DeleteFunc(n.notices, func(old notice) bool { return old.topic == topic })
	n.notices = appendNewest(n.notices, notice{view.Notice{Text: text}, at, topic}, maxNotices)
}

func player(id link.ID) slog.Attr { return slog.String("player", id.String()) }

func (n *news) opened(code string, self link.ID) { n.log.Info("room", "code", code, player(self)) }

func (n *news) ready(id link.ID) { n.log.Info("ready", player(id)) }

func (n *news) starved(id link.ID) { n.log.Info("starved", player(id)) }

func (n *news) host(id link.ID) {
	if id != (link.ID{}) {
		n.log.Info("host", player(id))
	}
}

func (n *news) leader(id link.ID) {
	if id != (link.ID{}) {
		n.log.Info("leader", player(id))
	}
}

func (n *news) ate(id link.ID, pellet wire.Name) {
	n.log.Info("ate", player(id), "pellet", pellet.String())
}

func (n *news) joined(p *peer, called string, at time.Time) {
	n.log.Info("joined", player(p.id), "name", p.name(), "route", string(p.route))
	if p.went == link.Lost {
		n.update(p.id.String(), called+" is back", at)
	} else {
		n.update(p.id.String(), called+" is here", at)
	}
	n.cue(sound.Cue{Effect: sound.Arrive, Gain: 1})
}

func (n *news) rerouted(id link.ID, route link.Route) {
	n.log.Info("route", player(id), "route", string(route))
}

func (n *news) left(id link.ID, name string, why link.Reason, at time.Time) {
	n.log.Info("left", player(id), "reason", string(why))
	n.update(id.String(), name+map[link.Reason]string{
		link.Goodbye:  " left",
		link.Lost:     " lost the connection",
		link.Removed:  " was removed",
		link.Flooding: " was dropped for flooding the room",
	}[why], at)
	n.cue(sound.Cue{Effect: sound.Leave, Gain: 1})
}

func (n *news) song(round wire.Round, starts time.Time) {
	n.log.Info("song", "title", round.Track.Title, "starts", starts.UnixMicro(), "players", round.Players)
}

func (n *news) result(result *wire.Result) {
	scores, pellets := map[string]int{}, map[string]int{}
	for _, s := range result.Standings {
		if wire.Wild(s.ID) == 0 {
			scores[s.ID.String()], pellets[s.ID.String()] = s.Tally.Points(), int(s.Tally.Pellets)
		}
	}
	n.log.Info("result", "scores", scores, "pellets", pellets)
	n.cue(sound.Cue{Effect: sound.Fanfare, Gain: 1})
}
