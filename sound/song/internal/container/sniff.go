package container

import (
	"bytes"

	"shoal/internal/lang"
	"shoal/sound/song/internal/media"
)

const sniffSize = 512

// A signature is a mark at an offset, which gives away a kind of file.
type signature struct {
	at         int
	mark, name string
}

var (
	errPicture  = media.NotSound(lang.M("this is a picture, not sound"))
	errArchive  = media.NotSound(lang.M("this is an archive, not sound"))
	errDocument = media.NotSound(lang.M("this is a document, not sound"))
)

// otherFiles are what else is found in a folder of music, by how they begin.
var otherFiles = map[string]error{
	"\xff\xd8\xff": errPicture, "\x89PNG": errPicture, "GIF8": errPicture, "BM": errPicture,
	"PK\x03\x04": errArchive, "Rar!": errArchive, "7z\xbc\xaf": errArchive, "\x1f\x8b\x08": errArchive,
	"%PDF-": errDocument,
}

// foreignFormats are the kinds of sound that people have and Shoal cannot play.
var foreignFormats = []signature{
	{0, "ADIF", "ADIF"},
	{0, "\x30\x26\xb2\x75\x8e\x66\xcf\x11", "WMA"},
	{8, "AVI ", "AVI"},
	{0, "FLV\x01", "FLV"},
	{0, ".RMF", "RealAudio"},
	{0, ".snd", "AU"},
	{0, "MPCK", "Musepack"},
	{0, "MP+", "Musepack"},
	{0, "TTA1", "True Audio"},
	{0, "riff", "Wave64"},
	{0, "\x7f\xfe\x80\x01", "DTS"},
	{0, "Extended Module:", "XM"},
	{0, "IMPM", "Impulse Tracker"},
	{0, "caff", "Core Audio"},
	{0, "MThd", "MIDI"},
	{0, "MAC ", "Monkey's Audio"},
	{0, "wvpk", "WavPack"},
	{0, "#!AMR", "AMR"},
	{0, "DSD ", "DSD"},
	{0, "\x0b\x77", "Dolby Digital"},
	{0, "\x00\x00\x01\xba", "MPEG-PS"},
}

// foreign names a file that is known not to be playable, before a search for
// MP3 frames can find some inside it.
func foreign(head []byte) error {
	for _, s := range foreignFormats {
		if media.HasAt(head, s.at, s.mark) {
			return media.Unsupported(s.name)
		}
	}
	for mark, refusal := range otherFiles {
		if media.HasAt(head, 0, mark) {
			return refusal
		}
	}
	if media.HasAt(head, 8, "WEBP") {
		return errPicture
	}
	if media.HasAt(head, 0, "G") && media.HasAt(head, 188, "G") && media.HasAt(head, 376, "G") && !isText(head) {
		return media.Unsupported("MPEG-TS")
	}
	return nil
}

func isText(head []byte) bool {
	return media.HasAt(head, 0, "\xff\xfe") || media.HasAt(head, 0, "\xfe\xff") ||
		!bytes.ContainsFunc(head, func(r rune) bool { return r < '\t' })
}

// unknown says what a file in which no frames were found seems to be.
func unknown(head []byte, tagged bool) error {
	const layerBits, layer2, layer3 = 0x06, 0x04, 0x02
	switch synced := len(head) > 2 && head[0] == 0xff && head[1] >= 0xe0; {
	case isText(head) && !tagged && bytes.Contains(bytes.ToLower(head), []byte("html")):
		return media.NotSound(lang.M("this is a web page, not sound"))
	case isText(head) && !tagged:
		return media.NotSound(lang.M("this is text, not sound"))
	case media.HasAt(head, 0, "\x56\xe0"), media.HasAt(head, 0, "\x56\xe1"):
		return media.UnsupportedKind("AAC")
	case synced && head[1]&layerBits == layer2:
		return media.Unsupported("MP2")
	case synced && head[1]&layerBits == layer3 && head[2]>>4 == 0:
		return media.UnsupportedKind("MP3")
	case synced, tagged:
		return media.ErrDamaged
	}
	return media.NotSound(lang.M("this is some other kind of file, not sound"))
}
