package mp3

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
)

// A header is the first four bytes of a frame.
type header uint32

const headerSize = 4

func (h header) field(shift, width int) int { return int(h>>shift) & (1<<width - 1) }

func (h header) version() int    { return h.field(19, 2) } // 3 is MPEG-1, 2 is MPEG-2, 0 is MPEG 2.5
func (h header) mpeg1() bool     { return h.version() == 3 }
func (h header) midSide() bool   { return h.field(6, 2) == 1 && h.field(5, 1) == 1 }
func (h header) intensity() bool { return h.field(6, 2) == 1 && h.field(4, 1) == 1 }

// valid reports whether h begins a Layer III frame that states its bit rate.
func (h header) valid() bool {
	return h.field(21, 11) == 0x7ff && h.version() != 1 && h.field(17, 2) == 1 && h.kbps() != 0 && h.rate() != 0
}

// follows reports whether h can be a later frame of the stream that first began.
func (h header) follows(first header) bool { return h.valid() && h.rate() == first.rate() }

func (h header) rate() int {
	return [4]int{44100, 48000, 32000}[h.field(10, 2)] >> [4]int{2, 0, 1, 0}[h.version()]
}

func (h header) kbps() int {
	if h.mpeg1() {
		return [16]int{1: 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[h.field(12, 4)]
	}
	return [16]int{1: 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[h.field(12, 4)]
}

func (h header) channels() int {
	if h.field(6, 2) == 3 {
		return 1
	}
	return 2
}

func (h header) granules() int {
	if h.mpeg1() {
		return 2
	}
	return 1
}

// size returns the length of the whole frame in bytes.
func (h header) size() int {
	return h.granules()*granuleLines/8*h.kbps()*1000/h.rate() + h.field(9, 1)
}

// sideStart is where the side information begins: after the checksum, if there is one.
func (h header) sideStart() int { return headerSize + 2*(1-h.field(16, 1)) }

func (h header) sideSize() int {
	return [2][2]int{{9, 17}, {17, 32}}[h.granules()-1][h.channels()-1]
}

func headerOf(b []byte) header {
	if len(b) < headerSize {
		return 0
	}
	return header(binary.BigEndian.Uint32(b))
}

// A scanner finds the frames in a file, passing over whatever lies between them.
type scanner struct {
	in    *bufio.Reader
	first header // zero until a frame is found
}

const (
	maxFrame = 1441
	// runOfFrames is how many frames in a row tell music from a picture that
	// happens to hold a header's bits.
	runOfFrames = 3
	// maxJunk is how far a search for the next frame goes before it gives up.
	maxJunk = 4 << 20
)

func newScanner(file *io.SectionReader) *scanner {
	return &scanner{in: bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), 64<<10)}
}

// next returns a whole frame, valid until the next call, or nil at the end.
func (s *scanner) next() []byte {
	for skipped := range maxJunk {
		ahead, _ := s.in.Peek(runOfFrames * maxFrame) // short only at the end
		if len(ahead) < headerSize {
			break
		}
		h := headerOf(ahead)
		inStep := skipped == 0 && s.first != 0
		if h.valid() && (s.first == 0 || h.follows(s.first)) && h.size() <= len(ahead) && (inStep || beginsRun(ahead)) {
			s.first = h
			_, _ = s.in.Discard(h.size()) // cannot fail within what was peeked
			return ahead[:h.size()]
		}
		_, _ = s.in.Discard(1)
	}
	return nil
}

func beginsRun(b []byte) bool {
	first := headerOf(b)
	for range runOfFrames - 1 {
		b = b[min(headerOf(b).size(), len(b)):]
		if !headerOf(b).follows(first) {
			return false
		}
	}
	return true
}

// A preface is what an encoder says in a silent first frame.
type preface struct {
	frames     int // that follow it
	head, tail int // samples at each end that are not the song's
}

func readPreface(frame []byte) (p preface, found bool) {
	const (
		fraunhoferAt = 36
		decoderDelay = 529
	)
	if len(frame) > fraunhoferAt && bytes.HasPrefix(frame[fraunhoferAt:], []byte("VBRI")) {
		return p, true
	}
	b := bits{data: frame, at: 8 * (headerSize + headerOf(frame).sideSize())}
	if name := b.text(4); name != "Xing" && name != "Info" {
		return p, false
	}
	b.at += 28
	present := b.take(4)
	if present&1 != 0 {
		p.frames = b.take(32)
	}
	for i, size := range [...]int{4, 100, 4} { // the byte count, the seek table, the quality
		b.at += 8 * size * (present >> (i + 1) & 1)
	}
	if encoder := b.text(4); encoder == "LAME" || encoder == "Lavf" || encoder == "Lavc" {
		b.at += 8 * 17
		p.head = b.take(12) + decoderDelay
		p.tail = max(b.take(12)-decoderDelay, 0)
	}
	return p, true
}
