package rooms

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"time"

	"shoal/game/internal/intent"
	"shoal/game/internal/profile"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/net/invite"
)

// Kept stores the room that the player is in, if it is kept, and is the
// page on which rooms are kept, opened and forgotten.
type Kept struct {
	Join *JoinSheet

	entered  time.Duration // when this room was first seen to be kept
	next     time.Duration
	name     ui.Editor
	renaming bool
	list     ui.List
}

// intentToEnter returns the intent that enters a room. A kept one opens if nobody
// is in it, and under its latest code, whichever of its codes is given.
func intentToEnter(d *hud.Display, code invite.Code) intent.Intent {
	room, kept := d.Settings.Room(code.String())
	latest, err := invite.Parse(room.Code)
	if !kept || room.Excluded || err != nil {
		return intent.Join{Code: code.String()}
	}
	queued := ownSongs(d.View) // which come along anyway
	songs := slices.DeleteFunc(slices.Clone(room.Songs), func(path string) bool { return slices.Contains(queued, path) })
	latest = latest.At(cmp.Or(code.Server(), latest.Server()))
	return intent.Reopen{Code: latest.String(), Memory: room.Memory(), Members: room.Membership(), Songs: songs}
}

func ownSongs(v *view.View) (paths []string) {
	if v == nil { // a code on the command line comes before the first frame
		return nil
	}
	for _, e := range v.Queue {
		if e.Path != "" {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

// Follow stores the room once a second, if it is kept.
func (k *Kept) Follow(d *hud.Display) {
	v, now := d.View, d.UI.Now()
	if code := v.Connection.RemovedFrom; code != "" {
		d.Settings.NoteRemoval(code)
	}
	if !hud.HasCode(d) || v.Kept.Name == "" {
		k.entered, k.next = now, now
		return
	}
	if now < k.next {
		return
	}
	k.next = now + time.Second
	was, known := d.Settings.Earlier(profile.KeptRoom{Code: v.Connection.Code}.WithMembership(v.Members))
	if !known {
		d.Notify(lang.T("This room is kept as “%s”. Next time, any of you can open it with one press.", v.Kept.Name), false)
	}
	songs := ownSongs(v)
	if v.Reading > 0 || now-k.entered < 3*time.Second { // last time's are still on their way to the queue
		songs = was.Songs
	}
	memory := was.Memory() // which the host may not have heard yet
	memory.Bests = slices.Concat(memory.Bests, d.Settings.DailyBests(v.Self, v.Songs.Day))
	memory.Learn(v.Kept, v.Rules)
	if !slices.Equal(memory.Bests, v.Kept.Bests) {
		d.Do(intent.ShareBests{Bests: memory.Bests})
	}
	d.Settings.Keep(profile.NewKeptRoom(v.Connection.Code, memory.Kept, memory.Rules, songs).WithMembership(v.Members))
}

// Draw draws the page.
func (k *Kept) Draw(d *hud.Display, r ui.Rect) {
	c, v := d.UI, d.View
	about := ui.Body.Sized(14).In(ui.Mist)
	switch {
	case hud.HasCode(d) && v.Kept.Name != "":
		k.drawName(d, r.CutTop(44))
		k.drawChampions(d, r, Champions(v.Kept.Wins))
	case hud.HasCode(d):
		text := lang.T("A kept room has the same code, rules and queue next time, and a table of its champions. Anyone who was in it can open it.")
		if runtime.GOOS == "js" { // A page cannot open a file again by itself.
			text = lang.T("A kept room has the same code and rules next time, and a table of its champions. Anyone who was in it can open it.")
		}
		c.Paragraph(&r, text, about)
		if r.CutTop(12); v.Leads() {
			k.drawNaming(d, r.CutTop(44))
		} else {
			c.Paragraph(&r, lang.T("The leader can keep this one."), about)
		}
	case len(d.Settings.Rooms) == 0:
		c.Paragraph(&r, lang.T("No rooms are kept yet. Invite friends, and then keep the room here: next week any of you can open it with one press."), about)
	default:
		rooms := d.Settings.Rooms
		ui.DrawList(c, r, &k.list, len(rooms), hud.ListRow, func(i int, row ui.Rect) { k.drawRoom(d, row, rooms[i]) })
	}
}

// drawName heads the champions, and lets the leader rename the room.
func (k *Kept) drawName(d *hud.Display, row ui.Rect) {
	if k.renaming = k.renaming && d.View.Leads(); k.renaming {
		k.drawNaming(d, row)
		return
	}
	if d.View.Leads() && ui.DrawButton(d.UI, row.CutRight(ui.Row).Middle(ui.Row, ui.Row), ui.Button{Icon: ui.Pencil, Tip: lang.T("Rename the room"), Tone: ui.Bare}) {
		k.renaming = true
		k.name.Set(d.View.Kept.Name)
		k.name.SelectAll()
		d.UI.Focus("room name")
	}
	d.UI.Text(row, lang.T("Champions of %s", d.View.Kept.Name), ui.Body.Strong())
}

func (k *Kept) drawNaming(d *hud.Display, row ui.Rect) {
	c, button := d.UI, row.CutRight(84)
	row.CutRight(ui.Gap)
	entered := ui.DrawField(c, row, &k.name, ui.Field{ID: "room name", Most: wire.MaxRoomName, Placeholder: lang.T("A name for the room"), Size: 17})
	name := wire.Clean(k.name.String(), wire.MaxRoomName)
	if (ui.DrawButton(c, button, ui.Button{Label: lang.T("Keep"), Tone: ui.Primary, Off: name == ""}) || entered) && name != "" {
		d.Do(intent.Keep{Name: name})
		k.name.Set("")
		k.renaming = false
		c.Focus("")
	}
}

func (k *Kept) drawRoom(d *hud.Display, r ui.Rect, room profile.KeptRoom) {
	c, buttons := d.UI, r.Middle(r.W, ui.Row)
	if id := "forget " + room.Code; d.Confirming == id {
		if hud.Confirm(d, &buttons, id, lang.T("Forget")) {
			d.Settings.Forget(room.Code)
		}
	} else {
		if ui.DrawButtonRight(c, &buttons, ui.Button{ID: id, Icon: ui.Close, Tone: ui.Bare, Tip: lang.T("Forget this room")}) {
			d.Confirming = id
		}
		if ui.DrawButtonRight(c, &buttons, ui.Button{ID: "open " + room.Code, Label: lang.T("Open"), Tone: ui.Primary}) {
			k.Join.Enter(d, room.Code)
		}
	}
	holder := lang.T("No champion yet")
	if n := len(room.Wins); n > 0 {
		holder = lang.T("Champion: %s", wire.Clean(room.Wins[n-1].Name, wire.MaxName))
	}
	c.Text(buttons.CutBottom(16), holder, ui.Small)
	c.Text(buttons, room.Name, ui.Body.Strong())
}

// A Champion is a player who has won in a kept room, as they were at their latest win.
type Champion struct {
	wire.Win
	Titles int
}

// Champions returns them by their titles, and then the latest first.
func Champions(wins []wire.Win) (all []Champion) {
	for _, w := range slices.Backward(wins) {
		if i := slices.IndexFunc(all, func(c Champion) bool { return c.Player == w.Player }); i >= 0 {
			all[i].Titles++
		} else {
			all = append(all, Champion{w, 1})
		}
	}
	slices.SortStableFunc(all, func(a, b Champion) int { return cmp.Compare(b.Titles, a.Titles) })
	return all
}

func (k *Kept) drawChampions(d *hud.Display, r ui.Rect, all []Champion) {
	c := d.UI
	if len(all) == 0 {
		c.Paragraph(&r, lang.T("Nobody yet. Win a match here, and your name stays on this table."), ui.Body.Sized(14).In(ui.Mist))
	}
	ui.DrawList(c, r, &k.list, len(all), ui.Row, func(i int, row ui.Rect) {
		c.Icon(ui.Fish, row.CutLeft(24).Centre(), 22, hud.ColourOf(all[i].Look))
		row.CutLeft(ui.Gap)
		c.Text(row.CutRight(28), strconv.Itoa(all[i].Titles), ui.Body.In(ui.Gold).Strong().Righted())
		c.Icon(ui.Crown, row.CutRight(24).Centre(), 18, ui.Gold)
		c.Text(row, all[i].Name, ui.Body)
	})
}
