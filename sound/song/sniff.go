package song

import (
	"bytes"
	"net/http"
	"strings"
)

const sniffSize = 512

// marked reports whether b holds mark at that offset.
func marked(b []byte, at int, mark string) bool {
	return len(b) >= at && bytes.HasPrefix(b[at:], []byte(mark))
}

// foreignFormats are the kinds of sound that people have and Shoal cannot play.
var foreignFormats = []struct {
	at         int
	mark, name string
}{
	{4, "ftyp", "M4A or MP4"},
	{0, "ADIF", "AAC"},
	{28, "OpusHead", "Opus"},
	{28, "Speex   ", "Speex"},
	{28, "\x7fFLAC", "FLAC inside Ogg"},
	{0, "\x30\x26\xb2\x75\x8e\x66\xcf\x11", "WMA"},
	{0, "\x1a\x45\xdf\xa3", "WebM or Matroska"},
	{8, "AVI ", "AVI"},
	{8, "AIFF", "AIFF"},
	{8, "AIFC", "AIFF"},
	{0, "caff", "Core Audio"},
	{0, "MThd", "MIDI"},
	{0, "MAC ", "Monkey's Audio"},
	{0, "wvpk", "WavPack"},
	{0, "#!AMR", "AMR"},
	{0, "DSD ", "DSD"},
	{0, "\x0b\x77", "Dolby Digital"},
	{0, "\x00\x00\x01\xba", "MPEG video"},
}

// foreign names a file that is known not to be playable, before a search for
// MP3 frames can find some inside it.
func foreign(head []byte) error {
	for _, format := range foreignFormats {
		if marked(head, format.at, format.mark) {
			return unsupported(format.name)
		}
	}
	switch kind := http.DetectContentType(head); {
	case strings.HasPrefix(kind, "image/"):
		return notSound("a picture")
	case strings.Contains(kind, "zip"), strings.Contains(kind, "rar"):
		return notSound("an archive")
	case kind == "application/pdf":
		return notSound("a document")
	}
	return nil
}

// unknown says what a file in which no MP3 frames were found seems to be.
func unknown(head []byte, tagged bool) error {
	const layerBits = 0x06
	kind := http.DetectContentType(head)
	switch synced := len(head) > 2 && head[0] == 0xff && head[1] >= 0xe0; {
	case strings.HasPrefix(kind, "text/html"):
		return notSound("a web page")
	case strings.HasPrefix(kind, "text/") && !tagged:
		return notSound("text")
	case synced && head[1]&layerBits == 0:
		return unsupported("AAC")
	case synced && head[1]&layerBits == 0x04:
		return unsupported("MP2")
	case synced && head[2]>>4 == 0:
		return unsupported("free-format MP3")
	case synced, tagged:
		return errDamaged
	}
	return notSound("some other kind of file")
}
