package profile

import (
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"time"

	"shoal/game/internal/pond"
	"shoal/game/internal/wire"
	"shoal/sound"
)

// Settings are what a player has chosen, and what the game remembers for them.
type Settings struct {
	Name string    `json:"name"`
	Look pond.Look `json:"-"`

	Language string `json:"language,omitempty"` // a code; empty follows the system

	Music   float64       `json:"music"`   // from 0 to 1
	Effects float64       `json:"effects"` // from 0 to 1
	Muted   bool          `json:"muted"`
	Nudge   time.Duration `json:"-"` // how late the speaker is
	Speaker sound.Speaker `json:"speaker"`

	// Output is the sound device that Nudge is for. UseOutput changes it.
	Output        string             `json:"output,omitempty"`
	OtherNudgesMS map[string]float64 `json:"other_nudges_ms,omitempty"` // by device

	ReducedMotion  bool    `json:"reduced_motion"`
	Quality        Quality `json:"quality"`
	InterfaceScale float64 `json:"interface_scale"`
	FrameCap       int     `json:"frame_cap"` // frames a second; zero is the display's own rate
	WindowWidth    int     `json:"window_width"`
	WindowHeight   int     `json:"window_height"`
	WindowX        int     `json:"window_x,omitempty"` // on its monitor; both zero is the middle
	WindowY        int     `json:"window_y,omitempty"`
	OpenGL         bool    `json:"opengl,omitempty"` // DirectX or Metal has failed here
	Fullscreen     bool    `json:"fullscreen"`
	Touchscreen    bool    `json:"touchscreen,omitempty"` // the pointer is a finger, which a desktop does not say

	Keys map[string]string `json:"keys,omitempty"` // a ui.Keymap

	Assist pond.Assist `json:"assist,omitzero"`

	Taught bool `json:"taught,omitempty"` // the lessons for a newcomer were finished or skipped
	Named  bool `json:"named,omitempty"`  // the player has been asked for a name

	SongFolder  string   `json:"song_folder"`  // where the picker was left
	RecentSongs []string `json:"recent_songs"` // paths, newest first

	HideCode bool           `json:"hide_code"`
	LastRoom string         `json:"last_room"`
	Site     string         `json:"site,omitempty"`   // a static site with the page, for invitations to link to
	Server   string         `json:"server,omitempty"` // a shoal serve, or a TURN relay
	Best     map[string]int `json:"best"`             // points by song; never nil

	// These are replaced, never changed in place, so a copy of Settings may share them.
	Titles      map[string]string       `json:"titles,omitempty"`       // of the songs in Best
	QueuedFiles map[wire.EntryID]string `json:"queued_files,omitempty"` // of this player's songs in the last queue
	Rooms       []KeptRoom              `json:"rooms,omitempty"`        // the latest first
	Feats       Feats                   `json:"feats,omitzero"`
}

// Quality is how rich the picture is.
type Quality string

// The qualities.
const (
	Auto  Quality = "auto" // full, until frames run long
	Full  Quality = "full"
	Light Quality = "light"
)

// MaxRecentSongs is the length of the longest RecentSongs.
const MaxRecentSongs = 30

// The ranges of the other settings.
const (
	minScale, maxScale           = 0.5, 2.0
	minFrameCap, maxFrameCap     = 15, 1000
	minWidth, minHeight, maxSide = 480, 270, 16384
	mostSongs                    = 2000 // in Best
	mostText                     = 300  // characters of a code, or of a song's key in Best
)

func defaults(key ed25519.PrivateKey) Settings {
	dice := sha256.Sum256(key[ed25519.SeedSize:]) // the public half
	return Settings{
		// The start of this hash is the player's id, so the dice come from its end.
		Name:           nameFrom([2]byte(dice[26:])),
		Look:           pond.LookFrom([4]byte(dice[28:])),
		Music:          0.8,
		Effects:        0.8,
		Quality:        Auto,
		InterfaceScale: 1,
		WindowWidth:    1280,
		WindowHeight:   720,
	}
}

// safe returns a deep copy in which each number is within its range, and what
// makes no sense at all is taken from usual.
func (s Settings) safe(usual Settings) Settings {
	s.Name = cmp.Or(wire.Clean(s.Name, wire.MaxName), usual.Name)
	if s.Look.Pattern >= pond.AllPatterns || s.Look.Main >= pond.Colours || s.Look.Accent >= pond.Colours {
		s.Look = usual.Look
	}
	s.Music = clamp(s.Music, 0, 1)
	s.Effects = clamp(s.Effects, 0, 1)
	s.Nudge = clamp(s.Nudge, -sound.MaxNudge, sound.MaxNudge)
	s.OtherNudgesMS = safeNudges(s.OtherNudgesMS)
	if s.Speaker != sound.LeftSpeaker && s.Speaker != sound.RightSpeaker {
		s.Speaker = sound.BothSpeakers
	}
	s.RecentSongs = slices.Clone(s.RecentSongs[:min(len(s.RecentSongs), MaxRecentSongs)])
	if s.Quality != Auto && s.Quality != Full && s.Quality != Light {
		s.Quality = usual.Quality
	}
	s.InterfaceScale = clamp(cmp.Or(s.InterfaceScale, usual.InterfaceScale), minScale, maxScale)
	if s.FrameCap = max(s.FrameCap, 0); s.FrameCap > 0 {
		s.FrameCap = clamp(s.FrameCap, minFrameCap, maxFrameCap)
	}
	s.WindowWidth = clamp(cmp.Or(s.WindowWidth, usual.WindowWidth), minWidth, maxSide)
	s.WindowHeight = clamp(cmp.Or(s.WindowHeight, usual.WindowHeight), minHeight, maxSide)
	s.LastRoom = wire.Clean(s.LastRoom, mostText)
	s.Site = wire.Clean(s.Site, mostText)
	s.Server = wire.Clean(s.Server, mostText)
	// Any map but an exchange of places would leave two shortcuts on one key.
	if !slices.Equal(slices.Sorted(maps.Keys(s.Keys)), slices.Sorted(maps.Values(s.Keys))) {
		s.Keys = nil
	}
	s.Best = highest(s.Best)
	s.Titles, s.Rooms = titlesOf(s.Best, s.Titles), safeRooms(s.Rooms)
	return s
}

// clamp takes NaN to lo.
func clamp[T cmp.Ordered](v, lo, hi T) T {
	if cmp.Less(v, lo) {
		return lo
	}
	return min(v, hi)
}

// highest copies as many of the best scores as there is room for.
func highest(best map[string]int) map[string]int {
	kept := map[string]int{}
	byPoints := func(a, b string) int { return cmp.Or(cmp.Compare(best[b], best[a]), cmp.Compare(a, b)) }
	for _, song := range slices.SortedFunc(maps.Keys(best), byPoints) {
		if len(kept) < mostSongs && best[song] >= 0 && len([]rune(song)) <= mostText {
			kept[song] = best[song]
		}
	}
	return kept
}

// stored is Settings as the file has them: flat, so that a later version's fields
// are all at the top, and in types wide enough for what a person might type.
type stored struct {
	Settings

	NudgeMS    float64 `json:"nudge_ms"`
	KoiPattern int     `json:"koi_pattern"`
	KoiMain    int     `json:"koi_main"`
	KoiAccent  int     `json:"koi_accent"`
	KoiSeed    int     `json:"koi_seed"`
	KoiChosen  bool    `json:"koi_chosen"`
	KoiEarned  int     `json:"koi_earned"` // koi_pattern then holds the plain pattern that it is drawn from
}

func store(s Settings) *stored {
	return &stored{
		Settings:   s,
		NudgeMS:    float64(s.Nudge) / float64(time.Millisecond),
		KoiPattern: int(s.Look.Pattern.Plain()),
		KoiEarned:  int(s.Look.Pattern),
		KoiMain:    int(s.Look.Main),
		KoiAccent:  int(s.Look.Accent),
		KoiSeed:    int(s.Look.Seed),
		KoiChosen:  s.Look.Chosen,
	}
}

// parseSettings takes from usual whatever the text leaves out.
func parseSettings(text []byte, usual Settings) (*Settings, error) {
	f := store(usual)
	if json.Unmarshal(text, f) != nil {
		return nil, errDamaged
	}
	f.Nudge = nudgeOf(f.NudgeMS)
	narrow := func(n int) uint8 { return uint8(clamp(n, 0, math.MaxUint8)) }
	f.Look = pond.Look{
		Pattern: pond.Pattern(narrow(f.KoiPattern)),
		Main:    pond.Colour(narrow(f.KoiMain)),
		Accent:  pond.Colour(narrow(f.KoiAccent)),
		Seed:    narrow(f.KoiSeed),
		Chosen:  f.KoiChosen,
	}
	if earned := pond.Pattern(narrow(f.KoiEarned)); earned.Plain() == f.Look.Pattern {
		f.Look.Pattern = earned
	}
	return new(f.safe(usual)), nil
}
