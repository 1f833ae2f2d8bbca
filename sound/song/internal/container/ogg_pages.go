package container

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"math/bits"

	"shoal/sound/song/internal/media"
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
func (p oggPage) first() bool     { return p[oggFlags]&2 != 0 }
func (p oggPage) last() bool      { return p[oggFlags]&4 != 0 }
func (p oggPage) serial() uint32  { return binary.LittleEndian.Uint32(p[oggSerial:]) }
func (p oggPage) sizes() []byte   { return p[oggHeader : oggHeader+int(p[oggHeader-1])] }
func (p oggPage) body() []byte    { return p[oggHeader+len(p.sizes()):] }

// granule is how many frames have been sent by the end of this page, or -1.
func (p oggPage) granule() int64 { return int64(binary.LittleEndian.Uint64(p[oggGranule:])) }

// oggPages reads pages, passing over those that are damaged.
type oggPages struct {
	file     media.File
	at       int64 // of the next
	damaged  int
	reversed []byte
}

// next returns a page and its offset, or nil at the end.
func (r *oggPages) next() (oggPage, int64) {
	const mark = "OggS"
	for r.damaged < maxFalseStarts {
		head := r.file.Peek(r.at, oggHeader+255)
		if len(head) < oggHeader {
			break
		}
		if skip := bytes.Index(head, []byte(mark)); skip != 0 {
			if skip < 0 {
				skip = len(head) - len(mark)
			}
			r.at += int64(skip)
			continue
		}
		if p := r.whole(head); p != nil {
			r.at += int64(len(p))
			return p, r.at - int64(len(p))
		}
		r.at, r.damaged = r.at+1, r.damaged+1
	}
	return nil, 0
}

// whole returns the page that head begins, if it is intact.
func (r *oggPages) whole(head oggPage) oggPage {
	size := oggHeader + int(head[oggHeader-1])
	if len(head) < size {
		return nil
	}
	for _, segment := range head.sizes() {
		size += int(segment)
	}
	p := oggPage(r.file.Peek(r.at, int64(size)))
	if len(p) < size || r.checksum(p) != binary.LittleEndian.Uint32(p[oggChecksum:]) {
		return nil
	}
	return p
}

// checksum is Ogg's CRC, which is IEEE's with the bits of each byte reversed.
func (r *oggPages) checksum(p oggPage) uint32 {
	r.reversed = append(r.reversed[:0], p...)
	for i, b := range p {
		r.reversed[i] = bits.Reverse8(b)
	}
	clear(r.reversed[oggChecksum : oggChecksum+4])
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, r.reversed))
}

// An oggStream is one of the streams whose pages a file interleaves.
type oggStream struct {
	pages  oggPages
	serial uint32
	begun  bool // a page has come that is not the first of its stream
}

// nextPage returns nil at the end of the file, or where the next part of a chain begins.
func (s *oggStream) nextPage() oggPage {
	for p, at := s.pages.next(); p != nil; p, at = s.pages.next() {
		if p.first() && s.begun {
			s.pages.at = at
			break
		}
		if s.begun = s.begun || !p.first(); p.serial() == s.serial {
			return p
		}
	}
	return nil
}

// packets joins the segments of the stream's pages. The first to end on the
// last page says how many frames are left.
func (s *oggStream) packets(yield func(Packet) bool) {
	var (
		p      Packet
		before int64 // the granule of the pages before this one
	)
	for page := s.nextPage(); page != nil; page = s.nextPage() {
		orphan := page.continues() && len(p.Data) == 0 // the start of this packet was on a damaged page
		if !page.continues() {
			p.Data = p.Data[:0]
		}
		p.Ending, p.Left = page.last() && page.granule() >= before, page.granule()-before
		before = max(before, page.granule())
		body := page.body()
		for _, size := range page.sizes() {
			if !orphan && len(p.Data) < MaxPacket {
				p.Data = append(p.Data, body[:size]...)
			}
			if body = body[size:]; size == 255 {
				continue
			}
			if len(p.Data) > 0 && !yield(p) {
				return
			}
			p, orphan = Packet{Data: p.Data[:0]}, false
		}
	}
}

// An oggBodies reads a stream's pages as one run of bytes.
type oggBodies struct {
	oggStream
	left []byte
}

func (r *oggBodies) Read(p []byte) (int, error) {
	for len(r.left) == 0 {
		page := r.nextPage()
		if page == nil {
			return 0, io.EOF
		}
		r.left = page.body()
	}
	n := copy(p, r.left)
	r.left = r.left[n:]
	return n, nil
}
