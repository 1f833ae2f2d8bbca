package swarm

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"shoal/game/internal/wire"
)

// A pieceSet is a set of a song's pieces.
type pieceSet [wire.MaxPieces / 64]uint64

// with returns the set with one more piece.
func (p pieceSet) with(piece int) pieceSet {
	p[piece/64] |= 1 << (piece % 64)
	return p
}

func setOf(pieces []int) (p pieceSet) {
	for _, piece := range pieces {
		p = p.with(piece)
	}
	return p
}

func (p pieceSet) empty() bool { return p == pieceSet{} }

// holds reports whether a piece is in the set.
func (p pieceSet) holds(piece int) bool { return p[piece/64]>>(piece%64)&1 == 1 }

func (p pieceSet) without(q pieceSet) pieceSet {
	for i := range p {
		p[i] &^= q[i]
	}
	return p
}

func (p pieceSet) within(q pieceSet) pieceSet { return p.without(p.without(q)) }

func (p pieceSet) count() (n int) {
	for _, word := range p {
		n += bits.OnesCount64(word)
	}
	return n
}

// all is an iterator over the pieces, in order.
func (p pieceSet) all(yield func(piece int) bool) {
	for i, word := range p {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

func (p pieceSet) bytes() []byte {
	b, _ := binary.Append(nil, binary.LittleEndian, p[:]) // fails only for a type of no fixed size
	return bytes.TrimRight(b, "\x00")
}

func piecesOf(b []byte) (p pieceSet) {
	for i, v := range b {
		p[i/8] |= uint64(v) << (i % 8 * 8)
	}
	return p
}
