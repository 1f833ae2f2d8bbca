package jukebox

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"sync"

	"shoal/game/internal/jukebox/shelf"
	"shoal/game/internal/wire"
	"shoal/sound"
	"shoal/sound/song"
)

// decks is how many songs have samples, which take 11.5 MB a minute: the one
// that is playing, and the next.
const decks = 2

// A deck holds one song's samples, once they have been made.
type deck struct {
	track  wire.Track
	cancel context.CancelFunc
	song   *song.Song
	err    error
}

var builtins = sync.OnceValue(func() map[string]sound.Builtin {
	byName := map[string]sound.Builtin{}
	for _, b := range sound.Builtins() {
		byName[b.Name] = b
	}
	return byName
})

// sameSound reports whether two tracks differ at most in how they are described.
func sameSound(a, b wire.Track) bool { return a.Builtin == b.Builtin && a.Hash == b.Hash }

func (j *Jukebox) deck(t wire.Track) *deck {
	for _, d := range j.decks {
		if sameSound(d.track, t) {
			return d
		}
	}
	return nil
}

// cue empties the decks of all but those tracks, and loads any that it now can.
func (j *Jukebox) cue(tracks []wire.Track) {
	if j.silent {
		return
	}
	j.decks = slices.DeleteFunc(j.decks, func(d *deck) bool {
		stays := slices.ContainsFunc(tracks, func(t wire.Track) bool { return sameSound(t, d.track) })
		if !stays {
			d.cancel()
		}
		return !stays
	})
	for _, t := range tracks {
		if j.deck(t) != nil {
			continue
		}
		if b, ok := builtins()[t.Builtin]; ok {
			j.load(t, b.Render)
		} else if h := j.holding(t); h != nil && h.whole {
			record, chart := h.record, *h.chart
			j.load(t, func(ctx context.Context) (*song.Song, error) {
				samples, err := song.Decode(ctx, record.Reader())
				return &song.Song{Title: t.Title, Samples: samples, Chart: chart}, err
			})
		}
	}
}

func (j *Jukebox) load(t wire.Track, render func(context.Context) (*song.Song, error)) {
	ctx, cancel := context.WithCancel(j.ctx)
	d, source := &deck{track: t, cancel: cancel}, j.holding(t)
	j.decks = append(j.decks, d)
	j.crew.give(&j.decoder, func() {
		if ctx.Err() != nil {
			return
		}
		// The collector would keep the last song's samples until the heap had doubled.
		debug.FreeOSMemory()
		s, err := render(ctx)
		j.crew.report(func() {
			switch {
			case ctx.Err() != nil:
			case errors.Is(err, shelf.ErrChanged):
				cancel()
				j.decks = slices.DeleteFunc(j.decks, func(other *deck) bool { return other == d })
				if j.holding(t) == source {
					source.lose()
				}
				j.plan()
			case err != nil:
				d.err = err
			default:
				d.song = s
			}
		})
	})
}
