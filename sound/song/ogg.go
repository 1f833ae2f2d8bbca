package song

import (
	"bufio"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/bits"
)

// Where things are in the header of an Ogg page.
const (
	oggFlags    = 5
	oggGranule  = 6
	oggSerial   = 14
	oggChecksum = 22
	oggHeader   = 27 // its last byte counts the segments, whose sizes follow
)

// An oggPage is valid until the next one is read.
type oggPage []byte

func (p oggPage) continues() bool { return p[oggFlags]&1 != 0 }
func (p oggPage) serial() uint32  { return binary.LittleEndian.Uint32(p[oggSerial:]) }
func (p oggPage) sizes() []byte   { return p[oggHeader : oggHeader+int(p[oggHeader-1])] }
func (p oggPage) body() []byte    { return p[oggHeader+len(p.sizes()):] }

// granule is how many frames have been sent by the end of this page, or -1.
func (p oggPage) granule() int64 { return int64(binary.LittleEndian.Uint64(p[oggGranule:])) }

// checksum is Ogg's CRC, which is the usual one seen in a mirror.
func (p oggPage) checksum(scratch []byte) uint32 {
	for i, b := range p {
		scratch[i] = bits.Reverse8(b)
	}
	clear(scratch[oggChecksum : oggChecksum+4])
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, scratch[:len(p)]))
}

// An oggReader reads the first stream in a file, passing over damaged pages.
// It is here because a packet must be looked at before a decoder sees it.
type oggReader struct {
	in      *bufio.Reader
	scratch []byte
	serial  *uint32
	damaged int

	sizes, body []byte // what is left of the current page
	packet      []byte
}

func newOggReader(file *io.SectionReader) *oggReader {
	const maxPage = oggHeader + 255 + 255*255
	return &oggReader{in: bufio.NewReaderSize(rest(file, 0), 2*maxPage), scratch: make([]byte, maxPage)}
}

// page returns nil at the end.
func (r *oggReader) page() oggPage {
	for r.damaged < maxFalseStarts {
		skipTo(r.in, 'O')
		head, _ := r.in.Peek(oggHeader + 255) // short only at the end
		if len(head) < oggHeader {
			return nil
		}
		p := r.wholePage(head)
		_, _ = r.in.Discard(max(len(p), 1)) // cannot fail within what was peeked
		if p == nil {
			continue
		}
		if r.serial == nil {
			r.serial = new(p.serial())
		}
		if p.serial() == *r.serial {
			return p
		}
	}
	return nil
}

// wholePage returns the page that head begins, if it is one and is intact.
func (r *oggReader) wholePage(head []byte) oggPage {
	size := oggHeader + int(head[oggHeader-1])
	if !marked(head, 0, "OggS") || len(head) < size {
		return nil
	}
	for _, segment := range oggPage(head).sizes() {
		size += int(segment)
	}
	p, err := r.in.Peek(size)
	if err != nil || oggPage(p).checksum(r.scratch) != binary.LittleEndian.Uint32(p[oggChecksum:]) {
		r.damaged++
		return nil
	}
	return p
}

// nextPacket returns at most maxTags bytes of a packet, valid until the next call.
func (r *oggReader) nextPacket() ([]byte, error) {
	r.packet = r.packet[:0]
	orphan := false // the start of this packet was on a damaged page
	for {
		for len(r.sizes) == 0 {
			p := r.page()
			if p == nil {
				return nil, io.EOF
			}
			if !p.continues() {
				r.packet = r.packet[:0]
			}
			r.sizes, r.body, orphan = p.sizes(), p.body(), p.continues() && len(r.packet) == 0
		}
		size := r.sizes[0]
		if !orphan && len(r.packet) < maxTags {
			r.packet = append(r.packet, r.body[:size]...)
		}
		r.sizes, r.body = r.sizes[1:], r.body[size:]
		if size < 255 {
			if len(r.packet) > 0 {
				return r.packet, nil
			}
			orphan = false
		}
	}
}

// oggFrames returns how many frames the file's whole pages hold.
func oggFrames(file *io.SectionReader) int64 {
	const mostOnPage = 255 * 4096
	var first, last int64
	r := newOggReader(file)
	for p := r.page(); p != nil; p = r.page() {
		if p.granule() <= 0 {
			continue
		}
		if last == 0 && p.granule() > mostOnPage { // a recording of a broadcast, joined late
			first = p.granule()
		}
		last = p.granule()
	}
	return last - first
}
