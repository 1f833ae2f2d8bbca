package profile

import (
	"io"
	"io/fs"
	"strings"

	"shoal/internal/lang"
	"shoal/internal/localstore"
)

var howToKeep = lang.M("Let this site store data, in the browser's settings.")

// lockPlayer returns the player that the loader has leased to this tab.
func lockPlayer(string) (dir string, unlock func(), err error) {
	tab, err := localstore.ThisTab()
	if tab == nil {
		return "", nil, err
	}
	return tab.Player, func() {}, nil // A tab that cannot write can still read, and its first save says why.
}

// files is for use once lockPlayer has succeeded.
func files() localstore.Items {
	tab, _ := localstore.ThisTab()
	return tab
}

func openFile(path string) (io.ReadCloser, error) {
	text, ok := files().Get(path)
	if !ok {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(strings.NewReader(text)), nil
}

func exists(path string) bool {
	_, ok := files().Get(path)
	return ok
}

func rename(from, to string) error {
	text, _ := files().Get(from)
	if err := files().Set(to, text); err != nil {
		return err
	}
	files().Remove(from)
	return nil
}

func replace(path string, text []byte) error { return files().Set(path, string(text)) }
