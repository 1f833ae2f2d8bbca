package container

import (
	"bytes"
	"encoding/binary"

	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

// maxFalseStarts bounds the work spent on damage, and on bytes that only look like a frame or a page.
const maxFalseStarts = 200

func openFLAC(file media.File) (*Track, error) {
	const streamInfo, mostBlocks = 0, 1024
	var info []byte
	metadata := file.From(int64(len("fLaC")))
	at := int64(0)
	for blocks, last := 0, false; !last; blocks++ {
		h := metadata.Bytes(at, 4)
		if len(h) < 4 || blocks == mostBlocks {
			return nil, media.ErrDamaged
		}
		if h[0]&0x7f == streamInfo {
			info = metadata.Bytes(at+4, codec.FLACInfoSize)
		}
		at, last = at+4+int64(binary.BigEndian.Uint32(h)&0xffffff), h[0]&0x80 != 0
	}
	c, err := codec.NewFLAC(info)
	if err != nil {
		return nil, err
	}
	readTags := func() (found tags.Tags) {
		found.ReadFLAC(metadata.Reader())
		return found
	}
	return &Track{Part: Part{Codec: c}, packets: flacFrames{metadata.From(at), c}.packets, tags: readTags}, nil
}

// flacFrames finds frames, which state no size: each ends where the header
// with the next number begins.
type flacFrames struct {
	file  media.File
	codec *codec.FLAC
}

func (f flacFrames) packets(yield func(Packet) bool) {
	for at, breaks := int64(0), 0; breaks <= maxFalseStarts; {
		start, h := f.find(at, f.file.Size())
		if h.Frames == 0 {
			return
		}
		end, found := f.findEnd(start, h)
		if at = end; !found { // This is the last frame, or damage follows, or it is no frame. Stripping it will tell.
			at, breaks = start+1, breaks+1
		}
		if !yield(Packet{Data: f.file.Peek(start, end-start)}) {
			return
		}
	}
}

// findEnd returns where the next frame begins, or else the latest that this one could end.
func (f flacFrames) findEnd(start int64, h codec.FLACHeader) (end int64, found bool) {
	limit := start + int64(min(f.codec.MaxSize(h), MaxPacket))
	for range maxFalseStarts {
		var next codec.FLACHeader
		if start, next = f.find(start+1, limit); next.Frames == 0 {
			break
		}
		// Early encoders numbered frames by their samples without saying so.
		if step := next.Number - h.Number; step == 1 || step == int64(h.Frames) {
			return start, true
		}
	}
	return limit, false
}

// find returns the first header that begins from at and before limit, if there is one.
func (f flacFrames) find(at, limit int64) (int64, codec.FLACHeader) {
	const step = 4 << 10
	for ; at < limit; at += step {
		data := f.file.Peek(at, step+codec.MaxFLACHeader)
		if len(data) == 0 {
			break
		}
		for i, end := 0, min(len(data), step); ; i++ {
			skip := bytes.IndexByte(data[i:end], 0xff)
			if i += skip; skip < 0 {
				break
			}
			if h := f.codec.Header(data[i:]); h.Frames > 0 {
				return at + int64(i), h
			}
		}
	}
	return limit, codec.FLACHeader{}
}
