package song

import (
	"encoding/binary"

	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
)

// A piece is a header and then whole packets. docs/dev/songs.md has the format.
// Its bytes name the song, and so records and fixed beats: they must not change
// from one release to the next.

type frame = media.Frame

const (
	// leadIn is how many frames a codec needs to settle, when it begins in the middle of a song.
	leadIn = 1 << 14
	// mostPacketFrames is the length of FLAC's longest block, which no other codec's exceeds.
	mostPacketFrames = 1 << 16
)

// pieceSize returns the size at which a piece is full. The first are small, so
// that a song starts soon, and MaxPieces of them hold more than MaxSize.
func pieceSize(piece int) int { return (31 + piece) << 10 }

// A packet is some sound with nothing else in it, and which of its frames are the song's.
type packet struct {
	sound      []byte
	skip, keep int
}

// appendHeader takes how many frames of its part come before the piece, and the codec's setup if it begins the part.
func appendHeader(piece []byte, before int64, setup []byte) []byte {
	return appendBytes(binary.AppendUvarint(piece, uint64(before)), setup)
}

func appendPacket(piece []byte, p packet) []byte {
	return appendBytes(binary.AppendUvarint(binary.AppendUvarint(piece, uint64(p.skip)), uint64(p.keep)), p.sound)
}

func appendBytes(piece, data []byte) []byte {
	return append(binary.AppendUvarint(piece, uint64(len(data))), data...)
}

// A pieceReader is what is left of a piece. Anything that makes no sense ends it.
type pieceReader []byte

func (r *pieceReader) header() (before int64, setup []byte) {
	return int64(r.count(maxRate * maxFrames / Rate)), r.bytes()
}

func (r *pieceReader) packet() (p packet) {
	p.skip, p.keep, p.sound = r.count(mostPacketFrames), r.count(mostPacketFrames), r.bytes()
	return p
}

func (r *pieceReader) count(most int) int {
	n, size := binary.Uvarint(*r)
	if size <= 0 || n > uint64(most) {
		*r = nil
		return 0
	}
	*r = (*r)[size:]
	return int(n)
}

func (r *pieceReader) bytes() []byte {
	n := r.count(maxPieceSize)
	data := (*r)[:min(n, len(*r))]
	*r = (*r)[len(data):]
	return data
}

// decode returns the frames that the packet keeps, in the memory of out. Any
// that the codec fails to give are silent, so damage moves nothing that follows.
func (p packet) decode(c codec.Codec, out []frame) []frame {
	const wildest = 16 // 24 dB over full scale
	out = append(out[:0], make([]frame, p.keep)...)
	media.Survives(func() {
		frames := c.Decode(p.sound)
		copy(out, frames[min(p.skip, len(frames)):])
	})
	for i := range out {
		// No recording holds such frames, and a NaN would spread through every filter that follows.
		if f := &out[i]; !(f[0]*f[0]+f[1]*f[1] <= 2*wildest*wildest) {
			*f = frame{}
		}
	}
	return out
}
