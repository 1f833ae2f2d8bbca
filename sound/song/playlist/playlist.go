// Package playlist reads M3U, PLS, XSPF and WPL playlists, and writes M3U8. It
// only says what they name, and opens none of it.
package playlist

import (
	"cmp"
	"encoding/xml"
	"io"
	"net/url"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"shoal/internal/lang"
	"shoal/sound/song"
	"shoal/sound/song/internal/tags"
)

// maxSize is room for some twenty thousand songs.
const maxSize = 4 << 20

// An Entry is one song of a playlist.
type Entry struct {
	Path     string // with forward slashes; relative to the playlist's folder unless Absolute or Web
	Absolute bool   // on some system: it may begin with a drive, such as C:
	Web      bool   // Path is an address, and not a file
	Optional bool   // the line begins with #, so it is a comment unless there is such a file
}

// Is reports whether a file's name is that of a playlist.
func Is(name string) bool {
	return slices.Contains([]string{".m3u", ".m3u8", ".pls", ".xspf", ".wpl"}, strings.ToLower(path.Ext(name)))
}

// Read returns a playlist's entries in order. Its content decides its format.
func Read(r io.Reader) ([]Entry, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxSize {
		return nil, lang.Errorf("the playlist is over the limit of %d MB: save a shorter one", maxSize>>20)
	}
	text := strings.Trim(tags.UTF8(string(data)), blank+"\r\n")
	if strings.ContainsRune(text, 0) {
		return nil, lang.Errorf("this is not text, so it is not a playlist: save it again as M3U8")
	}
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.Trim(line, blank); line != "" {
			lines = append(lines, line)
		}
	}
	var entries []Entry
	switch {
	case strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">"):
		entries, err = xmlEntries(text)
	case slices.ContainsFunc(lines, func(line string) bool { return strings.EqualFold(line, "[playlist]") }):
		entries = plsEntries(lines)
	default:
		entries = m3uEntries(lines)
	}
	if err == nil && len(entries) == 0 {
		err = lang.Errorf("the playlist is empty")
	}
	return entries, err
}

// blank is what editors leave around a line: spaces, a byte order mark, and the end-of-file mark of DOS.
const blank = " \t\u00a0\ufeff\x1a"

func m3uEntries(lines []string) (entries []Entry) {
	announced := false // an #EXTINF has said that a song comes next
	for _, line := range lines {
		switch {
		case strings.HasPrefix(line, "#EXT"):
			announced = announced || strings.HasPrefix(line, "#EXTINF")
		case line[0] != '#' || song.IsSongName(line):
			entry := parse(line)
			entry.Optional, announced = line[0] == '#' && !announced, false
			entries = append(entries, entry)
		}
	}
	return entries
}

// xmlEntries reads VLC's XSPF or Windows Media Player's WPL.
func xmlEntries(text string) (entries []Entry, err error) {
	if runtime.GOOS == "js" { // A page can open none of the files that a playlist names, so it does without the parser.
		return nil, lang.Errorf("a page cannot open the songs of a playlist: choose the songs themselves")
	}
	var list struct {
		Tracks []struct {
			Locations []string `xml:"location"` // of one song
		} `xml:"trackList>track"`
		Media []struct {
			Path string `xml:"src,attr"`
		} `xml:"body>seq>media"`
	}
	d := xml.NewDecoder(strings.NewReader(text))
	d.Strict = false                                                                   // some programs leave an & as it is
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	if err := d.Decode(&list); err != nil {
		return nil, lang.Errorf("the playlist is damaged (%w): save it again", err)
	}
	for _, track := range list.Tracks {
		if len(track.Locations) > 0 {
			entries = append(entries, locate(strings.TrimSpace(track.Locations[0]), true))
		}
	}
	for _, media := range list.Media {
		entries = append(entries, locate(media.Path, false))
	}
	return entries, nil
}

// plsEntries returns the values of File1, File2 and so on, in the order of their numbers.
func plsEntries(lines []string) (entries []Entry) {
	type numbered struct {
		number int
		file   string
	}
	var all []numbered
	for _, line := range lines {
		key, file, _ := strings.Cut(line, "=")
		digits, isFile := strings.CutPrefix(strings.ToLower(strings.TrimSpace(key)), "file")
		if number, err := strconv.Atoi(digits); isFile && err == nil && file != "" {
			all = append(all, numbered{number, strings.TrimSpace(file)})
		}
	}
	slices.SortStableFunc(all, func(a, b numbered) int { return cmp.Compare(a.number, b.number) })
	for _, n := range all {
		entries = append(entries, parse(n.file))
	}
	return entries
}

// parse reads a line of M3U or PLS.
func parse(line string) Entry {
	if len(line) > 2 && line[0] == '"' && line[len(line)-1] == '"' { // Explorer's "Copy as path"
		line = line[1 : len(line)-1]
	}
	return locate(line, !strings.ContainsFunc(line, spelledOut)) // VLC escapes a relative path as it would an address
}

// locate takes an address, or a path, which may be escaped like one.
func locate(line string, escaped bool) Entry {
	name := strings.ReplaceAll(line, `\`, "/")
	switch scheme, rest, _ := strings.Cut(name, ":"); {
	case strings.EqualFold(scheme, "file"):
		name = filePath(rest)
	case len(scheme) > 1 && !strings.Contains(scheme, "/") && strings.HasPrefix(rest, "//"):
		return Entry{Path: line, Web: true}
	case escaped:
		name = unescaped(name)
	}
	return Entry{Path: name, Absolute: strings.HasPrefix(name, "/") || hasDrive(name)}
}

// filePath takes what follows "file:". Programs differ in what they escape, so
// it is not parsed as an address: a # or a ? in it is part of a name.
func filePath(rest string) string {
	rest = unescaped(rest)
	if bare := strings.TrimLeft(strings.TrimPrefix(rest, "//localhost/"), "/"); hasDrive(bare) {
		return bare
	}
	for _, thisMachine := range []string{"///", "//localhost/"} {
		if name, ok := strings.CutPrefix(rest, thisMachine); ok {
			return "/" + name
		}
	}
	return rest
}

func unescaped(s string) string {
	if plain, err := url.PathUnescape(s); err == nil && utf8.ValidString(plain) && !strings.ContainsRune(plain, 0) {
		return plain
	}
	return s
}

func hasDrive(name string) bool {
	return len(name) > 2 && name[1:3] == ":/" && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z'
}

// Encode returns a playlist of those files, in UTF-8.
func Encode(paths []string) ([]byte, error) {
	text := []byte("#EXTM3U\n")
	for _, name := range paths {
		if strings.ContainsAny(name, "\r\n") || !utf8.ValidString(name) {
			return nil, lang.Errorf("%q cannot be named in a playlist: rename it", name)
		}
		if strings.HasPrefix(name, "#") {
			name = "./" + name
		}
		if unescaped(name) != name && !strings.ContainsFunc(name, spelledOut) {
			name = strings.ReplaceAll(name, "%", "%25")
		}
		text = append(text, name+"\n"...)
	}
	return text, nil
}

// spelledOut reports whether r would have been escaped, had its path been.
func spelledOut(r rune) bool { return r == ' ' || r == '\\' || r > '~' }
