package songs

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/adrg/xdg"

	"shoal/game/internal/intent"
	"shoal/game/internal/screen/hud"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// The PickerSheet finds a song on this machine. It opens in the folder where it was left.
type PickerSheet struct {
	folder  string
	recent  bool // it shows the recent songs instead
	finder  finder
	trouble error
	list    ui.List
	typed   ui.Editor
	typedAt time.Duration // when there was last something to erase
}

const findField = "find a song"

func (p *PickerSheet) open(d *hud.Display) {
	d.Open(p)
	for _, folder := range []string{d.Settings.SongFolder, xdg.UserDirs.Music, xdg.Home, string(filepath.Separator)} {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			p.visit(d, folder)
			return
		}
	}
}

func (p *PickerSheet) visit(d *hud.Display, folder string) {
	items, err := listFolder(folder)
	p.show(d, items)
	p.folder, p.trouble, d.Settings.SongFolder = folder, err, folder
}

func (p *PickerSheet) visitRecent(d *hud.Display) {
	p.show(d, listFiles(d.Settings.RecentSongs))
	p.recent = true
}

func (p *PickerSheet) show(d *hud.Display, items []item) {
	*p = PickerSheet{folder: p.folder, finder: newFinder(items), typed: ui.Editor{Most: 1024}, typedAt: -time.Hour}
	if !d.UI.Touchscreen() { // where it would bring up a keyboard over the list
		d.UI.Focus(findField)
	}
}

// Size implements hud.Sheet.
func (*PickerSheet) Size(d *hud.Display) (w, h float64) {
	return 620, min(560, max(hud.Tallest(d), 380))
}

// Draw implements hud.Sheet.
func (p *PickerSheet) Draw(d *hud.Display, r ui.Rect) {
	c := d.UI
	places := func(r ui.Rect) { p.drawPlaces(d, r.CutRight(min(r.W-ui.Gap, 400))) }
	if d.Compact() {
		hud.SheetHeading(d, &r, lang.T("Add a song"))
		places(r.CutTop(ui.Row))
		r.CutTop(ui.Gap)
	} else {
		hud.SheetHeading(d, &r, lang.T("Add a song"), places)
	}
	row := r.CutTop(ui.Row)
	field := row.CutRight(min(220, row.W/2))
	p.drawWayUp(d, row)
	c.CatchTyping(findField)
	entered := ui.DrawField(c, field, &p.typed, ui.Field{ID: findField, Placeholder: lang.T("A name or a path"), Size: 15})
	c.Rule(r.CutTop(2 * ui.Gap))
	footer := r.CutBottom(ui.Row)
	c.Rule(r.CutBottom(2 * ui.Gap))

	items, chosen := p.finder.find(p.typed.String()), -1
	if it, ok := itemAt(p.typed.String()); ok {
		items = []item{it}
	}
	if len(items) == 0 {
		p.explainEmpty(d, r.Middle(r.W-20, 42))
	} else if entered && p.typed.String() != "" {
		chosen = 0
	}
	ui.DrawList(c, r, &p.list, len(items), ui.Row, func(i int, row ui.Rect) {
		if i == 0 && p.typed.String() != "" && c.Focused() == findField {
			c.Fill(row.Inset(0, 1), 10, ui.Foam.Fade(0.08)) // Enter takes it
		}
		if drawItem(d, row, "item "+strconv.Itoa(i), items[i]) {
			chosen = i
		}
	})
	songs := slices.ContainsFunc(p.finder.find(""), func(it item) bool { return it.kind != otherItem })
	whole := ui.DrawButtonRight(c, &footer, ui.Button{Label: lang.T("Add the whole folder"), Icon: ui.Folder, Off: !songs || p.recent || p.folder == drives})
	c.Text(footer, d.BySize(lang.T("A song, a folder or a playlist"), ""), ui.Small)
	switch {
	case whole:
		d.Do(intent.Bring{Path: p.folder})
		d.CloseSheet()
	case chosen < 0:
	case items[chosen].kind == folderItem:
		p.visit(d, items[chosen].path)
	default:
		d.Do(intent.Bring{Path: items[chosen].path})
		d.CloseSheet()
	}
}

func (p *PickerSheet) drawPlaces(d *hud.Display, r ui.Rect) {
	folders := []string{xdg.UserDirs.Music, xdg.UserDirs.Download, xdg.Home}
	at := slices.Index(folders, p.folder)
	if p.recent {
		at = len(folders)
	}
	switch to := ui.Choice(d.UI, "places", r, at, lang.T("Music"), lang.T("Downloads"), lang.T("Home"), lang.T("Recent")); {
	case to == at:
	case to == len(folders):
		p.visitRecent(d)
	default:
		p.visit(d, folders[to])
	}
}

// drawWayUp takes Backspace too, unless it is erasing, or is still held from doing so.
func (p *PickerSheet) drawWayUp(d *hud.Display, r ui.Rect) {
	const heldFor = 600 * time.Millisecond
	c, above := d.UI, parent(p.folder)
	if p.recent {
		above = p.folder
	}
	up := ui.DrawButtonLeft(c, &r, ui.Button{ID: "Up", Icon: ui.Earlier, Tip: lang.T("The folder above"), Off: above == p.folder && !p.recent})
	if p.recent {
		c.Text(r.Inset(4, 0), lang.T("Recent"), ui.Body.In(ui.Mist))
	} else {
		drawPath(d, r.Inset(4, 0), p.folder)
	}
	erasing := p.typed.String() != ""
	back := !erasing && c.Take(ui.Backspace)
	if erasing || back && c.Now()-p.typedAt < heldFor {
		p.typedAt, back = c.Now(), false
	}
	if up || back {
		p.visit(d, above)
	}
}

func (p *PickerSheet) explainEmpty(d *hud.Display, r ui.Rect) {
	text, style := lang.T("There is nothing in this folder."), ui.Body.In(ui.Mist).Centred()
	switch typed := p.typed.String() != ""; {
	case p.trouble != nil:
		text, style.Colour = lang.T("%s.", hud.Sentence(p.trouble)), ui.Coral
	case typed && p.finder.busy():
		text = lang.T("Looking in the folders below.")
	case typed:
		text = lang.T("Nothing here has that name.")
	case p.recent:
		text = lang.T("The songs that you add will be here.")
	}
	d.UI.Paragraph(&r, text, style)
}

// drawPath draws as much of a path's end as fits.
func drawPath(d *hud.Display, r ui.Rect, path string) {
	const most = 120
	letters := []rune(path)
	text := wire.Clean(path, len(letters))
	for from := max(0, len(letters)-most); d.UI.Width(text, ui.Body) > r.W && from < len(letters); from += 3 {
		text = "..." + wire.Clean(string(letters[from:]), most)
	}
	d.UI.Text(r, text, ui.Body.In(ui.Mist))
}

func drawItem(d *hud.Display, r ui.Rect, id string, it item) (pressed bool) {
	c, style := d.UI, ui.Body
	t := c.Press(id, r, 10)
	c.Fill(r.Inset(0, 1), 10, ui.Foam.Fade(0.1*t.Hover))
	r = r.Inset(ui.Gap, 0)
	icon, action := r.CutLeft(20).Centre(), ui.Plus
	switch it.kind {
	case folderItem:
		action = ui.Next
		c.Icon(ui.Folder, icon, 18, ui.Mist)
	case playlistItem:
		c.Icon(ui.Playlist, icon, 18, ui.Gold)
	case songItem:
		c.Icon(ui.Note, icon, 18, ui.Gold)
	case otherItem:
		style.Colour = ui.Mist.Fade(0.7)
	}
	c.Icon(action, r.CutRight(20).Centre(), 16, ui.Foam.Fade(0.45+0.55*t.Hover))
	r = r.Inset(10, 0)
	if note := wire.Clean(it.note, wire.MaxTitle); note != "" {
		c.Text(r.CutRight(min(c.Width(note, ui.Small)+1, 0.45*r.W)), note, ui.Small.Righted())
		r.CutRight(ui.Gap)
	}
	c.Text(r, wire.Clean(it.name, wire.MaxTitle), style)
	return t.Clicked
}
