// Package songs shows the queue, and the sheets that add a song or fix its beat.
package songs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"shoal/game/internal/intent"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/screen/round"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// The Drawer is the song that is on, and the queue.
type Drawer struct {
	PickSongs func() // opens the system's own file picker; may be nil
	Listen    ListenSheet

	list   ui.Rearrangement
	picker PickerSheet
	today  todaySheet
	beat   beatSheet
	noted  []wire.EntryID // this player's entries that are among the recent songs already
}

const nowPlayingHeight = 62

// Title implements hud.Drawer.
func (*Drawer) Title() string { return lang.T("Songs") }

// Height implements hud.Drawer.
func (*Drawer) Height(d *hud.Display) float64 {
	return nowPlayingHeight + max(1.5, float64(len(d.View.Queue)))*hud.ListRow + 3*ui.Row + 6*ui.Gap + 6
}

// Follow notes the player's songs as recent when they reach the queue.
func (q *Drawer) Follow(d *hud.Display) {
	q.beat.follow(d)
	q.Listen.follow(d)
	noteFiles(d)
	for _, e := range d.View.Queue {
		if e.Path == "" || slices.Contains(q.noted, e.ID) {
			continue
		}
		q.noted = append(q.noted[max(0, len(q.noted)-2*wire.MaxQueue):], e.ID)
		others := slices.DeleteFunc(slices.Clone(d.Settings.RecentSongs), func(path string) bool { return path == e.Path })
		d.Settings.RecentSongs = append([]string{e.Path}, others[:min(len(others), profile.MaxRecentSongs-1)]...)
	}
}

// Draw implements hud.Drawer.
func (q *Drawer) Draw(d *hud.Display, beside, r ui.Rect) {
	c, v := d.UI, d.View
	drawQueueTools(d, beside)
	q.drawNowPlaying(d, r.CutTop(nowPlayingHeight))
	c.Rule(r.CutTop(2 * ui.Gap))
	r.CutBottom(6)
	buttons := r.CutBottom(ui.Row)
	r.CutBottom(ui.Gap)
	q.drawOtherMusic(d, r.CutBottom(ui.Row))
	r.CutBottom(ui.Gap)
	playOn := r.CutBottom(ui.Row)
	c.Rule(r.CutBottom(2 * ui.Gap))
	q.drawQueue(d, r)

	rules := v.Rules
	if ui.Switch(c, playOn, lang.T("Play the queue between rounds"), &rules.PlayOn, v.Leads()); rules != v.Rules {
		d.Do(intent.SetRules{Rules: rules})
	}
	switch pressed := ui.DrawButtonLeft(c, &buttons, ui.Button{Label: lang.T("Add a song"), Icon: ui.Plus, Tone: ui.Primary}); {
	case pressed && q.PickSongs != nil:
		q.PickSongs()
	case pressed:
		q.picker.open(d)
	}
	if ui.DrawButtonLeft(c, &buttons, ui.Button{Label: lang.T("Built-in"), Tip: lang.T("Choose one of Shoal's own songs")}) {
		d.Open(builtinSheet{})
	}
	if v.Reading > 0 {
		hud.DrawWaiting(d, buttons.CutLeft(24).Centre(), ui.Mint)
		if buttons.W > ui.Row {
			c.Text(buttons.Inset(4, 0), d.BySize(lang.T("Reading %s", hud.ReadingLeft(v)), strconv.Itoa(v.Reading)), ui.Small)
		}
	}
}

// drawOtherMusic offers today's song and, where it can be done, listening along.
func (q *Drawer) drawOtherMusic(d *hud.Display, row ui.Rect) {
	if q.Listen.offered(d) {
		listen := ui.Button{Label: lang.T("Listen along"), Icon: ui.Microphone, Tip: lang.T("Play to the music of any other program"), On: d.View.Live.Source != 0}
		if ui.DrawButton(d.UI, row.Column(1, 2, ui.Gap), listen) {
			d.Open(&q.Listen)
		}
		row = row.Column(0, 2, ui.Gap)
	}
	if ui.DrawButton(d.UI, row, ui.Button{Label: lang.T("Today's song"), Icon: ui.Star}) {
		d.Open(&q.today)
	}
}

func drawQueueTools(d *hud.Display, r ui.Rect) {
	c, v := d.UI, d.View
	r = r.Shift(0, -2)
	again := ui.Button{Icon: ui.Return, Tip: lang.T("Queue a song again"), Tone: ui.Bare, Off: len(v.Songs.Played) == 0}
	if ui.DrawButton(c, r.CutRight(ui.Row), again) {
		d.Open(playedSheet{})
	}
	n := len(v.Queue)
	if n == 0 {
		return
	}
	if ui.DrawButton(c, r.CutRight(ui.Row), ui.Button{ID: "Save", Icon: ui.Save, Tip: lang.T("Save the queue as a playlist"), Tone: ui.Bare}) {
		savePlaylist(d)
	}
	if v.Leads() && n > 1 && ui.DrawButton(c, r.CutRight(ui.Row), ui.Button{Icon: ui.Shuffle, Tip: lang.T("Shuffle"), Tone: ui.Bare}) {
		d.Do(intent.Order{Verb: wire.Shuffle})
	}
	text := lang.T("%d queued", n)
	if v.Songs.Waiting > 0 {
		text = d.BySize(lang.T("%d + %d waiting", n, v.Songs.Waiting), fmt.Sprintf("%d + %d", n, v.Songs.Waiting))
	}
	if 0.75*c.Width(text, ui.Body) > r.W {
		text = strconv.Itoa(n + v.Songs.Waiting)
	}
	c.Text(r.Shift(0, 2), text, ui.Body.In(ui.Mist))
}

func (q *Drawer) drawNowPlaying(d *hud.Display, r ui.Rect) {
	c, v := d.UI, d.View
	on := v.Round
	if on.Phase == view.Idle {
		c.Text(r.CutTop(20), lang.T("Now playing"), ui.Small)
		c.Text(r.CutTop(26), lang.T("Quiet music between songs"), ui.Body.Sized(17))
		return
	}
	times := r.CutBottom(16)
	length := hud.Clock(on.Ends - on.Starts)
	c.Text(times.CutRight(2*c.Width(length, ui.Small)+24), hud.Clock(v.Time-on.Starts)+" / "+length, ui.Small.Righted())
	c.Bar(times.Middle(times.W, 4), hud.Played(d), ui.Gold)
	r.CutBottom(4)
	buttons := r.Middle(r.W, ui.Row)
	if d.Compact() { // where the song's card may have no room for it
		round.DrawPause(d, &buttons)
	}
	drawSkip(d, &buttons)
	if v.Songs.Fixable {
		q.beat.drawButton(d, buttons.CutRight(ui.Row))
	}
	r.W = buttons.W
	hud.DrawCover(d, r.CutLeft(r.H), v.Songs.On.Cover)
	r.CutLeft(10)
	c.Text(r.CutBottom(18), cmp.Or(hud.Facts(v.Songs.On.Artist, stretch(on.Track)), lang.T("Now playing")), ui.Small)
	c.Text(r, on.Track.Title, ui.Body.Sized(17))
}

// drawSkip is Skip for the leader, who also sees how the vote stands, and a vote for anybody else.
func drawSkip(d *hud.Display, row *ui.Rect) {
	vote := d.View.Songs.Skip
	b := ui.Button{ID: "Skip", Icon: ui.Skip, Tip: lang.T("Skip this song")}
	if vote.Votes > 0 {
		b.Label = lang.T("%d of %d", vote.Votes, vote.Needed)
	}
	if d.View.Leads() {
		if ui.DrawButtonRight(d.UI, row, b) {
			skip(d)
		}
		return
	}
	b.ID, b.Tip, b.Label, b.On = "Vote to skip", lang.T("Vote to skip this song"), cmp.Or(b.Label, lang.T("Vote")), vote.Mine
	if vote.Needed > 0 && ui.DrawButtonRight(d.UI, row, b) {
		d.Do(intent.VoteSkip{On: !vote.Mine})
	}
}

// skip asks first in a round with company, since the button is beside Pause and everybody's points would go.
func skip(d *hud.Display) {
	order, on := intent.Order{Verb: wire.Skip}, d.View.Round.Track
	if !d.InRound || len(d.People()) < 2 || d.View.Time >= d.View.Round.Ends {
		d.Do(order)
		return
	}
	d.Ask(lang.T("Skip this song?"), lang.T("It ends for everybody, and its points do not count."), lang.T("Skip this song"), func() {
		if d.View.Round.Track == on { // It may have ended meanwhile.
			d.Do(order)
		}
	})
}

// stretch says where in a long song a track begins, or returns "".
func stretch(t wire.Track) string {
	if t.From == 0 {
		return ""
	}
	return lang.T("from %s", hud.Clock(t.From))
}

func (q *Drawer) drawQueue(d *hud.Display, r ui.Rect) {
	c, v := d.UI, d.View
	row := func(i int, r ui.Rect) { q.drawEntry(d, i, r) }
	switch {
	case len(v.Queue) == 0:
		r.CutTop(ui.Gap)
		c.Paragraph(&r, lang.T("The queue is empty, so Start plays a built-in song.")+" "+
			d.ByDevice(lang.T("Add one of yours, or drop files here, and everyone hears it."), lang.T("Add one of yours, and everyone hears it.")), ui.Body.Sized(14).In(ui.Mist))
	case !v.Leads() || len(v.Queue) == 1:
		ui.DrawList(c, r, &q.list.List, len(v.Queue), hud.ListRow, row)
	default:
		grips := make([]string, len(v.Queue))
		for i, e := range v.Queue {
			grips[i] = fmt.Sprint("move ", e.ID)
		}
		if i, to, ok := ui.Rearrange(c, r, &q.list, grips, hud.ListRow, row); ok {
			d.Do(intent.Order{Verb: wire.Reorder, Entry: v.Queue[i].ID, To: to})
		}
	}
}

func (q *Drawer) drawEntry(d *hud.Display, i int, r ui.Rect) {
	c, v := d.UI, d.View
	e := v.Queue[i]
	id := fmt.Sprint("unqueue ", e.ID)
	if d.Confirming == id {
		row := r.Middle(r.W, ui.Row)
		if hud.Confirm(d, &row, id, lang.T("Remove")) {
			d.Do(intent.Order{Verb: wire.Unqueue, Entry: e.ID})
		}
		c.Text(row, e.Track.Title, ui.Body)
		return
	}
	unqueue := ui.Button{ID: id, Icon: ui.Close, Tip: lang.T("Take it off the queue"), Tone: ui.Bare}
	if (v.Leads() || e.Owner == v.Self) && ui.DrawButton(c, r.CutRight(ui.Row).Middle(ui.Row, ui.Row), unqueue) {
		d.Confirming = id
	}
	if i == 0 && v.Songs.Fixable && v.Round.Phase == view.Idle {
		q.beat.drawButton(d, r.CutRight(ui.Row).Middle(ui.Row, ui.Row))
	}
	r = r.Inset(0, 4)
	hud.DrawCover(d, r.CutLeft(r.H), e.Cover)
	r.CutLeft(10)
	r.CutRight(4)
	about, style := hud.Facts(e.By, hud.Clock(e.Track.Length), stretch(e.Track), e.Artist, hud.Best(d, e.Track)), ui.Small
	switch {
	case i == 0 && v.Songs.Stalled && v.Round.Phase == view.Idle:
		about, style.Colour = lang.T("Stuck at %s", hud.Percent(e.Progress)), ui.Coral
	case e.Progress > 0 && e.Progress < 1:
		about = hud.Facts(lang.T("%s received", hud.Percent(e.Progress)), about)
	}
	c.Text(r.CutBottom(17), about, style)
	c.Text(r, e.Track.Title, ui.Body)
}
