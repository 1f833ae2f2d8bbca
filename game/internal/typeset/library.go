//go:build !js

package typeset

import (
	"bytes"
	"cmp"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// A want is a character that the builtin font lacks, or that is to be shown as an emoji. Its zero value is that font itself.
type want struct {
	char  rune
	emoji bool
}

// A library finds a face for each character. Indexing a system's fonts takes seconds and
// reading one takes many frames, so each new character is looked for by a goroutine, in turn.
type library struct {
	changed atomic.Bool
	found   sync.Map // from a want to its *face, which is nil while it is looked for
	builtin func() *face

	searching sync.Mutex
	index     func() []fontscan.Footprint
	loaded    map[fontscan.Location]*face
}

func newLibrary(builtin []byte, index func() []fontscan.Footprint) *library {
	read := func() *face { return readFace(bytes.NewReader(builtin), 0, largestTable) }
	return &library{builtin: sync.OnceValue(read), index: index, loaded: map[fontscan.Location]*face{}}
}

// systemFonts is empty if they cannot be listed, and then what the builtin font lacks is a box.
var systemFonts = sync.OnceValue(func() []fontscan.Footprint {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	fonts, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(cache, "shoal", "fonts"))
	return fonts
})

// faceFor returns nil until the face has been found.
func (l *library) faceFor(character []rune) *face {
	const asEmoji, keycap = '\ufe0f', '\u20e3'
	builtin := l.lookUp(want{}, l.builtin)
	if builtin == nil {
		return nil
	}
	w := want{character[0], slices.Contains(character, asEmoji) || slices.Contains(character, keycap)}
	if !w.emoji {
		i := slices.IndexFunc(character, func(r rune) bool { return !builtin.has(r) && !unicode.In(r, unicode.Cf, unicode.Variation_Selector) })
		if i < 0 {
			return builtin
		}
		w = want{character[i], unicode.Is(unicode.So, character[0]) || character[0] >= 0x1f300 && character[0] <= 0x1faff}
	}
	return l.lookUp(w, func() *face { return cmp.Or(l.search(w), builtin) })
}

// lookUp returns what was found for a want. The first time, it starts find in the background.
func (l *library) lookUp(w want, find func() *face) *face {
	found, asked := l.found.LoadOrStore(w, (*face)(nil))
	if !asked {
		go func() {
			l.found.Store(w, find())
			l.changed.Store(true)
		}()
	}
	return found.(*face)
}

// mostFaces bounds the memory that a peer can fill by writing in every script there is.
const mostFaces = 24

func (l *library) search(w want) *face {
	l.searching.Lock()
	defer l.searching.Unlock()
	type candidate struct {
		fontscan.Location
		cost float64
	}
	var all []candidate
	for _, f := range l.index() {
		if f.Runes.Contains(w.char) && !strings.Contains(f.Family, "lastresort") {
			all = append(all, candidate{f.Location, cost(f, w)})
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	for _, c := range all {
		if _, tried := l.loaded[c.Location]; !tried && len(l.loaded) < mostFaces {
			l.loaded[c.Location] = openFace(c.Location)
		}
		if f := l.loaded[c.Location]; f != nil {
			return f
		}
	}
	return nil
}

// plainFamilies begin the names of the faces that each system uses for its own interface.
var plainFamilies = []string{
	"notosanscjksc", "notosans", "dejavusans",
	"segoeui", "microsoftyahei", "malgungothic", "nirmalaui", "leelawadeeui",
	"pingfangsc", "hiraginosansgb", "applesdgothicneo", "geezapro", "kohinoor", "thonburi", "arial",
}

// cost is least for a font of the right kind, then for an upright one of normal
// weight, then for a plain family, and then for the one with most of the character's
// neighbours, so that a word is not pieced together from several.
func cost(f fontscan.Footprint, w want) (total float64) {
	if strings.Contains(f.Family, "emoji") != w.emoji {
		total += 1e6
	}
	if f.Aspect.Style == font.StyleItalic {
		total += 1e5
	}
	total += 100 * math.Abs(float64(f.Aspect.Weight-font.WeightNormal))
	rank := slices.IndexFunc(plainFamilies, func(name string) bool { return strings.HasPrefix(f.Family, name) })
	if rank < 0 {
		rank = len(plainFamilies)
	}
	const block = 128
	total += float64(rank * (block + 1))
	for r := range rune(block) {
		if !f.Runes.Contains(w.char&^(block-1) + r) {
			total++
		}
	}
	return total
}
