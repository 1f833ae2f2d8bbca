package jukebox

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
	data := tune(1, 6*blockSize+123)
	file := &countedFile{Reader: bytes.NewReader(data)}
	b, dice, got := &blocks{file: file, size: int64(len(data))}, rand.New(rand.NewPCG(1, 1)), make([]byte, 1000)
	for at := 0; at+len(got) < len(data); at += len(got) {
		for _, at := range []int{at, len(data) - len(got) - dice.IntN(100)} { // the sound, and an index at the end
			if _, err := b.ReadAt(got, int64(at)); err != nil || !bytes.Equal(got, data[at:][:len(got)]) {
				t.Fatalf("the bytes at %d are wrong: %v", at, err)
			}
		}
	}
	if n, err := b.ReadAt(got, int64(len(data)-5)); n != 5 || !errors.Is(err, io.EOF) || file.reads != 7 {
		t.Errorf("its end gave %d bytes and %v, after %d reads", n, err, file.reads)
	}
}
