package tags

import (
	"bufio"
	"encoding/base64"
	"encoding/binary"
	"io"
	"strings"
)

// ReadComments reads Vorbis comments, which Opus and FLAC use too.
func (t *Tags) ReadComments(r io.Reader) {
	const mostComments = 1 << 12
	skip(r, number(r, binary.LittleEndian)) // the encoder's name
	comment := bufio.NewReader(nil)
	for range min(number(r, binary.LittleEndian), mostComments) {
		size := number(r, binary.LittleEndian)
		comment.Reset(io.LimitReader(r, size))
		name, _ := comment.ReadSlice('=')
		if key := strings.TrimSuffix(string(name), "="); strings.EqualFold(key, "METADATA_BLOCK_PICTURE") {
			t.readPicture(base64.NewDecoder(base64.StdEncoding, comment))
		} else {
			t.Set(key, string(take(comment, MaxText)))
		}
		skip(comment, size)
	}
}

// ReadFLAC reads blocks of FLAC metadata, up to the one that is marked as the last.
func (t *Tags) ReadFLAC(r io.Reader) {
	const comments, picture, last, mostBlocks = 4, 6, 0x80, 1024
	for range mostBlocks {
		header := number(r, binary.BigEndian)
		kind, size := header>>24, header&0xffffff
		block := io.LimitReader(r, size)
		switch kind &^ last {
		case comments:
			t.ReadComments(block)
		case picture:
			t.readPicture(block)
		}
		if kind&last != 0 {
			return
		}
		skip(block, size)
	}
}

// readPicture reads a FLAC picture block.
func (t *Tags) readPicture(r io.Reader) {
	kind := number(r, binary.BigEndian)
	skip(r, number(r, binary.BigEndian))    // the media type
	skip(r, number(r, binary.BigEndian)+16) // a description, the size and the colours
	t.SetPicture(kind == frontCover, number(r, binary.BigEndian), r)
}

// number reads 32 bits, which are 0 past the end.
func number(r io.Reader, order binary.ByteOrder) int64 {
	var n uint32
	_ = binary.Read(r, order, &n)
	return int64(n)
}
