package screen

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"shoal/game/internal/intent"
	"shoal/game/internal/profile"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
)

// The songsDrawer is the song that is on, and the queue.
type songsDrawer struct {
	list   ui.Rearrangement
	picker pickerSheet
	beat   beatSheet
	noted  []wire.EntryID // this player's entries that are among the recent songs already
}

const nowPlayingHeight = 62

func (*songsDrawer) title() string { return "Songs" }

func (*songsDrawer) height(d *display) float64 {
	return nowPlayingHeight + max(1.5, float64(len(d.View.Queue)))*listRow + switchRow + ui.Row + 5*ui.Gap + 6
}

// follow notes the player's songs as recent when they reach the queue.
func (q *songsDrawer) follow(d *display) {
	q.beat.follow(d)
	for _, e := range d.View.Queue {
		if e.Path == "" || slices.Contains(q.noted, e.ID) {
			continue
		}
		q.noted = append(q.noted[max(0, len(q.noted)-2*wire.MaxQueue):], e.ID)
		others := slices.DeleteFunc(slices.Clone(d.settings.RecentSongs), func(path string) bool { return path == e.Path })
		d.settings.RecentSongs = append([]string{e.Path}, others[:min(len(others), profile.MaxRecentSongs-1)]...)
	}
}

func (q *songsDrawer) draw(d *display, beside, r ui.Rect) {
	c, v := d.ui, d.View
	drawQueueTools(d, beside)
	q.drawNowPlaying(d, r.CutTop(nowPlayingHeight))
	c.Rule(r.CutTop(2 * ui.Gap))
	r.CutBottom(6)
	buttons := r.CutBottom(ui.Row)
	r.CutBottom(ui.Gap)
	playOn := r.CutBottom(switchRow)
	c.Rule(r.CutBottom(2 * ui.Gap))
	q.drawQueue(d, r)

	if rules := v.Rules; ui.Switch(c, playOn, "Play on between feasts", rules.PlayOn, v.Leads()) {
		rules.PlayOn = !rules.PlayOn
		d.do(intent.SetRules{Rules: rules})
	}
	switch pressed := ui.DrawButtonLeft(c, &buttons, ui.Button{Label: "Add a song", Icon: ui.Plus, Tone: ui.Primary}); {
	case pressed && d.pickSongs != nil:
		d.pickSongs()
	case pressed:
		q.picker.open(d)
	}
	if ui.DrawButtonLeft(c, &buttons, ui.Button{Label: "Built-in", Tip: "Choose one of Shoal's own songs"}) {
		d.open(builtinSheet{})
	}
	if v.Reading > 0 {
		drawWaiting(d, buttons.CutLeft(24).Centre(), ui.Mint)
		c.Text(buttons.Inset(4, 0), d.byRoom("Reading ", "")+readingLeft(v), ui.Small)
	}
}

func drawQueueTools(d *display, r ui.Rect) {
	c, v := d.ui, d.View
	n := len(v.Queue)
	if n == 0 {
		return
	}
	r = r.Shift(0, -2)
	if ui.DrawButton(c, r.CutRight(ui.Row), ui.Button{ID: "Save", Icon: ui.Save, Tip: "Save the queue as a playlist", Tone: ui.Bare}) {
		savePlaylist(d)
	}
	if v.Leads() && n > 1 && ui.DrawButton(c, r.CutRight(ui.Row), ui.Button{Icon: ui.Shuffle, Tip: "Shuffle", Tone: ui.Bare}) {
		d.do(intent.Shuffle{})
	}
	text := fmt.Sprintf("%d queued", n)
	if v.Songs.Waiting > 0 {
		text = fmt.Sprintf("%d + %d"+d.byRoom(" waiting", ""), n, v.Songs.Waiting)
	}
	c.Text(r.Shift(0, 2), text, ui.Body.In(ui.Mist))
}

func (q *songsDrawer) drawNowPlaying(d *display, r ui.Rect) {
	c, v := d.ui, d.View
	round := v.Round
	if round.Phase == view.Idle {
		c.Text(r.CutTop(20), "Now playing", ui.Small)
		c.Text(r.CutTop(26), "The quiet loop between songs", ui.Body.Sized(17))
		return
	}
	times := r.CutBottom(16)
	length := clock(round.Ends - round.Starts)
	c.Text(times.CutRight(2*c.Width(length, ui.Small)+24), clock(v.Time-round.Starts)+" / "+length, ui.Small.Righted())
	c.Bar(times.Middle(times.W, 4), played(d), ui.Gold)
	r.CutBottom(4)
	buttons := r.Middle(r.W, ui.Row)
	drawSkip(d, &buttons)
	if v.Songs.Fixable {
		q.beat.drawButton(d, buttons.CutRight(ui.Row))
	}
	r.W = buttons.W
	drawCover(d, r.CutLeft(r.H), v.Songs.On.Cover)
	r.CutLeft(10)
	c.Text(r.CutBottom(18), cmp.Or(facts(v.Songs.On.Artist, stretch(round.Track)), "Now playing"), ui.Small)
	c.Text(r, round.Track.Title, ui.Body.Sized(17))
}

// drawSkip is Skip for the leader, who also sees how the vote stands, and a vote for anybody else.
func drawSkip(d *display, row *ui.Rect) {
	vote := d.View.Songs.Skip
	b := ui.Button{ID: "Skip", Icon: ui.Skip, Tip: "Skip this song"}
	if vote.Votes > 0 {
		b.Label = fmt.Sprintf("%d of %d", vote.Votes, vote.Needed)
	}
	if d.View.Leads() {
		if ui.DrawButtonRight(d.ui, row, b) {
			d.do(intent.Skip{})
		}
		return
	}
	b.ID, b.Tip, b.Label, b.On = "Vote to skip", "Vote to skip this song", cmp.Or(b.Label, "Vote"), vote.Mine
	if vote.Needed > 0 && ui.DrawButtonRight(d.ui, row, b) {
		d.do(intent.VoteSkip{On: !vote.Mine})
	}
}

// played returns how much of the song that is on has gone by.
func played(d *display) float64 {
	round := d.View.Round
	return float64(d.View.Time-round.Starts) / float64(max(1, round.Ends-round.Starts))
}

// stretch says where in a long song a track begins, or returns "".
func stretch(t wire.Track) string {
	if t.From == 0 {
		return ""
	}
	return "from " + clock(t.From)
}

// drawCover draws a song's cover in a square, or a note if it has none.
func drawCover(d *display, r ui.Rect, cover image.Image) {
	if cover != nil {
		d.ui.Picture(r, d.covers.Picture(cover))
		return
	}
	d.ui.Fill(r, ui.PhotoCorner*r.W, ui.Foam.Fade(0.07))
	d.ui.Icon(ui.Note, r.Centre(), 0.45*r.W, ui.Mist.Fade(0.7))
}

func (q *songsDrawer) drawQueue(d *display, r ui.Rect) {
	c, v := d.ui, d.View
	row := func(i int, r ui.Rect) { q.drawEntry(d, i, r) }
	switch {
	case len(v.Queue) == 0:
		r.CutTop(ui.Gap)
		c.Paragraph(&r, "The queue is empty, so Start plays a built-in song. "+
			d.byDevice("Add one of yours, or drop files here, and everyone hears it.", "Add one of yours, and everyone hears it."), ui.Body.Sized(14).In(ui.Mist))
	case !v.Leads() || len(v.Queue) == 1:
		ui.DrawList(c, r, &q.list.List, len(v.Queue), listRow, row)
	default:
		grips := make([]string, len(v.Queue))
		for i, e := range v.Queue {
			grips[i] = fmt.Sprint("move ", e.ID)
		}
		if i, to, ok := ui.Rearrange(c, r, &q.list, grips, listRow, row); ok {
			d.do(intent.Reorder{Entry: v.Queue[i].ID, To: to})
		}
	}
}

func (q *songsDrawer) drawEntry(d *display, i int, r ui.Rect) {
	c, v := d.ui, d.View
	e := v.Queue[i]
	unqueue := ui.Button{ID: fmt.Sprint("unqueue ", e.ID), Icon: ui.Close, Tip: "Take it off the queue", Tone: ui.Bare}
	if (v.Leads() || e.Owner == v.Self) && ui.DrawButton(c, r.CutRight(ui.Row).Middle(ui.Row, ui.Row), unqueue) {
		d.do(intent.Unqueue{Entry: e.ID})
	}
	if i == 0 && v.Songs.Fixable && v.Round.Phase == view.Idle {
		q.beat.drawButton(d, r.CutRight(ui.Row).Middle(ui.Row, ui.Row))
	}
	r = r.Inset(0, 4)
	drawCover(d, r.CutLeft(r.H), e.Cover)
	r.CutLeft(10)
	r.CutRight(4)
	about, style := facts(e.By, clock(e.Track.Length), stretch(e.Track), e.Artist, best(d, e.Track)), ui.Small
	switch {
	case i == 0 && v.Songs.Stalled && v.Round.Phase == view.Idle:
		about, style.Colour = "Stuck at "+percent(e.Progress), ui.Coral
	case e.Progress > 0 && e.Progress < 1:
		about = facts(percent(e.Progress)+" here", about)
	}
	c.Text(r.CutBottom(17), about, style)
	c.Text(r, e.Track.Title, ui.Body)
}
