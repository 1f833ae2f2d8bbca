package container

import (
	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/mp3"
	"shoal/sound/song/internal/tags"
)

// MP3 and AAC in ADTS have no container to speak of: each frame begins with a
// header that gives its size.

// A framing reads the header that begins b. The size is 0 if there is none,
// and every frame of one stream has the same kind.
type framing func(b []byte) (size int64, kind int)

const adtsHeader = 7

func mp3Framing(b []byte) (size int64, kind int) {
	if h := mp3.HeaderOf(b); h.Valid() {
		return int64(h.Size()), h.Rate()
	}
	return 0, 0
}

func adtsFraming(b []byte) (size int64, kind int) {
	if len(b) < adtsHeader || b[0] != 0xff || b[1]&0xf6 != 0xf0 {
		return 0, 0
	}
	if size = int64(b[3]&3)<<11 | int64(b[4])<<3 | int64(b[5]>>5); size <= adtsHeader+2 {
		return 0, 0
	}
	return size, int(b[2] >> 2)
}

// maxJunk is how far a search for the next frame goes before it gives up.
const maxJunk = 4 << 20

// openMPEG returns nil if there is neither kind of frame in the file.
func openMPEG(file media.File) (*Track, error) {
	for at := range min(file.Size(), maxJunk) {
		if !media.HasAt(file.Peek(at, 1), 0, "\xff") {
			continue
		}
		if f := newFrames(file, at, mp3Framing); f.beginsRun(at) {
			return openMP3(f)
		}
		if f := newFrames(file, at, adtsFraming); f.beginsRun(at) {
			return openADTS(f)
		}
	}
	return nil, nil
}

func openMP3(f frames) (*Track, error) {
	first := mp3.HeaderOf(f.file.Peek(f.at, mp3.HeaderSize))
	xing, found := mp3.ReadXing(f.file.Peek(f.at, int64(first.Size())))
	if found {
		f.at += int64(first.Size())
	}
	// The Xing header's padding counts only if the file ends where it says, and not if it was cut, or joined to another.
	lastFew := min(xing.Frames, xing.Tail/first.Samples()+1)
	packets := func(yield func(Packet) bool) {
		for count := 0; ; count++ {
			var p Packet
			if count == xing.Frames-lastFew && f.endsAfter(lastFew) {
				p.Ending, p.Left = true, int64(max(lastFew*first.Samples()-xing.Tail, 0))
			}
			if p.Data = f.next(); p.Data == nil || !yield(p) {
				return
			}
		}
	}
	ahead := f
	c, err := codec.NewMP3(ahead.next())
	return &Track{Part: Part{Codec: c, Priming: int64(xing.Head)}, packets: packets}, err
}

func openADTS(f frames) (*Track, error) {
	b := media.Bits{Data: f.file.Peek(f.at, adtsHeader), At: 16}
	profile, rateIndex, _, channels := b.Take(2)+1, b.Take(4), b.Flag(), b.Take(3)
	c, err := codec.NewAAC(codec.AACConfig(profile, rateIndex, channels))
	packets := func(yield func(Packet) bool) {
		for frame := f.next(); len(frame) > adtsHeader+2; frame = f.next() {
			checksum := 2 * (^frame[1] & 1)
			if !yield(Packet{Data: frame[adtsHeader+checksum:]}) {
				return
			}
		}
	}
	return &Track{Part: Part{Codec: c}, packets: packets}, err
}

// frames finds the frames in a file, passing over whatever lies between them.
type frames struct {
	file    media.File
	framing framing
	kind    int
	at      int64
}

// newFrames looks for frames of the same kind as the one at that offset.
func newFrames(file media.File, at int64, framing framing) frames {
	_, kind := framing(file.Peek(at, adtsHeader))
	return frames{file, framing, kind, at}
}

func (f *frames) sizeAt(at int64) int64 {
	if size, kind := f.framing(f.file.Peek(at, adtsHeader)); kind == f.kind {
		return size
	}
	return 0
}

// beginsRun tells music from a picture that happens to hold a header's bits.
func (f *frames) beginsRun(at int64) bool {
	const run = 3
	for range run {
		size := f.sizeAt(at)
		if size == 0 {
			return false
		}
		at += size
	}
	return true
}

// next returns nil at the end.
func (f *frames) next() []byte {
	for at, junk := f.at, 0; junk < maxJunk && at < f.file.Size() && f.file.Err() == nil; junk++ {
		if size := f.sizeAt(at); size > 0 && at+size <= f.file.Size() && (at == f.at || f.beginsRun(at)) {
			f.at = at + size
			return f.file.Peek(at, size)
		}
		at += max(tags.ID3Size(f.file, at), 1) // files that were joined have tags between them
	}
	return nil
}

// endsAfter reports whether exactly n frames are left.
func (f *frames) endsAfter(n int) bool {
	ahead := *f
	for range n {
		if ahead.next() == nil {
			return false
		}
	}
	return ahead.next() == nil
}
