// Package codec has the two things that are done to a container's packets: stripping
// them of all that is not sound, and decoding what is left into stereo frames.
//
// A stripped packet can be decoded given only its codec's setup and a few of the
// packets before it, so decoding can begin anywhere.
package codec

import "shoal/sound/song/internal/media"

type frame = media.Frame

// A Codec takes one run of packets, in order. Damage is never an error: a bad
// packet gives silence, or nothing. What a method returns is valid until its next call.
type Codec interface {
	// Format describes what the packets hold.
	Format() Format
	// Strip returns a packet without its padding, comments and other such data,
	// and how many frames it holds.
	Strip(packet []byte) (sound []byte, frames int)
	// Decode returns the frames of a stripped packet.
	Decode(sound []byte) []media.Frame
}

// A Format is what a codec's packets hold.
type Format struct {
	Rate  int
	Setup []byte // for New: the kind of codec, and those parts of its header that decoding needs
}

// The kinds of codec. Their numbers are stored in caches, and sent to peers.
const (
	kindPCM = iota + 1
	kindMP3
	kindAAC
	kindALAC
	kindFLAC
	kindOpus
	kindVorbis
)

// A described is embedded in each codec, and gives it its Format method.
type described struct{ format Format }

func describe(rate int, kind byte, header []byte) described {
	return described{Format{rate, append([]byte{kind}, header...)}}
}

func (d described) Format() Format { return d.format }

// New returns the codec that a Format's Setup describes.
func New(setup []byte) (c Codec, err error) {
	if len(setup) == 0 {
		return nil, media.ErrDamaged
	}
	switch header := setup[1:]; setup[0] {
	case kindPCM:
		return decodePCMHeader(header)
	case kindMP3:
		return NewMP3(header)
	case kindAAC:
		return NewAAC(header)
	case kindALAC:
		return NewALAC(header)
	case kindFLAC:
		return NewFLAC(header)
	case kindOpus:
		c, _, err = NewOpus(header)
		return c, err
	case kindVorbis:
		return NewVorbis(header, header[min(vorbisIdentitySize, len(header)):])
	}
	return nil, media.ErrDamaged
}

// silence returns n silent frames, in the memory of out.
func silence(out []frame, n int) []frame { return append(out[:0], make([]frame, n)...) }
