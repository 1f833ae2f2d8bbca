package song

import (
	"encoding/binary"
	"io"
	"iter"
	"math"
)

// The format codes of a WAV file.
const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xfffe
)

const chunkHeader = 8

func openWAV(file *io.SectionReader) (*stream, error) {
	if marked(readAt(file, 0, 4), 0, "RIFX") {
		return nil, unsupported("big-endian WAV")
	}
	var (
		s      stream
		format []byte
		data   *io.SectionReader
	)
	for name, body := range chunks(rest(file, 12)) {
		switch name {
		case "fmt ":
			format = readAt(body, 0, 40)
		case "data":
			data = body
		case "id3 ", "ID3 ":
			if title := id3Title(body); title != "" {
				s.title = title
			}
		case "LIST":
			for name, text := range chunks(rest(body, 4)) {
				if name == "INAM" && s.title == "" {
					s.title = string(readAt(text, 0, 1<<10))
				}
			}
		}
	}
	if len(format) < 16 || data == nil {
		return nil, errDamaged
	}

	le := binary.LittleEndian
	code, width := le.Uint16(format), (int(le.Uint16(format[14:]))+7)/8
	if code == wavExtensible && len(format) >= 26 {
		code = le.Uint16(format[24:])
	}
	sample := wavSampler(code, width)
	if sample == nil {
		return nil, unsupported("a compressed kind of WAV")
	}
	s.channels, s.rate = int(le.Uint16(format[2:])), int(le.Uint32(format[4:]))
	stride := max(s.channels, 1) * width
	s.frames = data.Size() / int64(stride)

	const blockFrames = 4096
	raw, block := make([]byte, blockFrames*2*width), make([]frame, 2*blockFrames)
	s.next = func() ([]frame, error) {
		n, err := io.ReadFull(data, raw)
		if n == 0 {
			return nil, err
		}
		for i := range n / stride {
			block[i] = frame{sample(raw[i*stride:]), sample(raw[(i+1)*stride-width:])}
		}
		return block[:n/stride], nil
	}
	return &s, nil
}

// wavSampler returns what reads one sample of that many bytes, or nil.
func wavSampler(code uint16, width int) func([]byte) float32 {
	le := binary.LittleEndian
	switch [2]int{int(code), width} {
	case [2]int{wavInteger, 1}:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / 128 }
	case [2]int{wavInteger, 2}:
		return func(b []byte) float32 { return float32(int16(le.Uint16(b))) / (1 << 15) }
	case [2]int{wavInteger, 3}:
		return func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(le.Uint16(b))) / (1 << 23) }
	case [2]int{wavInteger, 4}:
		return func(b []byte) float32 { return float32(int32(le.Uint32(b))) / (1 << 31) }
	case [2]int{wavFloat, 4}:
		return func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
	case [2]int{wavFloat, 8}:
		return func(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}

// chunks walks a run of RIFF chunks. None reaches past the end of the file, and
// sound reaches right up to it unless another chunk follows: a recorder that
// streams, or that crashed, never went back to write the true size.
func chunks(file *io.SectionReader) iter.Seq2[string, *io.SectionReader] {
	const mostChunks = 256
	return func(yield func(string, *io.SectionReader) bool) {
		at := int64(0)
		for range mostChunks {
			h := readAt(file, at, chunkHeader)
			if len(h) < chunkHeader {
				return
			}
			at += chunkHeader
			name, size := string(h[:4]), min(int64(binary.LittleEndian.Uint32(h[4:])), file.Size()-at)
			if name == "data" && !endsChunk(file, at+size+size%2) {
				size = file.Size() - at
			}
			if !yield(name, io.NewSectionReader(file, at, size)) {
				return
			}
			at += size + size%2
		}
	}
}

// endsChunk reports whether what lies at an offset is a tag or another chunk.
func endsChunk(file *io.SectionReader, at int64) bool {
	h := readAt(file, at, chunkHeader)
	if len(h) < chunkHeader || marked(h, 0, "TAG") || marked(h, 0, "ID3") {
		return true
	}
	for _, c := range h[:4] {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return int64(binary.LittleEndian.Uint32(h[4:])) <= file.Size()
}
