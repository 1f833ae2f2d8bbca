package song

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"shoal/sound/internal/turn"
	"shoal/sound/song/internal/mp3"
)

// The sample rates that a file may have.
const (
	minRate = 8000
	maxRate = 192000
)

// Supported tells a player which formats can be read.
const Supported = "Shoal plays MP3, Ogg Vorbis, FLAC and WAV"

// ErrNotSound is why a file that holds no kind of sound is refused. A file of
// sound in a format that is not supported is refused with another error.
var ErrNotSound = errors.New("not sound")

var (
	errEmpty   = errors.New("the file is empty: copy or download it again; " + Supported)
	errDamaged = errors.New("the file is damaged, or ends before its sound begins: copy or download it again")
	errTooBig  = fmt.Errorf("the file is over the limit of %d MB: convert it to MP3 or Ogg Vorbis", maxSize>>20)
	errTooLong = fmt.Errorf("the song is over the limit of %.0f minutes: choose a shorter one, or cut it", maxLength.Minutes())
)

func unsupported(what string) error {
	return fmt.Errorf("this is %s, which is not supported: convert it; %s", what, Supported)
}

func notSound(what string) error {
	return fmt.Errorf("this is %s, %w: %s", what, ErrNotSound, Supported)
}

// A frame is a left and a right sample, with 1 as full scale.
type frame = [2]float32

// A stream is an opened file.
type stream struct {
	title    string
	rate     int
	channels int
	frames   int64 // going by what the file holds, not by what its header promises
	// next returns the next frames, valid until it is called again, or an
	// error once there are no more.
	next func() ([]frame, error)
}

// length is in whole microseconds, so that it survives being sent to a peer.
func (s *stream) length() time.Duration {
	return time.Duration(s.frames*1e6/int64(s.rate)) * time.Microsecond
}

func (s *stream) check() error {
	switch {
	case s.channels < 1 || s.frames < 1:
		return errDamaged
	case s.channels > 2:
		return fmt.Errorf("the song has %d channels: mix it down to stereo or mono", s.channels)
	case s.rate < minRate || s.rate > maxRate:
		return fmt.Errorf("the song's sample rate is %d Hz: convert it to one from %d to %d kHz", s.rate, minRate/1000, maxRate/1000)
	case s.frames > int64(maxLength/time.Second)*int64(s.rate):
		return errTooLong
	}
	return nil
}

// turnFrames is several times the synthesiser's turn: a player is waiting for this song.
const turnFrames = 1 << 14

// play opens a file, asks start where its frames should go, and sends them
// there for as long as they make sense. The stream that it returns counts the
// frames that were sent.
func play(ctx context.Context, file *io.SectionReader, start func(*stream) func([]frame)) (*stream, error) {
	turn.Take()
	defer turn.End()
	source := &watchedFile{ctx: ctx, file: file}
	var s *stream
	err := shielded(func() (err error) {
		if s, err = open(io.NewSectionReader(source, 0, file.Size())); err != nil {
			return err
		}
		return s.check()
	})
	if err != nil {
		return nil, source.blame(err)
	}

	write, sent := start(s), int64(0)
	for sent < s.frames && ctx.Err() == nil {
		var block []frame
		if shielded(func() (err error) { block, err = s.next(); return err }) != nil {
			break
		}
		block = block[:min(int64(len(block)), s.frames-sent)]
		tame(block)
		write(block)
		if sent += int64(len(block)); sent%turnFrames < int64(len(block)) {
			turn.Pass()
		}
	}
	s.frames = sent
	return s, source.blame(s.check())
}

// shielded turns a decoder's panic into an error.
func shielded(decode func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	return decode()
}

// tame silences samples that no recording holds, such as NaN, which would
// spread through every filter that follows.
func tame(block []frame) {
	const wildest = 16 // 24 dB over full scale
	for i := range block {
		for side, v := range &block[i] {
			if sane := v >= -wildest && v <= wildest; !sane {
				block[i][side] = 0
			}
		}
	}
}

// A watchedFile remembers a failure to read, which a decoder would otherwise
// pass off as the end of the song.
type watchedFile struct {
	ctx  context.Context
	file io.ReaderAt
	err  error
}

func (w *watchedFile) ReadAt(p []byte, at int64) (int, error) {
	if err := w.blame(nil); err != nil {
		return 0, err
	}
	turn.End() // A slow disk must hold up nothing else.
	defer turn.Take()
	n, err := w.file.ReadAt(p, at)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

// blame returns what went wrong outside the decoder, or else err.
func (w *watchedFile) blame(err error) error {
	switch {
	case w.ctx.Err() != nil:
		return w.ctx.Err()
	case w.err != nil:
		return w.err
	}
	return err
}

// open lets a file's content decide its format.
func open(file *io.SectionReader) (s *stream, err error) {
	if file.Size() == 0 {
		return nil, errEmpty
	}
	body := skipID3(file)
	head := readAt(body, 0, sniffSize)
	if err := foreign(head); err != nil {
		return nil, err
	}
	if file.Size() > maxSize {
		return nil, errTooBig
	}
	switch {
	case marked(head, 0, "fLaC"):
		s, err = openFLAC(body)
	case marked(head, 0, "OggS"):
		s, err = openVorbis(body)
	case marked(head, 8, "WAVE"):
		s, err = openWAV(body)
	default:
		d := mp3.Open(body, int(maxLength/time.Second))
		if d == nil {
			return nil, unknown(head, body.Size() < file.Size())
		}
		s = &stream{rate: d.Rate, channels: 2, frames: d.Length, next: d.Next}
	}
	if err == nil && s.title == "" {
		s.title = id3Title(file)
	}
	return s, err
}

// readAt returns as much of the n bytes at an offset as the file holds.
func readAt(file *io.SectionReader, at, n int64) []byte {
	b := make([]byte, max(min(n, file.Size()-at), 0))
	got, _ := file.ReadAt(b, at) // watchedFile keeps the error
	return b[:got]
}

// skipTo passes quickly over whatever comes before the next b.
func skipTo(in *bufio.Reader, b byte) {
	err := bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = in.ReadSlice(b)
	}
	if err == nil {
		_ = in.UnreadByte() // cannot fail after a read
	}
}

func rest(file *io.SectionReader, from int64) *io.SectionReader {
	return io.NewSectionReader(file, from, max(file.Size()-from, 0))
}
