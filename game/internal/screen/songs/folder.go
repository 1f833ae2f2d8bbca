package songs

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"shoal/game/internal/natural"
	"shoal/internal/lang"
	"shoal/sound/song"
	"shoal/sound/song/playlist"
)

// An item is a line of the song picker.
type item struct {
	name, path string
	kind       itemKind
	note       string // shown beside the name
	folded     string // what typing is matched against
	key        string // what it is sorted by
}

func newItem(path string, folder bool) item {
	name := filepath.Base(path)
	it := item{name: name, path: path, kind: otherItem, folded: natural.Fold(name), key: natural.Key(name)}
	switch {
	case folder:
		it.kind = folderItem
	case playlist.Is(name):
		it.kind = playlistItem
	case song.IsSongName(name):
		it.kind = songItem
	}
	return it
}

// An itemKind is also the order in which items are listed.
type itemKind uint8

const (
	folderItem itemKind = iota
	songItem
	playlistItem
	otherItem // its name does not promise a song, but its content decides
)

// mostItems bounds the time for which reading a folder holds up a frame.
const mostItems = 10_000

// drives stands for the folder above a Windows drive's root.
const drives = ""

// parent returns the folder above, or the same one if there is none.
func parent(folder string) string {
	if above := filepath.Dir(folder); folder != drives && (above != folder || runtime.GOOS != "windows") {
		return above
	}
	return drives
}

func listFolder(folder string) ([]item, error) {
	if folder == drives {
		return listDrives(), nil
	}
	dir, err := os.Open(folder)
	if err != nil {
		return nil, unreadable(err)
	}
	defer dir.Close()
	entries, err := dir.ReadDir(mostItems)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, unreadable(err)
	}
	var items []item
	for _, e := range entries {
		path, mode := filepath.Join(folder, e.Name()), e.Type()
		if !mode.IsDir() && !mode.IsRegular() { // a link, or one of Windows's junctions
			if info, err := os.Stat(path); err == nil {
				mode = info.Mode()
			}
		}
		if !strings.HasPrefix(e.Name(), ".") && (mode.IsDir() || mode.IsRegular()) {
			items = append(items, newItem(path, mode.IsDir()))
		}
	}
	slices.SortFunc(items, func(a, b item) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.key, b.key)) })
	return items, nil
}

// listFiles returns those of the files that are still there, in the same order.
func listFiles(paths []string) (items []item) {
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			it := newItem(path, false)
			it.kind, it.note = songItem, filepath.Base(filepath.Dir(path))
			items = append(items, it)
		}
	}
	return items
}

func listDrives() (items []item) {
	for letter := 'A'; letter <= 'Z'; letter++ {
		root := string(letter) + `:\`
		if _, err := os.Stat(root); err == nil {
			items = append(items, item{name: root, path: root, kind: folderItem})
		}
	}
	return items
}

func unreadable(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return lang.Errorf("cannot open this folder (%w): go up, or drop the song on the window", err)
}

// itemAt returns the file or folder whose whole path was typed, or pasted as a file manager or a shell gives it.
func itemAt(typed string) (item, bool) {
	path := strings.Trim(strings.TrimSpace(typed), `"'`)
	if rest, ok := strings.CutPrefix(path, "~"); ok {
		path = xdg.Home + rest
	}
	if !filepath.IsAbs(path) {
		return item{}, false
	}
	info, err := os.Stat(path)
	if err != nil {
		return item{}, false
	}
	return newItem(filepath.Clean(path), info.IsDir()), true
}
