package songs

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"shoal/game/internal/screen/hud"
	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
	"shoal/sound/song/playlist"
)

// noteFiles keeps the file names of the player's queued songs. After a reload the
// room still lists those songs, but a page can no longer see the files.
func noteFiles(d *hud.Display) {
	known := d.Settings.QueuedFiles
	own := func(e view.Entry) bool { return e.Owner == d.View.Self && e.Track.Builtin == "" }
	if !slices.ContainsFunc(d.View.Queue, func(e view.Entry) bool { return own(e) && e.File != "" && known[e.ID] == "" }) {
		return
	}
	d.Settings.QueuedFiles = map[wire.EntryID]string{}
	for _, e := range d.View.Queue {
		if own(e) {
			d.Settings.QueuedFiles[e.ID] = cmp.Or(e.Path, e.File, known[e.ID])
		}
	}
}

// savePlaylist saves the queue. Friends' songs are in no file of this player's,
// so they are only listed, in comments.
func savePlaylist(d *hud.Display) {
	var (
		paths  []string
		others []byte
	)
	for _, e := range d.View.Queue {
		if path := cmp.Or(e.Path, e.File, d.Settings.QueuedFiles[e.ID]); path != "" {
			paths = append(paths, path)
		} else {
			others = fmt.Appendf(others, "# From %s: %s\n", cmp.Or(e.By, "a friend"), hud.Facts(e.Track.Title, e.Artist))
		}
	}
	text, err := playlist.Encode(paths)
	var place string
	if err == nil {
		place, err = saveFile("Shoal "+time.Now().Format("2006-01-02 15.04.05")+".m3u8", append(text, others...))
	}
	switch listed := len(d.View.Queue) - len(paths); {
	case err != nil:
		d.Notify(lang.T("The playlist was not saved (%v): check that the disk has room", err), true)
	case listed > 0:
		d.Notify(lang.T("Saved as %s. For %d songs from friends, it has only the name", place, listed), false)
	default:
		d.Notify(lang.T("Saved as %s", place), false)
	}
}
