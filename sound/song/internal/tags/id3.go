package tags

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"strconv"

	"golang.org/x/text/encoding/unicode"

	"shoal/sound/song/internal/media"
)

const (
	id3Header = 10
	id3v1Size = 128
)

// ID3Size returns the size of the ID3v2 tag at an offset, or 0 if there is none.
func ID3Size(file media.File, at int64) int64 {
	const hasFooter = 0x10
	h := file.Peek(at, id3Header)
	if len(h) < id3Header || !media.HasAt(h, 0, "ID3") {
		return 0
	}
	size := id3Header + sevenBits(h[6:])
	if h[5]&hasFooter != 0 {
		size += id3Header
	}
	if at+size > file.Size() { // the tag lies, or the file ends inside it
		return id3Header
	}
	return size
}

// sevenBits reads a number that has seven bits in each of four bytes.
func sevenBits(b []byte) int64 {
	return int64(b[0]&0x7f)<<21 | int64(b[1]&0x7f)<<14 | int64(b[2]&0x7f)<<7 | int64(b[3]&0x7f)
}

// Trim returns a file without the tags that programs put before and after any format.
func Trim(file media.File) media.File {
	const mostTags = 8
	for range mostTags {
		before, after := ID3Size(file, 0), lastTagSize(file)
		if before+after == 0 {
			break
		}
		file = file.Section(before, file.Size()-before-after)
	}
	return file
}

// lastTagSize returns the size of the APE, Lyrics3 or ID3 tag that ends a file, or 0.
func lastTagSize(file media.File) int64 {
	const apeFooter, apeHasHeader, lyricsFooter = 32, 0x80, 15
	end := file.Peek(file.Size()-id3v1Size, id3v1Size)
	if len(end) < id3v1Size {
		return 0
	}
	switch ape, lyrics, id3 := end[id3v1Size-apeFooter:], end[id3v1Size-lyricsFooter:], end[id3v1Size-id3Header:]; {
	case media.HasAt(ape, 0, "APETAGEX"):
		return int64(binary.LittleEndian.Uint32(ape[12:])) + apeFooter*int64(ape[23]/apeHasHeader)
	case media.HasAt(lyrics, 6, "LYRICS200"):
		size, _ := strconv.ParseUint(string(lyrics[:6]), 10, 32)
		return int64(size) + lyricsFooter
	case media.HasAt(id3, 0, "3DI\x04"):
		return sevenBits(id3[6:]) + 2*id3Header
	case media.HasAt(end, 0, "TAG"):
		return id3v1Size
	}
	return 0
}

// ID3 reads the ID3v2 tag at the start of a file, and then the ID3v1 tag at its end.
func ID3(file media.File) (t Tags) {
	if h := file.Bytes(0, id3Header); ID3Size(file, 0) > 0 {
		t.readID3v2(h[3], h[5], file.Section(id3Header, sevenBits(h[6:])).Reader())
	}
	if v1 := string(file.Peek(file.Size()-id3v1Size, id3v1Size)); len(v1) == id3v1Size && v1[:3] == "TAG" {
		t.Set("TITLE", v1[3:33])
		t.Set("ARTIST", v1[33:63])
		t.Set("ALBUM", v1[63:93])
		if v1[125] == 0 { // or else the comment fills the track's place
			t.Set("TRACKNUMBER", strconv.Itoa(int(v1[126])))
		}
	}
	return t
}

// id3Keys has the names of frames in ID3v2.2, and in the later versions.
var id3Keys = map[string]string{
	"TT2": "TITLE", "TP1": "ARTIST", "TAL": "ALBUM", "TRK": "TRACKNUMBER", "TPA": "DISCNUMBER",
	"TIT2": "TITLE", "TPE1": "ARTIST", "TALB": "ALBUM", "TRCK": "TRACKNUMBER", "TPOS": "DISCNUMBER",
}

func (t *Tags) readID3v2(version, flags byte, r io.Reader) {
	const escaped, extended, mostFrames = 0x80, 0x40, 1 << 12
	if flags&escaped != 0 && version < 4 { // version 4 says so for each frame
		r = &unescaper{Reader: r}
	}
	if flags&extended != 0 {
		skip(r, number(r, binary.BigEndian)-4*int64(version/4)) // version 4 counts the size's own bytes
	}
	for range mostFrames {
		name, size, frame := nextID3Frame(version, r)
		switch key := id3Keys[name]; {
		case name == "":
			return
		case name == "APIC" || name == "PIC":
			t.readID3Picture(name, size, bufio.NewReader(frame))
		case key != "":
			t.Set(key, id3Text(take(frame, MaxText)))
		}
		skip(frame, size)
	}
}

// nextID3Frame returns no name at the end of the tag.
func nextID3Frame(version byte, r io.Reader) (name string, size int64, body io.Reader) {
	const escaped, hasLength = 0x02, 0x01 // in version 4
	nameSize, headerSize := 4, int64(10)
	if version == 2 {
		nameSize, headerSize = 3, 6
	}
	h := take(r, headerSize)
	if int64(len(h)) < headerSize || h[0] == 0 {
		return "", 0, nil
	}
	size = int64((&media.Bits{Data: h[nameSize:]}).Take(8 * nameSize))
	if version == 4 && size&0x80808080 == 0 { // or else it is as iTunes writes it, with eight bits in a byte
		size = sevenBits(h[4:])
	}
	body = io.LimitReader(r, size)
	if version == 4 && h[9]&escaped != 0 {
		body = &unescaper{Reader: body}
	}
	if version == 4 && h[9]&hasLength != 0 {
		skip(body, 4)
	}
	return string(h[:nameSize]), size, body
}

// id3Wide reports whether the first byte of a frame says that its text is UTF-16.
func id3Wide(encoding byte) bool { return encoding == 1 || encoding == 2 }

// id3Text leaves text that is marked as Latin-1 undecoded, since taggers put any character set under that name.
func id3Text(frame []byte) string {
	if len(frame) == 0 {
		return ""
	}
	text := frame[1:]
	if id3Wide(frame[0]) {
		text, _ = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(text)
	}
	return string(text)
}

func (t *Tags) readID3Picture(name string, size int64, frame *bufio.Reader) {
	encoding, _ := frame.ReadByte()
	if name == "PIC" { // the format has three letters
		skip(frame, 3)
	} else {
		_, _ = frame.ReadSlice(0)
	}
	kind, _ := frame.ReadByte()
	letter := int64(1)
	if id3Wide(encoding) {
		letter = 2
	}
	for range MaxText { // the description ends with a zero letter
		if len(bytes.Trim(take(frame, letter), "\x00")) == 0 {
			break
		}
	}
	t.SetPicture(kind == frontCover, size, frame)
}

// An unescaper drops the zero that ID3's "unsynchronisation" puts after each 0xff.
type unescaper struct {
	io.Reader
	last byte
}

func (u *unescaper) Read(p []byte) (kept int, err error) {
	n, err := u.Reader.Read(p)
	for _, b := range p[:n] {
		if u.last != 0xff || b != 0 {
			p[kept], kept = b, kept+1
		}
		u.last = b
	}
	return kept, err
}
