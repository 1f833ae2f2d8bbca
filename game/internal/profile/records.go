package profile

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// Feats counts what a player has done, toward the patterns that it earns.
type Feats struct {
	Songs   int `json:"songs"`   // played to the end, with a score
	Records int `json:"records"` // of their own that they beat
	Wins    int `json:"wins"`    // songs won
	Matches int `json:"matches"` // won

	// Counted is the ID of the last result, so that a player who comes back to it does not count it again.
	Counted uint32 `json:"counted,omitzero"`
}

// A Prize is a pattern, and what earns it.
type Prize struct {
	Pattern pond.Pattern
	Task    lang.Message
	Done    int
	Needed  int
}

// Earned reports whether the task is done.
func (p Prize) Earned() bool { return p.Done >= p.Needed }

// Prizes returns how near each pattern is, the easiest first.
func (f Feats) Prizes() []Prize {
	return []Prize{
		{pond.Matsuba, lang.M("Play 5 songs to the end"), f.Songs, 5},
		{pond.Ginrin, lang.M("Beat 3 of your records"), f.Records, 3},
		{pond.Kumonryu, lang.M("Win 10 songs"), f.Wins, 10},
		{pond.Kujaku, lang.M("Win a match"), f.Matches, 1},
	}
}

// soundKey begins the key of a song that is named by the hash of its sound.
const soundKey = "sound-"

// minuteKey ends the key of a song's best minute.
const minuteKey = "@minute"

// assistKey ends the key of a record that was set with help.
const assistKey = "+assist"

// songKey names a song in Best and in Titles. Its best minute, and each part of a long one, have records of its own.
func songKey(t wire.Track) string {
	key := cmp.Or(t.Builtin, soundKey+hex.EncodeToString(t.Hash[:16]))
	if t.IsMinute() && !t.Long() {
		return key + minuteKey
	}
	if t.From > 0 {
		key += fmt.Sprintf("@%d", int(t.From.Seconds()))
	}
	return key
}

// recordKey names a record in Best. A feast's is the song's own key.
func recordKey(t wire.Track, mode pond.Mode, assisted bool) string {
	switch {
	case assisted:
		return songKey(t) + "/" + mode.String() + assistKey
	case mode == pond.Feast:
		return songKey(t)
	}
	return songKey(t) + "/" + mode.String()
}

// Record returns the player's best points for a song played in that mode, with help if they now have it, or zero.
func (s *Settings) Record(t wire.Track, mode pond.Mode) int {
	key := recordKey(t, mode, s.Assist.On())
	if old := s.oldHash(t); old != "" {
		return max(s.Best[key], s.Best[old+key[len(soundKey)+len(old):]])
	}
	return s.Best[key]
}

// Score notes the points of a song, and reports whether they beat a record that stood.
func (s *Settings) Score(t wire.Track, mode pond.Mode, assisted bool, points int) (beaten bool) {
	if t.Live() { // it is another song each time
		return false
	}
	if old := s.oldHash(t); old != "" {
		s.renameSong(old, t.Hash)
	}
	key := recordKey(t, mode, assisted)
	was := s.Best[key]
	if points > was {
		s.Best[key] = points
	}
	if points > 0 && s.Titles[songKey(t)] != t.Title {
		titles := map[string]string{} // afresh, since a copy may be on its way to the disk
		maps.Copy(titles, s.Titles)
		titles[songKey(t)], s.Titles = t.Title, titles
	}
	return was > 0 && points > was
}

// A Record is a player's best for one song, played in one mode.
type Record struct {
	Title    string
	Mode     pond.Mode
	Points   int
	Minute   bool // of the song's best minute
	Assisted bool
}

// Records lists them by title. One that was saved with no title is listed once its song has been played again.
func (s *Settings) Records() (all []Record) {
	for key, points := range s.Best {
		song, name, _ := strings.Cut(key, "/")
		name, assisted := strings.CutSuffix(name, assistKey)
		if mode, known := pond.ModeNamed(cmp.Or(name, pond.Feast.String())); known && s.Titles[song] != "" {
			all = append(all, Record{s.Titles[song], mode, points, strings.HasSuffix(song, minuteKey), assisted})
		}
	}
	slices.SortFunc(all, func(a, b Record) int {
		return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Mode, b.Mode), cmp.Compare(b.Points, a.Points))
	})
	return all
}

// titlesOf copies the titles of the songs that still have a record.
func titlesOf(best map[string]int, titles map[string]string) (kept map[string]string) {
	for key := range best {
		song, _, _ := strings.Cut(key, "/")
		if title := wire.Clean(titles[song], wire.MaxTitle); title != "" {
			if kept == nil {
				kept = map[string]string{}
			}
			kept[song] = title
		}
	}
	return kept
}
