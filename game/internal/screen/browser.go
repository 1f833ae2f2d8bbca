package screen

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/adrg/xdg"

	"shoal/game/internal/intent"
	"shoal/game/internal/ui"
	"shoal/game/internal/wire"
)

// The browser finds a song on this machine. It stays in the folder where it was left.
type browser struct {
	folder  string
	items   []item
	trouble error
	list    ui.List
}

func (b *browser) visit(folder string) {
	*b = browser{folder: folder}
	b.items, b.trouble = listFolder(folder)
}

func (s *Screen) openBrowser() {
	for _, folder := range []string{s.browser.folder, xdg.UserDirs.Music, xdg.Home, string(filepath.Separator)} {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			s.browser.visit(folder)
			break
		}
	}
	s.open(browserSheet)
}

// Bring queues a file or a folder, and shows the queue that it will appear in.
func (s *Screen) Bring(song intent.Bring) {
	s.do(song)
	if s.sheet == browserSheet {
		s.open(noSheet)
	}
	if !s.feasting {
		s.drawer = songsDrawer
	}
}

func (s *Screen) drawBrowser(r ui.Rect) {
	c, b := s.ui, &s.browser
	next := b.folder
	places := s.sheetHeading(&r, "Add a song")
	places = places.CutRight(310).Inset(0, 2)
	for _, place := range [...]struct{ name, folder string }{{"Music", xdg.UserDirs.Music}, {"Downloads", xdg.UserDirs.Download}, {"Home", xdg.Home}} {
		if c.ButtonLeft(&places, ui.Button{Label: place.name, Tone: ui.Bare, On: b.folder == place.folder}) {
			next = place.folder
		}
	}
	row := r.CutTop(ui.Row)
	above := parent(b.folder)
	if c.ButtonLeft(&row, ui.Button{ID: "Up", Icon: ui.Earlier, Tip: "The folder above", Off: above == b.folder}) || c.Take(ui.Backspace) {
		next = above
	}
	s.drawPath(row.Inset(4, 0), b.folder)
	c.Rule(r.CutTop(2 * ui.Gap))
	footer := r.CutBottom(ui.Row)
	c.Rule(r.CutBottom(2 * ui.Gap))

	switch middle := r.Middle(r.W-80, 42); {
	case b.trouble != nil:
		c.Paragraph(&middle, capital(b.trouble.Error())+".", ui.Body.In(ui.Coral).Centred())
	case len(b.items) == 0:
		c.Text(middle, "There is nothing in this folder.", ui.Body.In(ui.Mist).Centred())
	}
	c.List(r, &b.list, len(b.items), 34, func(i int, row ui.Rect) {
		switch it := b.items[i]; {
		case !s.drawItem(row, "item "+strconv.Itoa(i), it):
		case it.kind == folderItem:
			next = it.path
		default:
			s.Bring(intent.Bring{Path: it.path})
		}
	})
	songs := slices.ContainsFunc(b.items, func(it item) bool { return it.kind != otherItem })
	if c.ButtonRight(&footer, ui.Button{Label: "Add the whole folder", Icon: ui.Folder, Off: !songs || b.folder == drives}) {
		s.Bring(intent.Bring{Path: b.folder})
	}
	c.Text(footer, "MP3, Ogg Vorbis, FLAC or WAV", ui.Small)
	if next != b.folder {
		if b.visit(next); c.Focused() != "" {
			c.Focus("item 0")
		}
	}
}

// drawPath draws as much of a path's end as fits.
func (s *Screen) drawPath(r ui.Rect, path string) {
	const most = 120
	letters := []rune(path)
	text := wire.Clean(path, len(letters))
	for from := max(0, len(letters)-most); s.ui.Width(text, ui.Body) > r.W && from < len(letters); from += 3 {
		text = "..." + wire.Clean(string(letters[from:]), most)
	}
	s.ui.Text(r, text, ui.Body.In(ui.Mist))
}

func (s *Screen) drawItem(r ui.Rect, id string, it item) (pressed bool) {
	c, style := s.ui, ui.Body
	t := c.Press(id, r.Inset(0, 3), 10)
	c.Fill(r.Inset(0, 1), 10, ui.Foam.Fade(0.1*t.Hover))
	r = r.Inset(ui.Gap, 0)
	icon, action := r.CutLeft(20).Centre(), ui.Plus
	switch it.kind {
	case folderItem:
		action = ui.Next
		c.Icon(ui.Folder, icon, 18, ui.Mist)
	case songItem:
		c.Icon(ui.Note, icon, 18, ui.Gold)
	case otherItem:
		style.Colour = ui.Mist.Fade(0.7)
	}
	c.Icon(action, r.CutRight(20).Centre(), 16, ui.Foam.Fade(t.Hover))
	c.Text(r.Inset(10, 0), wire.Clean(it.name, wire.MaxTitle), style)
	return t.Clicked
}
