package container

import (
	"encoding/binary"
	"maps"

	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

// wavEncodings holds the format codes of plain samples.
var wavEncodings = map[uint16]codec.Encoding{1: codec.Signed, 3: codec.Float, 6: codec.ALaw, 7: codec.MuLaw}

func openWAV(file media.File) (*Track, error) {
	const mpegLayer3, extensible = 0x55, 0xfffe
	if media.HasAt(file.Peek(0, 4), 0, "RIFX") {
		return nil, media.UnsupportedKind("WAV")
	}
	le := binary.LittleEndian
	named := maps.Collect(chunks(file.From(12), le))
	format, data := named["fmt "].Bytes(0, 40), named["data"]
	if len(format) < 16 || data.Size() == 0 || le.Uint16(format[2:]) == 0 {
		return nil, media.ErrDamaged
	}

	code := le.Uint16(format)
	s := codec.Samples{Channels: int(le.Uint16(format[2:])), Rate: int(le.Uint32(format[4:])), Width: (int(le.Uint16(format[14:])) + 7) / 8}
	if code == extensible && len(format) >= 26 {
		s.Speakers, code = le.Uint32(format[20:]), le.Uint16(format[24:])
	}
	var t *Track
	if encoding, plain := wavEncodings[code]; plain {
		if s.Encoding = encoding; encoding == codec.Signed && s.Width == 1 {
			s.Encoding = codec.Unsigned
		}
		t = plainTrack(data, s)
	} else if code == mpegLayer3 {
		t, _ = openMPEG(data)
	}
	if t == nil {
		return nil, media.UnsupportedKind("WAV")
	}
	t.tags = func() tags.Tags { return chunkTags(file, le) }
	return t, nil
}
