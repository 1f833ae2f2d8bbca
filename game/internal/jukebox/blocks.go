package jukebox

import (
	"errors"
	"io"
	"slices"

	"shoal/internal/lang"
)

const (
	blockSize = 512 << 10
	// keptBlocks covers a file's tags, its index, and the place being decoded.
	keptBlocks = 4
)

var errChangedWhileRead = lang.Errorf("the file changed while it was being read: add it again")

// blocks reads a file a large block at a time, for one goroutine. Finding an
// MP4's tags takes dozens of small reads, and in a browser each waits for a frame.
type blocks struct {
	file io.ReaderAt
	size int64
	kept []block // the most recently used last
}

type block struct {
	start int64
	data  []byte
}

func (b *blocks) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= b.size {
			return n, io.EOF
		}
		data, err := b.block(at - at%blockSize)
		if err != nil {
			return n, err
		}
		n += copy(p[n:], data[at%blockSize:])
	}
	return n, nil
}

func (b *blocks) block(start int64) ([]byte, error) {
	var used block
	i := slices.IndexFunc(b.kept, func(k block) bool { return k.start == start })
	if i >= 0 || len(b.kept) == keptBlocks {
		used = b.kept[max(i, 0)]
		b.kept = slices.Delete(b.kept, max(i, 0), max(i, 0)+1)
	}
	if i < 0 {
		size := int(min(blockSize, b.size-start))
		used = block{start, slices.Grow(used.data[:0], size)[:size]}
		if n, err := b.file.ReadAt(used.data, start); n < size {
			if errors.Is(err, io.EOF) {
				err = errChangedWhileRead
			}
			return nil, err
		}
	}
	b.kept = append(b.kept, used)
	return used.data, nil
}
