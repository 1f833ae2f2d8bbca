package container

import (
	"bytes"

	"shoal/internal/lang"
	"shoal/sound/song/internal/media"
)

const sniffSize = 512

var (
	errPicture  = media.NotSound(lang.M("this is a picture, not sound"))
	errArchive  = media.NotSound(lang.M("this is an archive, not sound"))
	errDocument = media.NotSound(lang.M("this is a document, not sound"))
)

// refusals has how those files begin that people have and Shoal cannot play:
// what else is found in a folder of music, and other formats of sound.
var refusals = map[string]error{
	"\xff\xd8\xff": errPicture, "\x89PNG": errPicture, "GIF8": errPicture, "BM": errPicture,
	"PK\x03\x04": errArchive, "Rar!": errArchive, "7z\xbc\xaf": errArchive, "\x1f\x8b\x08": errArchive,
	"%PDF-": errDocument,

	"ADIF":                             media.Unsupported("ADIF"),
	"\x30\x26\xb2\x75\x8e\x66\xcf\x11": media.Unsupported("WMA"),
	"FLV\x01":                          media.Unsupported("FLV"),
	".RMF":                             media.Unsupported("RealAudio"),
	".snd":                             media.Unsupported("AU"),
	"MPCK":                             media.Unsupported("Musepack"),
	"MP+":                              media.Unsupported("Musepack"),
	"TTA1":                             media.Unsupported("True Audio"),
	"riff":                             media.Unsupported("Wave64"),
	"\x7f\xfe\x80\x01":                 media.Unsupported("DTS"),
	"Extended Module:":                 media.Unsupported("XM"),
	"IMPM":                             media.Unsupported("Impulse Tracker"),
	"caff":                             media.Unsupported("Core Audio"),
	"MThd":                             media.Unsupported("MIDI"),
	"MAC ":                             media.Unsupported("Monkey's Audio"),
	"wvpk":                             media.Unsupported("WavPack"),
	"#!AMR":                            media.Unsupported("AMR"),
	"DSD ":                             media.Unsupported("DSD"),
	"\x0b\x77":                         media.Unsupported("Dolby Digital"),
	"\x00\x00\x01\xba":                 media.Unsupported("MPEG-PS"),
}

// foreign names a file that is known not to be playable, before a search for
// MP3 frames can find some inside it.
func foreign(head []byte) error {
	for mark, refusal := range refusals {
		if media.HasAt(head, 0, mark) {
			return refusal
		}
	}
	switch {
	case media.HasAt(head, 8, "WEBP"):
		return errPicture
	case media.HasAt(head, 8, "AVI "):
		return media.Unsupported("AVI")
	case media.HasAt(head, 0, "G") && media.HasAt(head, 188, "G") && media.HasAt(head, 376, "G") && !isText(head):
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
