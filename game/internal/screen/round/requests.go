package round

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/link"
)

// Requests shows the one thing that waits for an answer: a vote, a friend at the locked door, or a pause.
type Requests struct {
	shown   string
	shownAt time.Duration
}

const requestWidth, requestRim = 360, 13

type request struct {
	text, detail string
	answers      []answer
}

type answer struct {
	label string
	do    intent.Intent
}

// Waiting returns what the request that is open says, or "".
func Waiting(d *hud.Display) string { return current(d).text }

func current(d *hud.Display) request {
	switch v := d.View; {
	case len(v.Vote.For) > 0:
		return vote(d)
	case len(v.Callers) > 0 && v.Leads():
		k := v.Callers[0]
		return request{
			text: lang.T("%s wants to join", cmp.Or(k.Name, wire.Nameless)), detail: lang.T("The room is locked"),
			answers: []answer{{lang.T("Let in"), intent.Answer{Player: k.ID, LetIn: true}}, {lang.T("Ignore"), intent.Answer{Player: k.ID}}},
		}
	case v.Round.Paused && v.Leads():
		return request{text: lang.T("Paused"), answers: []answer{{lang.T("Resume"), intent.Order{Verb: wire.Resume}}}}
	case v.Round.Paused:
		return request{text: lang.T("Paused by the leader"), answers: []answer{{lang.T("Ask to resume"), intent.Order{Verb: wire.VoteStart}}}}
	case v.Round.Resumes > v.Time:
		return request{text: lang.T("Play goes on in %s", hud.Clock(v.Round.Resumes-v.Time))}
	}
	return request{}
}

func vote(d *hud.Display) (q request) {
	v := d.View
	agree := intent.Order{Verb: wire.VoteStart}
	if v.Vote.Lead != (link.ID{}) {
		agree = intent.Order{Verb: wire.VoteLead, Player: v.Vote.Lead}
	}
	switch asker := d.Player(cmp.Or(v.Vote.Lead, v.Vote.For[0])); {
	case asker.ID == v.Self:
		q.text = lang.T("You have asked for a vote")
	case agree.Verb == wire.VoteLead:
		q.text = lang.T("%s asks to lead the room", asker.Name)
	case v.Round.Paused:
		q.text = lang.T("%s asks to resume", asker.Name)
	default:
		q.text = lang.T("%s asks to start", asker.Name)
	}
	if q.detail = lang.T("Votes: %d of %d", len(v.Vote.For), v.VotesNeeded); len(v.Vote.For) >= v.VotesNeeded {
		q.detail = lang.T("It passes in %s, unless the leader declines", hud.Clock(v.Vote.Opened+wire.DeclineWithin-v.Time))
	}
	switch {
	case v.Leads():
		q.answers = []answer{{lang.T("Agree"), agree}, {lang.T("Decline"), intent.Order{Verb: wire.Decline}}}
	case slices.Contains(v.Vote.For, v.Self):
		q.answers = []answer{{lang.T("Take back"), intent.Order{Verb: wire.Decline}}}
	default:
		q.answers = []answer{{lang.T("Agree"), agree}}
	}
	return q
}

// Draw cuts the request off the top of area.
func (k *Requests) Draw(d *hud.Display, area *ui.Rect) {
	c, q := d.UI, current(d)
	if d.View.Me.Screen && !d.View.Leads() {
		q.answers = nil
	}
	if shown := q.text + fmt.Sprint(q.answers); shown != k.shown {
		k.shown, k.shownAt = shown, c.Now()
	}
	if q.text == "" {
		return
	}
	w := min(area.W, requestWidth)
	detail := c.Wrap(q.detail, w-2*requestRim, ui.Small)
	height := 40 + float64(len(detail))*ui.Small.Leading() + float64(min(1, len(q.answers)))*(ui.Row+ui.Gap)
	if height > area.H {
		return
	}
	r := area.CutTop(height)
	area.CutTop(6)
	r.W = w
	d.Occupy("request", r, func() { k.drawCard(d, r, q, detail) })
}

func (k *Requests) drawCard(d *hud.Display, r ui.Rect, q request, detail []string) {
	const settling = 700 * time.Millisecond
	c := d.UI
	c.Pane(r, ui.Corner)
	r = r.Inset(requestRim, 8)
	c.Text(r.CutTop(24), q.text, ui.Body.In(ui.Gold).Strong().DownTo(10))
	c.Lines(r, detail, ui.Small)
	row := r.CutBottom(ui.Row + 2)
	for i, a := range q.answers {
		// A press that comes just as the request appears was meant for the water.
		if ui.DrawButton(c, row.Column(i, len(q.answers), ui.Gap).Inset(0, 1), ui.Button{Label: a.label}) && c.Now()-k.shownAt > settling {
			d.Do(a.do)
		}
	}
}
