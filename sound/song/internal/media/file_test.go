package media

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
)

type countedFile struct {
	*bytes.Reader
	reads int
}

func (f *countedFile) ReadAt(p []byte, offset int64) (int, error) {
	f.reads++
	return f.Reader.ReadAt(p, offset)
}

func TestManySmallReadsOfASongAreAFewLargeOnes(t *testing.T) {
	const size, each = 6*BlockSize + 123, 1000
	data, dice := make([]byte, size), rand.New(rand.NewPCG(1, 1))
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	source := &countedFile{Reader: bytes.NewReader(data)}
	file := NewFile(io.NewSectionReader(source, 0, size))
	for at := int64(0); at+each < size; at += each {
		for _, at := range []int64{at, size - each - dice.Int64N(100)} { // the sound, and an index at the end
			if !bytes.Equal(file.Peek(at, each), data[at:][:each]) {
				t.Fatalf("the bytes at %d are wrong: %v", at, file.Err())
			}
		}
	}
	if n, err := file.ReadAt(make([]byte, each), size-5); n != 5 || !errors.Is(err, io.EOF) || source.reads != 7 {
		t.Errorf("its end gave %d bytes and %v, after %d reads", n, err, source.reads)
	}
}

func TestAFileThatShrinksSaysSo(t *testing.T) {
	file := NewFile(io.NewSectionReader(bytes.NewReader(make([]byte, 10)), 0, 20))
	if got := file.Peek(0, 5); len(got) != 0 || !errors.Is(file.Err(), errShrunk) {
		t.Errorf("it gave %v, and %v", got, file.Err())
	}
}
