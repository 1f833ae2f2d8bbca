package codec

import (
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/mp3"
)

type layer3 struct {
	*mp3.Decoder
	described
}

// NewMP3 returns a codec for frames like the one that first begins.
func NewMP3(first []byte) (Codec, error) {
	h := mp3.HeaderOf(first)
	if !h.Valid() {
		return nil, media.Unsupported("MP2")
	}
	return layer3{mp3.NewDecoder(h), describe(h.Rate(), kindMP3, first[:mp3.HeaderSize])}, nil
}
