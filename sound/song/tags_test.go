package song

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"shoal/sound/song/internal/tags"
)

func sevenBits(n int) []byte {
	return []byte{byte(n >> 21), byte(n>>14) & 0x7f, byte(n>>7) & 0x7f, byte(n) & 0x7f}
}

// id3Frame is of version 2.3.
func id3Frame(name, body string) string {
	return string(binary.BigEndian.AppendUint32([]byte(name), uint32(len(body)))) + "\x00\x00" + body
}

func id3Tag(version, flags byte, frames ...string) []byte {
	body := strings.Join(frames, "")
	return slices.Concat([]byte{'I', 'D', '3', version, 0, flags}, sevenBits(len(body)), []byte(body))
}

func titleOf(t *testing.T, tag []byte) string {
	return ReadTags(section(slices.Concat(tag, sample(t, "vbr.mp3"))), "My Song.mp3").Title
}

func TestATagThatSaysItIsUnicodeIsTakenAtItsWord(t *testing.T) {
	for _, title := range []string{"Þú og ég", "Jäääär", "Alien³", "Êàòþøà", "Ã©", "金魚", "می\u200cخواهم"} {
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(title + "\x00")
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(title)
		for _, frame := range []string{"\x01" + little, "\x02" + big, "\x03" + title} {
			if got := titleOf(t, id3Tag(4, 0, id3Frame("TIT2", frame))); got != title {
				t.Errorf("%q became %q, not %q", frame, got, title)
			}
		}
	}
}

func TestATagMarkedLatin1IsReadAsWhatItHolds(t *testing.T) {
	for raw, want := range map[string]string{
		"Café für Zoë":                      "Café für Zoë",
		"Катюша":                            "Катюша",
		"Don\x92t \x96 Stop":                "Don’t – Stop",
		"\xc9t\xe9 \xe0 S\xe3o Jo\xe3o":     "Été à São João",
		"Can\xe7\xe3o \xab\xc0\xbb 100\xb0": "Canção «À» 100°",
		"Hyv\xe4\xe4 y\xf6t\xe4":            "Hyvää yötä",
		"\xde\xfa og \xe9g":                 "Þú og ég",
		"Alien\xb3":                         "Alien³",
		"\xca\xe0\xf2\xfe\xf8\xe0":          "Катюша",
	} {
		for _, data := range [][]byte{slices.Concat(id3(raw), sample(t, "vbr.mp3")), slices.Concat(sample(t, "vbr.mp3"), id3v1(raw))} {
			if got := ReadTags(section(data), "My Song.mp3").Title; got != want {
				t.Errorf("%q became %q, not %q", raw, got, want)
			}
		}
	}
}

func TestEveryLayoutOfID3GivesItsTitle(t *testing.T) {
	const wide, escaped = "\x01\xff\xfeH\x00i\x00", "\x01\xff\x00\xfeH\x00i\x00"
	note := strings.Repeat("n", 200)
	for name, tag := range map[string][]byte{
		"2.2":                  id3Tag(2, 0, "COM\x00\x00\xc8"+note, "TT2\x00\x00\x03\x00Hi"),
		"2.3, extended":        id3Tag(3, 0x40, "\x00\x00\x00\x06\x00\x00\x00\x00\x00\x00", id3Frame("TIT2", wide)),
		"2.3, unsynchronised":  id3Tag(3, 0x80, strings.Replace(id3Frame("TIT2", wide), wide, escaped, 1)),
		"2.4":                  id3Tag(4, 0, "COMM\x00\x00\x01\x48\x00\x00"+note, id3Frame("TIT2", "\x03Hi\x00Other")),
		"2.4, extended":        id3Tag(4, 0x40, "\x00\x00\x00\x06\x01\x00", id3Frame("TIT2", wide)),
		"2.4, unsynchronised":  id3Tag(4, 0x80, "TIT2\x00\x00\x00\x0c\x00\x03\x00\x00\x00\x07"+escaped),
		"2.4, as iTunes wrote": id3Tag(4, 0, id3Frame("COMM", note), id3Frame("TIT2", wide)),
	} {
		if got := titleOf(t, tag); got != "Hi" {
			t.Errorf("%s: %q", name, got)
		}
	}
}

// oggWithComments replaces the comments of an Opus file.
func oggWithComments(opus []byte, comments ...string) []byte {
	le := binary.LittleEndian
	packet := le.AppendUint32([]byte("OpusTags\x00\x00\x00\x00"), uint32(len(comments)))
	for _, c := range comments {
		packet = append(le.AppendUint32(packet, uint32(len(c))), c...)
	}
	second := 4 + bytes.Index(opus[4:], []byte("OggS"))
	data, header := slices.Clone(opus[:second]), slices.Clone(opus[second:][:26])
	for body := range slices.Chunk(packet, 254*255) {
		sizes := bytes.Repeat([]byte{255}, len(body)/255)
		if len(body) < 254*255 {
			sizes = append(sizes, byte(len(body)%255))
		}
		data = append(append(append(append(data, header...), byte(len(sizes))), sizes...), body...)
		header[5] = 1 // the next page continues the packet
	}
	return reseal(append(data, opus[second+4+bytes.Index(opus[second+4:], []byte("OggS")):]...))
}

func TestAHugeCoverHidesNoTagAfterIt(t *testing.T) {
	small := scan(t, sample(t, "covered.mp3")).Cover
	for _, picture := range [][]byte{small, slices.Concat(small, make([]byte, tags.MaxPicture))} {
		block, _ := binary.Append(nil, binary.BigEndian, []uint32{3, 0, 0, 0, 0, 0, 0, uint32(len(picture))})
		for name, data := range map[string][]byte{
			"ID3": slices.Concat(id3Tag(3, 0, id3Frame("APIC", "\x01image/jpeg\x00\x03\xff\xfeA\x00\x00\x00"+string(picture)), id3Frame("TIT2", "\x00Hi")), sample(t, "vbr.mp3")),
			"Ogg": oggWithComments(sample(t, "stereo.opus"), "METADATA_BLOCK_PICTURE="+base64.StdEncoding.EncodeToString(append(block, picture...)), "title=Hi"),
		} {
			if o := scan(t, data); o.Title != "Hi" || (o.Cover != nil) != (len(picture) == len(small)) {
				t.Errorf("%s, after %d bytes: %q, with a cover of %d", name, len(picture), o.Title, len(o.Cover))
			}
		}
	}
}

func TestAQuickTimeMovieGivesItsTitle(t *testing.T) {
	const texts = "\x00\x00\x00\x1d" + "udta" + "\x00\x00\x00\x15\xa9nam" + "\x00\x06\x55\xc4Héllo" + "end"
	data := bytes.ReplaceAll(sample(t, "video.mov"), []byte("udta"), []byte("free"))
	size := data[bytes.LastIndex(data, []byte("moov"))-4:]
	binary.BigEndian.PutUint32(size, binary.BigEndian.Uint32(size)+uint32(len(texts)))
	if got := scan(t, append(data, texts...)).Title; got != "Héllo" {
		t.Errorf("it is called %q", got)
	}
}

func TestEachMatroskaTagDescribesItsTarget(t *testing.T) {
	element := func(id string, body ...string) string {
		all := strings.Join(body, "")
		return string(binary.BigEndian.AppendUint16([]byte(id), 0x4000|uint16(len(all)))) + all
	}
	tag := func(targets string, pairs ...string) string {
		body := []string{element("\x63\xc0", targets)}
		for pair := range slices.Chunk(pairs, 2) {
			body = append(body, element("\x67\xc8", element("\x45\xa3", pair[0]), element("\x44\x87", pair[1])))
		}
		return element("\x73\x73", body...)
	}
	song, album := element("\x68\xca", "\x1e"), element("\x68\xca", "\x32")
	chapter, otherTrack := element("\x63\xc4", "\x07"), element("\x63\xc5", "\x63")
	albumTags := []string{"TITLE", "The Album", "ARTIST", "The Band", "PART_NUMBER", "2"}
	for name, c := range map[string]struct {
		tags string
		want Tags
	}{
		"both":                 {tag(album, albumTags...) + tag(song, "TITLE", "The Song", "PART_NUMBER", "5"), Tags{"The Song", "The Band", "The Album", 2, 5}},
		"the album by default": {tag("", albumTags...) + tag(song, "TITLE", "The Song", "ARTIST", "A Guest"), Tags{"The Song", "A Guest", "The Album", 2, 0}},
		"only the album":       {tag(album, albumTags...), Tags{"My Song", "The Band", "The Album", 2, 0}},
		"as ffmpeg writes":     {tag("", "TITLE", "The Song", "PART_NUMBER", "5"), Tags{Title: "The Song", Track: 5}},
		"other things":         {tag(song+chapter, "TITLE", "A Chapter") + tag(song+otherTrack, "TITLE", "Commentary"), Tags{Title: "My Song"}},
	} {
		data := sample(t, "vorbis.webm")
		copy(data[bytes.Index(data, []byte("\x18\x53\x80\x67"))+4:], "\x01\xff\xff\xff\xff\xff\xff\xff") // the segment runs to the end
		if got := scan(t, append(data, element("\x12\x54\xc3\x67", c.tags)...)).Tags; got != c.want {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
