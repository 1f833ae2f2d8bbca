package song

import (
	"bytes"
	"encoding/binary"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dhowden/tag"
	"golang.org/x/text/encoding/charmap"
)

// maxTags is how much of a file's tags is searched for its title. The rest is cover art.
const maxTags = 16 << 20

// skipID3 returns what follows the ID3v2 tags that programs put before any format.
func skipID3(file *io.SectionReader) *io.SectionReader {
	const (
		headerSize = 10
		hasFooter  = 0x10
		mostTags   = 8
	)
	var at int64
	for range mostTags {
		h := readAt(file, at, headerSize)
		if len(h) < headerSize || !marked(h, 0, "ID3") {
			break
		}
		size := headerSize + (int64(h[6]&0x7f)<<21 | int64(h[7]&0x7f)<<14 | int64(h[8]&0x7f)<<7 | int64(h[9]&0x7f))
		if h[5]&hasFooter != 0 {
			size += headerSize
		}
		if at+size > file.Size() { // the tag lies, or the file ends inside it
			size = headerSize
		}
		at += size
	}
	return rest(file, at)
}

// id3Title returns the title in an ID3v2 tag at the start of the file, or else
// in an ID3v1 tag at its end. A broken tag costs only the title.
func id3Title(file *io.SectionReader) (title string) {
	try := func(read func(io.ReadSeeker) (tag.Metadata, error), from io.ReadSeeker) {
		_ = shielded(func() error {
			tags, err := read(from)
			if err == nil && title == "" {
				title = tags.Title()
			}
			return err
		})
	}
	try(tag.ReadID3v2Tags, io.NewSectionReader(file, 0, maxTags))
	try(tag.ReadID3v1Tags, rest(file, 0))
	return title
}

// commentTitle returns the title in a Vorbis comment, which FLAC uses too.
func commentTitle(b []byte) string {
	field := func() []byte {
		if len(b) < 4 {
			b = nil
			return nil
		}
		end := 4 + min(int64(binary.LittleEndian.Uint32(b)), int64(len(b)-4))
		f := b[4:end]
		b = b[end:]
		return f
	}
	field()                // the encoder's name
	b = b[min(4, len(b)):] // how many fields there are said to be
	for len(b) > 0 {
		if key, value, _ := bytes.Cut(field(), []byte("=")); bytes.EqualFold(key, []byte("TITLE")) {
			return string(value)
		}
	}
	return ""
}

// cleanTitle makes a title one short printable line. ID3v1 and WAV tags come
// from before UTF-8.
func cleanTitle(title string) string {
	const longest = 200
	title, _, _ = strings.Cut(title, "\x00")
	if !utf8.ValidString(title) {
		title, _ = charmap.Windows1252.NewDecoder().String(title) // every byte has a meaning
	}
	words := strings.FieldsFunc(title, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), longest)])
}
