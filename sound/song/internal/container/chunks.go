package container

import (
	"encoding/binary"
	"iter"
	"slices"

	"shoal/sound/song/internal/codec"
	"shoal/sound/song/internal/media"
	"shoal/sound/song/internal/tags"
)

// WAV and AIFF are the same chunks of plain samples, in opposite byte orders.

const chunkHeader = 8

// chunks walks a run of chunks. None reaches past the end of the file, and sound
// reaches right up to it if much follows that is no chunk: a recorder that
// streams, or that crashed, never went back to write the true size.
func chunks(file media.File, order binary.ByteOrder) iter.Seq2[string, media.File] {
	const mostChunks, mostJunk = 256, 64 << 10
	return func(yield func(string, media.File) bool) {
		var at, longSize int64 // RF64 has the size of its sound in a chunk of its own
		for range mostChunks {
			h := file.Peek(at, chunkHeader)
			if len(h) < chunkHeader {
				return
			}
			at += chunkHeader
			name, size := string(h[:4]), int64(order.Uint32(h[4:]))
			if name == "ds64" {
				longSize = int64(order.Uint64(append(file.Bytes(at+8, 8), make([]byte, 8)...)))
			} else if name == "data" && longSize > 0 {
				size = longSize
			}
			size = min(size, file.Size()-at)
			padding := size % 2
			if (name == "data" || name == "SSND") && !beginsChunk(file, at+size+padding, order) {
				padding = 0 // some programs leave it out
				if rest := file.Size() - at - size; rest > min(size/16, mostJunk) && !beginsChunk(file, at+size, order) {
					size += rest
				}
			}
			if !yield(name, file.Section(at, size)) {
				return
			}
			at += size + padding
		}
	}
}

// beginsChunk reports whether what lies at an offset is the end of the file, a tag or another chunk.
func beginsChunk(file media.File, at int64, order binary.ByteOrder) bool {
	h := file.Peek(at, chunkHeader)
	tag := func(mark string) bool { return media.HasAt(h, 0, mark) }
	if len(h) < chunkHeader || slices.ContainsFunc([]string{"TAG", "ID3", "id3 ", "LIST", "APETAGEX"}, tag) {
		return true
	}
	printable := !slices.ContainsFunc(h[:4], func(c byte) bool { return c < ' ' || c > '~' })
	return printable && int64(order.Uint32(h[4:])) <= file.Size()
}

// chunkKeys has the names of WAV's texts, and then of AIFF's.
var chunkKeys = map[string]string{
	"INAM": "TITLE", "IART": "ARTIST", "IPRD": "ALBUM", "ITRK": "TRACKNUMBER", "IPRT": "TRACKNUMBER",
	"NAME": "TITLE", "AUTH": "ARTIST",
}

// chunkTags prefers an ID3 chunk to the format's own texts.
func chunkTags(file media.File, order binary.ByteOrder) tags.Tags {
	var id3, own tags.Tags
	for name, body := range chunks(file.From(12), order) {
		switch name {
		case "id3 ", "ID3 ":
			id3 = tags.ID3(body)
		case "LIST":
			for name, text := range chunks(body.From(4), order) {
				own.Set(chunkKeys[name], string(text.Peek(0, tags.MaxText)))
			}
		default:
			own.Set(chunkKeys[name], string(body.Peek(0, tags.MaxText)))
		}
	}
	return id3.Or(own)
}

// plainTrack returns nil if there is no such kind of sample.
func plainTrack(data media.File, s codec.Samples) *Track {
	const packetSize = 16 << 10
	c, err := codec.NewPCM(s)
	if err != nil {
		return nil
	}
	stride := int64(s.Width * s.Channels)
	t := &Track{Part: Part{Codec: c}, Frames: data.Size() / stride, Size: data.Size()}
	t.packets = func(yield func(Packet) bool) {
		size := max(packetSize/stride, 1) * stride
		for at := int64(0); at < data.Size(); at += size {
			if !yield(Packet{Data: data.Peek(at, size)}) {
				return
			}
		}
	}
	return t
}
