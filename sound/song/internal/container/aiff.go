package container

import (
	"encoding/binary"
	"maps"
	"math"
	"strings"

	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

// aiffKinds holds the kinds of plain sample in AIFC. A width of 0 is left to the header.
var aiffKinds = map[string]codec.Samples{
	"none": {BigEndian: true},
	"twos": {BigEndian: true},
	"sowt": {},
	"raw":  {Encoding: codec.Unsigned, Width: 1},
	"in24": {BigEndian: true, Width: 3},
	"in32": {BigEndian: true, Width: 4},
	"42ni": {Width: 3},
	"23ni": {Width: 4},
	"fl32": {BigEndian: true, Encoding: codec.Float, Width: 4},
	"fl64": {BigEndian: true, Encoding: codec.Float, Width: 8},
	"alaw": {Encoding: codec.ALaw, Width: 1},
	"ulaw": {Encoding: codec.MuLaw, Width: 1},
}

func openAIFF(file media.File) (*Track, error) {
	be := binary.BigEndian
	named := maps.Collect(chunks(file.From(12), be))
	offset := media.Bits{Data: named["SSND"].Bytes(0, 4)}
	common, data := named["COMM"].Bytes(0, 22), named["SSND"].From(8+int64(offset.Take(32)))
	if len(common) < 18 || data.Size() == 0 || be.Uint16(common) == 0 {
		return nil, media.ErrDamaged
	}
	kind := "none"
	if len(common) == 22 && media.HasAt(file.Peek(8, 4), 0, "AIFC") {
		kind = strings.ToLower(strings.TrimSpace(string(common[18:])))
	}
	s, plain := aiffKinds[kind]
	if s.Width == 0 {
		s.Width = (int(be.Uint16(common[6:])) + 7) / 8
	}
	// The rate is a float of 80 bits.
	const bias = 16383 + 63
	s.Rate = int(math.Round(min(math.Ldexp(float64(be.Uint64(common[10:])), int(be.Uint16(common[8:]))-bias), math.MaxInt32)))
	s.Channels = int(be.Uint16(common))
	t := plainTrack(data, s)
	if !plain || t == nil {
		return nil, media.UnsupportedKind("AIFF")
	}
	t.tags = func() tags.Tags { return chunkTags(file, be) }
	return t, nil
}
