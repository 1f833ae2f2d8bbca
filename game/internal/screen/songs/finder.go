package songs

import (
	"path/filepath"
	"slices"
	"strings"

	"shoal/game/internal/natural"
)

// A finder narrows a folder's items to those that match what has been typed. It
// looks in the folders below too, a few in each frame.
type finder struct {
	items   []item // the folder's own, and then those found below it
	own     int
	opened  int // how many of items have been looked into, if they are folders
	typed   string
	matches []item
	checked int // how many of items have been matched against typed
}

func newFinder(items []item) finder { return finder{items: items, own: len(items)} }

// busy reports whether more may yet be found.
func (f *finder) busy() bool {
	const most = 50_000 // which also ends a loop of links
	return f.opened < len(f.items) && len(f.items) < most
}

// find returns the items whose names or folders hold every word, as far as it has looked.
func (f *finder) find(typed string) []item {
	const foldersEachFrame = 12
	words := strings.Fields(natural.Fold(typed))
	if len(words) == 0 {
		return f.items[:f.own]
	}
	for n := 0; n < foldersEachFrame && f.busy(); f.opened++ {
		if folder := f.items[f.opened]; folder.kind == folderItem {
			f.open(folder)
			n++
		}
	}
	if typed != f.typed {
		f.typed, f.matches, f.checked = typed, nil, 0
	}
	for _, it := range f.items[f.checked:] {
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(it.folded, word) }) {
			f.matches = append(f.matches, it)
		}
	}
	f.checked = len(f.items)
	return f.matches
}

func (f *finder) open(folder item) {
	items, _ := listFolder(folder.path) // one that cannot be read has nothing to find
	for _, it := range items {
		if it.kind != otherItem {
			it.note, it.folded = filepath.Base(folder.path), folder.folded+" "+it.folded
			f.items = append(f.items, it)
		}
	}
}
