package song

import (
	"cmp"
	"context"
	"io"
	"iter"
	"math"
	"strconv"

	"shoal/internal/lang"
	"shoal/internal/turn"
	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/container"
	"shoal/sound/song/internal/media"
)

// The sample rates that a file may have.
const (
	minRate = 8000
	maxRate = 192000
)

func checkRate(c codec.Codec) error {
	if rate := c.Format().Rate; rate < minRate || rate > maxRate {
		return lang.Errorf("the song's sample rate is %s Hz: convert it to one from %v to %v kHz", strconv.Itoa(rate), minRate/1000, maxRate/1000)
	}
	return nil
}

// A filePacket is a packet as it comes from a file, valid until the next.
type filePacket struct {
	packet
	codec  codec.Codec
	first  bool   // of its part: of the file, or of one in an Ogg chain
	cursor cursor // from which it would be read again
}

type packets = iter.Seq[filePacket]

// A cursor is a place among a track's packets, and what is still to be trimmed from there on.
type cursor struct {
	read    int   // packets
	priming int64 // frames that are still to be skipped
	left    int64 // frames before the padding, those included
	begun   bool  // a packet of this part has been given out
}

// packets strips a track's packets, and trims what the encoder or an editor
// marked at each end. It follows the cursor if that is moved forward between two
// packets. The song ends where the file does, or where it stops making sense.
func (c *cursor) packets(track *container.Track) packets {
	// Stripping an MP3's frame may take data from that many frames before it.
	const warmUp = 256
	return func(yield func(filePacket) bool) {
		media.Survives(func() {
			var (
				part   *container.Part
				number int
			)
			for raw := range track.Packets {
				if part = cmp.Or(raw.Begins, part); checkRate(part.Codec) != nil {
					break
				}
				turn.Yield()
				if number++; number <= c.read {
					if number > c.read-warmUp {
						part.Codec.Strip(raw.Data)
					}
				} else if p, needed := c.trim(raw, part); needed && !yield(p) {
					break
				}
			}
		})
	}
}

// trim takes the next packet. One that is trimmed away is needed only if it leads into the song.
func (c *cursor) trim(raw container.Packet, part *container.Part) (p filePacket, needed bool) {
	p = filePacket{codec: part.Codec, cursor: *c}
	if c.read++; raw.Begins != nil {
		c.priming, c.left, c.begun = part.Priming, math.MaxInt64, false
		if part.Length > 0 {
			c.left = part.Priming + part.Length
		}
	}
	if raw.Ending {
		c.left = raw.Left
	}
	if c.left == 0 {
		return p, false
	}
	sound, frames := part.Codec.Strip(raw.Data)
	kept := min(int64(max(frames-raw.Padding, 0)), c.left)
	skipped := min(c.priming, kept)
	c.left, c.priming = c.left-kept, c.priming-skipped
	p.packet, p.first = packet{sound, int(skipped), int(kept - skipped)}, !c.begun
	needed = c.priming < leadIn && (len(sound) > 0 || p.keep > 0)
	c.begun = c.begun || needed
	return p, needed
}

// readInTurns hands over a file's packets, as work that keeps a core busy: see package turn.
func readInTurns(ctx context.Context, source *io.SectionReader, read func(*container.Track, packets) error) error {
	const turnPackets = 64 // many times the synthesiser's turn: a player is waiting for this song
	turn.Take()
	defer turn.End()
	file := media.NewFile(io.NewSectionReader(outOfTurn{source}, 0, source.Size()))
	track, err := container.Open(file)
	if err == nil {
		err = checkRate(track.Codec)
	}
	if err == nil {
		err = read(track, func(yield func(filePacket) bool) {
			for p := range new(cursor).packets(track) {
				if p.cursor.read%turnPackets == 0 {
					turn.Pass()
				}
				if ctx.Err() != nil || !yield(p) {
					return
				}
			}
		})
	}
	return cmp.Or(ctx.Err(), file.Err(), err) // a failure to read looks to a container like the end of the file
}

// outOfTurn gives up the turn while it reads, so that a slow disk holds up nothing else.
type outOfTurn struct{ file io.ReaderAt }

func (f outOfTurn) ReadAt(p []byte, at int64) (int, error) {
	turn.End()
	defer turn.Take()
	return f.file.ReadAt(p, at)
}
