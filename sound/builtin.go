package sound

import (
	"context"
	"strconv"
	"strings"
	"sync"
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

// Styles names the styles of composed songs.
func Styles() []string { return synth.Styles() }

// SeedInStyle returns a seed near n whose song has the style at that place in Styles.
func SeedInStyle(n uint32, style int) uint64 {
	return uint64(n - n%uint32(len(Styles())) + uint32(style))
}

// DayName returns the name of the song of a date, in that time's own zone.
func DayName(date time.Time) string { return dayPrefix + date.Format(time.DateOnly) }

// recent spares composing a song again each time that a room looks it up.
var recent = struct {
	sync.Mutex
	songs map[string]Builtin
}{songs: map[string]Builtin{}}

// mostRecent is more than a full queue.
const mostRecent = 128

// BuiltinNamed returns the song of that name. A date's song is that of the seed with the date's digits: 20270105.
func BuiltinNamed(name string) (Builtin, bool) {
	if name == "" {
		return Builtin{}, false
	}
	recent.Lock()
	defer recent.Unlock()
	b, known := recent.songs[name]
	if !known {
		if len(recent.songs) == mostRecent {
			clear(recent.songs)
		}
		b = findBuiltin(name)
		recent.songs[name] = b
	}
	return b, b.Name != ""
}

func findBuiltin(name string) Builtin {
	if date, err := time.Parse(dayPrefix+time.DateOnly, name); err == nil {
		b := Compose(uint64(date.Year()*10000 + int(date.Month())*100 + date.Day()))
		b.Name = name
		return b
	}
	if seed, err := strconv.ParseUint(strings.TrimPrefix(name, seedPrefix), 10, 32); err == nil && SeedName(seed) == name {
		return Compose(seed)
	}
	for _, b := range Builtins() {
		if b.Name == name {
			return b
		}
	}
	return Builtin{}
}

// Render synthesises the whole song, which takes a second or two and 11.5 MB a
// minute. Every machine plays the same notes at the same samples.
func (b Builtin) Render(ctx context.Context) ([]int16, error) { return b.score.Render(ctx) }

// Open returns at once, and synthesises the song just ahead of where it plays.
func (b Builtin) Open() *song.Stream { return b.score.Open() }
