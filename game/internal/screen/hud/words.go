package hud

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"shoal/game/internal/view"
	"shoal/game/internal/wire"
	"shoal/internal/lang"
)

// Clock returns a length of time as a clock shows it, rounded up.
func Clock(d time.Duration) string {
	seconds := int((max(d, 0) + time.Second - 1) / time.Second)
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Percent returns "40%" for 0.4.
func Percent(share float64) string { return lang.T("%.0f%%", 100*share) }

// Milliseconds returns "12 ms".
func Milliseconds(d time.Duration) string {
	return lang.T("%d ms", d.Round(time.Millisecond).Milliseconds())
}

// Capital returns text with a capital first letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Facts puts those that are not empty on one line.
func Facts(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(fact string) bool { return fact == "" }), "  ·  ")
}

// WaitingFor says who is holding up the next round, if anybody is.
func WaitingFor(d *Display) string {
	late := slices.DeleteFunc(slices.Clone(d.People()), func(p view.Player) bool { return p.Ready })
	switch {
	case d.View.Time < d.View.CeremonyEnds:
		return lang.T("A moment for the champion")
	case d.View.Songs.Stalled:
		return lang.T("The song has stopped arriving")
	case len(late) == 1 && late[0].ID == d.View.Self:
		return lang.T("Getting the song ready")
	case len(late) == 1:
		if late[0].Progress > 0 && late[0].Progress < 1 {
			return lang.T("Waiting for %s, %s", late[0].Name, Percent(late[0].Progress))
		}
		return lang.T("Waiting for %s", late[0].Name)
	case len(late) == 2:
		return lang.T("Waiting for %s and %s", late[0].Name, late[1].Name)
	case len(late) > 2:
		return d.BySize(lang.T("Waiting for %d players", len(late)), lang.T("Waiting for %s", strconv.Itoa(len(late))))
	case !d.View.Leads() && d.View.Round.Phase == view.Idle && len(d.People()) > 0:
		return lang.T("%s starts the next song", d.Player(d.View.Leader).Name)
	}
	return ""
}

// MatchLine says where the song that is on, or else the next, stands in a match. Outside one it is empty.
func MatchLine(d *Display) string {
	switch m := d.View.Match; {
	case !m.Open():
		return ""
	case m.Weight() > 1:
		return lang.T("Last song, counts ×%d", m.Weight())
	default:
		return lang.T("Match: song %d of %d", m.Played+1, m.Songs)
	}
}

// Best returns the player's record for a song, as it is or would be played, in words, if they have one.
func Best(d *Display, t wire.Track) string {
	mode := d.View.NextMode()
	if d.InRound && t == d.View.Round.Track {
		mode = d.View.Round.Mode
	} else if result := d.View.Result; result != nil && t == result.Track {
		mode = result.Mode
	}
	if points := d.Settings.Record(t, mode); points > 0 {
		return lang.T("your best %s", strconv.Itoa(points))
	}
	return ""
}

// ReadingLeft counts the files that are being read, or says how far the only one has come.
func ReadingLeft(v *view.View) string {
	if v.Reading == 1 && v.ReadShare > 0 {
		return Percent(v.ReadShare)
	}
	return lang.T("%d files", v.Reading)
}

// Sentence returns an error in the player's language, with a capital first letter.
func Sentence(err error) string { return Capital(lang.Explain(err)) }
