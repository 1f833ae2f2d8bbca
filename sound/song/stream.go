package song

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// A stream keeps its samples in chunks of 100 ms. These say how much it keeps
// around the place that is playing.
const (
	chunkTime   = 100 * time.Millisecond
	chunkFrames = Rate / 10

	streamBehind = chunkTime // the mixer's filter looks back a little
	streamReady  = time.Second
	streamAhead  = 4 * time.Second
	streamChunks = 64 // the rest is what has just played, for a step back
)

// A Source fills out with a song's samples from the frame first on: left and
// right interleaved, at Rate, levelled to about -18 LUFS. It is mostly asked for
// what follows its last answer. Any error but ErrNotArrived ends the stream.
type Source func(ctx context.Context, out []int16, first int64) error

// A Stream holds the few seconds of a song around the place that is playing,
// and has a goroutine that stays ahead of it. Its methods are safe to call from
// any goroutine, and only Close waits or allocates.
type Stream struct {
	frames int64
	cue    atomic.Int64 // the number of the chunk that is playing
	chunks [streamChunks]atomic.Pointer[chunk]
	err    atomic.Pointer[error]

	moved chan struct{}
	stop  context.CancelFunc
	done  chan struct{}
}

// A chunk never changes once it is in a stream, so reading it needs no lock.
type chunk struct {
	number  int64
	samples [2 * chunkFrames]int16
}

// NewStream returns a stream of that many frames from a source.
func NewStream(frames int64, source Source) *Stream { return newStream(frames, source, func() {}) }

// newStream calls finish on the stream's goroutine, once it has done with the source.
func newStream(frames int64, source Source, finish func()) *Stream {
	ctx, stop := context.WithCancel(context.Background())
	s := &Stream{frames: frames, moved: make(chan struct{}, 1), stop: stop, done: make(chan struct{})}
	go func() {
		defer close(s.done)
		defer finish()
		s.run(ctx, source)
	}()
	return s
}

// Close stops the decoding and waits for it. What has been decoded can still
// be read, so a song that is skipped has enough left to fade out.
func (s *Stream) Close() {
	s.stop()
	<-s.done
}

// Frames returns the length of the song.
func (s *Stream) Frames() int64 { return s.frames }

// Cue says where the song is playing, or is about to. A mixer calls it for the
// stream that it has been given, so others need to only before that.
func (s *Stream) Cue(at time.Duration) {
	if number := int64(max(at, 0) / chunkTime); s.cue.Swap(number) != number {
		select {
		case s.moved <- struct{}{}:
		default:
		}
	}
}

// Ready reports whether the next second from the cue has been decoded.
func (s *Stream) Ready() bool {
	_, lacks := s.firstLacking(0, streamReady)
	return !lacks
}

// Err returns why no more of the song will be decoded, or nil.
func (s *Stream) Err() error {
	if err := s.err.Load(); err != nil {
		return *err
	}
	return nil
}

// Peek fills out with the samples from the frame first on, and with silence
// where the stream has none.
func (s *Stream) Peek(out []int16, first int64) {
	clear(out)
	for at, end := max(first, 0), min(first+int64(len(out)/2), s.frames); at < end; at += chunkFrames - at%chunkFrames {
		if c := s.chunk(at / chunkFrames); c != nil {
			copy(out[2*(at-first):2*(end-first)], c.samples[2*(at%chunkFrames):])
		}
	}
}

func (s *Stream) chunk(number int64) *chunk {
	if c := s.chunks[number%streamChunks].Load(); c != nil && c.number == number {
		return c
	}
	return nil
}

// firstLacking returns the first chunk of the song that is not there, within that reach of the cue.
func (s *Stream) firstLacking(behind, ahead time.Duration) (number int64, lacks bool) {
	cue := s.cue.Load()
	for number = max(cue-int64(behind/chunkTime), 0); number < cue+int64(ahead/chunkTime) && number*chunkFrames < s.frames; number++ {
		if s.chunk(number) == nil {
			return number, true
		}
	}
	return 0, false
}

func (s *Stream) run(ctx context.Context, source Source) {
	const retry = 100 * time.Millisecond
	for ctx.Err() == nil {
		number, lacks := s.firstLacking(streamBehind, streamAhead)
		if !lacks {
			select {
			case <-s.moved:
			case <-ctx.Done():
			}
			continue
		}
		c := &chunk{number: number}
		switch err := source(ctx, c.samples[:], number*chunkFrames); {
		case err == nil:
			s.chunks[number%streamChunks].Store(c)
		case errors.Is(err, ErrNotArrived):
			select {
			case <-time.After(retry):
			case <-ctx.Done():
			}
		case ctx.Err() == nil:
			s.err.Store(&err)
			return
		}
	}
}
