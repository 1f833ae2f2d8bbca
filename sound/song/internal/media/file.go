package media

import (
	"errors"
	"io"
	"slices"

	"shoal/internal/lang"
)

const (
	// BlockSize is how much is read at a time. Finding an MP4's tags takes dozens
	// of small reads, and in a browser each would wait for a frame.
	BlockSize = 512 << 10
	// keptBlocks covers a file's tags, its index, and the place being decoded.
	keptBlocks = 4
)

var errShrunk = lang.Errorf("the file changed while it was being read: add it again")

// A File is a run of bytes that parsers look into by offset. A failure to read
// looks to them like the end of the file, and Err tells the two apart.
type File struct {
	*blocks
	start, size int64
}

// blocks holds the latest reads. A File shares it with its sections.
type blocks struct {
	source *io.SectionReader
	kept   []block // the most recently used last
	err    error
}

type block struct {
	start int64
	data  []byte
}

// NewFile returns the whole of source.
func NewFile(source *io.SectionReader) File {
	return File{blocks: &blocks{source: source}, size: source.Size()}
}

// Size returns the length in bytes.
func (f File) Size() int64 { return f.size }

// Start returns where f begins in the file that it is a section of.
func (f File) Start() int64 { return f.start }

// Section returns as much of the n bytes at an offset as f holds.
func (f File) Section(at, n int64) File {
	if at < 0 || at > f.size {
		at = f.size
	}
	return File{f.blocks, f.start + at, max(min(n, f.size-at), 0)}
}

// From returns the rest of f.
func (f File) From(at int64) File { return f.Section(at, f.size) }

// Peek returns as much of the n bytes at an offset as f holds. They are valid
// until the next read of any section of the file.
func (f File) Peek(at, n int64) []byte {
	part := f.Section(at, n)
	if part.size == 0 {
		return nil
	}
	data := f.from(part.start)
	if int64(len(data)) < part.size { // it runs into the next block
		data = slices.Clone(data)
		for int64(len(data)) < part.size && f.err == nil {
			more := f.from(part.start + int64(len(data)))
			data = append(data, more[:min(int64(len(more)), part.size-int64(len(data)))]...)
		}
	}
	return slices.Clip(data[:min(part.size, int64(len(data)))])
}

// Bytes returns a copy of what Peek would.
func (f File) Bytes(at, n int64) []byte { return slices.Clone(f.Peek(at, n)) }

// ReadAt implements io.ReaderAt.
func (f File) ReadAt(p []byte, at int64) (int, error) {
	n := copy(p, f.Peek(at, int64(len(p))))
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// Reader returns f as libraries take it.
func (f File) Reader() *io.SectionReader { return io.NewSectionReader(f, 0, f.size) }

// Err returns the first failure to read. Nothing is read after one.
func (b *blocks) Err() error { return b.err }

// from returns the rest of the block that holds an offset, or nothing if that cannot be read.
func (b *blocks) from(at int64) []byte {
	start := at - at%BlockSize
	if last := len(b.kept) - 1; last >= 0 && b.kept[last].start == start {
		return b.kept[last].data[at-start:]
	}
	var used block
	i := slices.IndexFunc(b.kept, func(k block) bool { return k.start == start })
	if i >= 0 || len(b.kept) == keptBlocks {
		used = b.kept[max(i, 0)]
		b.kept = slices.Delete(b.kept, max(i, 0), max(i, 0)+1)
	}
	if i < 0 && b.err == nil {
		size := int(min(BlockSize, b.source.Size()-start))
		used = block{start, slices.Grow(used.data[:0], size)[:size]}
		if n, err := b.source.ReadAt(used.data, start); n < size {
			if b.err = err; errors.Is(err, io.EOF) {
				b.err = errShrunk
			}
		}
	}
	if b.err != nil {
		return nil
	}
	b.kept = append(b.kept, used)
	return used.data[at-start:]
}
