package song

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"

	flacframe "github.com/mewkiz/flac/frame"
)

// The kinds of FLAC metadata that matter here.
const (
	flacInfo    = 0
	flacComment = 4
)

// maxFalseStarts bounds the work spent on bytes that only look like a frame.
const maxFalseStarts = 200

func openFLAC(file *io.SectionReader) (*stream, error) {
	const (
		mostBlocks = 1024
		infoSize   = 34
	)
	var (
		s    stream
		info []byte
	)
	at, last := int64(len("fLaC")), false
	for i := 0; !last; i++ {
		h := readAt(file, at, 4)
		if len(h) < 4 || i == mostBlocks {
			return nil, errDamaged
		}
		size := int64(binary.BigEndian.Uint32(h) & 0xffffff)
		switch h[0] & 0x7f {
		case flacInfo:
			info = readAt(file, at+4, infoSize)
		case flacComment:
			s.title = commentTitle(readAt(file, at+4, size))
		}
		at, last = at+4+size, h[0]&0x80 != 0
	}
	if len(info) < infoSize {
		return nil, errDamaged
	}
	packed := binary.BigEndian.Uint64(info[10:])
	s.rate, s.channels = int(packed>>44), int(packed>>41&7)+1
	depth := int(packed>>36&31) + 1
	if depth > 24 {
		return nil, unsupported("32-bit FLAC")
	}

	audio := rest(file, at)
	s.frames = flacFrames(audio)
	frames := flacReader{in: bufio.NewReaderSize(audio, 64<<10)}
	scale := 1 / float32(int(1)<<(depth-1))
	var block []frame
	s.next = func() ([]frame, error) {
		f := frames.next()
		if f == nil {
			return nil, io.EOF
		}
		block = block[:0]
		right := f.Subframes[len(f.Subframes)-1].Samples
		for i, left := range f.Subframes[0].Samples {
			block = append(block, frame{float32(left) * scale, float32(right[i]) * scale})
		}
		return block, nil
	}
	return &s, nil
}

// A flacReader passes over damage to the next frame whose checksums hold.
type flacReader struct {
	in          *bufio.Reader
	falseStarts int
}

func (r *flacReader) next() *flacframe.Frame {
	for r.falseStarts < maxFalseStarts {
		skipTo(r.in, 0xff)
		sync, err := r.in.Peek(2)
		if err != nil {
			return nil
		}
		if !flacSync(sync) {
			_, _ = r.in.Discard(1) // cannot fail within what was peeked
			continue
		}
		if f := parseFLAC(r.in); f != nil {
			return f
		}
		r.falseStarts++
	}
	return nil
}

func flacSync(b []byte) bool { return b[0] == 0xff && b[1]&0xfe == 0xf8 }

func parseFLAC(r io.Reader) (f *flacframe.Frame) {
	if shielded(func() (err error) { f, err = flacframe.Parse(r); return err }) != nil {
		return nil
	}
	return f
}

// flacFrames measures the audio by the numbers of its first and last whole
// frames. The header's count is zero in a stream, and too large in a file that
// was cut short.
func flacFrames(audio *io.SectionReader) int64 {
	const tailSize = 1 << 20 // room for two of the largest frames, and a tag
	first := (&flacReader{in: bufio.NewReader(rest(audio, 0))}).next()
	if first == nil {
		return 0
	}
	unit := int64(1)
	if first.HasFixedBlockSize {
		unit = int64(first.BlockSize)
	}
	// An unfinished download may end in a long run of zeros.
	for end, tries := audio.Size(), 0; end > 0 && tries < maxFalseStarts; end -= tailSize / 2 {
		tail := readAt(audio, max(end-tailSize, 0), min(end, tailSize))
		if bytes.IndexByte(tail, 0xff) < 0 {
			continue
		}
		for i := len(tail) - 2; i >= 0 && tries < maxFalseStarts; i-- {
			if !flacSync(tail[i:]) {
				continue
			}
			if last := parseFLAC(bytes.NewReader(tail[i:])); last != nil {
				return (int64(last.Num)-int64(first.Num))*unit + int64(last.BlockSize)
			}
			tries++
		}
	}
	return 0
}
