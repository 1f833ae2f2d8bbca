package room

import (
	"shoal/game/internal/host"
	"shoal/game/internal/intent"
	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
)

// Steer takes the player's newest steering.
func (r *Room) Steer(s pond.Steering) { r.me.steer(s) }

// Autopilot leaves the steering to a mind with that habit.
func (r *Room) Autopilot(h pond.Habit) { r.me.autopilot(h) }

// Do carries out an intent. Invite, Join and Leave are for whoever dials.
func (r *Room) Do(i intent.Intent) {
	switch i := i.(type) {
	case intent.Say:
		r.say(wire.Say{Text: wire.Clean(i.Text, wire.MaxChat)})
	case intent.Emote:
		r.say(wire.Say{Emote: i.Emote})
	case intent.Mute:
		r.chat.mute(i.Player, i.On && i.Player != r.self)
	case intent.Start:
		if i.Anyway || r.presence.allReady() {
			r.post.order(wire.Order{Verb: wire.Start, Song: host.Next(&r.state).Mark()})
		} else {
			r.news.trouble(lang.M("Somebody is not ready after all: wait, or press Start anyway"))
		}
	case intent.Order:
		i.Round = r.state.Round.ID
		r.post.order(wire.Order(i))
	case intent.Answer:
		if r.callers.answer(i.Player); i.LetIn {
			r.post.order(wire.Order{Verb: wire.LetIn, Player: i.Player})
		}
	case intent.HearLate:
		r.round.SetLate(max(0, min(i.By, maxLateness)))
	case intent.SetRules:
		r.keptRoom.setRules(i.Rules)
	case intent.Keep:
		r.keptRoom.name(i.Name)
	case intent.ShareBests:
		r.keptRoom.addBests(i.Bests)
	case intent.Remove:
		r.remove(i.Player)
	default: // each ignores what is not its own
		r.me.do(i)
		r.playlist.do(i)
	}
}

func (r *Room) say(s wire.Say) {
	switch {
	case s.Emote > wire.Here || s == wire.Say{}:
	case r.roster.Self().MaySay(r.now.At):
		r.hear(r.self, s)
		r.post.tellOthers(&s)
	default:
		r.news.trouble(lang.M("Not so fast: wait a second, then say it again"))
	}
}

// remove has the host take a player's seat away, and moves the room to a new code.
func (r *Room) remove(id link.ID) {
	if r.admission.mayRemove(id) {
		r.post.order(wire.Order{Verb: wire.Remove, Player: id})
		if r.admission.members.Remove(id) {
			r.news.moved(r.post.link.Code())
		}
	}
}
