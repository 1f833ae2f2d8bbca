package sound

import (
	"context"
	"strconv"
	"strings"
	"time"

	"shoal/sound/internal/synth"
	"shoal/sound/song"
)

// A Builtin is a song that the game plays from a score, so that only its name need travel.
type Builtin struct {
	Name  string // a stable id: "lantern", "seed-42" or "day-2027-01-05"
	Title string
	Style string // of a composed song
	Chart song.Chart

	score synth.Score
}

const seedPrefix, dayPrefix = "seed-", "day-"

func newBuiltin(name string, score synth.Score, style string) Builtin {
	return Builtin{Name: name, Title: score.Title, Style: style, Chart: score.Chart(), score: score}
}

// Builtins lists the songs that were written out note by note. It synthesises nothing.
func Builtins() []Builtin {
	var all []Builtin
	for _, score := range synth.Songs() {
		all = append(all, newBuiltin(score.Name, score, ""))
	}
	return all
}

// Compose returns the song of a seed.
func Compose(seed uint64) Builtin {
	score, style := synth.Compose(seed)
	return newBuiltin(SeedName(seed), score, style)
}

// SeedName returns the name of a seed's song.
func SeedName(seed uint64) string { return seedPrefix + strconv.FormatUint(seed, 10) }

// DayName returns the name of the song of a date, in that time's own zone.
func DayName(date time.Time) string { return dayPrefix + date.Format(time.DateOnly) }

// DayOf returns the date, at midnight UTC, whose song has that name.
func DayOf(name string) (date time.Time, ok bool) {
	date, err := time.Parse(dayPrefix+time.DateOnly, name)
	return date, err == nil
}

// BuiltinNamed returns the song of that name. A date's song is that of the seed with the date's digits: 20270105.
func BuiltinNamed(name string) (b Builtin, ok bool) {
	if date, ok := DayOf(name); ok {
		b = Compose(uint64(date.Year()*10000 + int(date.Month())*100 + date.Day()))
		b.Name = name
		return b, true
	}
	if digits, ok := strings.CutPrefix(name, seedPrefix); ok {
		seed, err := strconv.ParseUint(digits, 10, 64)
		if err != nil || SeedName(seed) != name {
			return Builtin{}, false
		}
		return Compose(seed), true
	}
	for _, b := range Builtins() {
		if b.Name == name {
			return b, true
		}
	}
	return Builtin{}, false
}

// Render synthesises the whole song, which takes a second or two and 11.5 MB a
// minute. Every machine plays the same notes at the same samples.
func (b Builtin) Render(ctx context.Context) (*song.Song, error) {
	samples, err := b.score.Render(ctx)
	if err != nil {
		return nil, err
	}
	return &song.Song{Title: b.Title, Samples: samples, Chart: b.Chart}, nil
}

// Open returns at once, and synthesises the song just ahead of where it plays.
func (b Builtin) Open() *song.Stream { return b.score.Open() }
